"""Rule sets, teams and saved games. These wait for the disk, so they run in threads, off the table's loop."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi import Path as InPath

from controller.api.feed import as_json
from controller.core.errors import UserError
from controller.core.game.teams import Team
from controller.core.reports.export import export
from controller.core.reports.report import report
from controller.core.rules.rule_set import RuleSet
from controller.storage.data_folder import DataFolder
from controller.storage.rosters.spreadsheet import read_roster

Number = Annotated[int, InPath(ge=0, le=10**9)]

_MEDIA_TYPES = {"json": "application/json", "csv": "text/csv", "html": "text/html"}


def game_routes(data_dir: Path, house_rules: Callable[[], RuleSet]) -> APIRouter:
    router = APIRouter(prefix="/api")
    folder = DataFolder(data_dir)

    @router.get("/rules")
    def rule_sets() -> Response:
        return _json(folder.rule_sets())

    @router.get("/rules/usual")
    def usual_rules() -> Response:
        return _json(house_rules())

    @router.get("/teams")
    def teams() -> Response:
        return _json(folder.teams())

    @router.put("/teams")
    def save_team(team: Team) -> Team:
        folder.save_team(team)
        return team

    @router.delete("/teams/{name:path}")
    def delete_team(name: str) -> Response:
        folder.delete_team(name)
        return _json({})

    @router.post("/rosters")
    def import_roster(spreadsheet: Annotated[bytes, Depends(_body)], name: str, rules: str = "fat8") -> Response:
        known = folder.rule_sets()
        if rules not in known:
            raise UserError(f"The rule sets are: {', '.join(known)}.")
        roster = read_roster(spreadsheet, name, known[rules])
        folder.save_team(roster.team)
        return _json({"team": roster.team, "warnings": roster.warnings})

    @router.get("/games")
    def games() -> Response:
        return _json(folder.games())

    @router.get("/games/{game}")
    def game_report(game: Number) -> Response:
        return _json(report(folder.read(game)))

    @router.get("/games/{game}/rules")
    def game_rules(game: Number) -> Response:
        return _json(folder.read(game).setup.rules)

    @router.get("/games/{game}/export")
    def export_game(
        game: Number,
        format: Literal["json", "csv", "html"] = "json",
        table: Literal["plays", "drives", "teams", "players"] = "plays",
    ) -> Response:
        name = f"game-{game}-{table}.csv" if format == "csv" else f"game-{game}.{format}"
        disposition = f'{"inline" if format == "html" else "attachment"}; filename="{name}"'
        text = export(folder.read(game), format, table=table)
        return Response(text, media_type=_MEDIA_TYPES[format], headers={"Content-Disposition": disposition})

    return router


async def _body(request: Request) -> bytes:
    return await request.body()


def _json(payload: object) -> Response:
    """Made in the route's own thread: FastAPI would turn a long report into JSON on the loop."""
    return Response(as_json(payload), media_type=_MEDIA_TYPES["json"])
