"""The fouls that Rule 9 defines by bases, read from the notes of a down that is over. docs/rules.md has each."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from controller.core.referee.eligibility import ineligible
from controller.core.referee.engagements import AFTER_BUMP_S, FRONT_DEG, MOVED_MM, Engagement, Meeting, Notes, Party
from controller.core.referee.ground import Ground
from vision.poses import Figure, Unit

Kind = Literal[
    "block_in_back", "clipping", "horse_collar", "face_mask", "offensive_pass_interference",
    "defensive_pass_interference", "roughing_passer", "running_into_kicker",
]  # fmt: skip

_BEHIND_DEG = 135.0  # more from behind than from the side
_SIDE_DEG = 45.0
_TACKLE_DEG = 85.0  # the front and its corners
_TURNED_HIS_BACK_DEG = 45.0
_REVOLUTION_DEG = 330.0  # the last of it is lost as he falls
_BUMP_AND_RUN_YD = 5.0


class Throw(NamedTuple):
    by: int | None
    after_bump: int
    to: int | None = None


class Story(NamedTuple):
    """What the fouls need to know of the ball."""

    sides: tuple[Unit | None, ...]  # whose it was in each bump; None while it lay loose
    scrimmage_yd: float | None = None  # from the left
    thrown: Throw | None = None
    crossed: bool = False  # the pass went beyond the line, or may have
    in_flight_until: int = 0  # the last bump before the pass was touched
    kickers: tuple[int, ...] = ()  # of a punt or a field goal that was not blocked, with the holder
    kicked_after: int = 0  # this bump

    def side_in(self, bump: int) -> Unit | None:
        return self.sides[bump - 1] if 0 < bump <= len(self.sides) else None


class Sighted(NamedTuple):
    kind: Kind
    by: Figure  # as he stood
    on: Figure
    frame: int
    bump: int


def found(ground: Ground, notes: Notes, story: Story) -> list[Sighted]:
    """At most one for each engagement, in the order that they happened."""
    judge = _Judge(ground, notes, story)
    fouls = [foul for each in notes.engagements if (foul := next(judge.fouls_in(each), None))]
    return sorted([*fouls, *judge.held_receivers()], key=lambda foul: foul.frame)


class _Judge(NamedTuple):
    ground: Ground
    notes: Notes
    story: Story

    def fouls_in(self, engagement: Engagement) -> Iterator[Sighted]:
        meeting = engagement.meeting
        for by, on in ((meeting.attacker, meeting.defender), (meeting.defender, meeting.attacker)):
            fell_s = self.notes.fell_s.get(on.figure.id)
            felled = fell_s is not None and meeting.time_s < fell_s < engagement.touched_s + AFTER_BUMP_S
            if by.bearing_deg < _TACKLE_DEG and (
                kind := (felled and self._felling(engagement, by, on)) or self._contact(meeting, by, on, felled)
            ):
                yield Sighted(kind, by.figure, on.figure, meeting.frame, meeting.bump)

    def held_receivers(self) -> Iterator[Sighted]:
        """Only the man that the pass was meant for could have caught it, and a corner may let go at a stoppage."""
        if thrown := self.story.thrown:
            for receiver, defender, frame, bump in self.notes.holds.values():
                if bump >= thrown.after_bump and thrown.to in (None, receiver.id) and self._on_route(receiver, bump):
                    yield Sighted("defensive_pass_interference", defender, receiver, frame, bump)

    def _felling(self, engagement: Engagement, by: Party, on: Party) -> Kind | None:
        meeting, thrown, side = engagement.meeting, self.story.thrown, self.story.side_in(engagement.meeting.bump)
        carries = meeting.carrier if self._is_carried(meeting.bump) else None
        if abs(engagement.spun_deg) >= _REVOLUTION_DEG and _SIDE_DEG < on.bearing_deg < _BEHIND_DEG:
            return None if by.figure.id == carries else "face_mask"
        if on.figure.id == carries:
            return "horse_collar" if on.bearing_deg >= _BEHIND_DEG and not meeting.ball_in_box else None
        if thrown and on.figure.id == thrown.by and meeting.bump > thrown.after_bump and side == "offense":
            return None if self._was_blocked_into(meeting) else "roughing_passer"
        return "offensive_pass_interference" if self._on_route(by.figure, meeting.bump) else None

    def _contact(self, meeting: Meeting, by: Party, on: Party, felled: bool) -> Kind | None:
        story = self.story
        still_loose = meeting.bump == story.kicked_after + 1 and story.side_in(meeting.bump) is None
        if on.figure.id in story.kickers and (meeting.bump == story.kicked_after or still_loose):
            return None if self._was_blocked_into(meeting) else "running_into_kicker"
        if on.bearing_deg < _BEHIND_DEG or by.bearing_deg >= FRONT_DEG or not self._is_illegal_block(meeting, by, on):
            return None
        return "clipping" if felled else "block_in_back"

    def _is_illegal_block(self, meeting: Meeting, by: Party, on: Party) -> bool:
        """Of a figure who has met an opponent from behind."""
        if by.figure.team != self.story.side_in(meeting.bump) or by.figure.id == meeting.carrier:
            return False
        if by.ran_mm < MOVED_MM or on.ran_mm < -MOVED_MM or on.turned_deg > _TURNED_HIS_BACK_DEG:
            return False
        line = self.notes.formation
        if not (line and meeting.ball_in_box and line.in_blocking_zone(by.figure)):
            return True
        return not any(each.id == by.figure.id and line.in_blocking_zone(each) for each in line.linemen)

    def _is_carried(self, bump: int) -> bool:
        thrown = self.story.thrown
        return not (thrown and thrown.after_bump < bump <= self.story.in_flight_until)

    def _on_route(self, figure: Figure, bump: int) -> bool:
        """An eligible receiver, over five yards downfield, with a pass over the line still to come down."""
        story, ground = self.story, self.ground
        if figure.team != "offense" or not story.crossed or bump > story.in_flight_until or story.scrimmage_yd is None:
            return False
        downfield_mm = ground.progress_mm(figure, "offense") - ground.line_mm(story.scrimmage_yd, "offense")
        is_deep = downfield_mm > _BUMP_AND_RUN_YD * ground.field.yard_mm
        return is_deep and not ineligible(self.notes, figure, self.notes.jerseys, bump)

    def _was_blocked_into(self, meeting: Meeting) -> bool:
        """Another attacker was pushing the defender from behind."""
        return any(
            other.defender.figure.id == meeting.defender.figure.id
            and other.time_s < meeting.time_s <= touched_s + 0.1
            and other.defender.bearing_deg >= _BEHIND_DEG
            for other, touched_s, *_ in self.notes.engagements
        )
