"""A coach's throw or kick, moment by moment: the hand comes, swaps the passing figure in, lets go, and stays."""

import math
import random
from dataclasses import dataclass, replace

from simulator.flight import RADIUS_MM, Arc, Vector
from simulator.world import BALL, Hand, Piece, SlidingHand, Streak, World
from vision.poses import Field

REACH_S = 0.3
RELEASE_S = 0.7
_AWAY_MM = 520.0  # back along the arm, which is out of the picture
_FLICK_MM, _FLICK_S = 7.0, 0.06
_TREMOR_MM = 0.5
_PASS_HEIGHT_MM, _TEE_HEIGHT_MM = 48.0, 12.0


@dataclass(frozen=True, slots=True)
class Throw:
    """Times count from when the hand sets out."""

    hand: Hand
    arc: Arc
    stand_in: Piece | None  # takes the place of the figure with its id, while the hand is there
    stays_s: float = math.inf  # once the ball rests

    @property
    def rests_s(self) -> float:
        return RELEASE_S + self.arc.seconds

    @property
    def leaves_s(self) -> float:
        return self.rests_s + self.stays_s

    def shown(self, figures: tuple[Piece, ...], time_s: float) -> World:
        if self.stand_in and REACH_S <= time_s < self.leaves_s:
            figures = tuple(self.stand_in if figure.id == self.stand_in.id else figure for figure in figures)
        flick_mm = _FLICK_MM * min(max((time_s - RELEASE_S) / _FLICK_S, 0), 1)
        hand = sliding(self.hand, time_s, self.leaves_s, flick_mm)
        if time_s >= self.rests_s:
            lift_mm = float(self.arc.poses[-1, 2]) - RADIUS_MM
            return World((*figures, Piece(BALL, "felt_ball", *self.arc.rest, lift_mm=lift_mm)), sliding_hand=hand)
        streak = Streak(self.arc.times_s, self.arc.poses, time_s - RELEASE_S) if time_s >= REACH_S else None
        return World(figures, sliding_hand=hand, streak=streak)


def sliding(hand: Hand, time_s: float, leaves_s: float, back_mm: float = 0.0) -> SlidingHand | None:
    """It comes along its arm from time 0, is never quite still, and goes the same way."""
    share = min(time_s / REACH_S, 1 - (time_s - leaves_s) / REACH_S, 1)
    if share <= 0:
        return None
    back_mm += _AWAY_MM * (1 - share) ** 2
    arm = math.radians(hand.heading_deg)
    x_mm, y_mm = _TREMOR_MM * math.sin(9 * time_s), _TREMOR_MM * math.sin(13 * time_s)
    return SlidingHand(hand, (x_mm - back_mm * math.cos(arm), y_mm - back_mm * math.sin(arm)))


def hand_behind(x_mm: float, y_mm: float, toward_deg: float, field: Field, chance: random.Random) -> Hand:
    """The arm lies behind the throw, bent toward the nearer sideline as far as leaves the ball a clear way."""
    toward, from_sideline_deg = math.radians(toward_deg), 90 if y_mm < field.width_mm / 2 else -90
    most_deg = chance.uniform(30, 70)
    arm_deg = toward_deg + min(max(math.remainder(from_sideline_deg - toward_deg, 360), -most_deg), most_deg)
    behind_mm = chance.uniform(10, 28)
    return Hand(
        x_mm - behind_mm * math.cos(toward), y_mm - behind_mm * math.sin(toward), chance.uniform(12, 30), arm_deg
    )


def standing_in(figure: Piece, toward_deg: float, chance: random.Random) -> Piece:
    """A little off the figure's spot, and facing the way of the throw."""
    x_mm, y_mm = chance.gauss(figure.x_mm, 3), chance.gauss(figure.y_mm, 3)
    return replace(figure, x_mm=x_mm, y_mm=y_mm, heading_deg=toward_deg, tilt_deg=0.0, on_felt=False, stand_in=True)


def release(x_mm: float, y_mm: float, toward_deg: float, kick: bool) -> Vector:
    """In the raised right hand, or on the tee."""
    (ahead_mm, left_mm), toward = (12, -4) if kick else (-3, -10), math.radians(toward_deg)
    cos, sin = math.cos(toward), math.sin(toward)
    height_mm = _TEE_HEIGHT_MM if kick else _PASS_HEIGHT_MM
    return x_mm + ahead_mm * cos - left_mm * sin, y_mm + ahead_mm * sin + left_mm * cos, height_mm
