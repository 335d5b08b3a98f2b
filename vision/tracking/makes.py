"""Each base's own outline, where makes are mixed on one field."""

import numpy as np

from vision.poses import BaseShape
from vision.tracking.track import Track

# Of length, width and the two radii. The locator leans toward the usual make, and is less sure of a corner.
_PLAIN_MM = np.array([0.5, 0.35, 2.0, 2.0])
_FEWEST = 7


def learn_outlines(tracks: list[Track], usual: BaseShape) -> None:
    """The coach measured the commonest make, so what the locator reads off the middling base is taken to be that."""
    standing = [track for track in tracks if track.stands and not track.misses]
    if len(standing) < _FEWEST:
        return
    read_mm = np.array([track.outline_mm for track in standing])
    off_mm = read_mm - np.median(read_mm, axis=0)
    off_mm *= np.abs(off_mm) > _PLAIN_MM
    usual_mm = usual.length_mm, usual.width_mm, usual.front_radius_mm, usual.rear_radius_mm
    for track, off, (length_mm, width_mm, *radii_mm) in zip(
        standing, off_mm, (off_mm + usual_mm).tolist(), strict=True
    ):
        front_mm, rear_mm = (min(max(radius_mm, 1.0), width_mm / 2) for radius_mm in radii_mm)
        track.base = BaseShape(length_mm, width_mm, usual.height_mm, front_mm, rear_mm) if off.any() else None
