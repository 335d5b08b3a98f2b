"""Keeps the down and the game in step: a dead ball becomes a play, and the game says how the next down lines up."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from controller.core.down.state import Down
from controller.core.down.words import PlayKind
from controller.core.errors import UserError
from controller.core.game import keeper
from controller.core.game.book import Book
from controller.core.game.entries import (
    Edit,
    Entry,
    GameCommand,
    Overrule,
    Penalty,
    Play,
    Redo,
    SetClock,
    Undo,
    Whistle,
)
from controller.core.game.fouls import terms
from controller.core.game.state import GameState
from controller.core.referee.referee import Referee
from controller.core.rules.rule_set import RuleSet
from controller.core.solitaire import solitaire
from controller.core.solitaire.commands import SolitaireCommand, SolitaireCommands
from controller.core.table import drill, jerseys, plays
from controller.core.table.events import PracticePlay
from controller.core.table.state import Finished, Table, lined_up

_PLAY_IN_PHASE: dict[str, PlayKind] = {
    "kickoff": "kickoff",
    "free_kick": "kickoff",
    "try": "field_goal",
}
_NOT_FROM_THE_BOARD = {"do", "flags", "chosen", "took_s"}  # of a play


def open_book(table: Table, book: Book | None) -> Table:
    """Put away the game that is open, with its clocks stopped, and lay out this one."""
    table.refuse_while_running()
    table = whistle(publish_pending(settle(table)), "void")
    if table.game and table.game.state.clocks != table.game.state.clocks.stopped():
        table = _keep(table, SetClock(action="stop"))
    return next_down(
        table.but(book=book, last=None, notice=None).with_motor(ended=None).with_camera(call=None, fallen={})
    )


def enter(table: Table, command: GameCommand | SolitaireCommands) -> Table:
    """An entry from the coach or another tool. If it settles the down on the board, the teams line up again."""
    if table.book is None:
        raise UserError("No game is open. Start one with new_game.")
    table = settle(table)
    if _comes_after_the_down(command, table.rules):
        table = publish_pending(table)
    assert table.book
    before, played = table.book.state, _last_play(table.book)
    if isinstance(command, SolitaireCommand):
        table = _keep(table, solitaire.entry_for(command, table.book, table.charts, table.now_s))
    else:
        table = _keep(table, command)
    assert table.book
    after = table.book.state
    if after.plays != before.plays or (before.at_snap and not after.at_snap):
        table.refuse_while_running()
        return next_down(table.but(last=None).with_camera(call=None))
    if table.down.moment != "set" and _series(before) != _series(after):
        raise UserError("A down is under way, and that would change whose it is or its direction. Finish or undo it.")
    if _last_play(table.book) != played:  # the book knows better than the board now
        table = table.but(last=None).with_camera(call=None)
    only_set_right = isinstance(command, Edit) and _series(before) == _series(after)
    return line_up(table, keep_choices=only_set_right or _same_down(before, after))


def whistle(table: Table, ball: Literal["live", "stoppage", "dead", "void"]) -> Table:
    return _keep(table, Whistle(ball=ball)) if table.game else table


def clocks_due_s(table: Table) -> float | None:
    """No period may end between a press and the motor's start, or the teams would run the wrong way."""
    return table.book.due_s if table.book and (table.motor.bump is None or table.motor.bump.on) else None


def tick(table: Table) -> Table:
    if table.motor.ended and table.motor.ended.settles_s is not None and table.now_s >= table.motor.ended.settles_s:
        table = settle(table)
    if table.book and (due_s := clocks_due_s(table)) is not None and table.now_s >= due_s:
        before, kept = table.book.state, keeper.tick(table.book, table.now_s)
        table = line_up(table.but(book=kept.book).emit(kept), keep_choices=_same_down(before, kept.book.state))
    return table


def settle(table: Table) -> Table:
    """Stop waiting for the camera. If the ball is dead, score the down and set up the next."""
    if table.motor.ended and table.motor.ended.settles_s is not None:
        table = table.with_motor(ended=replace(table.motor.ended, settles_s=None))
    if table.down.ending is None:
        return table
    finished = Finished(table.down, table.game.state if table.game else None, table.camera.referee)
    table = drill.down_ended(table.but(last=finished))
    return next_down(whistle(table, "dead") if finished.down.needs_spot else publish_pending(table))


def publish_pending(table: Table) -> Table:
    """Publish the last down, with a spot or without one. A play that the game refuses never holds up the pedal."""
    last = table.last
    if last is None or last.number is not None:
        return table
    if last.game is None:
        number = table.practice_plays + 1
        return table.but(practice_plays=number, last=replace(last, number=number)).emit(_practice(last.down, number))
    try:
        table = _keep(table, _play(table, last))
    except UserError as error:
        return whistle(table, "void").but(last=None, notice=f"That down was not scored. {error}")
    assert table.book
    return table.but(last=replace(last, number=table.book.state.plays))


