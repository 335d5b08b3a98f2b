"""The playbook: its plays as they are drawn on this board, and the coach's own."""

from collections.abc import Callable
from pathlib import Path

from fastapi import APIRouter, Request, Response

from config.errors import UserError
from controller.api.web.jobs import checked_body
from controller.api.web.saved import Json, Saved
from controller.core.model import Model
from controller.core.opponent import drawn
from controller.core.opponent.drawn import Drawing
from controller.core.referee.ground import Ground
from controller.core.referee.referee import Referee
from controller.core.table.state import Table
from controller.storage import own_playbook
from controller.storage.boards import BoardChoice, setup_choices
from controller.storage.own_playbook import OWN, BoardSize, OwnPlaybook
from vision.poses import UNITS, BaseShape, Field, Unit


class Listed(Model):
    key: str
    formation: str
    own: bool
    drawing: Drawing


class PlaybookPage(Model):
    field: Field
    base: BaseShape
    line_yd: int = drawn.DRAWN_AT_YD
    boards: tuple[BoardChoice, ...]
    plays: tuple[Listed, ...]


def playbook_routes(saved: Saved, table: Callable[[], Table]) -> APIRouter:
    router = APIRouter(prefix="/api/playbook")

    def measured() -> Ground | None:
        return Ground(referee.field, referee.base) if (referee := table().camera.referee) else None

    async def change(job: Callable[..., object], *arguments: object) -> Response:
        return await saved.change(saved.quick, job, saved.data_dir, *arguments)

    @router.get("")
    async def page() -> Response:
        return Json(await saved.quick.json(_page, saved.data_dir, measured()))

    @router.put("/plays")
    async def save_play(request: Request) -> Response:
        return await change(_save_play, await request.body(), measured())

    @router.delete("/plays")
    async def delete_play(unit: Unit, key: str) -> Response:
        return await change(own_playbook.delete_play, unit, key)

    @router.put("/board")
    async def set_board(request: Request) -> Response:
        return await change(_set_board, await request.body())

    @router.post("/seen")
    async def as_seen(request: Request) -> Response:
        if (referee := table().camera.referee) is None:
            raise UserError("No camera is watching the field.")
        return Json(await saved.quick.json(_as_seen, referee, await request.body()))

    return router


def _page(data_dir: Path, measured: Ground | None) -> PlaybookPage:
    book, ground = OwnPlaybook.of(data_dir).whole, _ground(data_dir, measured)
    plays = (
        Listed(
            key=key,
            formation="Your own" if key.startswith(OWN) else book[unit].formations[play.formation].name,
            own=key.startswith(OWN),
            drawing=drawn.drawing(book[unit], key, unit, ground),
        )
        for unit in UNITS
        for key, play in book[unit].plays.items()
    )
    return PlaybookPage(field=ground.field, base=ground.base, boards=setup_choices(None).boards, plays=tuple(plays))


def _save_play(data_dir: Path, body: bytes, measured: Ground | None) -> dict[str, str]:
    return {
        "key": own_playbook.save_play(data_dir, checked_body(Drawing, body, "The play"), _ground(data_dir, measured))
    }


def _set_board(data_dir: Path, body: bytes) -> None:
    own_playbook.set_board(data_dir, checked_body(BoardSize, body, "The board"))


def _as_seen(referee: Referee, body: bytes) -> Drawing:
    return drawn.as_seen(referee, checked_body(Drawing, body, "The play"))


def _ground(data_dir: Path, measured: Ground | None) -> Ground:
    return measured or Ground(OwnPlaybook.of(data_dir).field, drawn.USUAL_BASE)
