"""The arcs through the air that fit a path's first streaks.

One camera cannot see height. So heights are drawn at random, each with the way over the ground that then fits best,
and are weighed by that fit and by how coaches throw and kick.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from vision.calibration.lens import Floats
from vision.flight.paths import LONG_SMEAR_MM, blur
from vision.flight.setting import Setting
from vision.flight.streaks import Streak

GRAVITY_MM_S2 = 9810.0
BALL_RADIUS_MM = 3.0

_MOST_DRAG = 0.6e-3  # the share of its speed that the air takes in a millimetre
_LENS_ERROR = 0.006  # for each millimetre of height
_BESIDE_PASSER_MM = 18.0
_UNSEEN_ODDS = 0.5  # for each picture between the release and the first streak


@dataclass(frozen=True, slots=True)
class Arcs:
    """Each is an array, of the state at the first streak. With drag, an arc is a parabola in `glide_s`, not in time."""

    at_mm: Floats
    velocity_mm_s: Floats
    height_mm: Floats
    climb_mm_s: Floats
    drag: Floats  # for each second
    weights: Floats  # their mean is the density of the streaks' places

    def glide_s(self, time_s: Any) -> Floats:
        return _glide_s(time_s, self.drag)

    def time_s(self, glide_s: Floats) -> Floats:
        return np.asarray(-np.log(np.maximum(1 - self.drag * glide_s, 1e-3)) / self.drag)

    def height_at(self, glide_s: Floats) -> Floats:
        return np.asarray(self.height_mm + glide_s * (self.climb_mm_s - GRAVITY_MM_S2 / 2 * glide_s))

    def falls_to(self, height_mm: Any) -> Floats:
        root = np.sqrt(np.maximum(self.climb_mm_s**2 + 2 * GRAVITY_MM_S2 * (self.height_mm - height_mm), 0))
        return np.asarray((self.climb_mm_s + root) / GRAVITY_MM_S2)


def draw_arcs(
    streaks: tuple[Streak, ...], until_s: float, top_mm: float, setting: Setting, count: int, rng: Generator
) -> Arcs:
    """Mostly arcs that would be below `top_mm` by `until_s` after the first streak."""
    launch, first = setting.launch, streaks[0]
    times_s = np.array([each.time_s - first.time_s for each in streaks])[:, None]
    seen_mm = np.array([each.at_mm for each in streaks])[:, None]
    way = _way(streaks, setting.passer_mm)
    pace_mm_s = abs(streaks[-1].at_mm - first.at_mm) / times_s[-1, 0] if streaks[1:] else launch.speed_mm_s[0]

    drag = rng.uniform(0.1, 1, count) ** 2 * _MOST_DRAG * (pace_mm_s + GRAVITY_MM_S2 * until_s / 6)
    glides_s, end_s = _glide_s(times_s, drag), _glide_s(until_s, drag)
    lowest_mm = -(900 + GRAVITY_MM_S2 * until_s / 2) * (until_s - times_s[-1, 0] + setting.frame_s / 2)
    blurs_mm = np.array([blur(each) for each in streaks])[:, None]
    guesses = launch.first_seen_mm, ((top_mm + lowest_mm) / 2, (top_mm - lowest_mm) / 3)
    height_mm, end_mm, weights = _heights(seen_mm, setting.lean(seen_mm), blurs_mm, glides_s, end_s, guesses, rng)
    climb_mm_s = (end_mm - height_mm) / end_s + GRAVITY_MM_S2 / 2 * end_s
    weights *= (height_mm > BALL_RADIUS_MM) / end_s

    heights_mm = height_mm + glides_s * (climb_mm_s - GRAVITY_MM_S2 / 2 * glides_s)
    shrink = np.maximum(1 - heights_mm / setting.lens.position_mm[2], 0.2)
    places_mm = (seen_mm - setting.lean(seen_mm) * heights_mm) / way
    blurs_mm = blurs_mm + _LENS_ERROR * np.abs(heights_mm)
    sure = len(streaks) > 1
    along_mm, along_mm_s, fit_along = _line(
        glides_s, places_mm.real, blurs_mm * shrink, (pace_mm_s, 2000 if sure else 1100), rng
    )
    across_mm, across_mm_s, fit_across = _line(
        glides_s,
        places_mm.imag,
        (0.6 + 0.2 * blurs_mm) * shrink,
        (0, 1000 if sure else 1.5 * pace_mm_s * _askew_rad(first)),
        rng,
    )
    weights *= np.exp(fit_along + fit_across + 2 * np.log(shrink[1:]).sum(axis=0))
    at_mm, velocity_mm_s = (along_mm + 1j * across_mm) * way, (along_mm_s + 1j * across_mm_s) * way
    arcs = Arcs(at_mm, velocity_mm_s, height_mm, climb_mm_s, drag, weights)
    weights *= _as_launched(arcs, setting, rng) * _as_smeared(arcs, first, setting)
    return arcs


def _glide_s(time_s: Any, drag: Floats) -> Floats:
    return np.asarray(-np.expm1(-drag * time_s) / drag)


def _way(streaks: tuple[Streak, ...], passer_mm: complex | None) -> complex:
    first = streaks[0]
    onward = streaks[-1].at_mm - first.at_mm or (first.at_mm - passer_mm if passer_mm is not None else 0) or 1
    if len(streaks) == 1 and abs(first.smear_mm) > LONG_SMEAR_MM:
        onward = first.smear_mm * np.copysign(1, (onward / first.smear_mm).real)
    return complex(onward / abs(onward))


def _askew_rad(streak: Streak) -> float:
    smear_mm = abs(streak.smear_mm)
    return 0.03 + 1.5 / smear_mm if smear_mm > LONG_SMEAR_MM else 0.5


def _heights(
    seen_mm: Floats,
    leans: Floats,
    blurs_mm: Floats,
    glides_s: Floats,
    end_s: Floats,
    guesses: tuple[tuple[float, float], ...],
    rng: Generator,
) -> tuple[Floats, Floats, Floats]:
    """Draws the first and the last height, with the draw's weight. Parallax bends a long arc, and so tells them."""
    weights = (1.5 * blurs_mm) ** -2.0
    times_s = glides_s - (weights * glides_s).sum(axis=0) / weights.sum()

    def dot(a: Floats, b: Floats) -> Floats:
        return np.asarray((weights * (a * b.conj()).real).sum(axis=0))

    def bend(places: Floats) -> Floats:
        places = places - (weights * places).sum(axis=0) / weights.sum()
        return np.asarray(places - times_s * (weights * times_s * places).sum(axis=0) / (dot(times_s, times_s) + 1e-12))

    seen = bend(seen_mm - leans * GRAVITY_MM_S2 / 2 * glides_s * (end_s - glides_s))
    by_first, by_last = bend(leans * (1 - glides_s / end_s)), bend(leans * glides_s / end_s)
    (first_mm, first_spread_mm), (last_mm, last_spread_mm) = guesses
    first, last = dot(by_first, by_first) + first_spread_mm**-2, dot(by_last, by_last) + last_spread_mm**-2
    both = dot(by_first, by_last)
    pulls = dot(by_first, seen) + first_mm / first_spread_mm**2, dot(by_last, seen) + last_mm / last_spread_mm**2
    luck, determinant = rng.standard_normal((2, len(end_s))), first * last - both**2
    lasts_mm = (first * pulls[1] - both * pulls[0]) / determinant + luck[1] * np.sqrt(first / determinant)
    firsts_mm = (pulls[0] - both * lasts_mm) / first + luck[0] / np.sqrt(first)
    return firsts_mm, lasts_mm, np.exp((luck**2).sum(axis=0) / 2) / np.sqrt(determinant)