def correct(table: Table, down: Down) -> Table:
    """Give the last down another ending or spot."""
    assert table.last
    last, before = replace(table.last, down=down), _prospect(table)
    table = table.but(last=last)
    if last.number is None:
        table = table if down.needs_spot else publish_pending(table)
    elif last.game is None:
        table = table.emit(_practice(down, last.number))
    else:
        change = _play(table, last).model_dump(exclude=_NOT_FROM_THE_BOARD)
        table = _keep(table, Overrule(change=change, number=last.number))
    return line_up(table, keep_choices=_same_down(before, _prospect(table)))


def withdraw(table: Table) -> Table:
    """Take the last down out of the game again, with whatever was entered after it."""
    last = table.last
    if last is None or last.number is None:
        return table
    if last.game is None:
        return table.but(practice_plays=last.number - 1)
    while table.book and table.book.state.plays >= last.number:
        table = _keep(table, Undo())
    assert table.book
    ran_s = max(0, table.book.state.clocks.game_s - last.game.clocks.game_s)
    return whistle(_keep(table, Whistle(ball="live", ran_s=ran_s)), "stoppage")


def next_down(table: Table) -> Table:
    return line_up(
        table.but(down=Down(offense_runs=table.down.offense_runs, visitors_ball=table.down.visitors_ball)),
        keep_choices=False,
    )


def line_up(table: Table, keep_choices: bool = True) -> Table:
    """Set the coming down where the game has the ball."""
    down = table.down
    if down.moment != "set":
        return table
    if game := _prospect(table):
        now = game.situation
        usual = None if now.phase == "try" and table.must_go_for_two else _PLAY_IN_PHASE.get(now.phase)
        down = (down if keep_choices else Down(usual or "scrimmage")).but(
            offense_runs=game.direction,
            visitors_ball=now.possession == "away",
            scrimmage_yd=now.ball_on if game.direction == "right" else 100 - now.ball_on,
            only_fumbler_advances=now.phase == "try"
            or (now.down == 4 and table.rules.downs.fourth_down_fumble == "dead"),
        )
    referee = table.camera.referee
    if referee and referee.tackle_rule != table.rules.contact.tackle:
        referee = Referee(referee.field, referee.base, tackle_rule=table.rules.contact.tackle)
    return table.but(down=down).with_camera(referee=lined_up(referee, down))


def _prospect(table: Table) -> GameState | None:
    """The game as the next press will find it, once a play that still lacks its spot has been published."""
    if table.last and table.last.game and table.last.number is None:
        with suppress(UserError):
            table = _keep(table, _play(table, table.last))
    return table.game.state if table.game else None


def _keep(table: Table, entry: Entry) -> Table:
    assert table.book
    kept = keeper.keep(table.book, solitaire.amended(entry, table.book, table.charts, table.now_s), table.now_s)
    return table.but(book=kept.book).emit(kept)


def _series(game: GameState) -> object:
    return game.situation.phase, game.situation.possession, game.direction, game.suspended


def _same_down(before: GameState | None, after: GameState | None) -> bool:
    """Whether the play and the carrier that the coach chose for the next down still fit it."""
    return not (before and after) or (_series(before), before.situation.down) == (_series(after), after.situation.down)


def _comes_after_the_down(command: GameCommand | SolitaireCommands, rules: RuleSet) -> bool:
    """Whether a down that still lacks its spot is published first. Otherwise the entry joins it, or replaces it."""
    if isinstance(command, Penalty):
        dead_ball = terms(command, rules, command.unit).enforced == "dead_ball"
        return command.when in ("last_play", "dead_ball") or (command.when is None and dead_ball)
    return not isinstance(command, Play | SetClock | Undo | Redo | SolitaireCommand)


def _last_play(book: Book) -> object:
    entries = (step.entry for step in reversed(book.steps) if isinstance(step.entry, Play))
    return next((entry.model_dump(exclude=_NOT_FROM_THE_BOARD) for entry in entries), None)


def _play(table: Table, last: Finished) -> Play:
    assert last.game
    return plays.play_of(
        last.down, last.game, jerseys.worn(table.camera.tags), last.referee.field if last.referee else None
    )


def _practice(down: Down, number: int) -> PracticePlay:
    assert down.ending
    spot = round(down.ending.place.yd, 2) if down.ending.place else None
    kind = plays.kind_of(down)
    return PracticePlay(number=number, kind=kind, result=down.ending.result, spot=spot, pending=down.needs_spot)
