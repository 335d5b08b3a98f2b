"""A game as JSON, as CSV for a spreadsheet, or as a page to print."""

import csv
import io
from collections.abc import Sequence
from typing import Literal

from jinja2 import Environment, PackageLoader

from controller.core.game.book import Book
from controller.core.reports.report import report
from controller.core.reports.tables import Cell, Table, TableName, for_reading, for_spreadsheet

Format = Literal["json", "csv", "html"]
_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def export(book: Book, form: Format, table: TableName = "plays") -> str:
    """Only CSV, which holds one table, heeds `table`."""
    whole = report(book)
    if form == "json":
        return whole.model_dump_json(indent=1) + "\n"
    if form == "csv":
        return as_csv(for_spreadsheet(whole, table))
    game, score = whole.summary, book.state.score
    home, away = (team.name for _, team in book.setup.teams)
    day = game.started.astimezone().strftime("%d %B %Y") if game.started else ""
    facts = game.status, f"Game {game.id}", f"{game.rules} rules", day
    return as_page(f"{away} at {home}", f"{away} {score.away}, {home} {score.home}", facts, for_reading(whole))


def as_page(title: str, headline: str, facts: Sequence[str], tables: Sequence[Table]) -> str:
    """It needs no other file, so it can be posted anywhere."""
    pages = Environment(loader=PackageLoader("controller.core.reports", "."), autoescape=True, trim_blocks=True)
    return pages.get_template("page.html").render(title=title, headline=headline, facts=facts, tables=tables)


def as_csv(sheet: Table) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # without the mark, Excel misreads accents
    # Quoting all text keeps a name in one cell where the spreadsheet splits on semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_as_text, row) for row in (sheet.columns, *sheet.rows))
    return text.getvalue()


def _as_text(cell: Cell) -> Cell:
    """A spreadsheet would run a name such as =A1 as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
