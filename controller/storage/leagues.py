"""The leagues: a file for each in `leagues/`, numbered as games are."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from config.errors import UserError
from controller.core.game.teams import Team, folded
from controller.core.league.league import Fixture, League, NewLeague, Terms
from controller.core.league.schedule import check_names
from controller.core.league.season import Season
from controller.core.league.totals import LogLine, Total
from controller.storage.data_folder import DataFolder
from controller.storage.game_index import Appearance, GameIndex
from controller.storage.locks import locked
from controller.storage.saved_teams import OnFault, ignore
from vision.documents import Document

MAX_LEAGUES = 100


class _LeagueFile(Document):
    max_bytes: ClassVar[int] = 5_000_000

    league: League


class Leagues:
    def __init__(self, data_dir: Path) -> None:
        self.folder = DataFolder(data_dir)
        self._index = GameIndex(self.folder)
        self._files = data_dir / "leagues"

    def ids(self) -> list[int]:
        """The one that changed last comes first."""
        files = sorted(self._files.glob("[0-9]*.json"), key=lambda path: -path.stat().st_mtime_ns)
        return [int(path.stem) for path in files if path.stem.isdecimal()]

    def all(self, on_fault: OnFault = ignore) -> dict[int, League]:
        found = {}
        for league_id in self.ids():
            try:
                found[league_id] = self.read(league_id)
            except UserError as error:
                on_fault(error)
        return found

    def deleted(self) -> dict[int, str]:
        """Their names."""
        found = {}
        for path in self._files.glob("[0-9]*.deleted"):
            with suppress(UserError, ValueError):
                found[int(path.stem)] = _LeagueFile.read(path).league.terms.name
        return found

    def read(self, league_id: int) -> League:
        if not self._file(league_id).exists():
            raise UserError("That league is no longer saved.")
        return _LeagueFile.read(self._file(league_id)).league

    def season(self, league_id: int, *other_games: int | None) -> Season:
        league = self.read(league_id)
        names = {team.key: team.name for team in self.folder.teams.all()}
        return Season(league, self._index.summaries({*league.games, *filter(None, other_games)}), names)

    def create(self, wanted: NewLeague) -> int:
        """A team that is not saved yet is saved, so that it has a lasting id."""
        check_names(wanted.teams)
        terms = self._checked(Terms(**wanted.model_dump(include=set(Terms.model_fields))), len(wanted.teams))
        with locked(self._files):
            if len(self.ids()) >= MAX_LEAGUES:
                raise UserError(f"{MAX_LEAGUES} leagues are saved already. Delete one first.")
            saved, teams = self.folder.teams.all(), {}
            for name in wanted.teams:
                if (team := self.folder.teams.named(name, saved)) is None:
                    saved.append(team := self.folder.teams.save(Team(name=name), saved))
                teams[team.key] = team.name
            used = [int(path.stem) for path in self._files.iterdir() if path.stem.isdecimal()]
            league_id = max(used, default=0) + 1
            _LeagueFile(league=League.scheduled(terms, teams, wanted.meetings)).write(self._file(league_id))
        return league_id

    def change(self, league_id: int, change: Callable[[Season], League], *other_games: int | None) -> None:
        with locked(self._files):
            _LeagueFile(league=change(self.season(league_id, *other_games))).write(self._file(league_id))

    def set_terms(self, league_id: int, terms: Terms) -> None:
        def changed(season: Season) -> League:
            if season.league.seeds and terms.playoff_teams != season.league.terms.playoff_teams:
                raise UserError("The playoffs have begun. To change their size, take their results out first.")
            return season.league.but(terms=self._checked(terms, len(season.names), league_id))

        self.change(league_id, changed)

    def set_deleted(self, league_id: int, deleted: bool) -> None:
        """Its file is only renamed, and its games stay saved."""
        shown, hidden = self._file(league_id), self._file(league_id).with_suffix(".deleted")
        try:
            shown.replace(hidden) if deleted else hidden.replace(shown)
        except OSError as error:
            raise UserError(
                f"The league cannot be {'deleted' if deleted else 'brought back'} ({error.strerror})."
            ) from error

    def totals(self, season: Season, only_of: str | None = None) -> list[Total]:
        """Of every finished game, the playoffs too."""
        lines = self._index.totals([each for _, each in _appearances(season) if only_of in (None, each.team)])
        totals = (
            Total(team=season.names[str(team)], team_id=str(team), number=number, name=name, games=games, counts=counts)
            for team, number, name, games, counts in lines
        )
        return sorted(totals, key=lambda total: folded(total.team))

    def log(self, season: Season, team: str, number: int) -> list[LogLine]:
        played = [(fixture, each) for fixture, each in _appearances(season) if each.team == team]
        counts = {line.group: line.counts for line in self._index.log([each for _, each in played], number)}
        return [
            LogLine(
                game=each.game,
                round=season.bracket[fixture.round - 1][0] if fixture.playoff else f"Round {fixture.round}",
                opponent=season.names[fixture.away if fixture.home == team else fixture.home],
                at_home=fixture.home == team,
                counts=counts[each.game],
            )
            for fixture, each in played
            if each.game in counts
        ]

    def _checked(self, terms: Terms, teams: int, league_id: int | None = None) -> Terms:
        if terms.playoff_teams == 1 or terms.playoff_teams > teams:
            raise UserError(f"The playoffs take 2 to {min(teams, 16)} teams, or 0 for none.")
        if terms.rules and terms.rules not in (known := self.folder.rule_sets()):
            raise UserError(f'There is no rule set called "{terms.rules}". Use one of: {", ".join(known)}.')
        if any(n != league_id and folded(each.terms.name) == folded(terms.name) for n, each in self.all().items()):
            raise UserError(f'There is a league called "{terms.name}" already. Give this one another name.')
        return terms

    def _file(self, league_id: int) -> Path:
        return self._files / f"{league_id}.json"


def _appearances(season: Season) -> Iterator[tuple[Fixture, Appearance]]:
    for fixture in season.fixtures:
        result = season.league.results.get(fixture.key)
        if result and result.game and season.outcome(fixture).counts:
            home, away = (fixture.away, fixture.home) if result.swapped else (fixture.home, fixture.away)
            yield fixture, Appearance(result.game, "home", home)
            yield fixture, Appearance(result.game, "away", away)
