"""Grades the picture. A grade falls at once and recovers slowly, so that it does not flap."""

import math
from collections import deque
from typing import NamedTuple, get_args

from vision.calibration.rig import Rig
from vision.grading.limits import LIMITS
from vision.grading.signals import SignalMeter, Signals
from vision.messages import Grade, Level
from vision.tracking.pipeline import Tracked

SAMPLE_S = 0.25
FIRST_GRADE_S = 1.0
RECOVER_S = 4.0
KEPT_S = 60.0


class Sample(NamedTuple):
    time_s: float
    motor_on: bool
    signals: Signals
    grade: Grade


class Grader:
    def __init__(self, rig: Rig) -> None:
        self.grade: Grade | None = None  # until it has seen enough
        self.samples: deque[Sample] = deque()  # of the last minute
        self._meter = SignalMeter(rig)
        self._first_s = math.inf

    def see(self, tracked: Tracked, fps: int | None = None, tracked_fps: int | None = None) -> None:
        """Takes every frame. Give the rates where they are a real camera's."""
        time_s, motor_on, samples = tracked.scene.time_s, tracked.situation.motor_on, self.samples
        if samples and time_s - samples[-1].time_s < SAMPLE_S and motor_on == samples[-1].motor_on:
            return
        self._first_s = min(self._first_s, time_s)
        self._meter.sample(tracked)
        signals = self._meter.signals(fps, tracked_fps)
        samples.append(Sample(time_s, motor_on, signals, max((each.grade(signals) for each in LIMITS), key=_badness)))
        while time_s - samples[0].time_s > KEPT_S:
            samples.popleft()
        if time_s - self._first_s >= FIRST_GRADE_S:
            self.grade = max((each.grade for each in samples if time_s - each.time_s < RECOVER_S), key=_badness)


def _badness(grade: Grade) -> int:
    return get_args(Level).index(grade.level)
