"""All that the referee has in sight when it rules on one frame of a bump."""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from controller.core.referee.calls import Advice, BallMark, Call, Doubt, Result
from controller.core.referee.contact import Contact
from controller.core.referee.ground import Ground
from controller.core.referee.tracks import Track, find
from vision.poses import Ball, Figure, Scene, Unit

BLINK_S = 0.15  # something hidden for less time than this is not worth a word
_ABOUT_TO_REACH_MM = 10.0


class Findings(NamedTuple):
    """Everything that holds in one frame, whether or not it has been said before."""

    calls: tuple[Call, ...] = ()
    doubt: Doubt | None = None
    notes: tuple[Advice, ...] = ()
    near: frozenset[int] = frozenset()  # figures that may be touching the carrier or the ball


@dataclass(frozen=True, slots=True)
class View:
    ground: Ground
    scenes: tuple[Scene, ...]  # the last few of this bump, oldest first
    been_out: frozenset[int]  # figures that have been out of bounds in this down

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def track(self, figure: Figure) -> Track:
        return Track.of(figure.id, self.scenes, self.ground.base)

    def last(self, seconds: float) -> list[Scene]:
        """The scenes that span this much time, or none if the bump is younger than that."""
        for index in range(len(self.scenes) - 1, -1, -1):
            if self.scene.time_s - self.scenes[index].time_s >= seconds:
                return list(self.scenes[index:])
        return []

    def doubt_near(self, thing: Figure | Ball, teams: Container[Unit]) -> Doubt | None:
        """Only what is hidden and about to reach the carrier or the ball is worth a word."""
        lately = self.last(BLINK_S)
        for figure in self.ground.near(thing, self.scene.figures, _ABOUT_TO_REACH_MM) if lately else ():
            if figure.team in teams and all((was := find(scene, figure.id)) and was.hidden for scene in lately):
                return Doubt("hidden", "The camera cannot see a figure who is close to the ball.", (figure.id,))
        return None

    def call(self, result: Result, spot: BallMark, contact: Contact, by: Figure | None = None) -> Call:
        return self.call_at(contact.time_s, result, spot, contact.confidence, by, contact.gap_mm)

    def call_at(
        self,
        time_s: float,
        result: Result,
        spot: BallMark,
        confidence: float,
        by: Figure | None = None,
        gap_mm: float | None = None,
    ) -> Call:
        then = next(scene for scene in self.scenes if scene.time_s >= time_s or scene is self.scene)
        id, team = (by.id, by.team) if by else (None, None)
        return Call(result, self.scene.frame, then.frame, then.time_s, id, team, spot, gap_mm, confidence)
