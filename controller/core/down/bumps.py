"""Which bump is next, and where each one leaves the down."""

from controller.core.down import ball
from controller.core.down.state import Down, Place
from controller.core.down.words import BumpKind, Stopped
from controller.core.rules.rule_set import Bumps

SHORTEST_MS = 100  # anything less may not start a motor


def next_kind(down: Down, bumps: Bumps) -> BumpKind:
    if down.unfinished:
        return down.unfinished[0]
    match down.moment:
        case "set" if down.play == "kickoff":
            return "kickoff_run_up"
        case "set":
            return "snap" if bumps.stoppages or down.play != "scrimmage" else "run"
        case "stoppage" if down.stoppage < bumps.stoppages and not down.must_run:
            return "read"
        case "kick" | "loose":
            return "loose_ball"
        case "zone_pass":
            return "szp"
        case _:
            return "run"


def length_ms(down: Down, kind: BumpKind, bumps: Bumps) -> int:
    if down.unfinished and down.unfinished[0] == kind:
        return down.unfinished[1]
    after_kick = kind == "loose_ball" and down.moment == "kick"
    return round(1000 * (bumps.loose_ball_after_kick_s if after_kick else getattr(bumps, f"{kind}_s")))


def restarts(down: Down, kind: BumpKind) -> bool:
    """Whether this bump abandons a down that is under way."""
    carries_on = down.unfinished is not None and down.unfinished[0] == kind
    return kind in ("snap", "kickoff_run_up") and down.moment != "set" and not carries_on


def begin(down: Down, kind: BumpKind) -> Down:
    """Any kind may run at any moment, and the down becomes whatever that kind implies."""
    if kind == "jog":
        return down
    if restarts(down, kind):
        down = down.afresh(down.play)
    if down.moment == "set" and kind in ("read", "run"):  # the snap or the kickoff is taken as done
        down = down.but(loose="kick") if down.play == "kickoff" else down.but(play="scrimmage")
    match kind:
        case "kickoff_run_up":
            down = down.but(play="kickoff", carrier=None)
        case "snap" if down.play == "kickoff":
            down = down.but(play="scrimmage")
        case "szp" if down.loose != "pass":
            down = ball.throw(down).but(play="scrimmage", kick=None)
        case "loose_ball" if down.loose is None:
            down = ball.drop(down, None) if down.play == "scrimmage" or down.must_run else down.but(loose="kick")
        case "read" | "run" if down.loose:
            down = ball.gather(down, *ball.likeliest_holder(down), None)
    return down.but(moment="running", unfinished=None, advised=None, earlier=None)


def end(down: Down, kind: BumpKind, stopped: Stopped, left_ms: int, carrier_at: Place | None) -> Down:
    """The down after a bump in which the camera called nothing."""
    if kind == "jog":
        return down
    if stopped == "fault":
        owed = None if kind == "run" else (kind, max(left_ms, SHORTEST_MS))
        return down.but(moment="interrupted", unfinished=owed)
    match kind:
        case "kickoff_run_up":
            return down.but(moment="kick", loose="kick")
        case "snap" if down.play != "scrimmage":
            return down.but(moment="kick", loose="kick", stoppage=1)
        case "snap" | "read":
            return down.but(moment="stoppage", stoppage=down.stoppage + 1)
        case "run" if stopped == "timer":
            return down.but(moment="paused")
        case "run":
            return down.but(moment="paused").then().dead("down", carrier_at)
        case "szp" if stopped == "timer":
            return ball.incomplete(down.but(moment="who_touched"))
        case "loose_ball" if stopped == "timer":
            return down.but(moment="loose")
        case _:
            return down.but(moment="who_touched")
