"""Tables in the terminal."""

import sys
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from controller.core.reports.tables import Table


def print_tables(tables: Iterable[Table]) -> None:
    """Text, not str, so that brackets in a name are not taken for markup."""
    console = Console(width=None if sys.stdout.isatty() else 200)
    for table in tables:
        grid = Grid(title=Text(table.title, "bold") or None, title_justify="left", box=box.SIMPLE_HEAD)
        for index, column in enumerate(table.columns):
            grid.add_column(Text(column), justify="right" if table.is_numeric(index) else "left", overflow="fold")
        for row in table.rows:
            grid.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
        console.print(grid)
