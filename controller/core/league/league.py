"""A league as it is saved. A game's score is never copied here, so that correcting the game corrects the league."""

from typing import Annotated

from pydantic import Field

from controller.core.game.entries import Points
from controller.core.game.teams import TeamId, TeamName
from controller.core.league.schedule import MAX_TEAMS, rounds
from controller.core.model import Model, Pair
from controller.core.rules.rule_set import PossibleFlags

MAX_MEETINGS = 4
MAX_FIXTURES = 10_000


class Terms(Model):
    """What the coach chooses, and may change during the season."""

    name: TeamName
    rules: str | None = Field(default=None, max_length=80)  # left out, the rule set of the settings
    playoff_teams: int = Field(default=0, ge=0, le=16)
    possible_flags: PossibleFlags = PossibleFlags()  # those that are off here are off, whatever the rule set says


class NewLeague(Terms):
    teams: Annotated[tuple[TeamName, ...], Field(max_length=MAX_TEAMS)]
    meetings: int = Field(default=1, ge=1, le=MAX_MEETINGS)


class Fixture(Model):
    round: int
    home: TeamId
    away: TeamId
    playoff: bool = False
    extra: bool = False  # made for a saved game, and gone when that is taken out

    @property
    def key(self) -> str:
        return f"{'playoff' if self.playoff else 'round'}-{self.round}-{self.home}-{self.away}"


class Result(Model):
    """A saved game, or the score from another table."""

    game: int | None = Field(default=None, ge=1, le=999_999)
    swapped: bool = False  # the game's home team is the fixture's away team
    score: Pair[Points] | None = None


class League(Model):
    terms: Terms
    teams: dict[TeamId, TeamName]  # their names, in case they are no longer saved
    fixtures: tuple[Fixture, ...] = Field(max_length=MAX_FIXTURES)  # before the playoffs
    results: dict[str, Result] = Field(default={})  # by the fixture's key
    seeds: tuple[TeamId, ...] = ()  # fixed when the first playoff game begins

    @classmethod
    def scheduled(cls, terms: Terms, teams: dict[str, str], meetings: int) -> "League":
        numbered = enumerate(rounds(list(teams), meetings), 1)
        fixtures = (Fixture(round=number, home=home, away=away) for number, pairs in numbered for home, away in pairs)
        return cls(terms=terms, teams=teams, fixtures=tuple(fixtures))

    @property
    def games(self) -> list[int]:
        return [result.game for result in self.results.values() if result.game]
