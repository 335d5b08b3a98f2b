"""What happens to the ball while the board is still: passes, hand-offs, fumbles, kicks and recoveries."""

from controller.core.down.state import Down, Place
from controller.core.down.words import KickResult, PlayKind
from controller.core.errors import UserError
from vision.poses import Unit


def set_play(down: Down, play: PlayKind) -> Down:
    """Choose the play, or change it after the snap: a fake, or a quick kick."""
    if down.moment == "set":
        return down.but(play=play)
    if down.awaits_kick and play == "scrimmage":
        return down.then(play=play, moment="stoppage", loose=None)
    if down.moment == "stoppage" and play in ("punt", "field_goal"):
        return down.then(play=play, moment="kick", loose="kick")
    raise UserError("It is too late to change the play. Finish the down, or undo it.")


def give(down: Down, side: Unit, figure: int | None, place: Place | None) -> Down:
    """The coach says who has the ball. What that means depends on where the ball was."""
    if down.moment == "pivot" and down.earlier:  # a second thought
        down = down.earlier
    if down.moment == "set":
        if side != "offense":
            raise UserError("That is a defender. Tap the attacker who takes the snap.")
        return down.but(carrier=figure, named=True)
    if down.moment == "zone_pass" and side == "offense" and figure is not None:
        return down.then(receiver=figure)
    if down.loose:
        return gather(down.then(), side, figure, place)
    if down.moment == "running" and side != down.side:
        raise UserError("That is an opponent. Stop the motor before giving him the ball.")
    if down.moment != "stoppage":  # the run is on: this only puts right who has it
        changed_hands = down.changed_hands if side == down.side else side == "defense"
        return down.then(side=side, carrier=figure, named=True, changed_hands=changed_hands)
    if side == "offense" and figure is not None and not down.has_reached(place, down.scrimmage_yd):
        return down.then(carrier=figure, named=True)
    if figure is not None and figure == down.carrier:
        return down.then(must_run=True)
    return gather(throw(down.then()), side, figure, place)


def throw(down: Down) -> Down:
    return down.but(loose="pass", thrown=True, passer=down.carrier)


def likeliest_holder(down: Down) -> tuple[Unit, int | None]:
    """Who is taken to have a loose ball if the coach runs on without saying."""
    if down.loose == "kick":
        return "defense", None
    return down.side, down.receiver if down.loose == "pass" else None


def gather(down: Down, side: Unit, figure: int | None, place: Place | None) -> Down:
    """A catch, interception or recovery earns a pivot and a run, unless team, place or down makes the ball dead."""
    held = down.but(
        moment="pivot",
        loose=None,
        unfinished=None,
        side=side,
        carrier=figure,
        named=True,
        must_run=True,
        intercepted=down.intercepted or (down.loose == "pass" and side == "defense"),
        changed_hands=down.changed_hands or side == "defense",
        changed_at=down.changed_at or (place if side != down.side else None),
    )
    if side == "offense" and down.loose == "fumble" and down.play == "scrimmage" and not down.changed_hands:
        by_teammate = figure not in (None, down.carrier)
        if by_teammate and down.only_fumbler_advances:
            return held.dead("recovery", place)
    own_kick = side == "offense" and down.loose == "kick"
    if held.has_reached(place, held.goal_yd()) and not (own_kick and down.play != "kickoff"):
        return held.dead("touchdown", place)
    return held.dead("downed", place) if own_kick and down.kick != "blocked" else held


def incomplete(down: Down) -> Down:
    if down.moment != "stoppage" and down.loose != "pass":
        raise UserError("No pass can be in the air just now.")
    return throw(down.then()).but(loose=None).dead("incomplete")


def zone_pass(down: Down, receiver: int | None) -> Down:
    if down.moment not in ("stoppage", "zone_pass"):
        raise UserError("A zone pass is thrown at a stoppage.")
    return throw(down.then(moment="zone_pass", receiver=receiver))


def fumble(down: Down, place: Place | None) -> Down:
    if down.moment == "set" or down.loose:
        raise UserError("Nobody is carrying the ball.")
    return drop(down.then(moment="loose", unfinished=None), place)


def drop(down: Down, place: Place | None) -> Down:
    return down.but(loose="fumble", fumbled=True, fumbler=down.carrier, fumbled_at=place)


def kicked(down: Down, result: KickResult, place: Place | None) -> Down:
    if down.loose != "kick":
        raise UserError("No kick is in the air.")
    if result in ("good", "missed") and down.play != "field_goal":
        raise UserError(f"Only a field goal can be {result}.")
    if result == "blocked" and down.play == "kickoff":
        raise UserError("A kickoff cannot be blocked.")
    down = down.then(kick=result)
    match result:
        case "caught":
            return gather(down, "defense", None, place)
        case "blocked":
            return down.but(moment="loose", unfinished=None)
        case _:
            return down.but(side="defense").dead(result, place)


def out(down: Down, place: Place | None) -> Down:
    """A loose ball has left the field."""
    match down.loose:
        case "pass":
            return incomplete(down)
        case "kick" if down.kick != "blocked":
            return kicked(down, "out", place)
        case "kick":
            return down.then(side="defense").dead("out_of_bounds", place)
        case "fumble" if down.side == "defense" and down.has_reached(place, down.goal_yd()):
            return down.then(side="offense").dead("touchback")
        case "fumble" if down.side == "defense" and down.fumbled_at and down.has_reached(place, down.fumbled_at.yd):
            return down.then().dead("out_of_bounds", down.fumbled_at)  # the game does the same for the offense
        case "fumble":
            return down.then().dead("out_of_bounds", place)
    raise UserError("The ball is not loose.")


def over(down: Down, place: Place | None) -> Down:
    """End the down where it stands. A loose ball goes to its likeliest holder."""
    if down.moment == "set":
        raise UserError("No down is under way.")
    down = down.then()
    if down.loose:
        down = gather(down, *likeliest_holder(down), place)
    return down if down.ending else down.dead("down", place)
