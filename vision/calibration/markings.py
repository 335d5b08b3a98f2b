"""Measures where the printed lines really are, near where a lens says that they should be."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from vision.calibration.lens import Floats, Lens, Picture, sampled
from vision.poses import Field

MARKS_A_LINE = 12

_STEP_MM = 0.25
_FAINTEST = 7.0  # grey levels


@dataclass(frozen=True)
class Marks:
    """Short stretches of line: the pixel where each was found, and the x or y that it has on the field."""

    pixels: Floats
    axes: NDArray[np.intp]  # 0 where x is known, 1 where y is
    known_mm: Floats
    contrasts: Floats
    blurs_mm: Floats  # how far an edge takes to rise

    def misses_mm(self, lens: Lens) -> Floats:
        return np.asarray(lens.to_field(self.pixels)[np.arange(len(self.axes)), self.axes] - self.known_mm)


def whiteness(picture: Picture) -> Picture:
    """White paint is bright in every channel; turf and end zones are dark in at least one."""
    return np.asarray(picture.min(axis=2), np.float32)


def yard_lines(white: Picture, lens: Lens, field: Field, reach_mm: float) -> Marks:
    """The middle of every fifth yard's line, but for the goal lines, whose two sides differ."""
    across_mm = np.linspace(0.06, 0.94, MARKS_A_LINE) * field.width_mm
    x_mm, y_mm = np.meshgrid(np.arange(5, 100, 5) * field.yard_mm, across_mm)
    places_mm = np.column_stack([x_mm.ravel(), y_mm.ravel()])
    ways = np.tile((1.0, 0.0), (len(places_mm), 1))
    profiles = _profiles(white, lens, places_mm, ways, reach_mm + 2.5, field.width_mm / 25)
    side = int(2.5 / _STEP_MM)
    ridges = profiles[:, side:-side] - np.maximum(profiles[:, : -2 * side], profiles[:, 2 * side :])
    peaks = ridges.argmax(axis=1)
    return _marks(lens, places_mm, ways, profiles[:, side:-side], peaks, ridges.max(axis=1))


def border(white: Picture, lens: Lens, field: Field, reach_mm: float) -> Marks:
    """The inner edge of the sidelines and end lines."""
    along, across = np.linspace(-7.5, 107.5, 24) * field.yard_mm, np.linspace(0.06, 0.94, 10) * field.width_mm
    sides = [(x, y, 0, way) for x in along for y, way in ((0, -1), (field.width_mm, 1))]
    ends = [(yard * field.yard_mm, y, way, 0) for y in across for yard, way in ((-10, -1), (110, 1))]
    places_mm, ways = np.hsplit(np.array(sides + ends), 2)
    profiles = _profiles(white, lens, places_mm, ways, reach_mm, 2 * field.yard_mm)
    rises = np.gradient(profiles, axis=1) / _STEP_MM
    # The first strong rise on the way out: a pale rim beyond it may be stronger still.
    strong = (rises > 0.5 * rises.max(axis=1, keepdims=True)) & (rises >= np.roll(rises, -1, axis=1))
    return _marks(lens, places_mm, ways, rises, strong.argmax(axis=1), np.ptp(profiles, axis=1))


def _profiles(white: Picture, lens: Lens, places_mm: Floats, ways: Floats, reach_mm: float, half_mm: float) -> Floats:
    """Whiteness across each stretch. The median along it ignores hash marks and numbers."""
    across = np.arange(-int(reach_mm / _STEP_MM), int(reach_mm / _STEP_MM) + 1)[:, None, None] * _STEP_MM
    along = np.linspace(-half_mm, half_mm, 11)[:, None]
    points_mm = places_mm[:, None, None] + ways[:, None, None] * across + ways[:, None, None, ::-1] * along
    samples = sampled(white, lens.to_pixels(points_mm).reshape(len(places_mm), -1, 2), cv2.INTER_CUBIC)
    middling = np.sort(samples.reshape(points_mm.shape[:3]), axis=2)[..., 3:-3].mean(axis=2)
    return np.asarray(gaussian_filter1d(middling, 0.5 / _STEP_MM, axis=1))


def _marks(
    lens: Lens, places_mm: Floats, ways: Floats, curves: Floats, peaks: NDArray[np.intp], contrasts: Floats
) -> Marks:
    rows, peaks = np.arange(len(curves)), peaks.clip(2, curves.shape[1] - 3)
    before, top, after = (curves[rows, peaks + step] for step in (-2, 0, 2))
    vertex = ((before - after) / np.minimum(before - 2 * top + after, -1e-6)).clip(-3, 3)
    found_mm = places_mm + ways * ((peaks + vertex - curves.shape[1] // 2) * _STEP_MM)[:, None]
    axes, seen = np.abs(ways).argmax(axis=1), contrasts > _FAINTEST
    columns = lens.to_pixels(found_mm), axes, places_mm[rows, axes], contrasts, contrasts / np.maximum(top, 1e-6)
    return Marks(*(column[seen] for column in columns))  # type: ignore[arg-type]
