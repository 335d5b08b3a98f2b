"""What a lived-in room has done to the picture since the camera was set up."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from simulator.world import Hand, Thing
from vision.calibration.lens import Floats
from vision.poses import Field


@dataclass(frozen=True)
class Patch:
    """An oval of light, shade or hair, which may sway."""

    x_mm: float
    y_mm: float
    radii_mm: tuple[float, float]
    edge_mm: float  # how far it takes to fade
    strength: float
    sway_mm: float = 0.0

    def over(self, points_mm: Floats, time_s: float) -> Floats:
        """From 0 outside it to `strength` inside."""
        sway_mm = self.sway_mm * np.sin(np.array([1.3, 0.8]) * time_s + self.x_mm)
        centre_mm = (sway_mm + (self.x_mm, self.y_mm)).tolist()
        across, up = ((points_mm[..., axis] - centre_mm[axis]) / self.radii_mm[axis] for axis in (0, 1))
        out = np.sqrt(across**2 + up**2) - 1
        return np.asarray(self.strength / 2 * (1 - np.tanh(2 * min(self.radii_mm) / self.edge_mm * out)), np.float32)


@dataclass(frozen=True)
class Room:
    casts: tuple[tuple[float, ...], ...] = ((1, 1, 1), (1, 1, 1))  # the light's colour at each end of the picture
    wander: float = 0.0  # of the white balance
    shadows: tuple[Patch, ...] = ()
    glares: tuple[Patch, ...] = ()  # strength is in grey levels
    heads: tuple[Patch, ...] = ()
    hands: tuple[Hand, ...] = ()  # at rest on the rim
    things: tuple[Thing, ...] = ()
    nudge_mm: tuple[float, float] = (0.0, 0.0)
    nudge_rad: tuple[float, float, float] = (0.0, 0.0, 0.0)
    hunts_px: float = 0.0  # how far the focus drifts, every few seconds


def random_room(rng: Generator, field: Field, margin_mm: float) -> Room:
    between, length_mm, width_mm = rng.uniform, field.goal_to_goal_mm, field.width_mm

    def by_chance(chance: float) -> range:
        return range(rng.random() < chance)

    def patch(radii_mm: tuple[float, float], edge_mm: float, strength: float, sway_mm: float = 0.0) -> Patch:
        size_mm = between(*radii_mm), between(*radii_mm)
        return Patch(between(0, length_mm), between(0, width_mm), size_mm, edge_mm, strength, sway_mm)

    def beside_field(out_mm: float) -> tuple[float, float]:
        return between(0, length_mm), -out_mm if rng.random() < 0.5 else width_mm + out_mm

    def hand() -> Hand:
        x_mm, y_mm = beside_field(margin_mm + 10)
        return Hand(x_mm, y_mm, 0, (90 if y_mm < 0 else -90) + between(-25, 25))

    changed = rng.random() < 0.7
    warmth, exposure = between(-0.15, 0.25) * changed, np.exp(between(-0.45, 0.12) * changed)
    ends = exposure * np.exp(rng.normal(0, 0.1 * changed, (2, 1)) + np.outer(warmth * between(0.5, 1, 2), (-1, 0, 0.5)))
    nudged = rng.random() < 0.5
    right_mm, up_mm, *turns = rng.normal(0, (6, 6, 0.008, 0.008, 0.012)) * nudged
    return Room(
        casts=tuple(map(tuple, ends.tolist())),
        wander=between(0, 0.06) * (rng.random() < 0.4),
        shadows=(
            *(patch((400, 700), 500, between(0.1, 0.4)) for _ in by_chance(0.5)),
            *(patch((90, 260), between(50, 160), between(0.2, 0.5), between(10, 90)) for _ in by_chance(0.55)),
        ),
        glares=tuple(patch((50, 200), between(100, 260), between(25, 100)) for _ in by_chance(0.35)),
        heads=tuple(Patch(*beside_field(between(135, 170)), (100, 115), 8, 1, 15) for _ in by_chance(0.25)),
        hands=tuple(hand() for _ in by_chance(0.25)),
        things=tuple(
            Thing(int(rng.integers(1000)), *beside_field(margin_mm + between(-6, 8)), between(0, 360))
            for _ in range(rng.integers(5))
        ),
        nudge_mm=(right_mm, up_mm),
        nudge_rad=tuple(turns),
        hunts_px=between(0.6, 1.8) * (rng.random() < 0.15),
    )
