"""A down is how it was lined up, and a list of events. All else is read from those."""

import math
from collections.abc import Callable
from typing import Literal, Self, cast, get_args

from controller.core.down.events import Amendment, Event, OfBall, OfBoard, Place, Who
from controller.core.down.words import BumpKind, KickResult, Moment, PlayKind
from controller.core.model import Model
from vision.poses import Direction, Unit

Loose = Literal["pass", "kick", "fumble"]

_OF_BALL = get_args(OfBall)
_LOOSE: dict[str, Loose] = {"thrown": "pass", "kicked": "kick", "blocked": "kick", "fumbled": "fumble"}
_GATHERED = ("caught", "intercepted", "fielded", "recovered")
_MOMENT_AFTER: dict[str, Moment] = {
    **dict.fromkeys((*_GATHERED, "juked"), "pivot"),
    **dict.fromkeys(("handed", "pitched", "changed"), "stoppage"),
    **dict.fromkeys(("fumbled", "blocked"), "loose"),
    "started": "running",
    "thrown": "zone_pass",
    "kicked": "kick",
    "dead": "dead",
}
_TAKEN = "defense", "offense"  # the sides of an event and of the one before it
_SPOTLESS = ("incomplete", "touchback", "good", "missed", "spike", "kneel")


class Down(Model):
    called: PlayKind = "scrimmage"
    offense_runs: Direction = "right"
    line: Place | None = None  # of scrimmage
    only_fumbler_advances: bool = False  # on fourth down and on a try
    visitors_ball: bool = False  # the offense is the away team
    taker: Who = Who()  # of the snap
    named: bool = False  # by the coach, rather than taken to be the quarterback
    events: tuple[Event, ...] = ()
    entries: int = 0

    def then(self) -> Self:
        """Opens an entry, to which `add` adds."""
        return self.but(entries=self.entries + 1)

    def add(self, kind: OfBall | OfBoard | Amendment, who: Who | None = None, detail: str = "") -> Self:
        return self.but(events=(*self.events, Event(kind=kind, who=who or Who(), detail=detail, entry=self.entries)))

    def dead(
        self, result: str, place: Place | None = None, tackler: Who | None = None, side: Unit | None = None
    ) -> Self:
        """The down with this ending, in place of any that it had."""
        live = self.but(events=self.events[:-1]) if self.ending else self
        return live.add("dead", (tackler or Who()).but(side=side or live.side, place=place), result)

    @property
    def earlier(self) -> Self | None:
        """Before the last entry or call. What the board has done cannot be taken back."""
        last = [event.kind for event in self.events if event.entry == self.entries]
        if not last or "started" in last or "stopped" in last:
            return None
        events = self.events[: -len(last)]
        return self.but(events=events, entries=events[-1].entry)

    @property
    def before_whistle(self) -> Self:
        return (self.earlier or self) if self.ending or self._last("juked") else self

    def afresh(self, play: PlayKind) -> Self:
        return self.but(called=play, taker=Who(), named=False, events=(), entries=0)

    def without_ids(self) -> Self:
        return self._with_each(lambda who: who.but(figure=None))

    def with_figure(self, was: int | None, now: int) -> Self:
        """The same player, under the id that the camera has given him since."""
        return self._with_each(lambda who: who.but(figure=now) if who.figure == was else who)

    def facing(self, way: Direction) -> Self:
        """The same places on the board, for an offense that was really running this way."""
        mirrored = self._with_each(lambda who: who.but(place=who.place and who.place.but(yd=100 - who.place.yd)))
        return self if way == self.offense_runs else mirrored.but(offense_runs=way)

    def interrupted(self) -> Self:
        return self.add("stopped", detail="interrupted") if self.moment == "running" else self

    @property
    def story(self) -> list[Event]:
        """What happened to the ball, as the coach has amended it."""
        story: list[Event] = []
        for event in self.events:
            if event.kind in _OF_BALL:
                story.append(event)
            elif event.kind == "named":
                story[-1] = story[-1].but(who=event.who.but(place=story[-1].who.place), detail="named")
            elif event.kind == "marked" and (index := _unmarked(story)) is not None:
                story[index] = story[index].but(who=story[index].who.but(place=event.who.place))
            elif event.kind == "changed" and story[-1].kind == "kicked":
                story.pop()
        return story

    def first(self, *kinds: OfBall | OfBoard) -> Event | None:
        return next((e for e in (self.story if kinds[0] in _OF_BALL else self.events) if e.kind in kinds), None)

    @property
    def unmarked(self) -> Event | None:
        """The latest fumble or change of hands whose place nobody has given."""
        index = _unmarked(story := self.story)
        return None if index is None or (self.ending and self.ending.detail == "incomplete") else story[index]

    @property
    def play(self) -> PlayKind:
        return cast(PlayKind, next((e.detail for e in reversed(self.events) if e.kind == "changed"), self.called))

    @property
    def moment(self) -> Moment:
        for event in reversed(self.events):
            if event.kind == "stopped" or event.kind in _MOMENT_AFTER:
                return _MOMENT_AFTER.get(event.kind) or cast(Moment, event.detail)
        return "set"

    @property
    def bumps(self) -> list[BumpKind]:
        return [cast(BumpKind, event.detail) for event in self.events if event.kind == "started"]

    @property
    def stoppage(self) -> int:
        counted = ("stoppage",) if self.called == "kickoff" else ("stoppage", "kick")
        return sum(event.kind == "stopped" and event.detail in counted for event in self.events)

    @property
    def must_run(self) -> bool:
        """No stoppage is left."""
        return any(event.kind in (*_GATHERED, "crossed", "juked") for event in self.events)

    @property
    def loose(self) -> Loose | None:
        """Why nobody has the ball."""
        return _LOOSE.get(self.story[-1].kind) if self.events and not self.ending else None

    @property
    def holder(self) -> Who:
        """Who has the ball, or had it last."""
        return next((event.who for event in reversed(self.story) if event.kind not in _LOOSE), self.taker)

    @property
    def side(self) -> Unit:
        return (self.ending.who if self.ending else self.holder).side

    @property
    def receiver(self) -> Who:
        return self.story[-1].who if self.loose == "pass" else Who()

    @property
    def taken(self) -> Event | None:
        """When the defense first had the ball."""
        return next((event for event in self.story if event.who.side == "defense"), None)

    @property
    def ending(self) -> Event | None:
        return self._last("dead")

    @property
    def spot(self) -> Place | None:
        return self.ending.who.place if self.ending else None

    @property
    def needs_spot(self) -> bool:
        if self.ending is None or self.spot:
            return False
        return self.ending.detail not in _SPOTLESS and (self.ending.detail, self.play) != ("out", "kickoff")

    @property
    def awaits_kick(self) -> bool:
        """A punt or a field goal has been snapped, and may still be faked."""
        return self.moment == "kick" and self.play != "kickoff"

    @property
    def ended_with_a_kick(self) -> bool:
        """Nobody ran with it."""
        return self.ending is not None and self.ending.detail in (*get_args(KickResult), "downed")

    @property
    def goal(self) -> Place:
        """The goal line that the side with the ball attacks."""
        return Place(yd=100 if self.side == "offense" else 0)

    def has_reached(self, place: Place | None, line: Place | None) -> bool:
        if place is None or line is None:
            return False
        return place.yd >= line.yd if self.side == "offense" else place.yd <= line.yd

    def from_left(self, yd: float) -> float:
        """A place's yards from the goal line at the picture's left; and, the same way, back."""
        return yd if self.offense_runs == "right" else 100 - yd

    @property
    def scrimmage_yd(self) -> float | None:
        """From the left."""
        return self.from_left(self.line.yd) if self.line else None

    def _with_each(self, change: Callable[[Who], Who]) -> Self:
        return self.but(taker=change(self.taker), events=tuple(e.but(who=change(e.who)) for e in self.events))

    def _last(self, kind: str) -> Event | None:
        return self.events[-1] if self.events and self.events[-1].kind == kind else None


def whole_yards(place: Place, holder: Unit) -> int:
    """The last full yard that the holder gained. Only an end zone is as far as a goal line."""
    yd = round(place.yd, 6)
    whole = math.floor(yd) if holder == "offense" else math.ceil(yd)
    return max(1, min(99, whole)) if 0 < yd < 100 else max(-20, min(120, whole))


def _unmarked(story: list[Event]) -> int | None:
    marks = (n for n, e in enumerate(story) if e.kind == "fumbled" or (e.who.side, story[n - 1].who.side) == _TAKEN)
    return max((n for n in marks if story[n].who.place is None), default=None)
