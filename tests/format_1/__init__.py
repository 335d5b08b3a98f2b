from pathlib import Path

DATA = Path(__file__).with_name("data")  # a data folder as commit 1c12f89 left it
