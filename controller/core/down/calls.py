"""What a camera's call does to the down, and how the coach overrules it."""

from typing import get_args

from config.errors import UserError
from controller.core.down import ball
from controller.core.down.events import Place, Who
from controller.core.down.state import Down
from controller.core.down.words import Ruling
from controller.core.referee.calls import Call
from controller.core.rules.rule_set import Contact


def is_on_carrier(call: Call) -> bool:
    return call.result not in ("catch", "interception", "batted_down", "touched", "recovery", "ball_out")


def counts(down: Down, call: Call, contact: Contact) -> bool:
    """Whether the call means anything in this down, under these rules."""
    if down.moment == "set" or is_on_carrier(call) != (down.loose is None or down.awaits_kick):
        return False
    return call.result != "turned_around" or contact.turned_around


def apply(down: Down, call: Call, by: Who, contact: Contact) -> Down:
    """Rule on a down whose bump has ended. `by` has the call's place and frame. Resuming goes back to `down`."""
    down = down.then()
    if down.awaits_kick and is_on_carrier(call):  # the kicker was stopped in the snap, so there is no kick
        down = down.add("changed", detail="scrimmage")
    picked_off = down.loose == "pass" and call.team == "defense"
    match call.result:
        case "fumble" if contact.fall == "fumble":
            return ball.drop(down, by.place, by.frame)
        case "fumble":
            return down.dead("down", by.place, by)
        case "catch" | "interception" | "recovery":
            return ball.gather(down, by)
        case "touched" if picked_off and contact.engaged_defender_touch == "interception":
            return ball.gather(down, by)
        case "touched":
            return down.but(entries=down.entries - 1)
        case "batted_down" if contact.simultaneous_touch == "catch":
            return ball.gather(down, down.receiver.but(place=by.place, frame=by.frame))
        case "batted_down":
            return ball.incomplete(down)
        case "ball_out":
            return ball.out(down, by.place)
        case _:
            return down.dead(call.result, by.place, by)


def rulings(down: Down) -> tuple[str, ...]:
    """What the coach can say that a down really came to."""
    if down.moment in ("set", "running") or down.ended_with_a_kick:
        return ()
    from_scrimmage = down.play == "scrimmage"
    unthrown = from_scrimmage and not down.first("thrown", "fumbled") and not down.taken
    at_once = unthrown and len(down.bumps) == 1
    fits = {"incomplete": from_scrimmage, "fumble": not down.before_whistle.loose, "sack": unthrown}
    return tuple(each for each in get_args(Ruling) if (fits | {"spike": at_once, "kneel": at_once}).get(each, True))


def overrule(down: Down, result: Ruling, place: Place | None) -> Down:
    """Give a dead ball another ending. Without a new place it keeps the one that it had."""
    assert down.ending
    if result == "incomplete":
        if down.play != "scrimmage":
            raise UserError("A kick cannot be incomplete.")
        return down.dead(result, side="offense")
    if down.ended_with_a_kick:
        raise UserError("Nobody ran with that kick. Resume the down, and say what became of it.")
    if result not in rulings(down):
        raise UserError(f"That down cannot have been a {result}. Undo it, or rewrite the play.")
    side = down.holder.side if down.ending.detail == "incomplete" else down.side
    if result == "touchdown":
        return down.dead(result, down.dead(result, side=side).goal, side=side)
    place = place or (None if result == "spike" or down.has_reached(down.spot, down.goal) else down.spot)
    return down.dead(result, place, down.ending.who if result in ("tackle", "sack") else None, side)


def move_spot(down: Down, yd: float) -> Down:
    assert down.ending
    if down.ending.detail in ("incomplete", "spike", "touchback", "good", "missed"):
        raise UserError("That down ended without a spot. Overrule it or resume it first.")
    result = "down" if down.ending.detail == "touchdown" else down.ending.detail
    return down.dead(result, (down.spot or Place(yd=yd)).but(yd=yd), down.ending.who, down.side)
