"""Figures, balls and hands. Each faces +x and stands on z = 0; a seed picks its build and stance."""

from functools import lru_cache

import numpy as np
from numpy.random import Generator

from simulator.render.mesh import Mesh, Paint, about, joined, limb, slab
from vision.calibration.lens import Floats
from vision.poses import FELT_BALL_LENGTH_MM, FELT_BALL_WIDTH_MM, BaseShape

STANCES = 600
FELT_PAD_MM = 1.0


def figure(shape: BaseShape, base: Mesh, stance: int) -> Mesh:
    return joined([base, _athlete(stance % STANCES).moved(np.eye(3), (0, 0, shape.height_mm))])


def stand_in(shape: BaseShape, base: Mesh, seed: int) -> Mesh:
    """The passing and kicking figure: larger, with an arm raised and a leg back, on a platform that covers the base."""
    rng, top = np.random.default_rng(seed), shape.height_mm + 1.5
    size_mm = shape.length_mm + rng.uniform(0, 5), shape.width_mm + rng.uniform(0, 4)
    platform = slab(*size_mm, (rng.uniform(1, 5),) * 2, (shape.height_mm, top), Paint.PLATE)
    bones = [
        ((0, 0, 17), (0.5, 0, 27), 4.2, 5.0, Paint.JERSEY),
        ((0, -6.5, 29), (0, 6.5, 29), 3.4, 3.4, Paint.JERSEY),
        ((0.5, 0, 34.5), (1, 0, 34.5), 4.2, 4.2, Paint.HELMET),
        ((0, 2.5, 16), (4, 4, 2), 3.0, 1.8, Paint.PANTS),
        ((0, -2.5, 16), (-11, -4, 5), 3.0, 1.8, Paint.PANTS),
        ((0, 7, 29), (11, 10, 26), 2.3, 1.6, Paint.SKIN),
        ((0, -7, 29), (-3, -12, 32), 2.3, 1.9, Paint.JERSEY),
        ((-3, -12, 32), (-5, -10, 38), 1.9, 1.6, Paint.SKIN),
    ]
    return joined([base, platform, joined(limb(*bone) for bone in bones).moved(np.eye(3), (0, 0, top))])


@lru_cache(64)
def base(shape: BaseShape, seed: int, plate: bool) -> Mesh:
    """A shell on prongs, perhaps with the figure's plate, a dial or a number on top."""
    rng = np.random.default_rng(seed)
    length, width, top = shape.length_mm, shape.width_mm, shape.height_mm
    radii = shape.front_radius_mm, shape.rear_radius_mm
    parts = [slab(length, width, radii, (rng.uniform(0, 1.5), top), Paint.BASE, rng.uniform(0.1, 1.1))]
    if plate or rng.random() < 0.6:
        size = length * rng.uniform(0.5, 0.9), width * rng.uniform(0.5, 0.88)
        radius, paint = rng.uniform(0.5, 4), Paint.PLATE if plate else Paint.BASE
        sheet = slab(*size, (radius, radius), (top, top + rng.uniform(0.3, 1.3)), paint)
        parts.append(sheet.moved(np.eye(3), (rng.uniform(-0.3, 0.3) * (length - size[0]), 0, 0)))
    if rng.random() < 0.3:
        across = rng.uniform(3, 11)
        dial = slab(across, across, (rng.uniform(0.5, 7),) * 2, (top, top + rng.uniform(0.5, 2)), Paint.DIAL)
        parts.append(dial.moved(np.eye(3), (rng.choice([-1, 1]) * (length - across - 2) / 2, 0, 0)))
    for end in rng.permutation([-1, 1])[: rng.choice(3, p=[0.62, 0.28, 0.1])]:
        size = rng.uniform(3, 8), rng.uniform(5, width - 3)
        place = end * ((length - size[0]) / 2 - rng.uniform(0.8, 3)), 0, 0
        sticker = slab(*size, (0.4, 0.4), (top, top + 0.3), Paint.STICKER)
        number = slab(size[0] * 0.55, size[1] * rng.uniform(0.15, 0.6), (0.4, 0.4), (top, top + 0.4), Paint.SHOE)
        parts += [part.moved(np.eye(3), place) for part in (sticker, number)[: rng.integers(1, 3)]]
    return joined(parts)


