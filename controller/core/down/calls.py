"""What a camera's call does to the down, and how the coach overrules it."""

from typing import get_args

from controller.core.down import ball
from controller.core.down.state import Down, Place
from controller.core.down.words import Ruling
from controller.core.errors import UserError
from controller.core.referee.calls import Call
from controller.core.rules.rule_set import Contact


def is_on_carrier(call: Call) -> bool:
    return call.result not in ("catch", "interception", "batted_down", "touched", "recovery", "ball_out")


def counts(down: Down, call: Call, contact: Contact) -> bool:
    """Whether the call means anything in this down, under these rules."""
    if down.moment == "set" or is_on_carrier(call) != (down.loose is None or down.awaits_kick):
        return False
    return call.result != "turned_around" or contact.turned_around


def apply(down: Down, call: Call, contact: Contact) -> Down:
    """Rule on a down whose bump has ended. Resuming goes back to `down`."""
    down = down.but(advised=None)
    if down.awaits_kick and is_on_carrier(call):  # the kicker was stopped in the snap, so there is no kick
        return apply(ball.set_play(down, "scrimmage"), call, contact).but(earlier=down)
    place = Place(call.spot.yd, call.spot.y_mm)
    picked_off = down.loose == "pass" and call.team == "defense"
    match call.result:
        case "fumble" if contact.fall == "fumble":
            return ball.fumble(down, place)
        case "fumble":
            return down.then().dead("down", place)
        case "catch" | "interception" | "recovery" if call.team:
            return ball.gather(down.then(), call.team, call.by, place)
        case "touched" if picked_off and contact.engaged_defender_touch == "interception":
            return ball.gather(down.then(), "defense", call.by, place)
        case "touched":
            return down
        case "batted_down" if contact.simultaneous_touch == "catch":
            return ball.gather(down.then(), "offense", down.receiver, place)
        case "batted_down":
            return ball.incomplete(down)
        case "ball_out":
            return ball.out(down, place)
        case _:
            return down.then().dead(call.result, place, call.by if call.result == "tackle" else None)


def rulings(down: Down) -> tuple[str, ...]:
    """What the coach can say that a down really came to."""
    if down.moment in ("set", "running") or down.ended_with_a_kick:
        return ()
    fits = {"incomplete": down.play == "scrimmage", "fumble": not down.before_whistle.loose}
    return tuple(each for each in get_args(Ruling) if fits.get(each, True))


def overrule(down: Down, result: Ruling, place: Place | None) -> Down:
    """Give a dead ball another ending. Without a new place it keeps the one that it had."""
    assert down.ending
    if result == "incomplete":
        if down.play != "scrimmage":
            raise UserError("A kick cannot be incomplete.")
        return down.but(side="offense", intercepted=False, fumbled=False).dead(result)
    if down.ended_with_a_kick:
        raise UserError("Nobody ran with that kick. Resume the down, and say what became of it.")
    if result == "touchdown":
        return down.dead(result, Place(down.goal_yd()))
    was_touchdown = down.has_reached(down.ending.place, down.goal_yd())
    place = place or (None if was_touchdown else down.ending.place)
    return down.dead(result, place, down.ending.tackler if result == "tackle" else None)


def move_spot(down: Down, place: Place) -> Down:
    assert down.ending
    if down.ending.result in ("incomplete", "touchback", "good", "missed"):
        raise UserError("That down ended without a spot. Overrule it or resume it first.")
    result = "down" if down.ending.result == "touchdown" else down.ending.result
    across = down.ending.place.y_mm if down.ending.place else None
    return down.dead(result, Place(place.yd, across), down.ending.tackler)
