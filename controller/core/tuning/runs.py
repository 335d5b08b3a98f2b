"""What one run on the bench comes to, from where the camera saw the bases."""

import bisect
import itertools
import math
from collections.abc import Sequence
from statistics import linear_regression
from typing import Literal, NamedTuple

from pydantic import Field

from controller.core.game.teams import TeamId
from controller.core.model import Jersey, Model

Test = Literal["sprint", "push"]

MAX_LANES = 8
SPRINT_YD = 40
PUSH_S = 4.0
_TIMED_FROM_YD = 1  # so that neither the motor's start nor the camera's delay counts
_TOP_SPEED_S = 0.5
_LEAST_PATH_MM = 50.0
_STEP_MM = 10.0  # over less, the camera's jitter would lengthen a path
_DRAWN_POINTS = 24
_EVEN_MM = 3.0
_TOUCHING_MM = 3.0


class Runner(Model):
    team: TeamId
    number: Jersey


class Sighting(NamedTuple):
    time_s: float
    x_mm: float
    y_mm: float
    heading_deg: float


class Sprint(Model):
    time_s: float | None = Field(description="For 40 yards down the field; null if he did not get there.")
    top_mm_s: float
    drift_deg_per_100mm: float | None = Field(description="To his left; null if he hardly moved.")
    path: tuple[tuple[float, float], ...] = Field(description="Yards ahead of his start, and to the left of it.")


class Push(Model):
    against: Runner
    gain_mm: float = Field(description="How far he drove the other back, from where they met.")

    @property
    def points(self) -> float:
        return 0.5 if abs(self.gain_mm) < _EVEN_MM else float(self.gain_mm > 0)


def sprint(seen: Sequence[Sighting], yard_mm: float) -> Sprint | None:
    if len(seen) < 3:
        return None
    start, facing = seen[0], 1 if seen[-1].x_mm >= seen[0].x_mm else -1
    ahead_yd = [facing * (each.x_mm - start.x_mm) / yard_mm for each in seen]
    begun_s, done_s = (_passed_s(seen, ahead_yd, yd) for yd in (_TIMED_FROM_YD, SPRINT_YD))
    time_s = None
    if begun_s is not None and done_s is not None:
        time_s = round((done_s - begun_s) * SPRINT_YD / (SPRINT_YD - _TIMED_FROM_YD), 3)
        seen = [each for each in seen if each.time_s <= done_s]
    drawn = {*range(0, len(seen), math.ceil(len(seen) / _DRAWN_POINTS)), len(seen) - 1}
    path = ((ahead_yd[n], facing * (seen[n].y_mm - start.y_mm) / yard_mm) for n in sorted(drawn))
    return Sprint(
        time_s=time_s,
        top_mm_s=round(_top_mm_s(seen), 1),
        drift_deg_per_100mm=_drift_deg_per_100mm(seen),
        path=tuple((round(ahead, 2), round(left, 2)) for ahead, left in path),
    )


def push_gain_mm(left: Sequence[Sighting], right: Sequence[Sighting], base_length_mm: float) -> float | None:
    """Of the one on the left, for as long as they stayed together. None if they never met."""
    rights = {each.time_s: each for each in right}
    pairs = [(one, rights[one.time_s]) for one in left if one.time_s in rights]
    met = [
        (a.x_mm + b.x_mm) / 2 for a, b in pairs if a.x_mm < b.x_mm and apart_mm(a, b) < base_length_mm + _TOUCHING_MM
    ]
    return round(met[-1] - met[0], 1) if len(met) > 2 else None


def apart_mm(one: Sighting, other: Sighting) -> float:
    return math.hypot(one.x_mm - other.x_mm, one.y_mm - other.y_mm)


def _passed_s(seen: Sequence[Sighting], ahead_yd: list[float], yd: float) -> float | None:
    for (before, was_yd), (after, now_yd) in itertools.pairwise(zip(seen, ahead_yd, strict=True)):
        if now_yd >= yd:
            return before.time_s + (after.time_s - before.time_s) * (yd - was_yd) / (now_yd - was_yd)
    return None


def _top_mm_s(seen: Sequence[Sighting]) -> float:
    times_s = [each.time_s for each in seen]
    later = (bisect.bisect_left(times_s, time_s + _TOP_SPEED_S) for time_s in times_s)
    spans = ((one, seen[index]) for one, index in zip(seen, later, strict=True) if index < len(seen))
    return max((apart_mm(one, other) / (other.time_s - one.time_s) for one, other in spans), default=0.0)


def _drift_deg_per_100mm(seen: Sequence[Sighting]) -> float | None:
    """The trend of his heading along his path. A base is shaken sideways, so its course says less."""
    mark, mark_mm, along_mm = seen[0], 0.0, []
    for each in seen:
        along_mm.append(mark_mm + apart_mm(mark, each))
        if apart_mm(mark, each) >= _STEP_MM:
            mark, mark_mm = each, along_mm[-1]
    if mark_mm < _LEAST_PATH_MM:
        return None
    # The camera may take a base's back for its front.
    turns_deg = (math.remainder(b.heading_deg - a.heading_deg, 180) for a, b in itertools.pairwise(seen))
    return round(100 * linear_regression(along_mm, [0.0, *itertools.accumulate(turns_deg)]).slope, 2)