def ball_on_base(shape: BaseShape, base: Mesh, seed: int) -> Mesh:
    rng = np.random.default_rng(seed)
    foot = np.array([rng.uniform(-3, 3), 0, shape.height_mm])
    top = foot + (0, 0, rng.uniform(14, 30))
    stick_mm, stick = rng.uniform(0.5, 1.1), (Paint.SKIN, Paint.TRIM, Paint.SHOE)[rng.integers(3)]
    ball = football(rng.uniform(0.85, 1.25)).moved(about(1, rng.uniform(-25, 10)), top)
    return joined([base, limb(foot, top, stick_mm, stick_mm, stick), ball])


def football(scale: float = 1.0) -> Mesh:
    half, radius = scale * FELT_BALL_LENGTH_MM / 2, scale * FELT_BALL_WIDTH_MM / 2
    sphere = limb((-1e-3, 0, 0), (1e-3, 0, 0), 1, 1, Paint.BALL, sides=12)
    return Mesh(
        sphere.points_mm * (half, radius, radius) + (0, 0, radius), sphere.normals, sphere.paints, sphere.triangles
    )


def felt_pad(shape: BaseShape, seed: int) -> Mesh:
    longer_mm, wider_mm, radius_mm = np.random.default_rng(seed).uniform((-2, 1, 0.5), (12, 14, 6))
    size_mm = shape.length_mm + longer_mm, shape.width_mm + wider_mm
    return slab(*size_mm, (radius_mm, radius_mm), (-FELT_PAD_MM, 0), Paint.FELT)


def thing(seed: int) -> Mesh:
    rng = np.random.default_rng(seed)
    size, tall = rng.uniform(8, 19), rng.uniform(25, 55)
    match seed % 6:
        case 0 | 1:  # a die
            spots = rng.permutation([(x, y) for x in (-1, 0, 1) for y in (-1, 1)])[: rng.integers(1, 7)] * size / 4
            pips = (limb((x, y, size - 1), (x, y, size - 0.6), size / 9, size / 9, Paint.SHOE) for x, y in spots)
            return joined([slab(size, size, (1.5, 1.5), (0, size), Paint.JERSEY, 1), *pips])
        case 2 | 3:  # a down marker
            foot = slab(size, size, (rng.uniform(1, 9),) * 2, (0, rng.uniform(1, 4)), Paint.PANTS)
            sign = limb((0, -1, tall), (0, rng.uniform(0, 4), tall), size / 2.4, size / 2.4, Paint.JERSEY, sides=10)
            return joined([foot, limb((0, 0, 0), (0, 0, tall), 1.1, 1.1, Paint.PANTS), sign])
        case 4:  # a goalpost
            bars = [((0, 0, 0), (0, 0, tall)), ((0, -28, tall), (0, 28, tall))]
            bars += [((0, y, tall), (0, y, tall + 45)) for y in (-28, 28)]
            return joined(limb(*bar, 1.7, 1.7, Paint.JERSEY) for bar in bars)
    return slab(size * rng.uniform(1, 2), size * 1.3, (rng.uniform(0.5, 12),) * 2, (0, 1), Paint.FELT)


@lru_cache(64)
def hand(seed: int) -> Mesh:
    """Pinching at the origin, with the arm coming from behind and above."""
    rng = np.random.default_rng(seed)
    scale, spread = rng.uniform(0.8, 1.15), rng.uniform(0.3, 1.3)
    wrist, elbow = np.array([-150, 0, 70.0]), np.array([-430, rng.uniform(-60, 60), 150])
    cuff = wrist + (elbow - wrist) * rng.uniform(0.1, 0.9)
    bones = [(wrist, cuff, 26.0, 32.0)]
    for across in (-27, -9, 9, 27):
        knuckle = np.array([-70 - abs(across) / 3, across, 62])
        joint = np.array([rng.uniform(-42, -22), across * (0.7 + spread / 2), rng.uniform(38, 55)])
        tip = np.array([rng.uniform(-25, 12), across * spread, rng.uniform(8, 25)])
        bones += [(wrist + (0, across / 3, 0), knuckle, 20, 12.5), (knuckle, joint, 10, 8.5), (joint, tip, 8.5, 7)]
    side = rng.choice([-1, 1])
    thumb = np.array([-75, 48 * side, 36])
    bones += [(wrist, thumb, 21, 12), (thumb, np.array([-22, 22 * side, 10]), 11, 8.5)]
    skin = [limb(a * scale, b * scale, ra * scale, rb * scale, Paint.SKIN, sides=12) for a, b, ra, rb in bones]
    return joined([*skin, limb(cuff * scale, elbow * scale, 37 * scale, 44 * scale, Paint.JERSEY, sides=12)])


