"""What a down comes to, before the clock, the period and overtime have their say."""

from dataclasses import dataclass, replace

from controller.core.game.field import first_down, free_kick, kickoff, try_down
from controller.core.game.state import Called, Carried, HowScored, Scored, Situation
from controller.core.model import Side, other
from controller.core.rules.rule_set import RuleSet

_ON_A_TRY: dict[HowScored, tuple[int, HowScored]] = {
    "touchdown": (2, "two_point_try"),
    "field_goal": (1, "extra_point"),
    "safety": (1, "try_safety"),
}


@dataclass(frozen=True, slots=True)
class Outcome:
    after: Situation
    scored: Scored | None = None
    yards: int = 0
    new_series: bool = False
    changed: bool = False  # the ball was kicked away or changed hands during the down
    touchback: bool = False
    pending: bool = False
    stands: bool = True
    fouls: tuple[Called, ...] = ()
    carried: tuple[Carried, ...] = ()
    extends_period: bool = False


@dataclass(frozen=True, slots=True)
class Alternative:
    """One of the outcomes that a team may choose between."""

    key: str
    label: str
    outcome: Outcome


def touchdown(team: Side, rules: RuleSet) -> Outcome:
    return Outcome(try_down(team, rules), Scored(team=team, points=6, how="touchdown"))


def safety(against: Side, rules: RuleSet) -> Outcome:
    return Outcome(free_kick(against, rules), Scored(team=other(against), points=2, how="safety"))


def new_series(team: Side, ball_on: int, rules: RuleSet) -> Outcome:
    return Outcome(first_down(team, ball_on, rules), new_series=True)


def next_down(before: Situation, end: int, rules: RuleSet, *, counts: bool = True) -> Outcome:
    """The offense kept the ball, which is dead at `end`. A down that does not count is played again."""
    team = before.possession
    if end >= 100:
        return touchdown(team, rules)
    if end <= 0:
        return safety(team, rules)
    if before.phase != "scrimmage" and not counts:
        return Outcome(before.but(ball_on=end))
    if end >= before.line_to_gain:
        return new_series(team, end, rules)
    if before.down == 4 and counts:
        return new_series(other(team), 100 - end, rules)
    return Outcome(before.but(ball_on=end, down=before.down + counts, distance=before.line_to_gain - end))


def as_try(before: Situation, outcome: Outcome, rules: RuleSet) -> Outcome:
    """A try is played like any down, for fewer points, and the kickoff follows whatever happened."""
    scored = outcome.scored
    if scored:
        points, how = _ON_A_TRY[scored.how]
        returned = scored.how == "touchdown" and scored.team != before.possession
        scored = Scored(team=scored.team, points=points, how="try_return" if returned else how)
    return replace(outcome, after=kickoff(before.possession, rules), scored=scored, new_series=False)
