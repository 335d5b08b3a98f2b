"""The printed field, flat, with the rim and table around it."""

from typing import Any

import cv2
import numpy as np

from simulator.looks import Colour, Look
from vision.calibration.lens import Floats, Picture

RIM_MM = 16.0


class Sheet:
    """A picture of the board that is drawn on, and read, in millimetres."""

    def __init__(self, look: Look) -> None:
        self._px_per_mm = 1.5 * look.lens.px_per_mm
        around = look.margin_mm + RIM_MM + 4
        self._left_mm, self._top_mm = -10 * look.field.yard_mm - around, look.field.width_mm + around
        right, bottom = self._place(110 * look.field.yard_mm + around, -around)
        self._picture: Picture = np.empty((int(bottom), int(right), 3), np.uint8)
        cv2.rectangle(self._picture, (0, 0), (int(right), int(bottom)), look.print.table, -1)

    def seen_at(self, points_mm: Floats) -> Picture:
        columns, rows = self._place(points_mm[..., 0], points_mm[..., 1])
        smooth = cv2.GaussianBlur(self._picture, (3, 3), 0.55)
        return cv2.remap(smooth, columns - 0.5, rows - 0.5, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def fill(self, x_mm: tuple[float, float], y_mm: tuple[float, float], colour: Colour) -> None:
        a, b = (tuple(map(int, self._place(x, y))) for x, y in zip(x_mm, y_mm, strict=True))
        cv2.rectangle(self._picture, a, b, colour, -1)

    def line(self, x_mm: tuple[float, float], y_mm: tuple[float, float], colour: Colour) -> None:
        """A rectangle whose edges are exact to a fraction of a pixel, as calibration needs."""
        (left, bottom), (right, top) = (self._place(x, y) for x, y in zip(x_mm, y_mm, strict=True))

        def cover(low: float, high: float) -> Floats:
            cells = np.arange(int(low), int(high) + 1)
            return np.asarray(np.minimum(cells + 1, high) - np.maximum(cells, low), np.float32)

        self._blend(int(left), int(top), np.outer(cover(top, bottom), cover(left, right)), colour)

    def oval(self, x_mm: float, y_mm: float, radii_mm: tuple[float, float], colour: Colour) -> None:
        size = 2 * radii_mm[0] * self._px_per_mm, 2 * radii_mm[1] * self._px_per_mm
        cv2.ellipse(self._picture, (self._place(x_mm, y_mm), size, 0), colour, -1, cv2.LINE_AA)

    def text(self, words: str, x_mm: float, y_mm: float, height_mm: float, quarters: int, colour: Colour) -> None:
        """Centred on a point, and turned anticlockwise by that many quarter turns."""
        size = int(height_mm * self._px_per_mm * 1.35)
        ink = np.zeros((2 * size, (len(words) + 1) * size), np.uint8)
        cv2.putText(ink, words, (size // 4, size * 3 // 2), (255,), cv2.FontFace("sans"), size, 800)
        left, top, width, height = cv2.boundingRect(ink)
        alpha = np.rot90(ink[top : top + height, left : left + width], quarters) / np.float32(255)
        column, row = self._place(x_mm, y_mm)
        self._blend(int(column - alpha.shape[1] / 2), max(0, int(row - alpha.shape[0] / 2)), alpha, colour)

    def _blend(self, left: int, top: int, alpha: Floats, colour: Colour) -> None:
        patch = self._picture[top : top + alpha.shape[0], left : left + alpha.shape[1]]
        cover = alpha[: patch.shape[0], : patch.shape[1], None]
        patch[:] = patch + cover * (np.array(colour, np.float32) - patch) + 0.5

    def _place(self, x_mm: Any, y_mm: Any) -> tuple[Any, Any]:
        return (x_mm - self._left_mm) * self._px_per_mm, (self._top_mm - y_mm) * self._px_per_mm


def printed(look: Look) -> Sheet:
    sheet, ink, yard, width = Sheet(look), look.print, look.field.yard_mm, look.field.width_mm
    left, right = -10 * yard, 110 * yard
    for reach, colour in ((look.margin_mm + RIM_MM, ink.rim), (look.margin_mm, ink.turf)):
        sheet.fill((left - reach, right + reach), (-reach, width + reach), colour)
    blue, green, red = (channel * (1 - ink.stripes) for channel in ink.turf)
    for line in range(0, 100, 10):
        sheet.fill((line * yard, (line + 5) * yard), (-1, width + 1), (blue, green, red))
    for goal, end, quarters in ((0, left - 1, 1), (100 * yard, right + 1, 3)):
        sheet.fill((goal, end), (-1, width + 1), ink.end_zone)
        if ink.checks_yd:
            _checks(sheet, min(goal, end), (10 * yard, width), ink.checks_yd * yard, ink.lines)
        sheet.text(ink.name, (goal + end) / 2, width / 2, 4.2 * yard, quarters, ink.lettering)
    _logos(sheet, look)
    half = ink.line_mm / 2
    for line in range(101):
        across = line * yard - half, line * yard + half
        hashes = (0.3 * yard, 0.375 * width - 0.4 * yard, 0.625 * width - 0.4 * yard, width - 1.1 * yard)
        for span in [(y, y + 0.8 * yard) for y in hashes] if line % 5 else [(-1, width + 1)]:
            sheet.line(across, span, ink.lines)
    for line in range(10, 100, 10):
        for y, quarters in ((0.16 * width, 0), (0.84 * width, 2)):
            sheet.text(f"{min(line, 100 - line) // 10} 0", line * yard, y, 2.2 * yard, quarters, ink.lines)
    border = ink.border_mm
    for y in (-border, width):
        sheet.line((left - border, right + border), (y, y + border), ink.lines)
    for x in (left - border, right):
        sheet.line((x, x + border), (-1, width + 1), ink.lines)
    return sheet


def _checks(sheet: Sheet, left_mm: float, size_mm: tuple[float, float], square_mm: float, colour: Colour) -> None:
    xs, ys = (np.linspace(0, extent, round(extent / square_mm) + 1) for extent in size_mm)
    for column in range(len(xs) - 1):
        for row in range(column % 2, len(ys) - 1, 2):
            sheet.line((left_mm + xs[column], left_mm + xs[column + 1]), (ys[row], ys[row + 1]), colour)


def _logos(sheet: Sheet, look: Look) -> None:
    rng, ink, yard, width = np.random.default_rng(look.seed), look.print, look.field.yard_mm, look.field.width_mm
    radius = ink.logo_yd * yard
    roundness = rng.uniform(0.6, 1)
    for ring, share in enumerate(np.linspace(1, 0.6, rng.choice([1, 1, 3, 5]))):
        colour = ink.lines if ring % 2 else ink.end_zone
        sheet.oval(50 * yard, width / 2, (share * radius, share * roundness * radius), colour)
    sheet.text(ink.name[0], 50 * yard, width / 2, 0.85 * radius, 0, ink.lettering)
    for _ in range(ink.clutter):
        x, y, radius = rng.uniform(10, 90) * yard, rng.uniform(0.2, 0.8) * width, rng.uniform(2, 6) * yard
        blue, green, red = rng.uniform(0, 255, 3)
        colour, half_mm = ink.lines if rng.random() < 0.3 else (blue, green, red), radius * rng.uniform(0.35, 1)
        if rng.random() < 0.5:
            sheet.oval(x, y, (radius, half_mm), colour)
        else:
            sheet.fill((x - radius, x + radius), (y - half_mm, y + half_mm), colour)
        sheet.text(ink.name[:2], x, y, 0.7 * radius, int(rng.integers(4)), ink.lettering)
