"""The rows of a CSV file, whichever program saved it."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator

import charset_normalizer

from controller.core.errors import UserError

MAX_BYTES = 1_000_000
DELIMITERS = ",;\t|"
_END = "\x03"  # a last line, which only an open quote takes into a cell
_WESTERN = ("cp1252", "mac_roman", "cp850")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Row = tuple[int, list[str]]  # its line in the file, and its cells


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise UserError(f"The roster is larger than {MAX_BYTES // 1000} kB. Check that it is the right file.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = _decode_legacy(data.removeprefix(b"\xef\xbb\xbf"))
    if data.startswith(_WORKBOOKS) or "\0" in text.rstrip("\0"):
        raise UserError("The roster is not a CSV file. In the spreadsheet, choose Save As, then CSV.")
    return unicodedata.normalize("NFC", re.sub(r"\r*\n|\r", "\n", text))


def rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that have something in them, with their cells tidied."""
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    holds_rows = re.compile(rf"\n(\d+ ?{re.escape(delimiter)}|{_END})")
    line = 1
    try:
        for cells in reader:
            if any(map(holds_rows.search, cells)):
                raise csv.Error("a quote is never closed")
            if any(tidy := [_tidy(cell) for cell in cells]):
                yield line, tidy
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(f"Line {line} of the roster cannot be read ({error}). Check its quotes.") from error


def _tidy(cell: str) -> str:
    cell = " ".join(re.sub("[\x00-\x1f\x7f-\x9f]", " ", re.sub("[\u200b\ufeff]", "", cell)).split())
    return as_text[1] if (as_text := re.fullmatch(r'="(.*)"', cell)) else cell


def _decode_legacy(data: bytes) -> str:
    """A few accents are too little for a general detector, so take the Western reading that looks most like names."""
    if re.search(rb"[\x80-\xff]{4}", data) and (guess := charset_normalizer.from_bytes(data[:50_000]).best()):
        return data.decode(guess.encoding, errors="replace")
    return min((data.decode(encoding, errors="replace") for encoding in _WESTERN), key=_oddities)


def _oddities(text: str) -> int:
    neighbours = re.findall(r"(?s)(?=(.)([^\x00-\x7f])(.))", f" {text} ")
    return sum(
        not (letter.isalpha() or letter in "’–\u00a0º°")
        or (letter.isupper() and (before.islower() or (before.isupper() and after.islower())))
        for before, letter, after in neighbours
    )
