"""The coach's word on the down: who has the ball, how it ended, and second thoughts."""

from dataclasses import replace

from controller.core.down import ball, calls
from controller.core.down.state import Down, Place
from controller.core.errors import UserError
from controller.core.game.entries import Redo, Undo
from controller.core.referee.tracks import find
from controller.core.table import commands, drill, jerseys, scoring
from controller.core.table.state import Finished, Table
from vision.poses import Figure, Scene, Unit


def enter(table: Table, command: commands.DownCommand) -> Table:
    if (
        table.motor.bump
        and isinstance(command, commands.Tap)
        and table.down.moment == "running"
        and not table.down.loose
    ):
        return _rename_carrier(table, command.figure)
    table = _at_rest(table).with_camera(resumed_with=None)
    down = table.down
    match command:
        case commands.SetPlay(play=play, offense_runs=direction):
            down = ball.set_play(down, play)
            if direction and direction != down.offense_runs:
                if table.game or down.moment != "set":
                    raise UserError("The direction can be chosen only at the set, with no game on. In a game, edit it.")
                return scoring.line_up(table.but(down=Down(play, direction, visitors_ball=down.visitors_ball)))
        case commands.Tap(figure=figure):
            down = ball.give(down, _team_of(table, figure), figure, table.place_of(figure))
        case commands.Possess(side=side):
            down = ball.give(down, side, None, None)
        case commands.Incomplete():
            down = ball.incomplete(down)
        case commands.Fumble():
            down = ball.fumble(down, table.place_of(down.carrier))
        case commands.ZonePass(figure=receiver):
            if receiver is not None and _team_of(table, receiver) != "offense":
                raise UserError("That is a defender. Name the attacker that the pass is meant for.")
            down = ball.zone_pass(down, receiver)
        case commands.Kicked(result=result, yard=yard):
            if result == "good" and (why := table.why_no_field_goal):
                raise UserError(f"{why} Enter it as missed, or undo the down.")
            down = ball.kicked(down, result, None if yard is None else Place(yard))
        case commands.BallOut(yard=yard):
            down = ball.out(down, None if yard is None else Place(yard))
        case commands.DownOver() if down.advised:
            down = calls.apply(down, down.advised, table.rules.contact)
        case commands.DownOver():
            down = ball.over(down, None if down.loose else table.place_of(down.carrier))
    return scoring.settle(table.but(down=down))


def spot(table: Table, yard: float) -> Table:
    table = _at_rest(table)
    if table.down.moment != "set":
        return scoring.settle(table.but(down=ball.over(table.down, Place(yard))))
    return scoring.correct(table, calls.move_spot(_last(table).down, Place(yard)))


def overrule(table: Table, command: commands.Rule) -> Table:
    table = _at_rest(table)
    place = None if command.yard is None else Place(command.yard)
    if (down := table.down).moment != "set":
        if command.result == "fumble":
            return table.but(down=ball.fumble(down, place or table.place_of(down.carrier)))
        down = down.earlier if down.moment == "loose" and down.earlier else down  # a fumble that was none
        down = ball.over(down, table.place_of(down.carrier))
        return scoring.settle(table.but(down=calls.overrule(down, command.result, place)))
    ending = _last(table).down.ending
    if ending and ending.result != command.result:
        table = drill.overruled(table)
    if command.result == "fumble":
        table = resume(table)
        return table.but(down=ball.fumble(table.down, place or (ending.place if ending else None)))
    return scoring.correct(table, calls.overrule(_last(table).down, command.result, place))


def resume(table: Table) -> Table:
    """Go back to just before the whistle. The motor waits for a press."""
    table = _at_rest(table)
    if table.down.moment in ("paused", "interrupted"):
        return table
    if table.down.moment != "set":
        if table.down.earlier is None:
            raise UserError("The ball is not dead, so there is nothing to resume.")
        return table.but(down=table.down.earlier).with_camera(call=None)
    last = _last(table)
    assert last.down.earlier
    table = scoring.withdraw(drill.overruled(table))
    referee = last.referee or table.camera.referee
    carrier = find(referee.scene, last.down.earlier.carrier) if referee and referee.scene else None
    return table.but(down=last.down.earlier, last=None, notice=None).with_camera(
        call=None, referee=referee, resumed_with=carrier
    )


def undo(table: Table) -> Table:
    """Take back the last entry in this down, then the down itself, then the game's entries."""
    table = _at_rest(table)
    if table.down.earlier:
        return table.but(down=table.down.earlier).with_camera(call=None)
    if table.game and table.game.state.at_snap and table.game.state.thrown:
        return scoring.enter(table, Undo())
    unscored = table.last is not None and (table.last.number is None or table.last.game is None)
    if table.down.moment != "set" or unscored:
        return scoring.next_down(scoring.whistle(table, "void").but(last=None).with_camera(call=None))
    return scoring.enter(table, Undo())


def redo(table: Table) -> Table:
    return scoring.enter(_at_rest(table), Redo())


def tag(table: Table, figure: int, number: int | None) -> Table:
    seen, scene = _in_sight(table, figure)
    return table.with_camera(tags=jerseys.put_on(table.camera.tags, seen, number, scene))


def _rename_carrier(table: Table, figure: int) -> Table:
    """The wrong figure was ringed, so a call that was advised on him is void."""
    assert table.motor.bump
    down = ball.give(table.down, _team_of(table, figure), figure, None).but(earlier=None)
    if figure == table.down.carrier or table.motor.bump.stopping:
        return table
    return table.but(down=down).with_motor(bump=replace(table.motor.bump, call=None)).with_camera(call=None)


def _at_rest(table: Table) -> Table:
    table.refuse_while_running()
    return scoring.settle(table)


def _last(table: Table) -> Finished:
    if table.last is None:
        raise UserError("No down has just ended. To correct an earlier play, use the game's overrule.")
    return table.last


def _team_of(table: Table, figure: int) -> Unit:
    return _in_sight(table, figure)[0].team


def _in_sight(table: Table, figure: int) -> tuple[Figure, Scene]:
    scene = table.camera.referee and table.camera.referee.scene
    if scene and (seen := find(scene, figure)):
        return seen, scene
    raise UserError(f"The camera sees no figure {figure}.")