def _line(
    times_s: Floats, places_mm: Floats, errors_mm: Floats, guess: tuple[float, float], rng: Generator
) -> tuple[Floats, Floats, Floats]:
    """Draws a start and a speed from the least-squares fit of each column, with the logarithm of the draw's weight.

    The `guess` at the speed and its spread only guides the draw, and is divided out again.
    """
    weights = errors_mm**-2.0
    total = weights.sum(axis=0)
    mean_s, mean_mm = (weights * times_s).sum(axis=0) / total, (weights * places_mm).sum(axis=0) / total
    times_s, places_mm = times_s - mean_s, places_mm - mean_mm
    precision = (weights * times_s**2).sum(axis=0) + guess[1] ** -2
    best = ((weights * times_s * places_mm).sum(axis=0) + guess[0] / guess[1] ** 2) / precision
    slow, late = rng.standard_normal((2, len(total)))
    speed = best + slow / np.sqrt(precision)
    misses = weights * (places_mm - best * times_s) ** 2
    cost = (3 * np.log1p(misses / 5) - np.log(weights / (2 * np.pi)) / 2).sum(axis=0)  # a streak may be cut short
    cost += ((best - guess[0]) ** 2 - (speed - guess[0]) ** 2) / (2 * guess[1] ** 2)
    cost += np.log(precision * total / (2 * np.pi) ** 2) / 2
    return mean_mm - speed * mean_s + late / np.sqrt(total), speed, -cost


