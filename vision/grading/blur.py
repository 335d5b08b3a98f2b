"""How blurred the picture is, read off the printed yard lines, so that a camera set up out of focus shows too."""

import numpy as np

from vision.calibration.lens import Lens, Picture, sampled
from vision.poses import Field

_STEP_MM = 0.4
_ACROSS_MM = np.arange(-12, 13) * _STEP_MM
_ALONG_MM = np.linspace(-12, 12, 7)  # averaged, against noise
_RISES_IN_SIGMAS = 2.0  # the height of a blurred line over its steepest slope: 1.65 if it is thin, 2.5 if broad


class Blur:
    def __init__(self, field: Field) -> None:
        x_mm, y_mm = np.arange(5, 100, 10) * field.yard_mm, np.array([0.12, 0.3, 0.7, 0.88]) * field.width_mm
        line_x, line_y, along, across = np.meshgrid(x_mm, y_mm, _ALONG_MM, _ACROSS_MM, indexing="ij")
        self._points_mm = np.stack([line_x + across, line_y + along], axis=-1).reshape(-1, len(_ACROSS_MM), 2)

    def mm(self, picture: Picture, lens: Lens) -> float:
        """The median of the clearer half of the stretches: the others may be under figures, hands or glare."""
        white = sampled(picture, lens.to_pixels(self._points_mm)).min(axis=2)
        profiles = white.reshape(-1, len(_ALONG_MM), len(_ACROSS_MM)).mean(axis=1)
        heights = profiles[:, 6:-6].max(axis=1) - np.maximum(profiles[:, 0], profiles[:, -1])
        slopes = np.abs(np.diff(profiles, axis=1)).max(axis=1) / _STEP_MM
        clearer = heights >= np.median(heights)
        return float(np.median(np.ptp(profiles, axis=1)[clearer] / (slopes[clearer] + 1e-6))) / _RISES_IN_SIGMAS
