"""Renders labelled pictures: `python -m simulator.training.photos FOLDER FIRST_SEED COUNT`."""

import pickle
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from simulator.camera import SimulatedCamera
from simulator.looks import random_look
from simulator.training.crowds import crowd
from simulator.world import Piece, World
from vision.calibration.lens import Floats, Lens, Picture
from vision.poses import FELT_BALL_WIDTH_MM, BaseShape, Field
from vision.tracking.kinds import Kind

FALLEN_DEG = 30  # past saving
HAND_MASK_PX = 4


@dataclass(frozen=True)
class Photo:
    picture: NDArray[np.uint8]  # compressed
    empty: NDArray[np.uint8]
    hands: Picture  # a mask, a quarter of the size
    lens: Lens
    field: Field
    base: BaseShape
    kinds: NDArray[np.intp]
    centres_mm: Floats  # as they appear at the height of a base's top
    headings_rad: Floats


def photograph(seed: int) -> Photo:
    rng = np.random.default_rng(seed)
    look = random_look(seed, (1280, 720) if rng.random() < 0.55 else (1920, 1080), kits=8)
    look = replace(look, dip_mm=0.0, print=replace(look.print, clutter=int(rng.integers(7))))
    camera, world = SimulatedCamera(look), crowd(look, rng)
    picture, empty = _through_a_webcam(camera.picture(world, rng.uniform(0, 100)), camera.empty(), rng)
    tops_mm = np.array([_top_mm(camera, piece) for piece in world.pieces])
    pixels = look.lens.to_pixels(tops_mm[:, :2], tops_mm[:, 2])
    return Photo(
        picture,
        empty,
        _hand_mask(camera, world),
        look.lens,
        look.field,
        look.base,
        kinds=np.array([_kind(piece) for piece in world.pieces]),
        centres_mm=look.lens.to_field(pixels, look.base.height_mm),
        headings_rad=np.radians([piece.heading_deg for piece in world.pieces]),
    )


def _kind(piece: Piece) -> Kind:
    if piece.kind != "figure":
        return Kind[piece.kind.upper()]
    return Kind.FALLEN if abs(piece.tilt_deg) > FALLEN_DEG else Kind.STANDING


def _top_mm(camera: SimulatedCamera, piece: Piece) -> Floats:
    rotation, offset_mm = camera.props.placement(piece)
    height_mm = FELT_BALL_WIDTH_MM / 2 if piece.kind == "felt_ball" else camera.look.base.height_mm
    return np.asarray(rotation[:, 2] * height_mm + offset_mm)


def _hand_mask(camera: SimulatedCamera, world: World) -> Picture:
    mask = np.zeros(np.floor_divide(camera.look.size[::-1], HAND_MASK_PX), np.uint8)
    for number, hand in enumerate(world.hands):
        mesh, _ = camera.props.hand(hand, number)
        pixels = camera.lens.to_pixels(mesh.points_mm[:, :2], mesh.points_mm[:, 2]) / HAND_MASK_PX
        for triangle in np.rint(pixels).astype(np.int32)[mesh.triangles]:
            cv2.fillConvexPoly(mask, triangle, (1,))
    return mask


def _through_a_webcam(picture: Picture, empty: Picture, rng: Generator) -> list[NDArray[np.uint8]]:
    """Smeared by motion, sharpened, given a tone curve, and compressed."""
    if rng.random() < 0.4:
        smear, reach = np.zeros((5, 5), np.float32), rng.normal(0, 0.7, 2).clip(-1.4, 1.4)
        for along in np.linspace(-1, 1, 9):
            x, y = (np.maximum(0, 1 - np.abs(np.arange(-2, 3) - along * part)) for part in reach)
            smear += np.outer(y, x) / 9
        picture = cv2.filter2D(picture, -1, smear)
    sharpen, gamma = rng.uniform(0, 0.9) * (rng.random() < 0.3), rng.uniform(0.75, 1.25)
    curve = np.rint(255 * np.linspace(0, 1, 256) ** (gamma if rng.random() < 0.4 else 1)).astype(np.uint8)
    picture, empty = (
        cv2.LUT(cv2.addWeighted(each, 1 + sharpen, cv2.GaussianBlur(each, (5, 5), 1.2), -sharpen, 0), curve)
        for each in (picture, empty)
    )
    # WebP is a video codec's still frame: it smooths faint edges away, as a network camera or a recording does.
    if rng.random() < 0.5:
        compressed = cv2.imencode(".webp", picture, [cv2.IMWRITE_WEBP_QUALITY, int(rng.integers(50, 92))])[1]
    else:
        compressed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 95))])[1]
    return [compressed, cv2.imencode(".jpg", empty, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 95))])[1]]


def main(folder: Path, first_seed: int, count: int) -> None:
    cv2.setNumThreads(1)
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(first_seed, first_seed + count):
        (folder / f"{seed}.pickle").write_bytes(pickle.dumps(vars(photograph(seed))))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
