"""The things that a vibrating field moves: bases on prongs, and the felt ball. Units are mm, g and s."""

import math
import random
from dataclasses import dataclass
from typing import Literal

import pymunk

from simulator.world import Piece
from vision.poses import FELT_BALL_LENGTH_MM, FELT_BALL_WIDTH_MM, BaseShape

TICK_S = 1 / 120
GRAVITY_MM_S2 = 9810.0
FIGURE_HEIGHT_MM = 34.0

_GRIP = 0.25  # the share of any other velocity that the prongs take away in one tick
_SHIVER_MM_S = 5.0
_WANDER_DEG_S = 7.0
_WANDER_MEMORY_S = 0.5
_SOLID, _ALOFT = pymunk.ShapeFilter(), pymunk.ShapeFilter(mask=0)


def outline(shape: BaseShape, inset_mm: float = 0.0, steps: int = 6) -> list[tuple[float, float]]:
    """A base's edge, anticlockwise from its front right corner, with the front toward +x."""
    points = []
    for quarter, (along, across) in enumerate(((1, -1), (1, 1), (-1, 1), (-1, -1))):
        radius_mm = shape.front_radius_mm if along > 0 else shape.rear_radius_mm
        x_mm, y_mm = along * (shape.length_mm / 2 - radius_mm), across * (shape.width_mm / 2 - radius_mm)
        for step in range(steps + 1):
            angle = (quarter - 1 + step / steps) * math.pi / 2
            points.append(
                (x_mm + (radius_mm - inset_mm) * math.cos(angle), y_mm + (radius_mm - inset_mm) * math.sin(angle))
            )
    return points


@dataclass(slots=True)
class Tweak:
    """How a base's prongs have been bent."""

    speed_mm_s: float
    curve_deg_s: float = 0.0
    crab_deg: float = 0.0  # between the way it faces and the way it runs
    stands_s: float = math.inf  # how long it runs before it trips


class Body:
    """Anything that lies in the board's space and can be picked up."""

    def __init__(self, space: pymunk.Space, body: pymunk.Body, shape: pymunk.Shape) -> None:
        self.space, self.body, self.shape = space, body, shape
        self.lift_mm = 0.0
        self.held = False
        shape.friction = 0.25
        space.add(body, shape)

    def put(self, x_mm: float, y_mm: float, heading_deg: float, lift_mm: float = 0.0) -> None:
        self.body.position, self.body.angle = (x_mm, y_mm), math.radians(heading_deg)
        self.body.velocity, self.body.angular_velocity = (0, 0), 0
        self.lift_mm = lift_mm
        self.shape.filter = _ALOFT if lift_mm else _SOLID
        self.space.reindex_shapes_for_body(self.body)

    @property
    def pose(self) -> tuple[float, float, float]:
        x_mm, y_mm = self.body.position
        return x_mm, y_mm, (math.degrees(self.body.angle) + 180) % 360 - 180

    def remove(self) -> None:
        self.space.remove(self.body, self.shape)


