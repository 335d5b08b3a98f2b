"""The work of the routes for leagues, which is done in a worker."""

from contextlib import suppress
from typing import Literal

from pydantic import Field

from config.errors import UserError
from controller.api.web.jobs import checked_body
from controller.core.league import totals
from controller.core.league.league import NewLeague, Result, Terms
from controller.core.league.totals import Leaders, LeagueTable, LogLine, Total
from controller.core.league.view import LeagueView, StandingsView, show_league, show_standings
from controller.core.model import Model
from controller.core.reports.export import as_csv, as_page
from controller.core.reports.summary import GameSummary
from controller.storage import league_games
from controller.storage.game_index import GameIndex
from controller.storage.leagues import Leagues


class Entered(Model):
    fixture: str = Field(max_length=80)
    result: Result | None


def listed(leagues: Leagues) -> dict[str, object]:
    faults: list[UserError] = []
    found = [{"id": n, "name": each.terms.name, "teams": each.teams} for n, each in leagues.all(faults.append).items()]
    return {"leagues": found, "faults": [str(fault) for fault in faults], "deleted": leagues.deleted()}


def create(leagues: Leagues, body: bytes) -> dict[str, int]:
    return {"league": leagues.create(checked_body(NewLeague, body, "The league"))}


def set_terms(leagues: Leagues, league: int, body: bytes) -> None:
    leagues.set_terms(league, checked_body(Terms, body, "The league"))


def enter(leagues: Leagues, league: int, body: bytes) -> None:
    entered = checked_body(Entered, body, "The result")
    league_games.enter(leagues, league, entered.fixture, entered.result)


def view(leagues: Leagues, league: int) -> LeagueView:
    return show_league(league, leagues.season(league))


def current_standings(leagues: Leagues, open_game: int | None) -> StandingsView | None:
    """Of the open game's league, or else of the one that changed last."""
    every = leagues.all()
    league = next((n for n, each in every.items() if open_game in each.games), next(iter(every), None))
    return None if league is None else show_standings(league, leagues.season(league))


def leaders(leagues: Leagues, league: int) -> Leaders:
    return totals.leaders(leagues.totals(leagues.season(league)))


def players(leagues: Leagues, league: int, team: str) -> list[Total]:
    return [total for total in leagues.totals(leagues.season(league), team) if total.number is not None]


def game_log(leagues: Leagues, league: int, team: str, number: int) -> list[LogLine]:
    return leagues.log(leagues.season(league), team, number)


def games_to_add(leagues: Leagues, league: int) -> list[GameSummary]:
    """Saved games between its teams that are in no league."""
    taken = {game for each in leagues.all().values() for game in each.games}
    free = GameIndex(leagues.folder).summaries([game for game in leagues.folder.game_ids() if game not in taken])
    season, found = leagues.season(league, *free), []
    for game, summary in free.items():
        with suppress(UserError):
            season.teams_of(game)
            found.append(summary)
    return found[::-1]


def export(leagues: Leagues, league: int, form: Literal["html", "csv"], table: LeagueTable) -> bytes:
    season = leagues.season(league)
    shown, sums = show_league(league, season), leagues.totals(season)
    if form == "csv":
        return as_csv(totals.for_spreadsheet(shown, sums, table)).encode()
    played = sum(row.played for row in shown.standings) // 2
    facts = (
        f"Champions: {shown.champion}" if shown.champion else "",
        f"{played} of {len(season.league.fixtures)} games played",
    )
    return as_page(shown.name, shown.name, facts, totals.for_reading(shown, sums)).encode()
