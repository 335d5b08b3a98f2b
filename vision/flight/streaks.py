"""Finds what may be the ball in each picture: a small patch that differs from the still board, and is no hand."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from vision.calibration.lens import Floats, Lens, Picture
from vision.flight.still import Change, StillBoard

_FAINTEST, _PLAIN = 2.8, 4.0  # in standard deviations of the noise: a streak's pixels, and its clearest
_JOINED_MM = 7.0  # a streak breaks where it crosses print of its own colour
_LEAST_AREA_MM2, _STILL_AREA_MM2, _WIDEST_MM, _LONGEST_MM = 20.0, 190.0, 19.0, 190.0
_CORES, _BALL_WIDE_MM = (0.22, 0.4, 0.6), 12.0  # shares of a patch's top level
_HAND_AREA_MM2, _HAND_WIDTH_MM = 850.0, 26.0
_TRAIL = 0.2  # the share of the last picture that a camera's noise reduction may leave in this one
_AROUND_MM, _FAR_AROUND_MM = 35.0, 110.0
_OWN_STIR = 4  # times its area: in three pictures, and its shadow
_MOST_PATCHES, _MOST_STREAKS = 14, 6
_BALL_MM = 8.0  # the length of its patch when it is still
_SQUARE = np.ones((3, 3), np.uint8)

Pixels = tuple[Floats, Floats]  # rows and columns


@dataclass(frozen=True, slots=True, eq=False)
class Streak:
    """Places are x + iy, in millimetres, where the line of sight meets the ground."""

    frame: int
    time_s: float
    at_mm: complex
    smear_mm: complex  # how far it moved during the exposure, one way or the other
    strength: float  # its contrast times its area, which blur does not change
    clarity: float  # how far the whole of it stands out from the noise, in standard deviations
    new: float  # the share of it that was not in the picture before
    gone: float  # and that is not in the picture after
    stir: float  # the share of the board around it that changed too, as it does around a moving hand
    far_stir: float  # and as far around as a hand's shadow may be


@dataclass(frozen=True, slots=True)
class _Seen:
    frame: int
    time_s: float
    change: Change
    clear: Picture
    hands: Picture


class Streaks:
    """Give it every picture of one stoppage. It answers one picture late, to know what has gone again."""

    def __init__(self, picture: Picture, lens: Lens, time_s: float) -> None:
        self._board = StillBoard(picture, lens, time_s)
        self._px_per_mm = self._board.px_per_mm
        self._seen: deque[_Seen] = deque(maxlen=3)

    def see(self, picture: Picture, lens: Lens, frame: int, time_s: float) -> tuple[float, list[Streak]] | None:
        """Returns the time and the streaks of the picture before this one, unless this is that one sent again."""
        if (change := self._board.change(picture, time_s)) is None:
            return None
        square = np.ones((2, 2), np.uint8)
        clear = cv2.dilate(cv2.erode((change.clarity > _FAINTEST).view(np.uint8), square), square, anchor=(0, 0))
        self._seen.append(_Seen(frame, time_s, change, clear, self._hands_in(clear)))
        if len(self._seen) < 3:
            return None
        before, now, _ = (each.change for each in self._seen)
        patches = self._patches()
        patches.sort(key=lambda at: -(now.clarity[at] * (0.1 + (before.levels[at] < now.levels[at] / 2))).sum())
        shapes = list(filter(None, map(self._core, patches[:_MOST_STREAKS])))
        if not shapes:
            return self._seen[1].time_s, []
        ends = (np.array([ends for _, ends in shapes]) + 0.5 + 0.5j) * self._board.reduction - 0.5 - 0.5j
        ends_mm = (lens.to_field(np.stack([ends.real, ends.imag], axis=-1)) @ (1, 1j)).tolist()
        return self._seen[1].time_s, [self._streak(at, *each) for (at, _), each in zip(shapes, ends_mm, strict=True)]

    def _hands_in(self, clear: Picture) -> Picture:
        """Whatever is too large and wide to be a streak."""
        hands, px_per_mm = np.zeros_like(clear), self._px_per_mm
        for outline in cv2.findContours(cv2.dilate(clear, _SQUARE), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            large = cv2.contourArea(outline) > _HAND_AREA_MM2 * px_per_mm**2
            if large and min(cv2.minAreaRect(outline)[1]) > _HAND_WIDTH_MM * px_per_mm:
                cv2.drawContours(hands, [outline], 0, (1,), cv2.FILLED)
        return hands

    def _patches(self) -> list[Pixels]:
        """A ball may fly close by a hand, so hands are taken from the pictures before and after."""
        before, now, after = self._seen
        clear = cv2.subtract(now.clear, cv2.max(before.hands, after.hands))
        joined = cv2.dilate(clear, np.ones((round(_JOINED_MM * self._px_per_mm) | 1,) * 2, np.uint8))
        outlines = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        patches = []
        for outline in sorted(outlines, key=cv2.contourArea)[-_MOST_PATCHES:]:
            left, top, width, height = cv2.boundingRect(outline)
            inside = np.zeros((height, width), np.uint8)
            cv2.drawContours(inside, [outline], 0, (1,), cv2.FILLED, offset=(-left, -top))
            rows, columns = np.nonzero(inside * clear[top : top + height, left : left + width])
            at = rows + top, columns + left
            if len(rows) > _STILL_AREA_MM2 * self._px_per_mm**2:  # it may have run into something that stays
                passes = np.minimum(before.change.levels[at], after.change.levels[at]) < now.change.levels[at] / 2
                at = (at[0][passes], at[1][passes]) if passes.mean() > 0.3 else at
            if len(at[0]) >= _LEAST_AREA_MM2 * self._px_per_mm**2 and now.change.clarity[at].max() > _PLAIN:
                patches.append(at)
        return patches

    def _core(self, at: Pixels) -> tuple[Pixels, Floats] | None:
        """The plainest part of a patch that is as narrow as a ball, and its ends: a shadow or an encoder widens it."""
        levels = self._seen[1].change.levels[at] - _TRAIL * self._seen[0].change.levels[at]
        if (top := float(np.sort(levels)[len(levels) * 9 // 10])) <= 0:
            return None
        for share in _CORES:
            core = levels >= share * top
            at, levels = (at[0][core], at[1][core]), levels[core]
            ends, width_px = _shape(at[1] + 1j * at[0], np.minimum(levels, 0.6 * top))  # print must not pull it
            if width_px < _BALL_WIDE_MM * self._px_per_mm:
                break
        fits = width_px < _WIDEST_MM * self._px_per_mm and 0 < abs(ends[1] - ends[0]) < _LONGEST_MM * self._px_per_mm
        return (at, ends) if fits else None

    def _streak(self, at: Pixels, tail_mm: complex, head_mm: complex) -> Streak:
        before, now, after = self._seen
        levels = now.change.levels[at]
        total = float(levels.sum())

        def stir(around_mm: float) -> float:
            reach = round(around_mm * self._px_per_mm)
            around = tuple(slice(max(each.min() - reach, 0), each.max() + reach) for each in at)
            stirred = now.change.moved[around] | after.change.moved[around]
            return max(int(np.count_nonzero(stirred)) - _OWN_STIR * len(levels), 0) / int(stirred.size)

        return Streak(
            now.frame,
            now.time_s,
            at_mm=(tail_mm + head_mm) / 2,
            smear_mm=(head_mm - tail_mm) * max(1 - _BALL_MM / abs(head_mm - tail_mm), 1e-3),
            strength=total / self._px_per_mm**2,
            clarity=float(now.change.clarity[at].sum()) / math.sqrt(len(levels)) / 2,
            new=1 - float(np.minimum(before.change.levels[at], levels).sum()) / total,
            gone=1 - float(np.minimum(after.change.levels[at], levels).sum()) / total,
            stir=stir(_AROUND_MM),
            far_stir=stir(_FAR_AROUND_MM),
        )


def _shape(places: Floats, weights: Floats) -> tuple[Floats, float]:
    """The two ends of a patch, and its width."""
    weights = weights / weights.sum()
    centre = weights @ places
    axis = np.exp(0.5j * np.angle(weights @ (places - centre) ** 2))
    offsets = (places - centre) / axis
    return centre + axis * np.array([offsets.real.min(), offsets.real.max()]), 4 * math.sqrt(weights @ offsets.imag**2)
