"""Bases are solid, so whatever is seen inside one is imagined."""

import cmath
import math

from vision.poses import BaseShape
from vision.tracking.networks import Pose, Sighting

_LEEWAY_MM = 3.5  # by which two bases that only touch may seem to overlap
_TALLEST_MM = 33.0  # a figure, above its base
_ARM_MM = 19.0  # from a figure's spine to its fingertips


def overlap_mm(a: Pose, b: Pose, base: BaseShape) -> complex:
    """The shortest push that would part the second base from the first; zero unless it lies well into it."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    pushes = []
    for way in a[2], a[2] + math.pi / 2, b[2], b[2] + math.pi / 2, math.atan2(dy, dx):
        apart_mm = dx * math.cos(way) + dy * math.sin(way)
        depth_mm = _reach_mm(way - a[2], base) + _reach_mm(way - b[2], base) - abs(apart_mm) - _LEEWAY_MM
        if depth_mm <= 0:
            return 0j
        pushes.append(cmath.rect(math.copysign(depth_mm, apart_mm), way))
    return min(pushes, key=abs)


def clash(a: Sighting, b: Sighting, base: BaseShape) -> bool:
    """Whether two cannot both be there. In a pile one base may ride up on another, but never as far as its middle."""
    if abs(a.pose[1] - b.pose[1]) > base.length_mm:
        return False
    if a.stands or b.stands:
        return any(on.stands and _covers(on.pose, it.pose, base) for on, it in ((a, b), (b, a)))
    return math.dist(a.pose[:2], b.pose[:2]) < base.width_mm / 2


def _covers(pose: Pose, other: Pose, base: BaseShape) -> bool:
    """Whether another pose's centre lies on a standing base."""
    dx, dy, cos, sin = other[0] - pose[0], other[1] - pose[1], math.cos(pose[2]), math.sin(pose[2])
    return abs(dx * cos + dy * sin) < base.length_mm / 2 and abs(dy * cos - dx * sin) < base.width_mm / 2


def within_reach(pose: Pose, other: Pose, lean: complex) -> bool:
    """Whether another pose's centre may be part of a figure, whose image leans so far for each millimetre up."""
    offset = complex(other[0] - pose[0], other[1] - pose[1])
    return any(abs(offset - lean * height_mm) < _ARM_MM for height_mm in (0, _TALLEST_MM / 2, _TALLEST_MM))


def _reach_mm(turn_rad: float, base: BaseShape) -> float:
    radius_mm = max(base.front_radius_mm, base.rear_radius_mm)
    along, across = abs(math.cos(turn_rad)), abs(math.sin(turn_rad))
    return (base.length_mm / 2 - radius_mm) * along + (base.width_mm / 2 - radius_mm) * across + radius_mm
