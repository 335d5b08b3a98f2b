"""A league's games: getting the next one ready, and counting a saved one."""

from contextlib import suppress
from typing import NamedTuple

from config.errors import UserError
from controller.core.game.entries import NewGame
from controller.core.game.teams import Team
from controller.core.league.league import Fixture, League, Result
from controller.core.league.season import Season
from controller.core.model import Side
from controller.storage.leagues import Leagues


class LastGame(NamedTuple):
    """Where a team's injuries and streaks come from."""

    game: int | None
    side: Side
    typed_since: int


class Ready(NamedTuple):
    key: str
    saved_game: int | None  # if it has been begun
    new_game: NewGame
    last_games: dict[Side, LastGame]


def get_ready(leagues: Leagues, league_id: int, key: str | None) -> Ready:
    """With no key, the next game."""
    season = leagues.season(league_id)
    if (fixture := season.fixture(key) if key else season.next) is None:
        raise UserError("Every game of this league has been played.")
    result, outcome = season.league.results.get(fixture.key), season.outcome(fixture)
    if result and result.score:
        raise UserError("That game has a score typed in. Take it out first.")
    game = season.games.get(result.game) if result and result.game else None
    begun = game.id if game and game.score and (outcome.over or not game.ending) else None
    terms, home, away = season.league.terms, season.names[fixture.home], season.names[fixture.away]
    flags_off = {"possible_flags": terms.possible_flags.model_dump(exclude_defaults=True)}
    command = NewGame(home=home, away=away, rules=terms.rules, overrides=flags_off)
    sides: dict[Side, str] = {"home": fixture.home, "away": fixture.away}
    last = {} if begun else {side: _last_game(leagues, season, team) for side, team in sides.items()}
    return Ready(fixture.key, begun, command, last)


def enter(leagues: Leagues, league_id: int, key: str, result: Result | None) -> None:
    game = result.game if result else None
    leagues.change(league_id, lambda season: season.with_result(season.fixture(key), result), game)


def add_game(leagues: Leagues, league_id: int, game: int) -> str:
    """Returns its fixture's key."""
    keys = []

    def added(season: Season) -> League:
        league, fixture = season.with_game(game)
        keys.append(fixture.key)
        return league

    leagues.change(league_id, added, game)
    return keys[0]


def add_where_awaited(leagues: Leagues, game: int) -> str | None:
    """To the latest league that has these two teams still to meet. Returns its name."""
    every = leagues.all()
    for league_id in () if any(game in league.games for league in every.values()) else every:
        with suppress(UserError):
            season = leagues.season(league_id, game)
            if season.open_fixture(game):
                add_game(leagues, league_id, game)
                return season.league.terms.name
    return None


def _last_game(leagues: Leagues, season: Season, team: str) -> LastGame:
    """Its latest in this league. Before its first, its latest that was in no league."""
    typed = 0
    for fixture in reversed(season.fixtures):
        result = season.league.results.get(fixture.key)
        if result is None or team not in (fixture.home, fixture.away):
            continue
        if result.game and result.game in season.games and season.games[result.game].plays:
            return LastGame(result.game, _side_of(team, fixture, result), typed)
        typed += result.score is not None
    in_leagues = {game for league in leagues.all().values() for game in league.games}
    latest = leagues.folder.latest_of(Team(id=team, name=season.names[team]), in_leagues)
    return LastGame(latest[0].setup.id, latest[1], typed) if latest else LastGame(None, "home", typed)


def _side_of(team: str, fixture: Fixture, result: Result) -> Side:
    return "home" if (fixture.home == team) != result.swapped else "away"
