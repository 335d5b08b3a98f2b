"""The saved teams: a file for each in `teams/`, named after the team."""

import itertools
import re
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from config.errors import UserError
from controller.core.game.teams import Team, folded, id_from
from vision.documents import Document

MAX_TEAMS = 500

OnFault = Callable[[UserError], object]


def ignore(_: UserError) -> None:
    """A faulty file gives its error again when a game asks for it."""


class _TeamFile(Document):
    max_bytes: ClassVar[int] = 20_000_000

    team: Team


class SavedTeams:
    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / "teams"

    def all(self, on_fault: OnFault = ignore) -> list[Team]:
        """Those that load."""
        found = []
        for path in self._folder.glob("*.json"):
            try:
                found.append(_read(path))
            except UserError as error:
                on_fault(error)
        return sorted(found, key=lambda team: folded(team.name))

    def named(self, name: str, among: list[Team] | None = None) -> Team | None:
        """Whatever its case and accents. `among` spares reading them all again."""
        if (path := self._file(name)).exists():
            return _read(path)
        return next(
            (team for team in (self.all() if among is None else among) if folded(team.name) == folded(name)), None
        )

    def with_id(self, team_id: str) -> Team:
        if team := next((team for team in self.all() if team.id == team_id), None):
            return team
        raise UserError("That team is no longer saved.")

    def identified(self, team: Team, among: list[Team] | None = None) -> Team:
        """With the id of the saved team of its name, or else one that no saved team has."""
        among = self.all() if among is None else among
        if same := next((each for each in among if id_from(each.name) == id_from(team.name)), None):
            return team.but(id=same.id)
        taken = {each.id for each in among}
        others = (id_from(f"{team.name} {count}") for count in itertools.count(2))
        return team.but(id=next(i for i in itertools.chain((team.key, id_from(team.name)), others) if i not in taken))

    def save(self, team: Team, among: list[Team] | None = None) -> Team:
        """In place of any of the same name."""
        among = self.all() if among is None else among
        path, team = self._file(team.name), self.identified(team, among)
        if not path.exists() and len(among) >= MAX_TEAMS:
            raise UserError(f"{MAX_TEAMS} teams are saved already. Delete one first.")
        _TeamFile(team=team).write(path)
        return team

    def save_players(self, teams: list[Team]) -> list[Team]:
        """A team that is saved already keeps all but its players."""
        among, saved = self.all(), []
        if len(among) + sum(self.named(team.name, among) is None for team in teams) > MAX_TEAMS:
            raise UserError(f"That would make more than {MAX_TEAMS} teams, so none was saved. Choose fewer.")
        for team in teams:
            known = self.named(team.name, among)
            saved.append(self.save(known.with_players(team.players) if known else team, among))
            among += [] if known else saved[-1:]
        return saved

    def change(self, team_id: str, team: Team) -> Team:
        """Its name too."""
        old, namesake = self.with_id(team_id), self.named(team.name)
        if namesake and namesake.id != team_id:
            raise UserError(f'Another team is called "{namesake.name}". Give this one another name.')
        _TeamFile(team=team.but(id=team_id)).write(self._file(team.name))
        if self._file(old.name) != self._file(team.name):
            self.delete(old.name)
        return team.but(id=team_id)

    def delete(self, name: str) -> None:
        try:
            self._file(name).unlink()
        except FileNotFoundError:
            raise UserError(f'No team called "{name}" is saved.') from None
        except OSError as error:
            raise UserError(f'"{name}" cannot be deleted ({error.strerror}). Check the folder\'s rights.') from error

    def _file(self, name: str) -> Path:
        readable = re.sub(r"[^a-z0-9]+", "-", name.strip().casefold()).strip("-")[:40]
        return self._folder / f"{readable or 'team'}-{id_from(name)}.json"


def _read(path: Path) -> Team:
    team = _TeamFile.read(path).team
    return team.but(id=team.key)
