"""Measures the signals from tracked frames. Each is a median over a few seconds, so that no one frame counts."""

import itertools
import math
from collections import Counter, deque
from statistics import median_low
from typing import NamedTuple

from config.playbook.plays import TEAM_SIZE
from vision.calibration.rig import Rig
from vision.grading.blur import Blur
from vision.poses import Figure, Scene
from vision.tracking import footprints
from vision.tracking.handling import COAST_S
from vision.tracking.pipeline import Tracked

_SAMPLES = 13
_FEWEST_SAMPLES = 3
_BLUR_EVERY = 2  # samples
_MOVED_MM = 3.0  # more is no jitter
_BUMPS_REMEMBERED_S = 60.0
_SMALL_SIDES = range(6, 10)  # a game may be played so, where both teams are
_BUMP_COUNTS_AS = 20  # seconds of being covered at rest, for each one


class Signals(NamedTuple):
    """None where there has been nothing to measure. `vision.grading.limits` says what each means."""

    fps: int | None
    tracked_fps: int | None
    figures: int
    miscounted: int
    offense: int
    defense: int
    covered_s: float
    blur_mm: float | None
    lost_at_rest: float | None
    lost_in_bumps: float | None
    overlaps: float | None
    jitter_mm: float | None
    error_mm: float | None


def _is_among(figure: Figure, earlier: dict[int, Figure]) -> bool:
    return figure.id in earlier and earlier[figure.id].guesses == figure.guesses


class Recent:
    def __init__(self, samples: int = _SAMPLES) -> None:
        self.values: deque[float] = deque(maxlen=samples)

    def add(self, value: float) -> None:
        self.values.append(value)

    @property
    def median(self) -> float | None:
        return round(median_low(self.values), 3) if len(self.values) >= _FEWEST_SAMPLES else None


class SignalMeter:
    """While the motor runs it only counts figures."""

    def __init__(self, rig: Rig) -> None:
        self._field, self._base, self._blur = rig.field, rig.base, Blur(rig.field)
        self._blur_mm = Recent(_SAMPLES // _BLUR_EVERY)
        self._jitter_mm, self._error_mm, self._overlaps = Recent(), Recent(), Recent()
        self._lost_at_rest, self._lost_in_bumps = Recent(), Recent()
        self._figures: list[Figure] = []  # on the field, when it was last at rest
        self._in_clear_view = 0  # how many, when last there was no hand
        self._in_game: bool | None = None  # None from the snap until the next line-up
        self._count = 0, 0, 0  # miscounted, offense, defense
        self._covered_s = 0.0
        self._time_s = self._ran_s = self._rested_s = -math.inf
        self._turns = itertools.count()

    def signals(self, fps: int | None, tracked_fps: int | None) -> Signals:
        miscounted, offense, defense = self._count
        return Signals(
            fps=fps,
            tracked_fps=tracked_fps,
            figures=len(self._figures),
            miscounted=miscounted,
            offense=offense,
            defense=defense,
            covered_s=round(self._covered_s, 1),
            blur_mm=self._blur_mm.median,
            lost_at_rest=self._lost_at_rest.median,
            lost_in_bumps=self._lost_in_bumps.median,
            overlaps=self._overlaps.median,
            jitter_mm=self._jitter_mm.median,
            error_mm=self._error_mm.median,
        )

    def sample(self, tracked: Tracked) -> None:
        scene, situation = tracked.scene, tracked.situation
        self._note_cover(scene, situation.motor_on)
        if situation.motor_on:
            self._ran_s = scene.time_s
            self._in_bump(scene)
        elif scene.time_s - self._ran_s > COAST_S:
            self._at_rest(scene)
            if next(self._turns) % _BLUR_EVERY == 0 or self._blur_mm.median is None:
                self._blur_mm.add(self._blur.mm(tracked.shot.picture, tracked.lens))
            if line_up := situation.line_up:
                self._in_game = line_up.scrimmage_yd is not None
                self._count = min(self._count, self._counted(), key=lambda count: count[0])

    def _note_cover(self, scene: Scene, motor_on: bool) -> None:
        """Hands are busy for a long time while the teams are set, but have no place in a bump."""
        gone_s, self._time_s = min(scene.time_s - self._time_s, 1.0), scene.time_s
        seen = sum(not figure.hidden for figure in scene.figures)
        if not scene.hand:
            self._in_clear_view = seen
        covered = scene.hand and 2 * seen <= self._in_clear_view
        self._covered_s = self._covered_s + gone_s * (_BUMP_COUNTS_AS if motor_on else 1) if covered else 0.0

    def _in_bump(self, scene: Scene) -> None:
        if self._in_game is not None:  # only the snap says that the coach has finished setting up
            self._count, self._in_game = self._counted(), None
        if self._figures and not scene.hand:
            seen = sum(not figure.hidden for figure in scene.figures)
            self._lost_in_bumps.add(max(0, len(self._figures) - seen) / max(len(self._figures), TEAM_SIZE))

    def _at_rest(self, scene: Scene) -> None:
        before = {f.id: f for f in self._figures if not f.hidden} if self._rested_s > self._ran_s else {}
        self._rested_s = scene.time_s
        self._figures = [figure for figure in scene.figures if self._on_field(figure)]
        standing = [figure for figure in self._figures if not (figure.hidden or figure.fallen)]
        if scene.time_s - self._ran_s > _BUMPS_REMEMBERED_S:
            self._lost_in_bumps.values.clear()
        if scene.hand:
            standing = standing if len(standing) >= TEAM_SIZE else []  # a few may all be under its shadow
        else:
            self._lost_at_rest.add(sum(f.hidden for f in self._figures) / max(len(self._figures), 2 * TEAM_SIZE))
            self._overlaps.add(sum(itertools.starmap(self._overlap, itertools.combinations(standing, 2))))
        moves_mm = [self._moved_mm(before[figure.id], figure) for figure in standing if _is_among(figure, before)]
        for recent, values in (
            (self._jitter_mm, [move_mm for move_mm in moves_mm if move_mm < _MOVED_MM]),
            (self._error_mm, [figure.error_mm for figure in standing]),
        ):
            if values:
                recent.add(sorted(values)[3 * (len(values) - 1) // 4])
            elif recent.values and not scene.hand:
                recent.values.popleft()

    def _counted(self) -> tuple[int, int, int]:
        """Practice may have any number of figures up to full teams. A game has full teams."""
        teams = Counter(figure.team for figure in self._figures)
        offense, defense = teams["offense"], teams["defense"]
        over = [offense - TEAM_SIZE, defense - TEAM_SIZE]
        full = self._in_game and not (offense == defense and offense in _SMALL_SIDES)
        return sum(abs(each) if full else max(each, 0) for each in over), offense, defense

    def _on_field(self, figure: Figure) -> bool:
        return -10 < figure.x_mm / self._field.yard_mm < 110 and 0 < figure.y_mm < self._field.width_mm

    def _moved_mm(self, was: Figure, now: Figure) -> float:
        """At the base's end."""
        turn_mm = math.radians(math.remainder(now.heading_deg - was.heading_deg, 180)) * self._base.length_mm / 2
        return math.hypot(now.x_mm - was.x_mm, now.y_mm - was.y_mm, turn_mm)

    def _overlap(self, one: Figure, other: Figure) -> bool:
        if math.hypot(one.x_mm - other.x_mm, one.y_mm - other.y_mm) > self._base.length_mm:
            return False
        a, b = ((figure.x_mm, figure.y_mm, math.radians(figure.heading_deg)) for figure in (one, other))
        return footprints.overlap_mm(a, b, self._base) != 0
