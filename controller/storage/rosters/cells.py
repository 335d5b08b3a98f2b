"""The rows of a CSV file, whichever program saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator

from config.files import UNICODE, decode
from controller.core.errors import UserError

MAX_CELLS = 100_000  # that are not empty
MAX_COLUMNS = 16_384  # as many as a spreadsheet has
DELIMITERS = ",;\t|"
_END = "\x03"  # a last line, which only an open quote takes into a cell
_CODE_PAGES = ("cp1252", "mac_roman", "cp850")  # Excel's CSV for Windows, Macintosh and MS-DOS
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Row = tuple[int, list[str]]  # its line in the file, and its cells


def text_of(data: bytes) -> tuple[str, bool]:
    """The text, and whether its accents are a guess."""
    text, encoding = decode(data, _CODE_PAGES)
    if data.startswith(_WORKBOOKS) or "\0" in text.rstrip("\0"):
        raise UserError("The roster is not a CSV file. In the spreadsheet, choose Save As, then CSV.")
    return unicodedata.normalize("NFC", text), encoding not in UNICODE


def rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that have something in them, with their cells tidied."""
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    holds_rows = re.compile(rf"\n(\d+ ?{re.escape(delimiter)}|{_END})")
    line, filled = 1, 0
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise UserError(
                    f"Line {line} of the roster has over {MAX_COLUMNS:,} columns. Check that it is the right file."
                )
            if (filled := filled + len(cells) - cells.count("")) > MAX_CELLS:
                raise UserError(f"The roster has more than {MAX_CELLS:,} cells. Check that it is the right file.")
            if any(map(holds_rows.search, filter(None, cells))):
                raise csv.Error("a quote is never closed")
            if any(cells) and any(tidy := [cell and _tidy(cell) for cell in cells]):
                yield line, tidy
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(f"Line {line} of the roster cannot be read ({error}). Check its quotes.") from error


def _tidy(cell: str) -> str:
    cell = " ".join(re.sub("[\x00-\x1f\x7f-\x9f]", " ", re.sub("[\u200b\ufeff]", "", cell)).split())
    return as_text[1] if (as_text := re.fullmatch(r'="(.*)"', cell)) else cell
