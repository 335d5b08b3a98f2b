"""A cache of each saved game's summary and box score, so that a long season opens at once. It may be deleted."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from config.errors import UserError
from controller.core.model import SIDES, Side
from controller.core.reports.box_score import PLAYER_COUNTS, TEAM_COUNTS, box_score
from controller.core.reports.drives import drives
from controller.core.reports.summary import GameSummary
from controller.storage.data_folder import DataFolder

COUNTS = tuple(dict.fromkeys((*TEAM_COUNTS, *PLAYER_COUNTS)))
_FILE = "index-1.sqlite"  # count up when the tables or the way of counting change
_WHOLE_TEAM = -1  # as a number
_SCHEMA = f"""
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS games (game INTEGER PRIMARY KEY, stamp TEXT, summary TEXT, counted INTEGER);
CREATE TABLE IF NOT EXISTS lines (
    game INTEGER, side TEXT, number INTEGER, name TEXT, {", ".join(f"{count} INTEGER" for count in COUNTS)},
    PRIMARY KEY (game, side, number)
) WITHOUT ROWID;
"""


class Appearance(NamedTuple):
    game: int
    side: Side
    team: str  # its id


class Line(NamedTuple):
    group: str | int  # the team, or the game
    number: int | None
    name: str
    games: int
    counts: dict[str, int]


class GameIndex:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    def summaries(self, games: Collection[int]) -> dict[int, GameSummary]:
        """Of those that exist."""
        with self._opened() as database:
            return self._summaries(database, games)

    def totals(self, appearances: Sequence[Appearance]) -> list[Line]:
        """A line for each team and each of its players."""
        return self._lines(appearances, "team", "")

    def log(self, appearances: Sequence[Appearance], number: int) -> list[Line]:
        """A line for each of one player's games."""
        return self._lines(appearances, "game", f"WHERE number = {number:d}")

    def _lines(self, appearances: Sequence[Appearance], grouped_by: str, only: str) -> list[Line]:
        with self._opened() as database:
            self._count(database, {each.game for each in appearances})
            database.execute("CREATE TEMP TABLE appearances (game INTEGER, side TEXT, team TEXT)")
            database.executemany("INSERT INTO appearances VALUES (?, ?, ?)", appearances)
            # Beside max(), SQLite takes a bare column from the row that has it: his name in his latest game.
            rows = database.execute(
                f"SELECT {grouped_by}, number, name, count(*), max(game), {', '.join(f'sum({c})' for c in COUNTS)} "
                f"FROM appearances CROSS JOIN lines USING (game, side) {only} GROUP BY {grouped_by}, number"
            )
            return [
                Line(
                    group, None if number == _WHOLE_TEAM else number, name, games, dict(zip(COUNTS, sums, strict=True))
                )
                for group, number, name, games, _, *sums in rows
            ]

    def _summaries(self, database: sqlite3.Connection, games: Collection[int]) -> dict[int, GameSummary]:
        known = {
            game: (stamp, text) for game, stamp, text in database.execute("SELECT game, stamp, summary FROM games")
        }
        found = {}
        for game, stamp in self._stamps(games).items():
            if game in known and known[game][0] == stamp:
                found[game] = GameSummary.model_validate_json(known[game][1])
                continue
            found[game] = summary = self._folder.summary(game)
            row = game, None if summary.error else stamp, summary.model_dump_json()
            database.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, 0)", row)
        return found

    def _count(self, database: sqlite3.Connection, games: Collection[int]) -> None:
        """Call it after `summaries`, which finds out what has changed."""
        for (game,) in database.execute("SELECT game FROM games WHERE NOT counted").fetchall():
            if game not in games:
                continue
            book = self._folder.read(game)
            teams, players = box_score(book, drives(book))
            boxes = [(side, _WHOLE_TEAM, "", dict(teams[side])) for side in SIDES]
            boxes += [(player.team, player.number, player.name, dict(player)) for player in players]
            with database:
                database.execute("DELETE FROM lines WHERE game = ?", (game,))
                database.executemany(
                    f"INSERT INTO lines VALUES ({', '.join('?' * (4 + len(COUNTS)))})",
                    [(game, *who, *(box.get(count, 0) for count in COUNTS)) for *who, box in boxes],
                )
                database.execute("UPDATE games SET counted = 1 WHERE game = ?", (game,))

    def _stamps(self, games: Collection[int]) -> dict[int, str]:
        stamps = {}
        for game in games:
            with suppress(OSError):
                status = self._folder.game_file(game).stat()
                stamps[game] = f"{status.st_mtime_ns} {status.st_size} {status.st_ino}"
        return stamps

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        path = self._folder.data_dir / _FILE
        try:
            with closing(sqlite3.connect(path, timeout=60)) as database, database:
                database.executescript(_SCHEMA)
                yield database
        except sqlite3.Error as error:
            if error.sqlite_errorname in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                path.unlink()
            raise UserError(f"{path} cannot be used ({error}). Check the disk, and try again.") from error
