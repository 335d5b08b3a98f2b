"""The felt ball's flight over a still board: it rebounds off the figures as they are drawn, bounces, and slides."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.spatial import KDTree

from config.playbook.stances import END_ZONE_YD
from simulator.bodies import GRAVITY_MM_S2
from simulator.looks import Look
from simulator.render.mesh import Mesh
from simulator.render.props import Props
from simulator.world import Piece
from vision.calibration.lens import Floats
from vision.poses import FELT_BALL_WIDTH_MM

Vector = tuple[float, float, float]

RADIUS_MM = FELT_BALL_WIDTH_MM / 2
_STEP_S = 0.0005
_LONGEST_S = 2.0
_RIM_HEIGHT_MM = 12.0
_POINTS = 1500  # on each figure's surface: closer together than the ball is wide
_SETTLES_MM_S = 120.0  # a slower bounce is none
_AT_REST_MM_S = 15.0


@dataclass(frozen=True, slots=True)
class Touch:
    time_s: float
    x_mm: float  # of the ball's centre
    y_mm: float
    height_mm: float
    figure: int | None  # or else the ground, or the rim


@dataclass(frozen=True, slots=True, eq=False)
class Arc:
    """One flight, from the release until the ball rests. Times count from the release."""

    times_s: Floats
    poses: Floats  # x, y, height and heading
    touches: tuple[Touch, ...]
    on_board: bool  # where it rests; or else it has gone over the rim

    @property
    def seconds(self) -> float:
        return float(self.times_s[-1])

    @property
    def rest(self) -> tuple[float, float, float]:
        """x, y and heading."""
        x_mm, y_mm, _, heading_deg = self.poses[-1].tolist()
        return x_mm, y_mm, heading_deg


def aimed(start: Vector, target: Vector, speed_mm_s: float) -> Vector:
    """The flatter way to throw at that speed, or at the least that will get there."""
    far_mm, up_mm = math.dist(start[:2], target[:2]), target[2] - start[2]
    square = max(speed_mm_s**2, 1.05 * GRAVITY_MM_S2 * (up_mm + math.hypot(far_mm, up_mm)))
    root = math.sqrt(square**2 - GRAVITY_MM_S2 * (GRAVITY_MM_S2 * far_mm**2 + 2 * up_mm * square))
    return _velocity(start, target, math.sqrt(square), math.atan2(square - root, GRAVITY_MM_S2 * far_mm))


def lofted(start: Vector, target: Vector, angle_deg: float) -> Vector:
    far_mm, angle = math.dist(start[:2], target[:2]), math.radians(angle_deg)
    drop_mm = max(far_mm * math.tan(angle) - target[2] + start[2], 1.0)
    return _velocity(start, target, far_mm / math.cos(angle) * math.sqrt(GRAVITY_MM_S2 / 2 / drop_mm), angle)


def _velocity(start: Vector, target: Vector, speed_mm_s: float, angle: float) -> Vector:
    bearing, flat_mm_s = math.atan2(target[1] - start[1], target[0] - start[0]), speed_mm_s * math.cos(angle)
    return flat_mm_s * math.cos(bearing), flat_mm_s * math.sin(bearing), speed_mm_s * math.sin(angle)


class Obstacles:
    """The board, and the figures that a ball may hit."""

    def __init__(self, look: Look, figures: Sequence[Piece]) -> None:
        self._ids = [figure.id for figure in figures]
        surfaces = [_surface_mm(_props(look).piece(figure)[0]) for figure in figures]
        self._points = KDTree(np.concatenate([*surfaces, [(0, 0, -1e6)]]), balanced_tree=False, compact_nodes=False)
        field, room_mm = look.field, look.margin_mm - RADIUS_MM
        end_mm = END_ZONE_YD * field.yard_mm + room_mm
        self._x_mm, self._y_mm = (-end_mm, field.goal_to_goal_mm + end_mm), (-room_mm, field.width_mm + room_mm)

    def chest(self, id: int) -> Vector:
        points_mm = self._points.data[self._ids.index(id) * _POINTS :][:_POINTS]
        x_mm, y_mm, height_mm = np.median(points_mm[points_mm[:, 2] > points_mm[:, 2].max() / 2], axis=0).tolist()
        return x_mm, y_mm, height_mm

    def fly(self, start: Vector, velocity: Vector, chance: random.Random) -> Arc:
        (x, y, z), (vx, vy, vz) = start, velocity
        heading_deg, spin_deg_s = math.degrees(math.atan2(vy, vx)), chance.gauss(0, 500)
        slowing_mm_s = chance.uniform(0.5, 0.9) * GRAVITY_MM_S2 * _STEP_S
        poses, touches, clear_mm = [(x, y, z, heading_deg)], [], 0.0
        while (time_s := len(poses) * _STEP_S) < _LONGEST_S:
            if z > RADIUS_MM or vz:
                vz -= GRAVITY_MM_S2 * _STEP_S
            elif (speed := math.hypot(vx, vy)) > _AT_REST_MM_S:
                kept = 1 - slowing_mm_s / speed
                vx, vy, spin_deg_s = kept * vx, kept * vy, kept * spin_deg_s
            else:
                break
            was_x, was_y = x, y
            x, y, z = x + vx * _STEP_S, y + vy * _STEP_S, z + vz * _STEP_S
            heading_deg += spin_deg_s * _STEP_S
            clear_mm -= math.hypot(vx, vy, vz) * _STEP_S
            figure, normal = None, None
            if clear_mm <= 0:
                gap_mm, nearest = self._points.query((x, y, z))
                if (clear_mm := float(gap_mm) - RADIUS_MM) < 0:
                    figure, normal = self._ids[nearest // _POINTS], ((x, y, z) - self._points.data[nearest]) / gap_mm
            if z < RADIUS_MM:
                z, figure, normal = RADIUS_MM, None, np.array([0, 0, 1.0])
            elif z < _RIM_HEIGHT_MM and self._inside(was_x, was_y) and not self._inside(x, y):
                outward = (0, vy, 0) if self._inside(x, was_y) else (vx, 0, 0)
                x, y, figure, normal = was_x, was_y, None, -np.sign(outward)
            if normal is not None and normal @ (vx, vy, vz) < 0:
                touches.append(Touch(time_s, x, y, z, figure))
                vx, vy, vz = _rebound(np.array([vx, vy, vz]), normal, figure is not None, chance)
                spin_deg_s = chance.gauss(0, 0.8) * math.hypot(vx, vy)
                if figure is not None and z > 2 * RADIUS_MM and math.hypot(vx, vy, vz) < _AT_REST_MM_S:
                    break  # lodged on a figure or a base
                if z == RADIUS_MM and vz < _SETTLES_MM_S:
                    vz = 0.0
            poses.append((x, y, z, heading_deg))
        return Arc(np.arange(len(poses)) * _STEP_S, np.array(poses), tuple(touches), self._inside(x, y))

    def _inside(self, x_mm: float, y_mm: float) -> bool:
        return self._x_mm[0] < x_mm < self._x_mm[1] and self._y_mm[0] < y_mm < self._y_mm[1]


def _rebound(velocity: Floats, normal: Floats, off_figure: bool, chance: random.Random) -> Vector:
    """Felt is dead, and its shape sends it off crookedly. A graze takes little from it."""
    closing_mm_s = -float(velocity @ normal)
    sliding = velocity + closing_mm_s * normal
    sliding *= max(0.2, 1 - chance.uniform(0.4, 0.9) * closing_mm_s / (np.linalg.norm(sliding) + 1e-9))
    crooked = np.array([chance.gauss(0, 0.08 * closing_mm_s) for _ in range(3)])
    springs = chance.uniform(0.12, 0.35) if off_figure else chance.uniform(0.15, 0.4)
    vx, vy, vz = (sliding + crooked + (springs * closing_mm_s - crooked @ normal) * normal).tolist()
    return vx, vy, vz


@lru_cache(1)
def _props(look: Look) -> Props:
    return Props(look)


def _surface_mm(mesh: Mesh) -> Floats:
    rng, corners = np.random.default_rng(0), mesh.points_mm[mesh.triangles]
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
    chosen = corners[rng.choice(len(areas), _POINTS, p=areas / areas.sum())]
    return np.asarray((rng.dirichlet((1, 1, 1), _POINTS)[..., None] * chosen).sum(axis=1))
