"""The board as it stands at a stoppage, and how far each picture is from it, leaving out shadows and flicker."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from vision.calibration.lens import Floats, Lens, Picture
from vision.flight.pixels import BARE, compare_and_learn, reduce, scale_rows, steps_between

_LEAST_PX_PER_MM, _WIDEST_PX = 0.4, 700  # of the picture that is searched: the ball is about three pixels wide
_CELL_PX = 6  # light and noise are measured at points this far apart
_SHADE_EDGE, _BRIGHTEST = 0.06, 1.25  # as shares of the light: a step that is a shadow's edge, and the most
_LEAST_NOISE, _REPEAT_LEVELS, _MOVED_LEVELS = 0.5, 2, 6  # in grey levels
_EDGE_LEVELS, _LEAST_EDGE_NOISE = 40, 0.008  # the noise is a share of the step
_TILE_CELLS, _WORST_OF_TILE = 8, 2.5  # in standard deviations, were the noise even
_LEARNS_S = 0.25
_MOST_FLICKER = 0.12
_CELLS = np.s_[..., _CELL_PX // 2 :: _CELL_PX, _CELL_PX // 2 :: _CELL_PX]


@dataclass(frozen=True, slots=True)
class Change:
    levels: Floats  # how far each pixel is from any shade of the still board
    clarity: Floats  # and that in standard deviations of its noise
    moved: Picture  # where it is unlike the picture before, shadows and all


class StillBoard:
    """It works on pictures made smaller by `reduction`, with one plane for each colour."""

    def __init__(self, picture: Picture, lens: Lens, time_s: float) -> None:
        self.reduction = max(int(lens.px_per_mm / _LEAST_PX_PER_MM), math.ceil(lens.size[0] / _WIDEST_PX))
        width, height = self.size = lens.size[0] // self.reduction, lens.size[1] // self.reduction
        self.px_per_mm = lens.px_per_mm / self.reduction
        # Fresh memory costs as much as the sums, so it is kept and used in turn.
        self._planes = deque(np.empty((2, 3, height, width), np.uint8))
        self._sharp = np.empty((3, height, width), np.uint8)
        sheets, masks = np.zeros((2, 3, height, width), np.float32), np.zeros((3, height, width), np.uint8)
        self._changes = deque(map(Change, sheets[0], sheets[1], masks))
        self._steps = np.zeros((height, width), np.uint8)
        self._unrest, self._covered_s = np.zeros((2, height, width), np.float32)
        self._reduce(picture)
        self._still, self._edges = self._planes[0].astype(np.float32), _edges_in(self._planes[0])
        self._time_s, self._pictures, self._noise, self._repeated = time_s, 1, 0.0, False

    def change(self, picture: Picture, time_s: float) -> Change | None:
        """None if this is the last picture sent again. An answer holds until the third after it."""
        self._reduce(picture)
        seen, last = self._planes
        self._take_out_bands(seen)
        self._repeated = steps_between(seen, last, self._steps) < _REPEAT_LEVELS and not self._repeated
        if self._repeated:
            return None
        gone_s, self._time_s, self._pictures = time_s - self._time_s, time_s, self._pictures + 1
        cells, still = seen[_CELLS].astype(np.float32), self._still[_CELLS].copy()
        ratios = (cells + 4) / (still + 4)
        tint = np.array([_median(each[::3, ::3]) for each in ratios], np.float32)[:, None, None]
        light = cv2.medianBlur((ratios / tint).sum(axis=0) / 3, 5)
        noise, edge_noise = self._noise_in(np.sqrt(((cells - still * tint * light) ** 2).sum(axis=0)), gone_s)

        self._changes.rotate()
        change, share = self._changes[0], max(1 / self._pictures, min(gone_s / _LEARNS_S, 0.5))
        numbers = np.array([*tint.ravel(), noise, edge_noise, share, gone_s], np.float32)
        learnt = self._still, self._unrest, self._covered_s
        compare_and_learn(seen, self._lights(light), self._edges, numbers, *learnt, change.levels, change.clarity)
        cv2.threshold(self._steps, _MOVED_LEVELS + 2 * noise, 1, cv2.THRESH_BINARY, change.moved)
        if self._pictures % 32 == 0:
            self._edges = _edges_in(self._still.astype(np.uint8))
        return change

    def _reduce(self, picture: Picture) -> None:
        self._planes.rotate()
        reduce(np.ascontiguousarray(picture).reshape(len(picture), -1), self.reduction, self._sharp)
        for sharp, plane in zip(self._sharp, self._planes[0], strict=True):
            cv2.GaussianBlur(sharp, (3, 3), 0.65, plane)

    def _take_out_bands(self, seen: Picture) -> None:
        """A rolling shutter turns a lamp's flicker into bands, so each row is brought back to its usual brightness."""
        greens = np.s_[1, :, :: 2 * _CELL_PX]
        ratios = np.sort((self._still[greens] + 4) / (seen[greens] + np.float32(4)))
        gains = cv2.blur(ratios[:, ratios.shape[1] // 2, None], (1, 5)).ravel()
        scale_rows(seen, np.clip(gains / _median(gains), 1 - _MOST_FLICKER, 1 + _MOST_FLICKER))

    def _lights(self, light: Floats) -> Floats:
        around = np.ones((5, 5), np.uint8)
        dim, lit = cv2.erode(light, around), cv2.dilate(light, around)
        least, most = (np.where(np.abs(each - light) > _SHADE_EDGE, each, light) for each in (dim, lit))
        likeliest = np.where(lit - dim > 3 * _SHADE_EDGE, 1, light)  # beside a hand, the light cannot be measured
        lights = np.minimum(np.concatenate([least, likeliest, most]), _BRIGHTEST)
        return np.reshape(cv2.resize(lights, (self.size[0], len(lights))), (3, len(light), -1))

    def _noise_in(self, misses: Floats, gone_s: float) -> tuple[float, float]:
        """The noise everywhere, and what blur and shake add on printed edges.

        An encoder leaves most blocks as they were and changes a few much, so noise is judged by each tile's worst cell.
        """
        edges = self._edges[_CELLS].astype(np.float32)
        steep = edges > _EDGE_LEVELS
        on_edges = (misses[steep] - 0.7 * _median(misses[::3, ::3])) / edges[steep]
        edge_noise = max(_median(on_edges) if on_edges.size else 0.0, _LEAST_EDGE_NOISE)
        tile = np.ones((_TILE_CELLS, _TILE_CELLS), np.uint8)
        noise = _median(cv2.dilate(misses - BARE * edge_noise * edges, tile)[::_TILE_CELLS, ::_TILE_CELLS])
        self._noise += (noise - self._noise) * min(gone_s / _LEARNS_S, 1)
        return max(max(noise, self._noise) / _WORST_OF_TILE, _LEAST_NOISE), edge_noise


def compile_now() -> None:
    """The first run after an install takes seconds, which must not fall in a throw."""
    lens = Lens((48, 48), (0, 0, 100), (0, 0, 0), 50)
    StillBoard(np.zeros((48, 48, 3), np.uint8), lens, 0).change(np.full((48, 48, 3), 99, np.uint8), 1)


def _median(values: Floats) -> float:
    """NumPy's own is slow to start."""
    return float(np.sort(values, axis=None)[values.size // 2])


def _edges_in(planes: Picture) -> Picture:
    steps = [cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) for plane in planes]
    return np.asarray(np.max(steps, axis=0))
