"""One game's journal: a SQLite file to which records are only ever added."""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path, PurePath
from urllib.parse import quote

from pydantic import ValidationError

from config.errors import UserError
from controller.core.game.book import Book, Record
from controller.core.game.state import GameState, Setup

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Bump")

_ON_A_MAC = "PRAGMA fullfsync = ON"  # its plain fsync leaves the data in the drive's cache
_NEW_FILE = f"""
PRAGMA journal_mode = OFF;
PRAGMA synchronous = FULL;
{_ON_A_MAC};
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE game (setup TEXT NOT NULL, opening TEXT NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE records (
    number INTEGER PRIMARY KEY, time TEXT NOT NULL, move TEXT NOT NULL, record TEXT NOT NULL, crc INTEGER NOT NULL
);
"""
# Of the records that only set the clocks, the last alone counts; and those of a down only until it has ended.
_NOT_OVERTAKEN = """
SELECT record, crc FROM records WHERE number = ? OR move NOT IN ('clock', 'down')
OR move = 'down' AND number > (SELECT coalesce(max(number), 0) FROM records WHERE move = 'write') ORDER BY number
"""


class JournalError(UserError):
    """A game cannot be saved or read. Play goes on regardless."""


class _DamagedError(Exception):
    pass


def create(path: Path, book: Book) -> None:
    """The file appears whole or not at all, and never in place of another."""
    draft = path.with_suffix(".new")
    setup, opening = book.setup.model_dump_json(), book.state.model_dump_json()
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as database:
            database.executescript(_NEW_FILE)
            with database:
                database.execute("INSERT INTO game VALUES (?, ?, ?)", (setup, opening, _crc(setup + opening)))
        if path.exists():
            raise FileExistsError(f"{path.name} is already there")
        draft.rename(path)
        _sync_folder(path.parent)


def append(path: Path, records: Sequence[tuple[datetime, Record]]) -> None:
    """Returns once the records, each with its time, would survive a power cut."""
    with _writing(path), closing(_connect(path)) as database, database:
        for time, record in records:
            text = record.model_dump_json()
            row = (record.number, time.isoformat(timespec="milliseconds"), _part(record), text, _crc(text))
            # A commit that was reported as failed may have got through all the same.
            if not database.execute("SELECT 1 FROM records WHERE number = ? AND crc = ?", row[::4]).fetchone():
                database.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?)", row)


def read(path: Path) -> Book:
    with _reading(path) as database:
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise _DamagedError("its pages do not add up")
        book = _unplayed(database)
        count, last = database.execute("SELECT count(*), coalesce(max(number), 0) FROM records").fetchone()
        if count != last:
            raise _DamagedError("records are missing")
        for text, crc in database.execute(_NOT_OVERTAKEN, (last,)).fetchall():
            book = book.after(Record.model_validate_json(_checked(text, crc)))
        return book


def read_standing(path: Path) -> tuple[Setup, GameState]:
    """Where a game stands, without reading how it got there."""
    with _reading(path) as database:
        book = _unplayed(database)
        row = database.execute("SELECT record, crc FROM records ORDER BY number DESC LIMIT 1").fetchone()
        return book.setup, Record.model_validate_json(_checked(*row)).state if row else book.state


def copy(source: Path, target: Path) -> None:
    """Only its rows are copied, and each is checked, so nothing else that a file from elsewhere holds comes along."""
    with _reading(source) as database:
        if {*database.execute("SELECT type, name FROM sqlite_master")} != {("table", "game"), ("table", "records")}:
            raise _DamagedError("it is not a game")
        game = database.execute("SELECT setup, opening, crc FROM game").fetchall()
        records = database.execute("SELECT number, time, move, record, crc FROM records").fetchall()
        for *_, text, crc in records:
            _checked(text, crc)
        with _writing(target), closing(sqlite3.connect(target)) as fresh:
            fresh.executescript(_NEW_FILE)
            with fresh:
                fresh.executemany("INSERT INTO game VALUES (?, ?, ?)", game)
                fresh.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?)", records)


def entry_checksums(path: Path) -> list[int]:
    """Two copies of a game agree in these as far as they were kept alike. Opening one may stop its clocks."""
    with _reading(path) as database:
        return [crc for (crc,) in database.execute("SELECT crc FROM records WHERE move != 'clock' ORDER BY number")]


def _part(record: Record) -> str:
    return "write" if record.ends_down else "in_down" if record.move == "write" else record.move


def _unplayed(database: sqlite3.Connection) -> Book:
    row = database.execute("SELECT setup, opening, crc FROM game").fetchone()
    if row is None:
        raise _DamagedError("its teams are missing")
    setup, opening, crc = row
    _checked(f"{setup}{opening}", crc)
    return Book(Setup.model_validate_json(setup), GameState.model_validate_json(opening))


def uri_of(path: PurePath) -> str:
    """With no host, which SQLite would refuse: a network share's name goes in the path."""
    return "file://" + quote(os.fsencode(("/" if path.drive.endswith(":") else "") + path.as_posix()), safe="/:")


def _connect(path: Path) -> sqlite3.Connection:
    """Readers too ask to write, so that they can roll back a commit that a crash cut short. No file is made."""
    database = sqlite3.connect(f"{uri_of(path.resolve())}?mode=rw", uri=True, timeout=10)
    try:
        database.execute("PRAGMA synchronous = EXTRA")  # FULL, and the rollback journal's deletion is synced too
        database.execute(_ON_A_MAC)
    except sqlite3.Error:
        database.close()
        raise
    return database


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(_connect(path)) as database:
            database.execute("BEGIN")  # one view of a game that is being played
            if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                raise _DamagedError("it is empty, or not a game")
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                raise JournalError(f"{path} was saved in format {version} by a newer Bumpboard. Upgrade to open it.")
            yield database
    except (sqlite3.Error, _DamagedError, ValueError, TypeError, IndexError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY")):
            raise JournalError(
                f"{path} cannot be opened ({error}). Check its rights, and what else has it open."
            ) from error
        cause = "a record does not fit" if isinstance(error, ValidationError) else error
        raise JournalError(
            f"{path} is damaged ({cause}) and has been left as it is. Put back a copy, or start a new game."
        ) from error


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise JournalError(
            f"The game cannot be saved to {path} ({cause}). Free some space, or check the disk and the file. Leave "
            "Bumpboard running: it holds the plays until they can be written."
        ) from error


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _crc(text: str) -> int:
    return zlib.crc32(text.encode())


def _checked(text: object, crc: object) -> str:
    if not isinstance(text, str) or _crc(text) != crc:
        raise _DamagedError("a record fails its checksum")
    return text
