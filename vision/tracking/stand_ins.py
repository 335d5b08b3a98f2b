"""At a stoppage the passer or kicker may make way for a figure that can throw, and come back. Both are one player."""

import math
from dataclasses import dataclass

import numpy as np

from vision.calibration.lens import Floats
from vision.messages import Situation
from vision.tracking.kinds import Kind
from vision.tracking.networks import Pose, Sighting
from vision.tracking.track import Track

_OFF_HIS_SPOT_MM = 28.0
_LOOKS_AS_BEFORE = 0.2  # between two sets of colours


@dataclass(frozen=True)
class _Original:
    pose: Pose
    colours: Floats
    fallen: float
    ball_base: float


class StandIns:
    """Once a throw is awaited, it holds until the board runs: the result may be accepted before he is put back."""

    def __init__(self) -> None:
        self._originals: dict[Track, _Original] = {}
        self._time_s = 0.0

    @property
    def expected(self) -> bool:
        return bool(self._originals)

    def follow(self, situation: Situation, tracks: list[Track], time_s: float) -> None:
        """Before each look. While he is off the field he is hidden, and not gone."""
        self._time_s = time_s
        if situation.motor_on:
            self.forget()
        elif situation.awaits:
            for track in tracks:
                may_kick = situation.awaits == "kick" and track.team == "offense"  # a kicker is seldom named
                if track.id == situation.figure or (may_kick and track.lined_up and not track.lost):
                    self._originals.setdefault(
                        track, _Original(track.pose, track.colours, track.fallen, track.ball_base)
                    )
        self._hide_the_missing()

    def _hide_the_missing(self) -> None:
        for track in self._originals:
            if track.misses:
                track.covered_s = self._time_s

    def forget(self) -> None:
        self._originals.clear()

    def keep_looks(self) -> None:
        """After each look, so that nothing is learnt from a stand-in."""
        self._hide_the_missing()  # looks are so far apart at a stoppage that one miss would count as gone
        for track, original in self._originals.items():
            track.colours, track.ball_base = original.colours, original.ball_base
            track.fallen = min(track.fallen, original.fallen)

    def off_spot_mm(self, track: Track, stranger: Sighting) -> float | None:
        """None unless the stranger may be standing in for him."""
        if track not in self._originals or stranger.felt:
            return None
        apart_mm = min(track.apart_mm(stranger.pose), math.dist(self._originals[track].pose[:2], stranger.pose[:2]))
        return apart_mm if apart_mm < _OFF_HIS_SPOT_MM else None

    def is_he(self, track: Track, stranger: Sighting) -> bool:
        """Or else he is only guessed to be."""
        if self.off_spot_mm(track, stranger) is not None:
            return True
        return track in self._originals and bool(np.linalg.norm(stranger.colours - track.colours) < _LOOKS_AS_BEFORE)

    def stood_in_for(self, stranger: Sighting) -> Track | None:
        """Whose spot a newcomer has taken, while he himself waits elsewhere on the field."""
        if stranger.felt or stranger.odds[Kind.BALL_BASE] > 0.5:
            return None
        for track, original in self._originals.items():
            if math.dist(original.pose[:2], stranger.pose[:2]) < _OFF_HIS_SPOT_MM < track.apart_mm(original.pose):
                return track
        return None
