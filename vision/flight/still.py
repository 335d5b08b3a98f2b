"""The board as it stands at a stoppage, and how far each picture is from it, leaving out shadows and flicker."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

import cv2
import numba
import numpy as np

from vision.calibration.lens import Floats, Lens, Picture

_PX_PER_MM, _WIDEST_PX = 0.52, 768  # of the picture that is searched: the ball is three pixels wide
_CELL_PX = 6  # light is measured on cells this wide
_SHADE_EDGE = 0.06  # a step in the light, as a share, that is a shadow's edge
_BRIGHTEST = 1.25
_DARKEST_SHADOW = 0.4  # the share of the light that a shadow leaves
_NARROW_SHADOW = 0.55  # how much a narrow darkening counts: it may be a brown ball, or only the ball's shadow
_SHADOW_TINT = 0.12  # the share of its darkening by which a shadow may also change the colour
_LEAST_NOISE, _REPEAT_LEVELS, _MOVED_LEVELS = 0.5, 2, 6  # in grey levels
_EDGE_LEVELS, _LEAST_EDGE_NOISE = 40, 0.008  # the noise is a share of the step
_TILE_CELLS, _WORST_OF_TILE = 8, 2.5  # in standard deviations, were the noise even
_BARE = 3.0  # in standard deviations of the noise
_SETTLES_S = 0.4  # what has covered a pixel for this long is part of the board
_LEARNS_S = 0.25
_CELLS = np.s_[..., _CELL_PX // 2 :: _CELL_PX, _CELL_PX // 2 :: _CELL_PX]


@dataclass(frozen=True, slots=True)
class Change:
    levels: Floats  # how far each pixel is from any shade of the still board
    clarity: Floats  # and that in standard deviations of its noise
    moved: Picture  # where it is unlike the picture before, shadows and all


class StillBoard:
    """It works on smaller pictures, with one plane for each colour."""

    def __init__(self, picture: Picture, lens: Lens, time_s: float) -> None:
        scale = min(_PX_PER_MM / lens.px_per_mm, _WIDEST_PX / lens.size[0], 1)
        width, height = (_CELL_PX * round(extent * scale / _CELL_PX) for extent in lens.size)
        self.size, self.px_per_mm = (width, height), scale * lens.px_per_mm
        # Fresh memory costs as much as the sums, so it is kept and used in turn.
        self._planes = deque(np.empty((2, 3, height, width), np.uint8))
        sheets, masks = np.zeros((2, 3, height, width), np.float32), np.zeros((3, height, width), np.uint8)
        self._changes = deque(map(Change, sheets[0], sheets[1], masks))
        self._steps: dict[tuple[int, int], Picture] = {}
        self._lights = np.zeros((3, height, width), np.float32)
        self._unrest, self._covered_s = np.zeros((2, height, width), np.float32)
        self._reduce(picture)
        self._still, self._edges = self._planes[0].astype(np.float32), _edges_in(self._planes[0])
        self._time_s, self._pictures, self._noise, self._repeated = time_s, 1, 0.0, False

    def change(self, picture: Picture, time_s: float) -> Change | None:
        """None if this is the last picture sent again. An answer holds until the third after it."""
        self._reduce(picture)
        seen, last = self._planes
        alike = not self._repeated and cv2.norm(seen.ravel(), last.ravel(), cv2.NORM_INF) < _REPEAT_LEVELS
        self._repeated = alike
        if alike:
            return None
        gone_s, self._time_s, self._pictures = time_s - self._time_s, time_s, self._pictures + 1
        cells, still = seen[_CELLS].astype(np.float32), self._still[_CELLS].copy()
        ratios = (cells + 4) / (still + 4)
        tint = np.median(ratios[:, ::3, ::3].reshape(3, -1), axis=1)[:, None, None]
        light = cv2.medianBlur((ratios / tint).mean(axis=0), 5)

        noise, edge_noise = self._noise_in(np.linalg.norm(cells - still * tint * light, axis=0), gone_s)
        around = np.ones((5, 5), np.uint8)
        dim, lit = cv2.erode(light, around), cv2.dilate(light, around)
        least, most = (np.where(np.abs(each - light) > _SHADE_EDGE, each, light) for each in (dim, lit))
        likeliest = np.where(lit - dim > 3 * _SHADE_EDGE, 1, light)  # beside a hand, the light cannot be measured
        for coarse, fine in zip((least, likeliest, most), self._lights, strict=True):
            cv2.resize(np.minimum(coarse, _BRIGHTEST), self.size, fine)
        self._changes.rotate()
        change, share = self._changes[0], max(1 / self._pictures, min(gone_s / _LEARNS_S, 0.5))
        numbers = np.array([*tint.ravel(), noise, edge_noise, share, gone_s], np.float32)
        learnt = self._still, self._unrest, self._covered_s
        _compare(seen, self._lights, self._edges, numbers, *learnt, change.levels, change.clarity)
        steps = [cv2.absdiff(now, before) for now, before in zip(seen, last, strict=True)]
        cv2.threshold(
            cv2.max(cv2.max(steps[0], steps[1]), steps[2]),
            _MOVED_LEVELS + 2 * noise,
            1,
            cv2.THRESH_BINARY,
            change.moved,
        )
        if self._pictures % 32 == 0:
            self._edges = _edges_in(self._still.astype(np.uint8))
        return change

    def _noise_in(self, misses: Floats, gone_s: float) -> tuple[float, float]:
        """The noise everywhere, and what blur and shake add on printed edges.

        An encoder leaves most blocks as they were and changes a few much, so noise is judged by each tile's worst cell.
        """
        edges = self._edges[_CELLS]
        on_edges = (misses - 0.7 * np.median(misses[::3, ::3]))[edges > _EDGE_LEVELS] / edges[edges > _EDGE_LEVELS]
        edge_noise = max(float(np.median(on_edges)) if on_edges.size else 0.0, _LEAST_EDGE_NOISE)
        tile = np.ones((_TILE_CELLS, _TILE_CELLS), np.uint8)
        worst = cv2.dilate((misses - _BARE * edge_noise * edges).astype(np.float32), tile)[::_TILE_CELLS, ::_TILE_CELLS]
        noise = float(np.median(worst)) / _WORST_OF_TILE
        self._noise += (noise - self._noise) * min(gone_s / _LEARNS_S, 1)
        return max(noise, self._noise, _LEAST_NOISE), edge_noise

    def _reduce(self, picture: Picture) -> None:
        while (size := picture.shape[1::-1]) != self.size:
            halve = size[0] >= 1.7 * self.size[0]  # OpenCV averages quickly only by halves
            size, way = ((size[0] // 2, size[1] // 2), cv2.INTER_AREA) if halve else (self.size, cv2.INTER_LINEAR)
            picture = self._steps[size] = cv2.resize(picture, size, self._steps.get(size), interpolation=way)
        self._planes.rotate()
        for colour, plane in enumerate(self._planes[0]):
            cv2.GaussianBlur(cv2.extractChannel(picture, colour), (3, 3), 0, plane)


def compile_now() -> None:
    """The first run after an install takes seconds, which must not fall in a throw."""
    lens = Lens((48, 48), (0, 0, 100), (0, 0, 0), 50)
    StillBoard(np.zeros((48, 48, 3), np.uint8), lens, 0).change(np.full((48, 48, 3), 99, np.uint8), 1)


def _edges_in(planes: Picture) -> Picture:
    steps = [cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) for plane in planes]
    return np.asarray(np.max(steps, axis=0))


def _compare_and_learn(
    seen: Picture,
    lights: Floats,
    edges: Picture,
    numbers: Floats,
    still: Floats,
    unrest: Floats,
    covered_s: Floats,
    levels: Floats,
    clarity: Floats,
) -> None:
    """Fills `levels` and `clarity`, and learns what is bare or has settled. `unrest` is a pixel's usual level.

    `lights` are the least, the likeliest and the most that each pixel is lit, as shares of its light in `still`.
    """
    tints, (noise, edge_noise, share, gone_s) = numbers[:3], numbers[3:]
    blue_tint, green_tint, red_tint = tints
    zero, one, bare = np.float32(0), np.float32(1), np.float32(_BARE)
    shares = np.empty_like(levels[0])
    for y in range(len(levels)):  # several short loops, since the compiler does each many pixels at a time
        blues, greens, reds = seen[0, y], seen[1, y], seen[2, y]
        still_blues, still_greens, still_reds = still[0, y], still[1, y], still[2, y]
        least, likeliest, most = lights[0, y], lights[1, y], lights[2, y]
        row_levels, row_clarity, row_unrest = levels[y], clarity[y], unrest[y]
        row_edges, row_covered_s = edges[y], covered_s[y]
        for x in range(len(shares)):
            b, g, r = np.float32(blues[x]), np.float32(greens[x]), np.float32(reds[x])
            sb, sg, sr = still_blues[x] * blue_tint, still_greens[x] * green_tint, still_reds[x] * red_tint
            power = sb * sb + sg * sg + sr * sr + one
            shade = min((b * sb + g * sg + r * sr) / power, most[x])
            shade += np.float32(_NARROW_SHADOW) * max(least[x] - shade, zero)
            shade = max(shade, np.float32(_DARKEST_SHADOW))
            b, g, r = b - shade * sb, g - shade * sg, r - shade * sr
            tinted = np.float32(_SHADOW_TINT) * max(one - max(shade, least[x]), zero) * np.sqrt(power)
            row_levels[x] = max(np.sqrt(b * b + g * g + r * r) - tinted, zero)
        for x in range(len(shares)):
            row_clarity[x] = row_levels[x] / (max(row_unrest[x], noise) + edge_noise * np.float32(row_edges[x]))
        for x in range(len(shares)):
            usual = row_levels[x] / max(row_clarity[x] / bare, one)
            row_unrest[x] += (usual - row_unrest[x]) * (share / bare if row_covered_s[x] < gone_s * bare else zero)
        for x in range(len(shares)):
            row_covered_s[x] = zero if row_clarity[x] < bare else row_covered_s[x] + gone_s
        for x in range(len(shares)):
            shares[x] = share if row_clarity[x] < bare else one if row_covered_s[x] > np.float32(_SETTLES_S) else zero
        for colour in range(3):
            colours, known, tint = seen[colour, y], still[colour, y], tints[colour]
            for x in range(len(shares)):
                relit = known[x] * (one + share * (tint * likeliest[x] - one))
                known[x] = known[x] + (np.float32(colours[x]) - known[x]) * shares[x] if shares[x] else relit


_compare = cast(
    Callable[..., Any], numba.njit(cache=True, fastmath=True, nogil=True, error_model="numpy")(_compare_and_learn)
)
