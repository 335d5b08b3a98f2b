"""The one place where what the camera and the page say becomes a place and a player of the down."""

from controller.core.down.events import Place, Who
from controller.core.down.state import Down
from controller.core.errors import UserError
from controller.core.game.entries import FIELD_WIDTH_YD
from controller.core.game.state import opposite
from controller.core.referee.calls import BallMark, Call
from controller.core.referee.tracks import find
from controller.core.table.state import Table
from vision.poses import Figure, Scene


def as_drawn(table: Table, down: Down) -> Down:
    """When the teams have changed ends since a down, the page draws it at the other end too."""
    then = table.last.game if table.last and down is table.last.down else None
    changed_ends = then and table.book and then.home_direction != table.book.state.home_direction
    return down.but(offense_runs=opposite(down.offense_runs)) if changed_ends else down


def tapped(table: Table, down: Down, yard: float | None) -> Place | None:
    return None if yard is None else Place(yd=as_drawn(table, down).from_left(yard))


def of_figure(table: Table, figure: int | None) -> Place | None:
    referee = table.camera.referee
    return _marked(table, referee.spot(figure)) if referee and table.watching and figure is not None else None


def who(table: Table, figure: int | None) -> Who:
    if figure is None:
        return Who()
    seen, scene = in_sight(table, figure)
    jersey = table.numbers.get(figure)
    return Who(side=seen.team, figure=figure, jersey=jersey, place=of_figure(table, figure), frame=scene.frame)


def who_in(table: Table, call: Call) -> Who:
    jersey = None if call.by is None else table.numbers.get(call.by)
    place = _marked(table, call.spot)
    return Who(side=call.team or "offense", figure=call.by, jersey=jersey, place=place, frame=call.contact_frame)


def in_sight(table: Table, figure: int) -> tuple[Figure, Scene]:
    scene = table.camera.referee and table.camera.referee.scene
    if scene and (seen := find(scene, figure)):
        return seen, scene
    raise UserError(f"The camera sees no figure {figure}.")


def _marked(table: Table, mark: BallMark | None) -> Place | None:
    if mark is None:
        return None
    referee = table.camera.referee
    across = min(max(mark.y_mm / referee.field.width_mm, 0), 1) * FIELD_WIDTH_YD if referee else None
    return Place(yd=table.down.from_left(mark.yd), across_yd=across)
