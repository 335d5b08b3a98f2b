"""The data folder: `games/` holds a journal for each game, `teams/` the saved teams, `rules/` a coach's rule sets."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from controller.core.errors import UserError
from controller.core.game.book import Book
from controller.core.game.teams import Team
from controller.core.model import SIDES, Side
from controller.core.reports.summary import GameSummary, summary
from controller.core.rules.rule_set import RuleSet
from controller.storage import journal
from controller.storage.journal import JournalError
from controller.storage.rule_sets import load_rules, rule_files
from vision.documents import Document

MAX_TEAMS = 500

OnFault = Callable[[UserError], object]


def _ignore(_: UserError) -> None:
    """A faulty file gives its error again when a game asks for it."""


class _TeamFile(Document):
    team: Team


class DataFolder:
    """Reads games, and reads and saves teams. It needs no lock, so it works beside a running service."""

    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir

    def game_ids(self) -> list[int]:
        names = (path.stem for path in (self.data_dir / "games").glob("*.sqlite"))
        return sorted(int(name) for name in names if re.fullmatch(r"[0-9]{4}|[1-9][0-9]{4,5}", name))

    def game_file(self, game: int) -> Path:
        return self.data_dir / "games" / f"{game:04}.sqlite"

    def games(self) -> list[GameSummary]:
        """Newest first. A game that cannot be read is listed with its error."""
        return [self.summary(game) for game in reversed(self.game_ids())]

    def summary(self, game: int) -> GameSummary:
        try:
            return summary(*journal.read_standing(self.game_file(game))).but(id=game)
        except JournalError as error:
            return GameSummary(id=game, error=str(error))

    def read(self, game: int) -> Book:
        book = journal.read(self._saved_game(game))
        # The file's name has the last word, so that a game copied from another board can take a free number.
        return replace(book, setup=book.setup.but(id=game)).at_rest()

    def rules_of(self, game: int) -> RuleSet:
        return journal.read_standing(self._saved_game(game))[0].rules

    def latest_of(self, team_name: str) -> tuple[Book, Side] | None:
        """The team's last game in which a down was played."""
        for game in map(self.summary, reversed(self.game_ids())):
            for side in SIDES:
                if game.teams and game.plays and game.teams[side].casefold() == team_name.casefold():
                    with suppress(JournalError):
                        return self.read(game.id), side
        return None

    def rule_sets(self, on_fault: OnFault = _ignore) -> dict[str, RuleSet]:
        """Those that load."""
        found = {}
        for name in rule_files(self.data_dir / "rules"):
            try:
                found[name] = self.rule_set(name)
            except UserError as error:
                on_fault(error)
        return found

    def rule_set(self, name: str | Path) -> RuleSet:
        return load_rules(name, folder=self.data_dir / "rules")

    def teams(self, on_fault: OnFault = _ignore) -> list[Team]:
        """Those that load."""
        found = []
        for path in (self.data_dir / "teams").glob("*.json"):
            try:
                found.append(_TeamFile.read(path).team)
            except UserError as error:
                on_fault(error)
        return sorted(found, key=lambda team: team.name.casefold())

    def team(self, name: str) -> Team | None:
        path = self._team_file(name)
        return _TeamFile.read(path).team if path.exists() else None

    def save_team(self, team: Team) -> None:
        path = self._team_file(team.name)
        if not path.exists() and len(list(path.parent.glob("*.json"))) >= MAX_TEAMS:
            raise UserError(f"{MAX_TEAMS} teams are saved already. Delete one first.")
        _TeamFile(team=team).write(path)

    def delete_team(self, name: str) -> None:
        try:
            self._team_file(name).unlink()
        except FileNotFoundError:
            raise UserError(f'No team called "{name}" is saved.') from None
        except OSError as error:
            raise UserError(f'"{name}" cannot be deleted ({error.strerror}). Check the folder\'s rights.') from error

    def _saved_game(self, game: int) -> Path:
        if not self.game_file(game).exists():
            raise UserError(f"There is no game {game} in {self.data_dir}. `bumpboard games` lists them.")
        return self.game_file(game)

    def _team_file(self, name: str) -> Path:
        key = name.strip().casefold()
        readable = re.sub(r"[^a-z0-9]+", "-", key).strip("-")[:40]
        digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:8]
        return self.data_dir / "teams" / f"{readable or 'team'}-{digest}.json"
