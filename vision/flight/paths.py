"""Joins streaks into the paths that a ball could have taken, and keeps the likeliest."""

import itertools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from vision.flight.setting import Setting
from vision.flight.streaks import Streak

LONG_SMEAR_MM = 9.0  # shows which way the ball flew, where the felt's own length would not

_FASTEST_MM_S = 5500.0
_CLUTTER_MM2 = 200.0**2  # the area that holds one false streak, where there are any
_UNSEEN_COST, _MOST_UNSEEN_COST = 1.2, 5.0  # log odds, for each picture that shows no ball
_LOST_S = 0.3
_RESTS_S, _RESTS_MM = 0.15, 2.5
_LONGEST_S = 3.0
_KEPT = 16
_PLAIN_CLARITY, _CALM, _FAR_CALM = 20.0, 0.05, 0.1
_SLOWEST_THROW_MM_S, _SHORTEST_THROW_MM = 400.0, 30.0
_FROM_PASSER_MM, _FROM_PASSER_ODDS = 22.0, 4.0
_LEAST_ODDS, _LEAST_ODDS_ASTRAY = 4.5, 16.0


@dataclass(frozen=True, slots=True)
class Path:
    streaks: tuple[Streak, ...]
    odds: float  # log odds that they are one ball, and not clutter
    astray: bool = False  # it does not come from the passer

    @property
    def rests(self) -> bool:
        last = self.streaks[-1]
        for streak in reversed(self.streaks):
            if abs(streak.at_mm - last.at_mm) > _RESTS_MM:
                break
            if last.time_s - streak.time_s >= _RESTS_S:
                return True
        return False

    @property
    def flew(self) -> bool:
        """It went fast and far, clear of any hand, and left nothing behind it."""
        if self.odds < (_LEAST_ODDS_ASTRAY if self.astray else _LEAST_ODDS):
            return False
        if not any(s.new > 0.5 and s.clarity > _PLAIN_CLARITY * (1 + s.far_stir / _FAR_CALM) for s in self.streaks):
            return False
        first, fast = self.streaks[0], False
        for one, next_one in itertools.pairwise(self.streaks):
            speed_mm_s = max(abs(_velocity(one, next_one)), abs(one.smear_mm) * 30)
            fast |= speed_mm_s > _SLOWEST_THROW_MM_S and min(one.new, one.gone) > 0.6 and _evidence(one) > -2
        reach_mm = max(abs(each.at_mm - first.at_mm) for each in self.streaks) + abs(first.smear_mm) / 2
        return fast and reach_mm > _SHORTEST_THROW_MM


class Paths:
    def __init__(self) -> None:
        self._paths: list[Path] = []

    def add(self, time_s: float, streaks: list[Streak], setting: Setting) -> Path | None:
        """Takes one picture's streaks. Returns a flight's path when it is over."""
        longer = [Path((each,), _evidence(each)) for each in streaks if min(each.new, each.gone) > 0.5]
        for streak in streaks:
            ways = sorted((_longer(path, streak, setting) for path in self._paths), key=lambda path: path.odds)
            longer += {path.streaks[-2]: path for path in ways}.values()

        def standing(path: Path) -> float:
            return path.odds - _unseen_cost(time_s - path.streaks[-1].time_s + setting.frame_s, setting.frame_s)

        paths = sorted(longer + self._paths, key=standing, reverse=True)[:_KEPT]
        self._paths = [path for path in paths if standing(path) > -4.5 and not _is_over(path, time_s)]
        best = next((path for path in paths if path.flew), None)
        if best and _is_over(best, time_s):
            self._paths = [path for path in self._paths if path.streaks[0].time_s > best.streaks[-1].time_s]
            return best
        return None


def gaussian(miss: Any, variance: Any) -> Any:
    """The density of a miss in the plane."""
    return np.exp(-(miss.real**2 + miss.imag**2) / (2 * variance)) / (2 * np.pi * variance)


def step_density(step_mm: Any, foretold_mm: Any, gone_s: float, pace_mm: Any, blur_mm: Any) -> Any:
    """How likely a step is: flying on, bouncing, rebounding, or going on from a rebound in the step before.

    `foretold_mm` is the step at the same velocity, and `pace_mm` the longest at any recent one.
    """
    length_mm, floor = abs(foretold_mm), blur_mm**2 + (2500 * gone_s**2) ** 2  # a fall seen askew is a swerve
    return (
        0.68 * gaussian(step_mm - 0.93 * foretold_mm, floor + (0.11 * length_mm) ** 2)
        + 0.18 * gaussian(step_mm - 0.6 * foretold_mm, floor + (0.25 * length_mm) ** 2)
        + 0.14 * gaussian(step_mm - 0.15 * foretold_mm, floor + (0.35 * pace_mm) ** 2)
    )


