"""Flags that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Config = Annotated[Path | None, Option(metavar="FILE", help="The settings file.")]
DataDir = Annotated[Path | None, Option(metavar="DIR", help="Where games, teams and clips are kept.")]
Serial = Annotated[str | None, Option(metavar="PORT", help="The Arduino's serial port.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
