"""What is known before a throw or a kick: the camera, the passer, and how coaches let go of the ball."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from vision.calibration.lens import Lens
from vision.messages import Awaited


@dataclass(frozen=True, slots=True)
class Launch:
    """The usual value of each, and its spread. Those of speed and height are of the logarithm."""

    speed_mm_s: tuple[float, float]
    height_mm: tuple[float, float]
    climb_rad: tuple[float, float]
    first_seen_mm: tuple[float, float]  # its height then, which only guides the search


_LAUNCHES: dict[Awaited, Launch] = {
    "pass": Launch((2100, 0.45), (45, 0.3), (0.0, 0.25), (50, 30)),
    "kick": Launch((1400, 0.5), (15, 0.8), (0.7, 0.3), (60, 60)),
}


@dataclass(frozen=True, slots=True)
class Setting:
    """Places are x + iy, in millimetres."""

    awaited: Awaited
    lens: Lens
    passer_mm: complex | None
    frame_s: float

    @property
    def launch(self) -> Launch:
        return _LAUNCHES[self.awaited]

    @property
    def release_seen_mm(self) -> complex | None:
        return None if self.passer_mm is None else complex(self.seen_at(self.passer_mm, self.launch.height_mm[0]))

    def lean(self, at_mm: Any) -> Any:
        """How far back a point is from where it seems to be, for each millimetre of its height."""
        x_mm, y_mm, height_mm = self.lens.position_mm
        return (at_mm - complex(x_mm, y_mm)) / height_mm

    def seen_at(self, at_mm: Any, height_mm: Any) -> Any:
        """Where the line of sight through a point meets the ground."""
        return at_mm + self.lean(at_mm) * height_mm / np.maximum(1 - height_mm / self.lens.position_mm[2], 0.1)
