"""Notes of a down for its fouls: which opponents met, how, and what came of it. Nothing here judges them."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from controller.core.model import Value
from controller.core.referee.calls import Watch
from controller.core.referee.formation import Formation
from controller.core.referee.geometry import Gap, Outline, toward_deg, turn_deg
from controller.core.referee.ground import Ground
from controller.core.referee.tracks import find
from vision.poses import Figure, Scene

FRONT_DEG = 60.0  # a push this near his heading is made with the front of his base
MOVED_MM = 2.0
AFTER_BUMP_S = 0.8  # the board coasts, and a figure that was hit at the last moment takes this long to be seen lying

_TOUCH_MM = 0.8
_STILL_TOUCHING_MM = 2.0
_PARTED_MM = 5.0  # bases that part by less and meet again are in the same block
_RUN_UP_S = 0.3
_FOLLOW_EVERY_S = 0.09
_HELD_S, _HELD_MM = 0.5, 5.0
_MOST_ENGAGEMENTS = 200

Opponents = tuple[int, int]  # the attacker and the defender, as they lined up


class Party(NamedTuple):
    """One of two figures, at their first touch."""

    figure: Figure
    bearing_deg: float  # where he was touched: 0 his front, 90 his side, 180 his rear
    ran_mm: float  # forward, just before
    turned_deg: float


class Meeting(NamedTuple):
    """The first touch of two opponents."""

    attacker: Party
    defender: Party
    frame: int
    time_s: float
    bump: int  # of the down, from 1
    carrier: int | None  # or the intended receiver of a zone pass
    ball_in_box: bool  # it has not left the tackle box


class Engagement(NamedTuple):
    meeting: Meeting
    touched_s: float  # last
    across_deg: float  # from the attacker to the defender
    spun_deg: float = 0.0  # round each other
    stalled: tuple[Scene, Figure] | None = None  # since when the defender has kept the attacker from going forward


class Hold(NamedTuple):
    """A defender's front has kept an attacker from going forward."""

    attacker: Figure
    defender: Figure
    frame: int
    bump: int


