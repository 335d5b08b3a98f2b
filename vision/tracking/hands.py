"""Where a coach's hand is, since what lies under one is hidden and not gone."""

import math

import numpy as np

from vision.calibration.lens import Floats
from vision.tracking.networks import Pose
from vision.tracking.track import Track

GONE_AFTER_S = 0.5  # a piece unseen for this long, with no hand about, has left the board

_HIDES_FOR_S = 10.0
_AROUND_MM = 35
_MOST_POINTS = 500


class Hands:
    def __init__(self) -> None:
        self.seen_s = -math.inf
        self._points_mm: Floats = np.empty((0, 2))

    @property
    def over_field(self) -> bool:
        return len(self._points_mm) > 0

    def see(self, patches_mm: list[Floats], time_s: float) -> None:
        """Takes the points on every hand that there is."""
        self._points_mm = np.concatenate([self._points_mm[:0], *patches_mm])
        self.seen_s = time_s if self.over_field else self.seen_s

    def see_also(self, points_mm: Floats, time_s: float) -> None:
        self.see([self._points_mm[-_MOST_POINTS:], points_mm], time_s)

    def near(self, pose: Pose) -> bool:
        return self.over_field and bool(np.hypot(*(self._points_mm - pose[:2]).T).min() < _AROUND_MM)

    def on_board(self, track: Track, time_s: float) -> bool:
        """Whether a piece has been seen lately, or may only be under a hand."""
        hidden_s = self.seen_s if self.seen_s - track.seen_s < _HIDES_FOR_S else 0
        return time_s - max(track.seen_s, hidden_s) < GONE_AFTER_S
