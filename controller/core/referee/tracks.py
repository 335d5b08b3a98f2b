"""The last few sightings of one base or of the ball, and the motion that they imply."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from controller.core.referee.geometry import FELT_BALL, Pose, apart_mm, turn_deg
from vision.poses import Ball, BaseShape, Figure, Scene

MEMORY_S = 0.4
_FIT_S = 0.15
_LEAST_SIGHTINGS = 3
_LEAST_ERROR_MM = 0.3  # no tracker knows its own calibration better than this
_LEAST_FELT_ERROR_MM = 0.6  # a felt ball has no exact outline
_SAME_PLACE_MM = 15.0
_SLACK_S = 0.004  # frames never fall exactly on the ends of a span of time


def find(scene: Scene, id: int | None) -> Figure | None:
    for figure in scene.figures:
        if figure.id == id:
            return figure
    return None


def in_place_of(was: Figure, scene: Scene) -> Figure | None:
    """Figures that were gathered up and put back have swapped ids, so each is whoever stands in his place."""
    there = (f for f in scene.figures if f.team == was.team and not f.hidden and apart_mm(f, was) < _SAME_PLACE_MM)
    return next(there, None)


class Motion(NamedTuple):
    """A steady run through a pose."""

    time_s: float
    pose: Pose
    x_mm_s: float
    y_mm_s: float

    def at(self, time_s: float) -> Pose:
        x_mm, y_mm, heading_deg, base = self.pose
        elapsed_s = time_s - self.time_s
        return Pose(x_mm + elapsed_s * self.x_mm_s, y_mm + elapsed_s * self.y_mm_s, heading_deg, base)


@dataclass(frozen=True, slots=True)
class Track:
    shape: BaseShape
    sightings: Sequence[tuple[float, Figure | Ball]]  # with their times, oldest first; never empty

    @classmethod
    def of(cls, id: int, scenes: Sequence[Scene], shape: BaseShape) -> "Track":
        return cls(shape, [(s.time_s, figure) for s in scenes if (figure := find(s, id)) and not figure.hidden])

    @property
    def now(self) -> Figure | Ball:
        return self.sightings[-1][1]

    @property
    def now_s(self) -> float:
        return self.sightings[-1][0]

    @property
    def error_mm(self) -> float:
        return max(self.now.error_mm, _LEAST_FELT_ERROR_MM if self.shape is FELT_BALL else _LEAST_ERROR_MM)

    def motion(self, ago_s: float = 0.0, span_s: float = _FIT_S) -> Motion | None:
        """A straight line through the sightings that ended `ago_s` ago, if there are enough of them."""
        end_s = self.now_s - ago_s + _SLACK_S
        earlier = [entry for entry in self.sightings if entry[0] <= end_s]
        if len(earlier) < _LEAST_SIGHTINGS:
            return None
        count = max(sum(time_s >= end_s - span_s for time_s, _ in earlier), _LEAST_SIGHTINGS)
        seen = earlier[-count:]
        last_s, last = seen[-1]
        mean_s = sum(time_s for time_s, _ in seen) / count
        spread = x_mm = y_mm = x_mm_s = y_mm_s = 0.0
        for time_s, pose in seen:
            offset_s = time_s - mean_s
            spread += offset_s * offset_s
            x_mm, y_mm = x_mm + pose.x_mm, y_mm + pose.y_mm
            x_mm_s, y_mm_s = x_mm_s + offset_s * pose.x_mm, y_mm_s + offset_s * pose.y_mm
        # Bases turn slowly, and headings are noisy: the middle one of the last few serves better than a trend.
        turns = sorted(turn_deg(last.heading_deg, pose.heading_deg) for _, pose in seen[count // 3 :])
        heading_deg = last.heading_deg + (turns[len(turns) // 2] + turns[(len(turns) - 1) // 2]) / 2
        mean = Pose(x_mm / count, y_mm / count, heading_deg, self.now.base)
        middle = Motion(mean_s, mean, x_mm_s / spread, y_mm_s / spread)
        return middle._replace(time_s=last_s, pose=middle.at(last_s))
