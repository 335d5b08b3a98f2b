"""A game as JSON, as CSV for a spreadsheet, or as a page to print."""

import csv
import io
from typing import Literal

from jinja2 import Environment, PackageLoader

from controller.core.game.book import Book
from controller.core.reports.report import report
from controller.core.reports.tables import Cell, TableName, for_reading, for_spreadsheet

Format = Literal["json", "csv", "html"]
_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def export(book: Book, form: Format, table: TableName = "plays") -> str:
    """Only CSV, which holds one table, heeds `table`."""
    whole = report(book)
    if form == "json":
        return whole.model_dump_json(indent=1) + "\n"
    if form == "html":
        pages = Environment(loader=PackageLoader("controller.core.reports", "."), autoescape=True, trim_blocks=True)
        return pages.get_template("game.html").render(game=whole.summary, tables=for_reading(whole))
    sheet = for_spreadsheet(whole, table)
    text = io.StringIO()
    text.write("\ufeff")  # without the mark, Excel misreads accents
    # Quoting all text keeps a name in one cell where the spreadsheet splits on semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_as_text, row) for row in (sheet.columns, *sheet.rows))
    return text.getvalue()


def _as_text(cell: Cell) -> Cell:
    """A spreadsheet would run a name such as =A1 as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