def density_after(before: tuple[Streak, ...], streak: Streak) -> float:
    """Of a streak's place, after two or more."""
    last, gone_s = before[-1], streak.time_s - before[-1].time_s
    velocity = _velocity(before[-2], last)
    pace_mm_s = max(abs(velocity), 0.8 * abs(_velocity(before[-3], before[-2])) if before[2:] else 0)
    blur_mm = math.hypot(blur(streak), blur(last))
    return float(step_density(streak.at_mm - last.at_mm, velocity * gone_s, gone_s, pace_mm_s * gone_s, blur_mm))


def blur(streak: Streak) -> float:
    """How far the middle of a streak may be from the ball's place, in millimetres. A faint one is seen only in part."""
    return 0.7 + 0.04 * abs(streak.smear_mm) + 25 / streak.clarity


def _is_over(path: Path, time_s: float) -> bool:
    return time_s - path.streaks[-1].time_s > _LOST_S or time_s - path.streaks[0].time_s > _LONGEST_S or path.rests


def _velocity(first: Streak, second: Streak) -> complex:
    return (second.at_mm - first.at_mm) / (second.time_s - first.time_s)


def _evidence(streak: Streak) -> float:
    """Log odds from its looks alone."""
    plain = math.log(streak.clarity / _PLAIN_CLARITY)
    return min(2.5 * plain, plain) - min(max(streak.stir / _CALM - 1, 0) * 3, 9)


def _unseen_cost(gone_s: float, frame_s: float) -> float:
    return min(_UNSEEN_COST * max(gone_s / frame_s - 1, 0), _MOST_UNSEEN_COST)


def _longer(path: Path, streak: Streak, setting: Setting) -> Path:
    before, last = path.streaks, path.streaks[-1]
    step_mm, gone_s = streak.at_mm - last.at_mm, streak.time_s - last.time_s
    astray, fastest_mm_s = path.astray, abs(step_mm) / gone_s
    if fastest_mm_s > _FASTEST_MM_S:
        return Path((*before, streak), -math.inf)
    density = density_after(before, streak) if before[1:] else _first_density(last, step_mm, gone_s)
    odds = math.log(density * _CLUTTER_MM2 + 1e-12) + _evidence(streak) - _unseen_cost(gone_s, setting.frame_s)
    odds -= min(math.log(streak.strength / max(each.strength for each in before[-2:])) ** 2 / 2, 2.5)
    fastest_mm_s = max(fastest_mm_s, abs(_velocity(before[-2], last)) if before[1:] else 0)
    odds -= min(max(abs(streak.smear_mm) - fastest_mm_s * setting.frame_s - 8, 0) / 3, 8)  # no exposure is longer
    if abs(step_mm) < 8:  # a patch that stays where it is says little for a flight
        odds = min(odds, 0.1 + 0.1 * odds)
    else:
        odds -= 4 * max(0.7 - streak.new, 0) * min(abs(step_mm) / 10, 3) + 6 * max(0.5 - last.gone, 0)
    if len(before) == 1 and (release_mm := setting.release_seen_mm) is not None:
        may_rebound = abs(last.smear_mm) > LONG_SMEAR_MM and _evidence(last) > -1  # so the step shows nothing
        ways_mm = [step_mm, last.smear_mm, -last.smear_mm] if may_rebound else [step_mm]
        astray = not any(_comes_from(last.at_mm - release_mm, way_mm) for way_mm in ways_mm)
        odds += 0 if astray else _FROM_PASSER_ODDS
    return Path((*before, streak), path.odds + odds, astray)


def _comes_from(flown_mm: complex, way_mm: complex) -> bool:
    flown_mm *= abs(way_mm) / (way_mm or 1)
    room_mm = _FROM_PASSER_MM + abs(flown_mm) * (0.05 + 1.5 / max(abs(way_mm), 8))
    return way_mm != 0 and flown_mm.real > -_FROM_PASSER_MM and abs(flown_mm.imag) < room_mm


def _first_density(first: Streak, step_mm: complex, gone_s: float) -> float:
    smear_mm = abs(first.smear_mm)
    anywhere = gaussian(step_mm, (min(900 + 60 * smear_mm, 1800) * gone_s) ** 2)
    if smear_mm < LONG_SMEAR_MM:
        return float(anywhere)
    across_mm = 3 + abs(step_mm) * (0.06 + 2 / smear_mm)
    off_mm = (step_mm * smear_mm / first.smear_mm).imag
    ahead = math.exp(-((off_mm / across_mm) ** 2) / 2) / (2.5 * across_mm) / (1.4 * _FASTEST_MM_S * gone_s)
    return float(0.3 * anywhere + 0.7 * ahead)
