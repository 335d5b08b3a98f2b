"""Where a down stands. Yards count from the goal line at the picture's left; the offense snapped or kicked."""

import math
from dataclasses import dataclass
from typing import Literal, Self, get_args

from controller.core.down.words import BumpKind, KickResult, Moment, PlayKind
from controller.core.model import FieldOf, Value
from controller.core.referee.calls import Call
from vision.poses import Direction, Unit


@dataclass(frozen=True, slots=True)
class Place:
    yd: float
    y_mm: float | None = None


@dataclass(frozen=True, slots=True)
class Ending:
    result: str  # a call's result, a kick's result, "incomplete", or plain "down"
    place: Place | None = None
    tackler: int | None = None


@dataclass(frozen=True, slots=True)
class Down(Value):
    play: PlayKind = "scrimmage"
    offense_runs: Direction = "right"
    scrimmage_yd: float | None = None
    only_fumbler_advances: bool = False  # on fourth down and on a try
    visitors_ball: bool = False  # the offense is the away team

    moment: Moment = "set"
    stoppage: int = 0
    must_run: bool = False  # the carrier is past the line, so no stoppage is left
    unfinished: tuple[BumpKind, int] | None = None  # an interrupted bump, and the milliseconds that it is owed
    advised: Call | None = None  # a call that waits for the coach's foot

    side: Unit = "offense"  # who has the ball, or had it last
    carrier: int | None = None
    named: bool = False  # by the coach, rather than taken to be the quarterback
    receiver: int | None = None
    loose: Literal["pass", "kick", "fumble"] | None = None  # why nobody has the ball

    thrown: bool = False
    passer: int | None = None
    intercepted: bool = False
    changed_hands: bool = False  # the defense has had the ball, whoever has it now
    kick: KickResult | None = None
    fumbled: bool = False
    fumbler: int | None = None
    fumbled_at: Place | None = None
    changed_at: Place | None = None
    ending: Ending | None = None

    earlier: "Down | None" = None  # before the last entry or call: what undo and resume go back to

    def then(self, **changes: FieldOf[Self]) -> Self:
        """A change that can be taken back."""
        return self.but(earlier=self, advised=None, **changes)

    def dead(self, result: str, place: Place | None = None, tackler: int | None = None) -> Self:
        return self.but(moment="dead", ending=Ending(result, place, tackler))

    def afresh(self, play: PlayKind) -> "Down":
        return Down(play, self.offense_runs, self.scrimmage_yd, self.only_fumbler_advances, self.visitors_ball)

    def without_ids(self) -> Self:
        return self.but(carrier=None, receiver=None, earlier=self.earlier and self.earlier.without_ids())

    def goal_yd(self) -> float:
        """The goal line that the side with the ball attacks."""
        return 100 if (self.offense_runs == "right") == (self.side == "offense") else 0

    def has_reached(self, place: Place | None, line_yd: float | None) -> bool:
        if place is None or line_yd is None:
            return False
        return place.yd >= line_yd if self.goal_yd() else place.yd <= line_yd

    @property
    def awaits_kick(self) -> bool:
        """A punt or a field goal has been snapped, and may still be faked."""
        return self.moment == "kick" and self.play != "kickoff"

    @property
    def before_whistle(self) -> "Down":
        return self.earlier if self.ending and self.earlier else self

    @property
    def ended_with_a_kick(self) -> bool:
        """Nobody ran with it."""
        return self.ending is not None and self.ending.result in (*get_args(KickResult), "downed")

    @property
    def holder(self) -> Unit:
        """Whose ball it is, which after a downed punt is not the side that touched it."""
        return "defense" if self.ending and self.ending.result == "downed" and self.play != "kickoff" else self.side

    @property
    def marked_yd(self) -> int | None:
        """The spot, at the last full yard gained."""
        if not (self.ending and self.ending.place):
            return None
        yd = self.ending.place.yd
        marked_yd = math.floor(yd) if self.but(side=self.holder).goal_yd() else math.ceil(yd)
        return min(max(marked_yd, 1), 99) if 0 < yd < 100 else marked_yd

    @property
    def needs_spot(self) -> bool:
        if self.ending is None or self.ending.place is not None:
            return False
        spotless = ("incomplete", "touchback", "good", "missed", *(("out",) if self.play == "kickoff" else ()))
        return self.ending.result not in spotless