class Base(Body):
    """A figure, or the zone-passing ball, on a base that vibration drives forward."""

    def __init__(
        self,
        space: pymunk.Space,
        size: BaseShape,
        tweak: Tweak,
        mass_g: float,
        kind: Literal["figure", "ball_base"] = "figure",
        kit: int = 0,
    ) -> None:
        body = pymunk.Body(mass_g, pymunk.moment_for_box(mass_g, (size.length_mm, size.width_mm)))
        rounding_mm = min(size.front_radius_mm, size.rear_radius_mm)
        self._standing = pymunk.Poly(body, outline(size, rounding_mm), radius=rounding_mm)
        super().__init__(space, body, self._standing)
        self.size, self.tweak, self.kind, self.kit = size, tweak, kind, kit
        self.on_felt = False
        self.tilt_deg = 0.0
        self.shove_mm_s = 0.0  # how fast something else is moving it to its left
        self._wander_deg_s = self._ran_s = 0.0

    def put(self, x_mm: float, y_mm: float, heading_deg: float, lift_mm: float = 0.0) -> None:
        self._wear(self._standing)
        self.tilt_deg, self.on_felt = 0.0, False
        super().put(x_mm, y_mm, heading_deg, lift_mm)

    def tick(self, vibration: float, chance: random.Random) -> None:
        if self.tilt_deg:
            toppled_deg = abs(self.tilt_deg) + TICK_S * (60 + 10 * abs(self.tilt_deg))
            self.tilt_deg = math.copysign(min(toppled_deg, 90), self.tilt_deg)
        body = self.body
        was_x, was_y = body.velocity
        if not vibration or self.on_felt or self.tilt_deg or self.held:
            body.velocity, body.angular_velocity = (0, 0), 0
            self.shove_mm_s = 0.0
            return
        self._ran_s += TICK_S
        if self._ran_s > self.tweak.stands_s:
            self.topple(to_left=chance.random() < 0.5)
        course = body.angle + math.radians(self.tweak.crab_deg)
        cos, sin = math.cos(course), math.sin(course)
        self.shove_mm_s += 0.1 * (was_y * cos - was_x * sin - self.shove_mm_s)
        fading = TICK_S / _WANDER_MEMORY_S
        self._wander_deg_s += chance.gauss(0, _WANDER_DEG_S * math.sqrt(2 * fading)) - fading * self._wander_deg_s
        speed_mm_s = vibration * self.tweak.speed_mm_s
        body.velocity = (
            was_x + _GRIP * (speed_mm_s * cos - was_x) + vibration * chance.gauss(0, _SHIVER_MM_S),
            was_y + _GRIP * (speed_mm_s * sin - was_y) + vibration * chance.gauss(0, _SHIVER_MM_S),
        )
        turn = math.radians(vibration * (self.tweak.curve_deg_s + self._wander_deg_s))
        # Prongs sit near the ends of a base, so they resist a turn more than a push.
        body.angular_velocity += 2 * _GRIP * (turn - body.angular_velocity)

    def topple(self, to_left: bool) -> bool:
        """Starts to fall, if there is room to lie down."""
        side = 1 if to_left else -1
        half_mm, edge_mm = self.size.length_mm / 2, side * (self.size.width_mm / 2 + 1)
        head_mm = edge_mm + side * FIGURE_HEIGHT_MM
        lying = pymunk.Poly(self.body, [(-half_mm, edge_mm), (half_mm, edge_mm), (4, head_mm), (-4, head_mm)])
        if self.tilt_deg or any(hit.shape is not self.shape for hit in self.space.shape_query(lying)):
            return False
        self._wear(lying)
        self.tilt_deg = side * 1.0
        return True

    def piece(self, id: int) -> Piece:
        return Piece(id, self.kind, *self.pose, self.kit, self.tilt_deg, self.lift_mm, self.on_felt, self.size)

    def _wear(self, shape: pymunk.Shape) -> None:
        if shape is not self.shape:
            self.space.remove(self.shape)
            self.space.add(shape)
            self.shape = shape


class FeltBall(Body):
    """It falls, bounces crookedly, and shivers about on a running board."""

    def __init__(self, space: pymunk.Space) -> None:
        body = pymunk.Body(0.1, 1.0)
        half_mm = (FELT_BALL_LENGTH_MM - FELT_BALL_WIDTH_MM) / 2
        super().__init__(space, body, pymunk.Segment(body, (-half_mm, 0), (half_mm, 0), FELT_BALL_WIDTH_MM / 2))
        self._rise_mm_s = 0.0

    def drop(self, x_mm: float, y_mm: float, heading_deg: float) -> None:
        height_mm, falls_s = FIGURE_HEIGHT_MM + 10, 0.12
        self.put(x_mm, y_mm, heading_deg, height_mm)
        self._rise_mm_s = GRAVITY_MM_S2 * falls_s / 2 - height_mm / falls_s

    @property
    def moving(self) -> bool:
        return self.lift_mm > 0 or self.body.velocity.length > 1

    def tick(self, vibration: float, chance: random.Random) -> None:
        body = self.body
        if self.held:
            return
        if self.lift_mm:
            self.lift_mm += TICK_S * (self._rise_mm_s - GRAVITY_MM_S2 * TICK_S / 2)
            self._rise_mm_s -= GRAVITY_MM_S2 * TICK_S
            self.shape.filter = _SOLID if self.lift_mm < FIGURE_HEIGHT_MM else _ALOFT
            if self.lift_mm <= 0:
                self._bounce(chance)
            return
        body.velocity *= 0.85
        body.angular_velocity *= 0.85
        if vibration:
            body.velocity += (vibration * chance.gauss(0, 4), vibration * chance.gauss(0, 4))
            body.angular_velocity += vibration * chance.gauss(0, 0.3)

    def _bounce(self, chance: random.Random) -> None:
        kick_mm_s = -0.05 * self._rise_mm_s
        self._rise_mm_s *= -0.3
        self.lift_mm = 0.01 if self._rise_mm_s > 100 else 0.0
        self.body.velocity = self.body.velocity * 0.2 + (chance.gauss(0, kick_mm_s), chance.gauss(0, kick_mm_s))
        self.body.angular_velocity = chance.gauss(0, 8)

    def piece(self, id: int) -> Piece:
        return Piece(id, "felt_ball", *self.pose, lift_mm=self.lift_mm)
