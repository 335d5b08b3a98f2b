"""Finds the camera from four tapped corners, and refines it on the printed lines."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.optimize import least_squares

from config.errors import UserError
from vision.calibration.lens import Floats, Lens, Picture, field_corners_mm
from vision.calibration.markings import MARKS_A_LINE, Marks, border, whiteness, yard_lines
from vision.calibration.rig import Pixel, Rig

FEWEST_PX_PER_MM = 0.9
MOST_BLUR_MM = 3.6

_ON_LINE_MM = 1.0
_FEWEST_MARKS = 80  # of 228 on the yard lines; a field that prints only every tenth yard has 108


@dataclass(frozen=True)
class Calibration:
    lens: Lens
    error_mm: float  # root mean square, between the printed lines and where the lens puts them
    warnings: tuple[str, ...]


def calibrate(rig: Rig, empty: Picture) -> Calibration:
    white, size = whiteness(empty), (empty.shape[1], empty.shape[0])

    def refined(lens: Lens, line_reach_mm: float, border_reach_mm: float) -> tuple[Lens, Marks, Marks]:
        marks = yard_lines(white, lens, rig.field, line_reach_mm), border(white, lens, rig.field, border_reach_mm)
        return _fitted(rig, lens, marks, tolerance_mm=line_reach_mm / 10), *marks

    def on_line(lens: Lens, marks: Marks) -> int:
        return int((np.abs(marks.misses_mm(lens)) < _ON_LINE_MM).sum())

    # Corners say nothing of distortion, and a wide lens bends a line to where the next one should be.
    tries = []
    for bend in (-0.03, -0.12, -0.21):
        lens = _fitted(rig, _from_above(rig, size, bend), (), 1.0)
        lens, lines, edges = refined(refined(lens, 2.3 * rig.field.yard_mm, 24)[0], 5, 8)
        tries.append((on_line(lens, lines) + on_line(lens, edges), lens))
        if on_line(lens, lines) > 2.5 * _FEWEST_MARKS and on_line(lens, edges) > 0.85 * len(edges.axes):
            break
    lens, lines, edges = refined(max(tries, key=lambda each: each[0])[1], 2, 4)
    misses_mm = np.concatenate([lines.misses_mm(lens), edges.misses_mm(lens)])
    if on_line(lens, lines) < _FEWEST_MARKS or on_line(lens, edges) < 20 or np.median(np.abs(misses_mm)) > 0.5:
        raise UserError(
            "no football field fits the corners: check that the whole empty field is in the picture, "
            "and that the corners are where the end lines meet the sidelines"
        )
    error_mm = float(np.sqrt(np.mean(misses_mm[np.abs(misses_mm) < 2] ** 2)))
    return Calibration(lens, error_mm, _warnings(lens, lines, edges))


def propose_corners(empty: Picture) -> tuple[Pixel, ...]:
    """The border and the yard lines make one white shape with many large holes: the field is all of those."""
    white = cv2.GaussianBlur(whiteness(empty), (3, 3), 0.7)
    above = white - cv2.blur(white, (len(white) // 10,) * 2)
    holes: list[Picture] = []
    for threshold in (25, 12, 6):
        outlines, tree = cv2.findContours((above > threshold).view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        shapes: dict[int, list[Picture]] = {}
        for number, outline in enumerate(outlines):
            if tree[0, number, 3] >= 0 and cv2.contourArea(outline) > white.size / 300:
                shapes.setdefault(tree[0, number, 3], []).append(outline)
        holes = max([holes, *shapes.values()], key=len)
    if len(holes) < 6:
        raise UserError("no football field is in the picture: point the camera at the whole board, and light it")
    points = np.concatenate(holes)[:, 0]
    corners = points[(points @ np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]).T).argmax(axis=0)]
    sides_px = np.hypot(*(corners - np.roll(corners, -1, axis=0)).T)
    if sides_px[1::2].sum() > sides_px[::2].sum():  # a phone held upright: the field runs up the picture
        corners = np.roll(corners, -1, axis=0)
    return tuple((float(x), float(y)) for x, y in corners)


def _from_above(rig: Rig, size: tuple[int, int], bend: float) -> Lens:
    (left, bottom), (right, also_bottom) = rig.corners[:2]
    px_per_mm = np.hypot(right - left, also_bottom - bottom) / (1.2 * rig.field.goal_to_goal_mm)
    position_mm = rig.field.goal_to_goal_mm / 2, rig.field.width_mm / 2, rig.camera_height_mm
    turn_rad = 0.0, 0.0, float(np.arctan2(also_bottom - bottom, right - left))
    return Lens(size, position_mm, turn_rad, px_per_mm * rig.camera_height_mm, (bend, 0.0))


def _fitted(rig: Rig, start: Lens, marks: tuple[Marks, ...], tolerance_mm: float) -> Lens:
    """Least squares that forgives a misread mark. Weak priors settle what a flat field cannot tell."""
    corners_mm = field_corners_mm(rig.field.goal_to_goal_mm, rig.field.width_mm)

    def lens_of(v: Floats) -> Lens:
        return Lens(start.size, (v[0], v[1], v[2]), (v[3], v[4], v[5]), v[6], (v[7], v[8]), (v[9], v[10]), v[11])

    def misses(values: Floats) -> Floats:
        lens = lens_of(values)
        off = np.concatenate([[], *(each.misses_mm(lens) for each in marks)]) / tolerance_mm
        priors = [
            (lens.position_mm[2] / rig.camera_height_mm - 1) / 0.005,
            (lens.distortion[0] - start.distortion[0]) / (1.0 if marks else 0.0002),
            lens.distortion[1] / (0.05 if marks else 0.0002),
            *np.divide(lens.off_centre_px, 0.008 * start.size[0]),
            (lens.aspect - 1) / 0.004,
        ]
        tapped = (lens.to_pixels(corners_mm) - rig.corners).ravel() / (6 if marks else 1)
        others = np.concatenate([priors, np.sign(tapped) * np.sqrt(np.log1p(tapped**2)) if marks else tapped])
        return np.concatenate([np.sign(off) * np.sqrt(np.log1p(off**2)), others])  # Cauchy's loss

    values = [
        *start.position_mm,
        *start.turn_rad,
        start.focal_px,
        *start.distortion,
        *start.off_centre_px,
        start.aspect,
    ]
    return lens_of(least_squares(misses, values, x_scale="jac", ftol=1e-4, max_nfev=40).x)


def _warnings(lens: Lens, lines: Marks, edges: Marks) -> tuple[str, ...]:
    _, clear = np.unique(lines.known_mm[lines.contrasts > 0.45 * np.median(lines.contrasts)], return_counts=True)
    washed_out = 1 - clear[clear >= min(3, clear.max())].mean() / MARKS_A_LINE  # some fields print fewer lines
    checks = {
        f"The camera gives {lens.px_per_mm:.1f} pixels a millimetre, too few for close calls. "
        "Move it closer, or choose a larger picture.": lens.px_per_mm < FEWEST_PX_PER_MM,
        "The picture is blurred. Focus the camera on the field.": np.median(edges.blurs_mm) > MOST_BLUR_MM,
        "Glare washes out part of the field. Move the lamp to one side, or shade it.": washed_out > 0.1,
    }
    return tuple(warning for warning, applies in checks.items() if applies)
