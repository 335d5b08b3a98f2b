"""Keeps the picture registered to the empty field while the camera shakes, the board is nudged and the light drifts."""

from dataclasses import replace

import cv2
import numpy as np

from vision.calibration.lens import Floats, Lens, Picture, field_corners_mm
from vision.poses import Field

_LANDMARKS = 32
_PATCH_PX = 32
_FEWEST_AGREEING = 12
_UNMOVED_MM = 0.1
_GREY = 0.114, 0.587, 0.299
_CLOSE_ENOUGH = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.02)


class Registration:
    """Follows landmarks of the print. Small patches around them are laid in a strip, so that little is read."""

    def __init__(self, empty: Picture, lens: Lens, field: Field) -> None:
        self.lens = self._calibrated = lens
        self.gains: Floats = np.ones(3)  # blue, green and red, against the empty field
        self._grey = cv2.cvtColor(empty, cv2.COLOR_BGR2GRAY)
        inside = np.zeros(self._grey.shape, np.uint8)
        cv2.fillConvexPoly(
            inside, lens.to_pixels(field_corners_mm(field.goal_to_goal_mm, field.width_mm)).astype(int), (1,)
        )
        apart_px = field.width_mm * lens.px_per_mm / 7
        self._pixels = cv2.goodFeaturesToTrack(self._grey, _LANDMARKS, 0.01, apart_px, mask=inside, blockSize=7)[:, 0]
        self._landmarks_mm, self._expected = lens.to_field(self._pixels), self._pixels
        strip, origins = self._strip(empty, self._pixels)
        self._in_strip = (self._pixels - origins).astype(np.float32)
        self._colours, self._empty_strip = self._means(strip), cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY)

    def follow(self, picture: Picture) -> bool:
        """Updates `lens` and `gains`. False if the field is not to be seen."""
        if self._follow_closely(picture, halvings=0) or self._follow_closely(picture, halvings=1):
            return True
        return self._follow_far(picture) and self._follow_closely(picture, halvings=1)

    def _follow_closely(self, picture: Picture, halvings: int) -> bool:
        expected = self._expected
        strip, origins = self._strip(picture, expected)
        gains = np.sort(self._means(strip) / self._colours, axis=0)[len(expected) // 2]
        grey = cv2.convertScaleAbs(cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY), alpha=1 / float(gains @ _GREY))
        found, _, errors = cv2.calcOpticalFlowPyrLK(
            self._empty_strip,
            grey,
            self._in_strip,
            self._in_strip.copy(),
            winSize=(15, 15),
            maxLevel=halvings,
            criteria=_CLOSE_ENOUGH,
        )
        alike = errors.ravel() < 0.25 * self._empty_strip.mean()
        found = found + origins
        off_px = np.abs(found - expected).max(axis=1)
        unmoved = (alike & (off_px < _UNMOVED_MM * self.lens.px_per_mm)).mean() > 0.75
        if not (unmoved or self._settle(found, alike, tolerance_mm=0.45)):
            return False
        self.gains = gains
        return True

    def _follow_far(self, picture: Picture) -> bool:
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        grey = cv2.convertScaleAbs(grey, alpha=self._grey.mean() / (grey.mean() + 1))
        found, ok, _ = cv2.calcOpticalFlowPyrLK(
            self._grey, grey, self._pixels, self._pixels.copy(), winSize=(31, 31), maxLevel=5
        )
        return self._settle(found, ok.ravel() > 0, tolerance_mm=1.5)

    def _settle(self, found: Floats, usable: Picture, tolerance_mm: float) -> bool:
        """Takes the movement that most landmarks agree on: the others are under figures or hands."""
        if usable.sum() < _FEWEST_AGREEING:
            return False
        moved_mm = self._calibrated.to_field(found[usable])
        nudge, agreeing = cv2.estimateAffine2D(
            self._landmarks_mm[usable], moved_mm, ransacReprojThreshold=tolerance_mm, maxIters=200, refineIters=3
        )
        if nudge is None or agreeing.sum() < max(_FEWEST_AGREEING, 0.4 * len(found)):
            return False
        self.lens = replace(self._calibrated, nudge=tuple(map(tuple, nudge.tolist())))
        self._expected = self.lens.to_pixels(self._landmarks_mm)
        return True

    def _strip(self, picture: Picture, pixels: Floats) -> tuple[Picture, Floats]:
        """The patches one above another, and what to add to a place in each to get back to the picture."""
        corners = np.clip(np.rint(pixels - _PATCH_PX / 2), 0, np.subtract(self.lens.size, _PATCH_PX)).astype(int)
        strip = np.concatenate([picture[y : y + _PATCH_PX, x : x + _PATCH_PX] for x, y in corners.tolist()])
        return strip, corners - np.outer(np.arange(len(corners)), (0, _PATCH_PX))

    def _means(self, strip: Picture) -> Floats:
        return cv2.resize(strip, (1, len(strip) // _PATCH_PX), interpolation=cv2.INTER_AREA)[:, 0] + 1.0
