"""Rule sets, teams, games and clips. Each route hands its work to a worker, and the table's loop only passes bytes."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi import Path as InPath
from fastapi.responses import FileResponse

from controller.api.feed import as_json
from controller.api.web import jobs
from controller.api.web.worker import Worker
from controller.core.game.teams import Team
from controller.core.reports.export import Format
from controller.core.reports.tables import TableName
from controller.core.rules.rule_set import RuleSet
from controller.storage.clips import Clips
from controller.storage.data_folder import DataFolder
from vision.clips.clip_files import Correction

Number = Annotated[int, InPath(ge=0, le=10**9)]

_MEDIA_TYPES = {"json": "application/json", "csv": "text/csv", "html": "text/html"}


class Json(Response):
    """For text that is JSON already."""

    media_type = _MEDIA_TYPES["json"]


def saved_routes(data_dir: Path, house_rules: Callable[[], RuleSet], quick: Worker, slow: Worker) -> APIRouter:
    """What a coach needs between two downs goes to `quick`, so that it never waits behind a report."""
    router = APIRouter(prefix="/api")
    folder, clips = DataFolder(data_dir), Clips(data_dir)

    @router.get("/rules")
    async def rule_sets() -> Response:
        return Json(await quick.json(folder.rule_sets))

    @router.get("/rules/usual")
    async def usual_rules() -> Response:
        return Json(as_json(house_rules()))

    @router.get("/teams")
    async def teams() -> Response:
        return Json(await quick.json(folder.teams))

    @router.put("/teams")
    async def save_team(request: Request) -> Response:
        team = await quick.run(jobs.checked_body, Team, await request.body(), "The team")
        await quick.run(folder.save_team, team)
        return Json(as_json(team))

    @router.delete("/teams")  # with ?name=, since no browser can put ".." in a path
    @router.delete("/teams/{name:path}")
    async def delete_team(name: str) -> Response:
        await quick.run(folder.delete_team, name)
        return Json("{}")

    @router.post("/rosters")
    async def import_roster(request: Request, name: str, rules: str = "fat8") -> Response:
        return Json(await quick.json(jobs.import_roster, folder, await request.body(), name, rules))

    @router.get("/games")
    async def games() -> Response:
        return Json(await slow.json(folder.games))

    @router.get("/games/{game}")
    async def game_report(game: Number) -> Response:
        return Json(await slow.json(jobs.game_report, folder, game))

    @router.get("/games/{game}/rules")
    async def game_rules(game: Number) -> Response:
        return Json(await quick.json(folder.rules_of, game))

    @router.get("/games/{game}/export")
    async def export_game(game: Number, format: Format = "json", table: TableName = "plays") -> Response:
        name = f"game-{game}-{table}.csv" if format == "csv" else f"game-{game}.{format}"
        disposition = f'{"inline" if format == "html" else "attachment"}; filename="{name}"'
        content = await slow.run(jobs.game_export, folder, game, format, table)
        return Response(content, media_type=_MEDIA_TYPES[format], headers={"Content-Disposition": disposition})

    @router.get("/clips")
    async def recent_clips() -> Response:
        return Json(await quick.json(clips.recent))

    @router.get("/clips/{clip}")
    async def replay(clip: Number) -> Response:
        return Json(await quick.json(clips.replay, clip))

    @router.post("/clips/{clip}/export")
    async def export_clip(clip: Number, request: Request) -> Response:
        correction = await quick.run(jobs.checked_body, Correction, await request.body(), "The correction")
        archive = await slow.run(clips.export, clip, correction)
        return FileResponse(archive, filename=archive.name)

    return router
