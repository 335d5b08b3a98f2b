"""Places on the field: spots, hash marks, and walking off a penalty."""

from controller.core.game.entries import FIELD_WIDTH_YD
from controller.core.game.state import GameState, Situation
from controller.core.model import Side
from controller.core.rules.rule_set import RuleSet

SNAP_TO_POSTS_YARDS = 17  # the tee is 7 yards behind the line, and the posts 10 behind the goal line


def x_of(state: GameState, spot: int) -> int:
    return spot if state.direction == "right" else 100 - spot


def in_play(spot: int) -> int:
    return max(1, min(99, spot))


def inside_hashes(across_yd: float, rules: RuleSet) -> float:
    margin = rules.downs.hash_from_sideline_yards
    return round(max(margin, min(FIELD_WIDTH_YD - margin, across_yd)), 2)


def field_goal_yards(ball_on: int) -> int:
    return 100 - ball_on + SNAP_TO_POSTS_YARDS


def why_out_of_range(ball_on: int, rules: RuleSet) -> str | None:
    yards, limit = field_goal_yards(ball_on), rules.kicks.field_goal_range_yards
    return f"A field goal of {yards} yards is beyond the limit of {limit}." if yards > limit else None


def walk_off(spot: int, yards: int) -> int:
    """Moves the ball forward, or back if `yards` is negative, but at most half the distance to that goal line."""
    return in_play(max(spot // 2, min((spot + 100) // 2, spot + yards)))


def first_down(team: Side, ball_on: int, rules: RuleSet) -> Situation:
    ball_on = in_play(ball_on)
    distance = min(rules.downs.yards_to_gain, 100 - ball_on)
    return Situation(phase="scrimmage", possession=team, ball_on=ball_on, distance=distance)


def kickoff(team: Side, rules: RuleSet) -> Situation:
    return Situation(phase="kickoff", possession=team, ball_on=rules.kicks.kickoff_from)


def free_kick(team: Side, rules: RuleSet) -> Situation:
    return Situation(phase="free_kick", possession=team, ball_on=rules.kicks.safety_kick_from)


def try_down(team: Side, rules: RuleSet) -> Situation:
    return Situation(phase="try", possession=team, ball_on=100 - rules.kicks.try_from)
