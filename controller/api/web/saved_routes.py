"""Rule sets, games and clips. Each route hands its work to a worker, and the table's loop only passes bytes."""

import asyncio
from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from controller.api.feed import as_json
from controller.api.web import jobs
from controller.api.web.saved import Json, Number, Saved, download
from controller.core.reports.export import Format
from controller.core.reports.tables import TableName
from controller.core.rules.rule_set import RuleSet
from controller.storage import game_files
from controller.storage.clips import Clips
from controller.storage.data_folder import DataFolder
from vision.clips.clip_files import Correction


def saved_routes(saved: Saved, house_rules: Callable[[], RuleSet]) -> APIRouter:
    router = APIRouter(prefix="/api")
    folder, clips, quick, slow = DataFolder(saved.data_dir), Clips(saved.data_dir), saved.quick, saved.slow
    importing = asyncio.Lock()  # or one file sent twice at once would come twice

    @router.get("/rules")
    async def rule_sets() -> Response:
        return Json(await quick.json(folder.rule_sets))

    @router.get("/rules/usual")
    async def usual_rules() -> Response:
        return Json(as_json(house_rules()))

    @router.get("/games")
    async def games() -> Response:
        return Json(await slow.json(jobs.games, folder))

    @router.get("/games/{game}")
    async def game_report(game: Number) -> Response:
        return Json(await slow.json(jobs.game_report, folder, game))

    @router.get("/games/{game}/rules")
    async def game_rules(game: Number) -> Response:
        return Json(await quick.json(folder.rules_of, game))

    @router.get("/games/{game}/export")
    async def export_game(game: Number, format: Format = "json", table: TableName = "plays") -> Response:
        name = f"game-{game}-{table}.csv" if format == "csv" else f"game-{game}.{format}"
        return download(await slow.run(jobs.game_export, folder, game, format, table), name)

    @router.get("/games/{game}/file")
    async def send_game(game: Number) -> Response:
        return download(await slow.run(game_files.packed, folder, game), f"game-{game}{game_files.SUFFIX}")

    @router.post("/games/import")
    async def import_game(request: Request, name: str = "The file") -> Response:
        async with saved.uploaded(request) as sent, importing:
            checked = sent.with_name("checked")
            news, game = await slow.run(game_files.unpack, folder, sent, name[:100], checked)
            if game is None or news == "newer":
                game = await saved.take_in(checked, game)
            return await saved.change(slow, jobs.imported, saved.data_dir, game, news)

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
