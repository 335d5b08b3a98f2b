"""What happens to the ball while the board is still: passes, hand-offs, fumbles, kicks and recoveries."""

from config.errors import UserError
from controller.core.down.events import OfBall, Place, Who
from controller.core.down.state import Down
from controller.core.down.words import KickResult, PlayKind

FORWARD_YD = 1.0  # so far ahead of the passer, a back behind the line has caught a forward pass

_DEFENSE = Who(side="defense")


def set_play(down: Down, play: PlayKind) -> Down:
    """Choose the play, or change it after the snap: a fake, or a quick kick."""
    if down.moment == "set":
        return down.but(called=play)
    if down.awaits_kick and play == "scrimmage":
        return down.then().add("changed", detail=play)
    if down.moment == "stoppage" and play in ("punt", "field_goal"):
        return down.then().add("changed", detail=play).add("kicked")
    raise UserError("It is too late to change the play. Finish the down, or undo it.")


def before_the_catch(down: Down) -> Down:
    """Naming another holder before the board has run is a second thought about the last one."""
    return down.earlier if down.moment == "pivot" and down.earlier and down.events[-1].kind != "juked" else down


def give(down: Down, who: Who, passer_at: Place | None = None) -> Down:
    """The coach says who has the ball. What that means depends on where the ball was.

    `passer_at` is where the carrier stands, if that is too far off for a hand-off.
    """
    down = before_the_catch(down)
    if down.moment == "set":
        if who.side != "offense":
            raise UserError("That is a defender. Tap the attacker who takes the snap.")
        return down.but(taker=who.but(place=None), named=True)
    teammate = who.side == "offense" and who.figure is not None
    if down.loose and not (down.moment == "zone_pass" and teammate):
        return gather(down.then(), who)
    if down.moment == "running" and who.side != down.side:
        raise UserError("That is an opponent. Stop the motor before giving him the ball.")
    if down.moment != "stoppage":  # this only puts right who has the ball, or is to have it
        return (down if down.moment == "running" else down.then()).add("named", who)
    behind_line = not down.has_reached(who.place, down.line)
    if teammate and who.figure == down.holder.figure:
        return down.then().add("named", who) if behind_line else down.then().add("crossed")
    screen_pass = passer_at and who.place and who.place.yd > passer_at.yd + FORWARD_YD
    if teammate and behind_line and not screen_pass:
        return down.then().add("handed", who)
    return gather(down.then().add("thrown"), who)


def pitch(down: Down, who: Who) -> Down:
    if down.moment != "stoppage" or who.side != "offense":
        raise UserError("The ball is pitched at a stoppage, to a teammate.")
    return down.then().add("pitched", who)


def likeliest_holder(down: Down) -> Who:
    """Who is taken to have a loose ball if the coach runs on without saying."""
    return _DEFENSE if down.loose == "kick" else down.receiver.but(side=down.side, place=None)


def gather(down: Down, who: Who) -> Down:
    """A catch, interception or recovery earns a pivot and a run, unless team, place or down makes the ball dead."""
    by_offense, how = who.side == "offense", down.story[-1].kind
    kinds: dict[str, OfBall] = {"thrown": "caught" if by_offense else "intercepted", "kicked": "fielded"}
    held = down.add(kinds.get(how, "recovered"), who)
    if by_offense and how == "fumbled" and down.play == "scrimmage" and not down.taken:
        by_teammate = who.figure not in (None, down.holder.figure)
        if by_teammate and down.only_fumbler_advances:
            return held.dead("recovery", who.place)
    own_kick = by_offense and down.loose == "kick"
    if held.has_reached(who.place, held.goal) and not (own_kick and down.play != "kickoff"):
        return held.dead("touchdown", who.place)
    if own_kick and how != "blocked":
        return held.dead("downed", who.place, side="offense" if down.play == "kickoff" else "defense")
    return held


def incomplete(down: Down) -> Down:
    if down.moment != "stoppage" and down.loose != "pass":
        raise UserError("No pass can be in the air just now.")
    return (down.then() if down.loose else down.then().add("thrown")).dead("incomplete")


def zone_pass(down: Down, receiver: Who) -> Down:
    if down.moment not in ("stoppage", "zone_pass"):
        raise UserError("A zone pass is thrown at a stoppage.")
    if receiver.side != "offense":
        raise UserError("That is a defender. Name the attacker that the pass is meant for.")
    return down.then().add("named" if down.loose else "thrown", receiver)


def fumble(down: Down, place: Place | None, frame: int | None = None) -> Down:
    if down.moment == "set" or down.loose:
        raise UserError("Nobody is carrying the ball.")
    return drop(down.then(), place, frame)


def drop(down: Down, place: Place | None, frame: int | None = None) -> Down:
    """A pitch that is lost before the board has run has missed, and so is the fumble of him who threw it."""
    missed = down.events[-1].kind == "pitched"
    loser = down.story[-2].who if missed else down.holder
    return down.add("fumbled", loser.but(place=place, frame=frame), "pitch" if missed else "")


def mark(down: Down, place: Place) -> Down:
    if down.unmarked is None:
        raise UserError("No fumble, interception or catch of a kick is waiting for its place.")
    if ending := down.ending:
        return down.but(events=down.events[:-1]).add("marked", Who(place=place)).add("dead", ending.who, ending.detail)
    return down.then().add("marked", Who(place=place))


def may_juke(down: Down) -> bool:
    """Rule 2-35: on a running play, one stop and pivot behind the line."""
    return down.play == "scrimmage" and down.moment == "paused" and not down.must_run


def kicked(down: Down, result: KickResult, place: Place | None) -> Down:
    if down.loose != "kick":
        raise UserError("No kick is in the air.")
    if result in ("good", "missed") and down.play != "field_goal":
        raise UserError(f"Only a field goal can be {result}.")
    if result == "blocked" and down.play == "kickoff":
        raise UserError("A kickoff cannot be blocked.")
    match result:
        case "caught":
            return gather(down.then(), _DEFENSE.but(place=place))
        case "blocked":
            return down.then().add("blocked")
        case _:
            return down.then().dead(result, place, side="defense")


def out(down: Down, place: Place | None) -> Down:
    """A loose ball has left the field."""
    fumbled_at = down.story[-1].who.place if down.loose else None
    match down.loose:
        case "pass":
            return incomplete(down)
        case "kick" if not down.first("blocked"):
            return kicked(down, "out", place)
        case "kick":
            return down.then().dead("out_of_bounds", place, side="defense")
        case "fumble" if down.side == "defense" and down.has_reached(place, down.goal):
            return down.then().dead("touchback", side="offense")
        case "fumble" if down.side == "defense" and down.has_reached(place, fumbled_at):
            return down.then().dead("out_of_bounds", fumbled_at)  # the game does the same for the offense
        case "fumble":
            return down.then().dead("out_of_bounds", place)
    raise UserError("The ball is not loose.")


def over(down: Down, place: Place | None) -> Down:
    """End the down where it stands. A loose ball goes to its likeliest holder."""
    if down.moment == "set":
        raise UserError("No down is under way.")
    down = gather(down.then(), likeliest_holder(down).but(place=place)) if down.loose else down.then()
    return down if down.ending else down.dead("down", place)
