"""First-run set-up: from a picture of the empty field to a saved rig."""

import time
from pathlib import Path

import cv2
import numpy as np

from config.errors import UserError
from config.files import write_whole
from vision.calibration.fitting import Calibration, propose_corners
from vision.calibration.lens import Picture
from vision.calibration.rig import Rig, save_rig
from vision.clips.overhead import field_corners, project
from vision.messages import Fit, Proposal, sentence

POINTS_A_LINE = 9  # enough to show the lens's bend


def propose(empty: Picture) -> Proposal:
    height, width = empty.shape[:2]
    try:
        corners = propose_corners(empty)
    except UserError as error:
        inset = tuple((x * width, y * height) for x, y in ((0.1, 0.85), (0.9, 0.85), (0.9, 0.15), (0.1, 0.15)))
        return Proposal(size=(width, height), corners=inset, found=False, warnings=(sentence(error),))
    return Proposal(size=(width, height), corners=corners, found=True)


def describe_fit(rig: Rig, calibration: Calibration) -> Fit:
    yard_mm, width_mm = rig.field.yard_mm, rig.field.width_mm
    across = [((yard * yard_mm, 0.0), (yard * yard_mm, width_mm)) for yard in (-10, *range(0, 101, 5), 110)]
    sidelines = [((-10 * yard_mm, y_mm), (110 * yard_mm, y_mm)) for y_mm in (0.0, width_mm)]
    return Fit(
        error_mm=round(calibration.error_mm, 2),
        warnings=calibration.warnings,
        corners=field_corners(rig, calibration.lens),
        lines=tuple(project(calibration.lens, np.linspace(*ends, POINTS_A_LINE)) for ends in across + sidelines),
    )


def keep_rig(path: Path, rig: Rig, empty: Picture) -> None:
    """The picture gets a new name, so that the old rig stays whole until the new one is."""
    picture = path.with_name(f"empty-{time.time_ns()}.png")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(picture, cv2.imencode(".png", empty)[1].tobytes())
        save_rig(path, rig, picture.name)
        for older in set(path.parent.glob("empty-*.png")) - {picture}:
            older.unlink()
    except OSError as error:
        raise UserError(f"{path}: cannot be saved ({error.strerror}). Check the disk.") from error