def _as_launched(arcs: Arcs, setting: Setting, rng: Generator) -> Floats:
    launch, speed_mm_s = setting.launch, np.abs(arcs.velocity_mm_s)
    since_s, density = rng.uniform(0, 1.5 * setting.frame_s, len(speed_mm_s)), np.ones(1)
    if setting.passer_mm is not None:
        from_passer_mm = (arcs.at_mm - setting.passer_mm) * speed_mm_s / arcs.velocity_mm_s
        flown_mm = from_passer_mm.real + rng.normal(0, _BESIDE_PASSER_MM, len(speed_mm_s))
        since_s = np.clip(flown_mm / speed_mm_s, 0, 0.3)
        density = _usual(from_passer_mm.imag, 0, _BESIDE_PASSER_MM) * _usual(np.minimum(flown_mm, 0), 0, 25)
        density = density * _UNSEEN_ODDS ** np.maximum(since_s / setting.frame_s - 1.5, 0)
    height_mm = arcs.height_at(-since_s)
    climb_rad = np.arctan2(arcs.climb_mm_s + GRAVITY_MM_S2 * since_s, speed_mm_s)
    height_mm, under_mm = np.maximum(height_mm, BALL_RADIUS_MM), np.minimum(height_mm, 0)
    return np.asarray(
        density
        * _usual(np.log(speed_mm_s / launch.speed_mm_s[0]), 0, launch.speed_mm_s[1])
        * _usual(np.log(height_mm / launch.height_mm[0]), 0, launch.height_mm[1])
        * _usual(climb_rad, *launch.climb_rad)
        * np.exp(under_mm / 8)
        * np.cos(climb_rad) ** 2
        / (speed_mm_s**3 * height_mm)
    )


def _as_smeared(arcs: Arcs, first: Streak, setting: Setting) -> Floats:
    """The first streak lies along the way, and no exposure is longer than a frame."""
    seen_mm_s = arcs.velocity_mm_s + setting.lean(first.at_mm) * arcs.climb_mm_s
    seen_mm_s /= 1 - arcs.height_mm / setting.lens.position_mm[2]
    askew = _usual(np.sin(np.angle(seen_mm_s / first.smear_mm)), 0, _askew_rad(first))
    return np.asarray(askew * _usual(np.maximum(abs(first.smear_mm) - np.abs(seen_mm_s) * setting.frame_s, 0), 0, 5))


def _usual(values: Floats, mean: float, spread: float) -> Floats:
    """A bell with long tails, 1 at its top."""
    return np.asarray((1 + ((values - mean) / spread) ** 2 / 5) ** -3)