@lru_cache(STANCES)
def _athlete(seed: int) -> Mesh:
    """Anything from an upright passer to a lineman bent double."""
    rng = np.random.default_rng(seed)
    between = rng.uniform
    girth, lean_deg = between(0.85, 1.5), between(0, 40) if rng.random() < 0.6 else between(35, 75)
    hips = np.array([between(-4.5, 2), between(-1, 1), between(12.5, 16.5) - lean_deg / 22])
    torso = about(2, rng.normal(0, 11)) @ about(1, lean_deg) @ about(0, rng.normal(0, 5))
    spine_mm, shoulder_mm, helmet_mm = between(7.5, 10.5), between(3, 6), between(2.5, 4)
    neck = hips + torso @ (0, 0, spine_mm)
    head = neck + torso @ (0, 0, helmet_mm) + (0.3, 0, 1.3)
    left, right = (neck + torso @ (0, side * shoulder_mm, -0.8) for side in (1, -1))
    parts = [
        limb(hips + (0, 1.3, 0), hips - (0, 1.3, 0), 2.7 * girth, 2.7 * girth, Paint.PANTS),
        limb(left, right, 2.5 * girth, 2.5 * girth, Paint.JERSEY),
        limb(head - (0.2, 0, 0), head + (0.2, 0, 0), helmet_mm, helmet_mm, Paint.HELMET, sides=10),
    ]
    stride_mm, sock = between(-7, 7), (Paint.TRIM, Paint.SKIN, Paint.PANTS)[rng.integers(3)]
    for side, shoulder in ((1, left), (-1, right)):
        waist, chest = hips + torso @ (0, side * 0.7, 2.6), neck + torso @ (0, side * 1.6, -1.8)
        foot = np.array([hips[0] / 2 + side * stride_mm, side * between(2, 5), 1.6])
        knee = (hips + foot) / 2 + (between(0.5, 4.5), side * 1.2, 0)
        parts += [
            limb(waist, chest, 2.5 * girth, 2.8 * girth, Paint.JERSEY),
            limb(hips + (0, side * 1.6, -0.5), knee, 2.3 * girth, 1.8 * girth, Paint.PANTS),
            limb(knee, foot, 1.6 * girth, 1.1 * girth, sock, sides=5),
            limb(foot - (0.5, 0, 0.5), foot + (2.6, 0, -0.5), 1.2, 1.1, Paint.SHOE, sides=5),
            *_arm(rng, shoulder, side, girth),
        ]
    if rng.random() < 0.6:
        crown = head + (0, 0, helmet_mm - 0.8)
        parts.append(limb(crown - (1.4, 0, 0), crown + (1.4, 0, 0), 0.85, 0.85, Paint.TRIM, sides=5))
    if rng.random() < 0.5:
        mask = head + (helmet_mm, 0, -1.2)
        parts.append(limb(mask - (0, 1.2, 0), mask + (0, 1.2, 0), 0.7, 0.7, Paint.SHOE, sides=5))
    if rng.random() < 0.4:
        number = hips + torso @ (-2.2 * girth, 0, spine_mm * 0.6)
        parts.append(limb(number - torso[:, 2], number + torso[:, 2], 1.1, 1.1, Paint.TRIM, sides=5))
    return joined(parts)


def _arm(rng: Generator, shoulder: Floats, side: int, girth: float) -> list[Mesh]:
    def towards(mean: tuple[float, float, float], length_mm: float) -> Floats:
        way = rng.normal(mean, 0.5) * (1, side, 1)
        return np.asarray(way * length_mm / np.linalg.norm(way))

    elbow = shoulder + towards((0.2, rng.uniform(0.6, 1.6), -0.5), rng.uniform(4.5, 7))
    fist = elbow + towards((0.8, rng.uniform(-1.5, 1.2), 0.0), rng.uniform(4.5, 7))
    return [
        limb(shoulder, elbow, 1.9 * girth, 1.4 * girth, Paint.JERSEY if rng.random() < 0.8 else Paint.SKIN),
        limb(elbow, fist, 1.3 * girth, 1.1 * girth, Paint.SKIN if rng.random() < 0.8 else Paint.JERSEY, sides=5),
    ]
