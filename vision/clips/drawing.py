"""Draws the tracks and the call on a recording, for `analyze --video`."""

import math
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from config.errors import UserError
from vision.calibration.lens import Floats, Picture
from vision.poses import Ball, BaseShape, Figure, Passing
from vision.tracking.pipeline import Tracked

CODECS = {".mp4": "mp4v", ".avi": "MJPG"}
COLOURS = {"offense": (0, 215, 255), "defense": (255, 200, 60)}
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
FLIGHT = (255, 0, 255)
SUBPIXEL_BITS = 3


class DrawnVideo:
    """It takes its name only when finished, so a failure leaves no half video and spoils no older one."""

    def __init__(self, path: Path, fps: float, size: tuple[int, int], base: BaseShape) -> None:
        codec = CODECS.get(path.suffix.lower())
        if codec is None:
            raise UserError(f"{path}: give the video a name that ends in {' or '.join(CODECS)}.")
        self._path, self._draft, self._base = path, path.with_stem(f"{path.stem}.part"), base
        self._writer = cv2.VideoWriter(str(self._draft.absolute()), cv2.VideoWriter.fourcc(*codec), fps, size)
        if path.is_dir() or not self._writer.isOpened():
            self.close()
            raise UserError(f"{path}: cannot be written. Check that its folder exists and is not read-only.")
        self._trails: dict[int, list[tuple[float, float]]] = defaultdict(list)

    def add(self, tracked: Tracked, ringed: set[int | None], caption: str) -> None:
        picture, scene = tracked.shot.picture.copy(), tracked.scene

        def draw(points_mm: Floats, colour: tuple[int, int, int], thickness: int) -> None:
            pixels = tracked.lens.to_pixels(points_mm, self._base.height_mm) * 2**SUBPIXEL_BITS
            cv2.polylines(
                picture, [pixels.round().astype(np.int32)], False, colour, thickness, cv2.LINE_AA, SUBPIXEL_BITS
            )

        for figure in scene.figures:
            trail = self._trails[figure.id]
            if tracked.situation.motor_on:
                trail.append((figure.x_mm, figure.y_mm))
            if trail:
                draw(np.array(trail), COLOURS[figure.team], 1)
            draw(self._outline(figure), COLOURS[figure.team], 1 if figure.fallen or figure.hidden else 2)
            if figure.id in ringed:
                draw(_ring(figure, 0.8 * self._base.length_mm), WHITE, 2)
        if scene.ball:
            draw(_ring(scene.ball, 0.4 * self._base.length_mm), WHITE, 2)
        if flight := scene.flight:
            before = [each for each in flight.path if flight.touch is None or each.frame < flight.touch.frame]
            stops = [*before, *filter(None, [flight.touch]), *flight.path[len(before) + 1 :]]
            draw(np.array([(each.x_mm, each.y_mm) for each in stops]), FLIGHT, 2)
            if flight.touch:
                draw(_ring(flight.touch, 0.2 * self._base.length_mm), FLIGHT, 2)
        _write(picture, caption)
        self._writer.write(picture)

    def finish(self) -> None:
        self._writer.release()
        self._draft.replace(self._path)

    def close(self) -> None:
        self._writer.release()
        self._draft.unlink(missing_ok=True)

    def _outline(self, figure: Figure) -> Floats:
        """The base, and a line from its centre to its front."""
        corners = np.array([(0, 0), (1, 0), (1, 1), (-1, 1), (-1, -1), (1, -1), (1, 0)])
        cos, sin = math.cos(math.radians(figure.heading_deg)), math.sin(math.radians(figure.heading_deg))
        half_mm = (self._base.length_mm / 2, self._base.width_mm / 2)
        return np.asarray((corners * half_mm) @ np.array([(cos, sin), (-sin, cos)]) + (figure.x_mm, figure.y_mm))


def _ring(piece: Figure | Ball | Passing, radius_mm: float) -> Floats:
    turn = np.linspace(0, 2 * np.pi, 33)
    return np.column_stack([piece.x_mm + radius_mm * np.cos(turn), piece.y_mm + radius_mm * np.sin(turn)])


def _write(picture: Picture, caption: str) -> None:
    if caption:
        scale = len(picture) / 720
        (width, height), _ = cv2.getTextSize(caption, cv2.FONT_HERSHEY_SIMPLEX, scale, 2)
        cv2.rectangle(picture, (0, 0), (width + 2 * height, 2 * height), BLACK, cv2.FILLED)
        cv2.putText(picture, caption, (height, height * 3 // 2), cv2.FONT_HERSHEY_SIMPLEX, scale, WHITE, 2, cv2.LINE_AA)
