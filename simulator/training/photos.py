"""Renders labelled pictures: `python -m simulator.training.photos FOLDER FIRST_SEED COUNT`."""

import math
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
    outlines_mm: Floats  # length, width, front radius and rear radius
    things_mm: Floats


def photograph(seed: int) -> Photo:
    """The room's light is left out, since it is evened before a network looks. The lessons add what that misses."""
    rng = np.random.default_rng(seed)
    look = random_look(seed, (1280, 720) if rng.random() < 0.65 else (1920, 1080), kits=8)
    look = replace(look, dip_mm=0.0, room=None, print=replace(look.print, clutter=int(rng.integers(12))))
    camera, world = SimulatedCamera(look), crowd(look, rng)
    picture, hands = _exposure(camera, world, rng), _hand_mask(camera, world)
    if rng.random() < 0.25:
        _lean_in(picture, hands, rng)
    tops_mm = np.array([_top_mm(camera, piece) for piece in world.pieces])
    pixels = look.lens.to_pixels(tops_mm[:, :2], tops_mm[:, 2])
    bases = [piece.base or look.base for piece in world.pieces]
    return Photo(
        *_through_a_webcam(picture, camera.empty(), rng),
        hands,
        look.lens,
        look.field,
        look.base,
        kinds=np.array([_kind(piece) for piece in world.pieces]),
        centres_mm=look.lens.to_field(pixels, look.base.height_mm),
        headings_rad=np.radians([piece.heading_deg for piece in world.pieces]),
        outlines_mm=np.array([(b.length_mm, b.width_mm, b.front_radius_mm, b.rear_radius_mm) for b in bases]),
        things_mm=np.array([(thing.x_mm, thing.y_mm) for thing in world.things]).reshape(-1, 2),
    )


def _exposure(camera: SimulatedCamera, world: World, rng: Generator) -> Picture:
    """Sometimes a long one, through which the figures run."""
    if rng.random() < 0.8:
        return camera.picture(world, rng.uniform(0, 100))
    runs_mm = rng.uniform(0.8, 2.2) * rng.random(len(world.pieces))

    def run(piece: Piece, by_mm: float) -> Piece:
        way = math.radians(piece.heading_deg)
        return replace(piece, x_mm=piece.x_mm + by_mm * math.cos(way), y_mm=piece.y_mm + by_mm * math.sin(way))

    moments = (replace(world, pieces=tuple(map(run, world.pieces, share * runs_mm))) for share in (-1, 0, 1))
    return np.asarray(np.mean([camera.picture(each, 0) for each in moments], axis=0, dtype=np.float32), np.uint8)


def _lean_in(picture: Picture, hands: Picture, rng: Generator) -> None:
    """A head, a cap or a shoulder: so near the lens that it is only a blurred and mottled oval."""
    size, oval = picture.shape[1::-1], np.zeros(hands.shape, np.float32)
    centre, axes = rng.random(2) * hands.shape[::-1], rng.uniform(0.15, 0.45, 2) * len(hands)
    cv2.ellipse(oval, (centre.tolist(), axes.tolist(), rng.uniform(0, 180)), (1,), -1)
    hands[oval > 0] = 1
    cover = cv2.resize(cv2.GaussianBlur(oval, (0, 0), rng.uniform(0.4, 2)), size)[..., None]
    colour = rng.uniform(0, 230, 3) if rng.random() < 0.3 else rng.uniform(15, 220) * rng.normal((0.55, 0.7, 1), 0.08)
    mottle = cv2.resize(rng.normal(1, rng.uniform(0, 0.2), rng.integers(6, 120, 2)).astype(np.float32), size)
    picture[:] = (picture + cover * (mottle[..., None] * colour.astype(np.float32) - picture)).clip(0, 255)


def _kind(piece: Piece) -> Kind:
    if piece.kind != "figure":
        return Kind[piece.kind.upper()]
    return Kind.FALLEN if abs(piece.tilt_deg) > FALLEN_DEG else Kind.STANDING


def _top_mm(camera: SimulatedCamera, piece: Piece) -> Floats:
    rotation, offset_mm = camera.props.placement(piece)
    height_mm = FELT_BALL_WIDTH_MM / 2 if piece.kind == "felt_ball" else (piece.base or camera.look.base).height_mm
    return np.asarray(rotation[:, 2] * height_mm + offset_mm)


def _hand_mask(camera: SimulatedCamera, world: World) -> Picture:
    mask = np.zeros(np.floor_divide(camera.look.size[::-1], HAND_MASK_PX), np.uint8)
    for number, hand in enumerate(world.hands):
        mesh, _ = camera.props.hand(hand, number)
        pixels = camera.lens.to_pixels(mesh.points_mm[:, :2], mesh.points_mm[:, 2]) / HAND_MASK_PX
        for triangle in np.rint(pixels).astype(np.int32)[mesh.triangles]:
            cv2.fillConvexPoly(mask, triangle, (1,))
    return mask


def _through_a_webcam(picture: Picture, empty: Picture, rng: Generator) -> tuple[Picture, Picture]:
    """Shaken, out of focus, sharpened, given a tone curve, and compressed."""
    if rng.random() < 0.4:
        smear, reach = np.zeros((5, 5), np.float32), rng.normal(0, 0.7, 2).clip(-1.4, 1.4)
        for along in np.linspace(-1, 1, 9):
            x, y = (np.maximum(0, 1 - np.abs(np.arange(-2, 3) - along * part)) for part in reach)
            smear += np.outer(y, x) / 9
        picture = cv2.filter2D(picture, -1, smear)
    if (focus := rng.random()) < 0.15:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.6, 1.9))
    elif focus < 0.2:
        empty = cv2.GaussianBlur(empty, (0, 0), rng.uniform(0.6, 1.3))
    sharpen, gamma = rng.uniform(0, 1.5) * (rng.random() < 0.35), rng.uniform(0.75, 1.3)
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
    return compressed, cv2.imencode(".jpg", empty, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 95))])[1]


def main(folder: Path, first_seed: int, count: int) -> None:
    cv2.setNumThreads(1)
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(first_seed, first_seed + count):
        (folder / f"{seed}.pickle").write_bytes(pickle.dumps(vars(photograph(seed))))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
