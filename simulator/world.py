"""The truth about the simulated board at one moment: what the physics hands to the camera, and to nobody else."""

from dataclasses import dataclass
from typing import Literal

from vision.poses import BaseShape

PieceKind = Literal["figure", "ball_base", "felt_ball"]


@dataclass(frozen=True, slots=True)
class Piece:
    """Something on the board, in the coordinates of `vision.poses`."""

    id: int  # picks a figure's stance, skin and base colour
    kind: PieceKind
    x_mm: float
    y_mm: float
    heading_deg: float
    kit: int = 0  # which of the two uniforms it wears: 0 or 1
    tilt_deg: float = 0.0  # rolled over a long edge of its base: 0 stands, 90 lies to its left, -90 to its right
    lift_mm: float = 0.0  # held above the field
    on_felt: bool = False  # on a felt pad that keeps it still
    base: BaseShape | None = None  # or else the commonest make


@dataclass(frozen=True, slots=True)
class Hand:
    """A coach's hand: where the fingertips are, and the way that the arm points."""

    x_mm: float
    y_mm: float
    height_mm: float
    heading_deg: float


@dataclass(frozen=True, slots=True)
class Thing:
    """What lies about and is no part of the play: a die, a down marker, a goalpost, a coin or a spare felt."""

    seed: int  # picks what it is
    x_mm: float
    y_mm: float
    heading_deg: float


@dataclass(frozen=True, slots=True)
class World:
    pieces: tuple[Piece, ...] = ()
    hands: tuple[Hand, ...] = ()
    things: tuple[Thing, ...] = ()