@dataclass(frozen=True, slots=True)
class Notes(Value):
    bump: int = 0  # of the down, from 1: the table counts them
    jerseys: Mapping[int, int] = field(default_factory=dict)  # by figure; the table gives these too
    formation: Formation | None = None  # at the snap, if that was seen
    engaged: Mapping[Opponents, Engagement] = field(default_factory=dict)
    parted: tuple[Engagement, ...] = ()
    holds: Mapping[tuple[Opponents, int], Hold] = field(default_factory=dict)  # the latest of each pair in each bump
    fell_s: Mapping[int, float] = field(default_factory=dict)  # by figure
    out_in: Mapping[int, int] = field(default_factory=dict)  # the bump in which a figure went out of bounds
    ball_in_box: bool = True
    watch: Watch | None = None
    scenes: tuple[Scene, ...] = ()  # the last few of this bump
    watched_s: float = -math.inf
    followed_s: float = -math.inf

    @property
    def engagements(self) -> tuple[Engagement, ...]:
        return (*self.parted, *self.engaged.values())

    def awaits(self, scene: Scene) -> bool:
        """Whether a frame that was taken with the motor off may still show something of the last bump."""
        return 0 < scene.time_s - self.watched_s < AFTER_BUMP_S and scene.time_s > self.scenes[-1].time_s

    def see(self, ground: Ground, scene: Scene, watch: Watch | None, been_out: frozenset[int] = frozenset()) -> "Notes":
        if watch is None and not self.awaits(scene):
            return self
        notes = self._watching(ground, scene, watch, been_out) if watch else self
        figures = {figure.id: figure for figure in scene.figures if not figure.hidden}
        if scene.time_s - notes.followed_s >= _FOLLOW_EVERY_S:
            notes = notes._follow(ground, scene, figures, running=watch is not None)
        met = dict(notes._met(ground, scene)) if watch or not scene.hand else {}
        return notes.but(
            engaged={**notes.engaged, **met} if met else notes.engaged,
            fell_s=notes._falls(scene, figures),
            scenes=(*(each for each in notes.scenes if scene.time_s - each.time_s < _RUN_UP_S), scene),
        )

    def _watching(self, ground: Ground, scene: Scene, watch: Watch, been_out: frozenset[int]) -> "Notes":
        notes = self
        if self.watch is None and self.bump <= 1:
            notes = notes.but(formation=Formation.of(ground, scene.figures))
        if not 0 < scene.time_s - self.watched_s < _RUN_UP_S:
            engaged = {pair: each._replace(stalled=None) for pair, each in self.engaged.items()}
            notes = notes.but(engaged=engaged, scenes=(), followed_s=-math.inf)
        if len(been_out) > len(self.out_in):
            notes = notes.but(out_in={**dict.fromkeys(been_out, self.bump), **self.out_in})
        in_box = self.ball_in_box
        if in_box and (carrier := find(scene, watch.figure)):
            in_box = notes.formation is not None and notes.formation.in_tackle_box(carrier)
        return notes.but(ball_in_box=in_box, watch=watch, watched_s=scene.time_s)

    def _met(self, ground: Ground, scene: Scene) -> Iterator[tuple[Opponents, Engagement]]:
        if len(self.parted) >= _MOST_ENGAGEMENTS or self.watch is None:
            return
        carrier = self.watch.figure
        playing = [f for f in scene.figures if not (f.hidden or f.fallen or f.id in self.out_in)]
        defenders = [figure for figure in playing if figure.team == "defense"]
        for attacker in (figure for figure in playing if figure.team == "offense"):
            for defender in ground.near(attacker, defenders, _TOUCH_MM):
                if (attacker.id, defender.id) in self.engaged:
                    continue
                ours, theirs = Outline(attacker, ground.base), Outline(defender, ground.base)
                if ours.least_gap_mm(theirs) < _TOUCH_MM and (gap := ours.gap(theirs)).mm < _TOUCH_MM:
                    parties = (
                        self._party(ground, scene, attacker, gap, defender),
                        self._party(ground, scene, defender, theirs.gap(ours), attacker),
                    )
                    meeting = Meeting(*parties, scene.frame, scene.time_s, self.bump, carrier, self.ball_in_box)
                    yield (attacker.id, defender.id), Engagement(meeting, scene.time_s, toward_deg(attacker, defender))

    def _party(self, ground: Ground, scene: Scene, figure: Figure, gap: Gap, opponent: Figure) -> Party:
        """The camera can mistake a base's back for its front, but a base that nobody pushes runs forward."""
        was = next((f for each in self.scenes if (f := find(each, figure.id)) and not f.hidden), figure)
        turned_deg, ran_mm = abs(turn_deg(2 * was.heading_deg, 2 * figure.heading_deg)) / 2, _forward_mm(was, figure)
        if ran_mm < -MOVED_MM and not _is_pushed_back(ground, figure, (f for f in scene.figures if f is not opponent)):
            return Party(figure, 180 - gap.bearing_deg, -ran_mm, turned_deg)
        return Party(figure, gap.bearing_deg, ran_mm, turned_deg)

    def _follow(self, ground: Ground, scene: Scene, figures: Mapping[int, Figure], running: bool) -> "Notes":
        engaged, parted, holds = dict(self.engaged), self.parted, self.holds
        for pair, each in self.engaged.items() if running else ():
            attacker, defender = figures.get(pair[0]), figures.get(pair[1])
            if attacker is None or defender is None:
                continue
            gap = Outline(defender, ground.base).gap(Outline(attacker, ground.base))
            if attacker.fallen or defender.fallen or gap.mm > _PARTED_MM:
                parted = (*parted, engaged.pop(pair))
                continue
            touching, stalled, across_deg = gap.mm < _STILL_TOUCHING_MM, each.stalled, toward_deg(attacker, defender)
            if not (touching and gap.bearing_deg < FRONT_DEG):
                stalled = None
            elif stalled is None or _forward_mm(stalled[1], attacker) > _HELD_MM:
                stalled = scene, attacker
            elif scene.time_s - stalled[0].time_s >= _HELD_S:
                holds = {**holds, (pair, self.bump): Hold(stalled[1], defender, stalled[0].frame, self.bump)}
            spun_deg = each.spun_deg + turn_deg(each.across_deg, across_deg)
            touched_s = scene.time_s if touching else each.touched_s
            engaged[pair] = Engagement(each.meeting, touched_s, across_deg, spun_deg, stalled)
        return self.but(engaged=engaged, parted=parted, holds=holds, followed_s=scene.time_s)

    def _falls(self, scene: Scene, figures: Mapping[int, Figure]) -> Mapping[int, float]:
        """One who is on his feet again at once never fell."""
        fell_s = {id: scene.time_s for id, figure in figures.items() if figure.fallen}
        for id, time_s in self.fell_s.items():
            if id in fell_s or id not in figures or scene.time_s - time_s > AFTER_BUMP_S:
                fell_s[id] = time_s
        return fell_s


def _is_pushed_back(ground: Ground, figure: Figure, others: Iterable[Figure]) -> bool:
    outline = Outline(figure, ground.base)
    pairs = ((outline, Outline(other, ground.base)) for other in ground.touching(figure, others))
    return any(max(ours.gap(theirs).bearing_deg, theirs.gap(ours).bearing_deg) < FRONT_DEG for ours, theirs in pairs)


def _forward_mm(was: Figure, now: Figure) -> float:
    heading = math.radians(now.heading_deg)
    return (now.x_mm - was.x_mm) * math.cos(heading) + (now.y_mm - was.y_mm) * math.sin(heading)
