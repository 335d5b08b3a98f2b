"""Where hands, arms and heads are, since what lies under one is hidden and not gone."""

import math

import numpy as np

from vision.calibration.lens import Floats
from vision.poses import Field
from vision.tracking.networks import Pose
from vision.tracking.track import Track

GONE_AFTER_S = 0.5  # a piece unseen for this long, with no hand near it, has left the board

_HIDES_FOR_S = 10.0
_AROUND_MM = 35
_REACH_MM = 130  # how far a hand may have got since it was looked for
_INSIDE_MM = 25  # a hand on the rim and a head beside it reach this far over a line
_MOST_POINTS = 500


class Hands:
    def __init__(self, field: Field) -> None:
        self.points_mm: Floats = np.empty((0, 2))
        self.over_field = False
        self._field = field

    def see(self, patches_mm: list[Floats]) -> None:
        """Takes the points on every hand that there is."""
        self.points_mm = points_mm = np.concatenate([self.points_mm[:0], *patches_mm])
        half_mm = np.array([60 * self._field.yard_mm, self._field.width_mm / 2])
        off_centre_mm = np.abs(points_mm - (self._field.goal_to_goal_mm / 2, half_mm[1]))
        self.over_field = bool((off_centre_mm < half_mm - _INSIDE_MM).all(axis=1).any())

    def see_also(self, points_mm: Floats) -> None:
        self.see([self.points_mm[-_MOST_POINTS:], points_mm])

    def near(self, pose: Pose) -> bool:
        return self._apart_mm(pose) < _AROUND_MM

    def within_reach(self, pose: Pose) -> bool:
        return self._apart_mm(pose) < _REACH_MM

    def note_covered(self, tracks: list[Track], time_s: float) -> None:
        for track in tracks:
            if track.misses and time_s - track.seen_s < _HIDES_FOR_S and self.within_reach(track.pose):
                track.covered_s = time_s

    def _apart_mm(self, pose: Pose) -> float:
        return float(np.hypot(*(self.points_mm - pose[:2]).T).min()) if len(self.points_mm) else math.inf


def on_board(track: Track, time_s: float) -> bool:
    """Whether a piece has been seen lately, or may only be under a hand."""
    return time_s - max(track.seen_s, track.covered_s) < GONE_AFTER_S
