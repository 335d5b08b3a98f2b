"""The truth about the simulated board at one moment: what the physics hands to the camera, and to nobody else."""

from dataclasses import dataclass
from typing import Literal

from config.playbook.plays import TEAM_SIZE
from vision.calibration.lens import Floats
from vision.poses import BaseShape

BALL = 2 * TEAM_SIZE  # its id as a piece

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
    stand_in: bool = False  # the larger passing and kicking figure, in this player's place


@dataclass(frozen=True, slots=True)
class Hand:
    """A coach's hand: where the fingertips are, and the way that the arm points."""

    x_mm: float
    y_mm: float
    height_mm: float
    heading_deg: float


@dataclass(frozen=True, slots=True)
class SlidingHand:
    """A hand that keeps its shape and height as it moves, and so is cheap to draw."""

    farthest: Hand  # as far in as it reaches
    offset_mm: tuple[float, float]


@dataclass(frozen=True, slots=True, eq=False)
class Streak:
    """The felt ball in motion."""

    times_s: Floats
    poses: Floats  # at each time: the x, y and height of its centre, and its heading
    now_s: float  # when the shutter closes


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
    sliding_hand: SlidingHand | None = None
    streak: Streak | None = None
