"""Seeded throws and kicks at a stoppage, with their truth and their frames.

    look = random_look(room)
    camera = SimulatedCamera(dimmed(look, light=0.5, fps=60))  # slow to make: film many cases with each
    case = script(seed, "catch", look)
    for shot in case.shots(camera, fps=60): ...

A case opens on the figures as a bump has left them, with no hand in sight. It is drawn again until the true flight
is of the kind that was asked for. Nothing is thrown out for being a close call.
"""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from config.playbook.plays import TEAM_SIZE
from config.playbook.stances import END_ZONE_YD
from simulator import thrower
from simulator.board import Board
from simulator.camera import SimulatedCamera
from simulator.flight import RADIUS_MM, Arc, Obstacles, Touch, Vector, aimed, lofted
from simulator.looks import Look
from simulator.thrower import REACH_S, RELEASE_S, Throw
from simulator.world import BALL, Hand, Piece, Streak, World
from vision.messages import Awaited
from vision.poses import Direction
from vision.sources.shot import Shot

PASSES = ("catch", "interception", "wide", "high", "short", "skip", "pitch_caught", "pitch_missed")
NO_THROWS = ("pivots", "pick_up")
KICKS = tuple(
    f"{kick}_{end}" for kick in ("kickoff", "punt") for end in ("lands", "hits", "out_of_bounds", "short", "end_zone")
)
KINDS = PASSES + NO_THROWS + KICKS

STILL_S = 0.3  # before the hand comes
AFTER_S = 1.0  # once the ball rests
_PIVOT_S = 0.75
_BOARDS, _TRIES = 60, 25
_SHORT_KICK_YD = 10


@dataclass(frozen=True, slots=True)
class Case:
    """Figures 0 to 10 are the passer's or kicker's team. Times count from the first shot."""

    kind: str
    offense_runs: Direction
    scrimmage_yd: float
    figures: tuple[Piece, ...]  # by id, in the first shot
    passer: int
    arc: Arc | None  # the whole flight, whose own times count from `released_s`
    seconds: float
    shown: Callable[[float], World]  # so long after the hand sets out

    @property
    def awaits(self) -> Awaited:
        return "kick" if self.kind in KICKS else "pass"

    @property
    def touch(self) -> Touch | None:
        """The first, of a figure or the ground. Its time counts from `released_s`."""
        return self.arc.touches[0] if self.arc else None

    @property
    def hit(self) -> int | None:
        """Whom it hit before the ground."""
        return self.touch.figure if self.touch else None

    @property
    def released_s(self) -> float:
        return STILL_S + RELEASE_S

    @property
    def rests_s(self) -> float | None:
        """Where it rests is `arc.rest`."""
        return self.released_s + self.arc.seconds if self.arc else None

    def shots(self, camera: SimulatedCamera, fps: float) -> Iterator[Shot]:
        for frame in range(round(self.seconds * fps)):
            time_s = frame / fps
            yield Shot(camera.picture(self.shown(time_s - STILL_S), time_s), time_s, cut=frame == 0)


def script(seed: int, kind: str, look: Look) -> Case:
    """`kind` is one of KINDS. Neither the light nor the frame rate changes a case."""
    if kind not in KINDS:
        raise ValueError(f"{kind} is not among {', '.join(KINDS)}")
    chance = random.Random(f"{seed} {kind}")
    for _ in range(_BOARDS):
        if case := _Stoppage(kind, look, chance).case():
            return case
    raise ValueError(f"seed {seed} gives no {kind} on this board")


class _Stoppage:
    def __init__(self, kind: str, look: Look, chance: random.Random) -> None:
        self.kind, self.look, self.field, self.chance = kind, look, look.field, chance
        self.runs: Direction = chance.choice(("left", "right"))
        self.ahead = 1 if self.runs == "right" else -1
        formation = kind.partition("_")[0] if kind in KICKS else chance.choice(("sweep", "i_form", "spread"))
        own_yd = 35 if formation == "kickoff" else chance.randint(20, 60 if formation == "punt" else 75)
        self.scrimmage_yd = own_yd if self.ahead > 0 else 100 - own_yd
        board = Board(look.field, look.base, look.margin_mm, chance.getrandbits(32), look.other_makes)
        board.line_up(formation, self.scrimmage_yd, self.runs, chance.randint(0, 1))
        if kind.startswith("pitch"):  # nobody is behind a passer who has not run
            board.figures[0].on_felt = False
        board.motor_on = True
        board.advance(chance.uniform(0.3, 0.9) if formation == "kickoff" else chance.uniform(0.8, 2.2))
        board.motor_on = False
        board.advance(0.4)
        self.figures = board.world().pieces
        self.passer = self.figures[0]

    def case(self) -> Case | None:
        made = partial(Case, self.kind, self.runs, self.scrimmage_yd, self.figures, self.passer.id)
        if self.kind == "pivots":
            return made(None, STILL_S + 3 * _PIVOT_S, self._pivots())
        if self.kind == "pick_up":
            return made(None, STILL_S + RELEASE_S + AFTER_S, self._pick_up())
        if self.passer.tilt_deg or not (throw := self._throw()):
            return None
        return made(throw.arc, STILL_S + throw.rests_s + AFTER_S, partial(throw.shown, self.figures))

    def _throw(self) -> Throw | None:
        chance, passer, kick = self.chance, self.passer, self.kind in KICKS
        obstacles = Obstacles(self.look, self.figures[1:])
        for _ in range(_TRIES):
            if not (target := self._kick_target() if kick else self._pass_target()):
                return None
            toward_deg = math.degrees(math.atan2(target[1] - passer.y_mm, target[0] - passer.x_mm))
            stand_in = thrower.standing_in(passer, toward_deg, chance)
            start = thrower.release(stand_in.x_mm, stand_in.y_mm, toward_deg, kick)
            if kick:
                velocity = lofted(start, target, chance.uniform(30, 60))
            else:
                velocity = aimed(start, target, chance.uniform(1500, 3500))
            if self._is_of_its_kind(arc := obstacles.fly(start, velocity, chance)):
                return Throw(
                    thrower.hand_behind(passer.x_mm, passer.y_mm, toward_deg, self.field, chance), arc, stand_in
                )
        return None

    def _pass_target(self) -> Vector | None:
        chance, passer = self.chance, self.passer
        team = self.figures[TEAM_SIZE:] if self.kind == "interception" else self.figures[1:TEAM_SIZE]
        way, least_mm = (-self.ahead, 60) if self.kind.startswith("pitch") else (self.ahead, 90)
        open_men = [f for f in team if way * (f.x_mm - passer.x_mm) > 12 and self._from_passer_mm(f) > least_mm]
        if not open_men:
            return None
        man = chance.choice(open_men)
        long_mm, wide_mm, height_mm = 0.0, chance.gauss(0, 3), chance.uniform(8, 32)
        if self.kind in ("wide", "pitch_missed"):
            wide_mm = chance.choice((-1, 1)) * chance.uniform(14, 50)
        elif self.kind == "high":
            height_mm = chance.uniform(42, 75)
        elif self.kind in ("short", "skip"):
            long_mm, height_mm = -chance.uniform(22, 70), RADIUS_MM
            wide_mm *= 6 if self.kind == "short" else 1
        far_mm = self._from_passer_mm(man)
        cos, sin = (man.x_mm - passer.x_mm) / far_mm, (man.y_mm - passer.y_mm) / far_mm
        return man.x_mm + long_mm * cos - wide_mm * sin, man.y_mm + long_mm * sin + wide_mm * cos, height_mm

    def _kick_target(self) -> Vector:
        chance, field, end = self.chance, self.field, self.kind.partition("_")[2]
        if end == "hits":
            man = chance.choice(sorted(self.figures[TEAM_SIZE:], key=self._from_passer_mm)[-6:])
            return chance.gauss(man.x_mm, 3), chance.gauss(man.y_mm, 3), chance.uniform(6, 28)
        gain_yd = chance.uniform(3, _SHORT_KICK_YD) if end == "short" else chance.uniform(20, 55)
        x_yd = self.scrimmage_yd + self.ahead * gain_yd
        y_mm = chance.gauss(self.passer.y_mm, 25) if end == "short" else chance.uniform(0.1, 0.9) * field.width_mm
        if end == "end_zone":
            x_yd = 50 + self.ahead * chance.uniform(50, 50 + END_ZONE_YD)
        elif end == "out_of_bounds":
            y_mm = field.width_mm / 2 + chance.choice((-1, 1)) * (field.width_mm / 2 + chance.uniform(0, 60))
        return x_yd * field.yard_mm, y_mm, RADIUS_MM

    def _is_of_its_kind(self, arc: Arc) -> bool:
        first, field = arc.touches[0], self.field
        if self.kind in KICKS:
            end, x_yd = self.kind.partition("_")[2], first.x_mm / field.yard_mm
            if first.figure is not None:
                return end == "hits"
            if not 0 < first.y_mm < field.width_mm:
                return end == "out_of_bounds"
            if not 0 < x_yd < 100:
                return end == "end_zone"
            return end == ("short" if self.ahead * (x_yd - self.scrimmage_yd) < _SHORT_KICK_YD else "lands")
        if (self.ahead * (first.x_mm - arc.poses[0, 0]) < 0) != self.kind.startswith("pitch"):
            return False
        if first.figure is not None:
            return self.kind in (("catch", "pitch_caught") if first.figure < TEAM_SIZE else ("interception",))
        if self.kind == "skip":
            return len(arc.touches) > 1 and arc.touches[1].figure is not None
        return self.kind in ("wide", "high", "short", "pitch_missed")

    def _pivots(self) -> Callable[[float], World]:
        """Three figures in turn, with the passer among them."""
        chance = self.chance
        turned = [self.passer, *chance.sample([f for f in self.figures[1:] if not f.tilt_deg], 2)]
        chance.shuffle(turned)
        turns = [(figure, self._hand_over(figure, 30), chance.uniform(-70, 70)) for figure in turned]

        def shown(time_s: float) -> World:
            figures, hand = list(self.figures), None
            for number, (figure, over, turn_deg) in enumerate(turns):
                since_s = time_s - number * _PIVOT_S
                share = round(2 * min(max((since_s - REACH_S) / (_PIVOT_S - 2 * REACH_S), 0), 1)) / 2
                figures[figure.id] = replace(figure, heading_deg=figure.heading_deg + share * turn_deg)
                hand = hand or thrower.sliding(over, since_s, _PIVOT_S - REACH_S)
            return World(tuple(figures), sliding_hand=hand)

        return shown

    def _pick_up(self) -> Callable[[float], World]:
        """The ball lies on the turf, and goes away at the fingertips."""
        chance, passer = self.chance, self.passer
        ball = Piece(BALL, "felt_ball", passer.x_mm, passer.y_mm, chance.uniform(0, 180))
        while any(math.dist((f.x_mm, f.y_mm), (ball.x_mm, ball.y_mm)) < 25 for f in self.figures):
            ball = replace(
                ball, x_mm=chance.gauss(passer.x_mm, 60), y_mm=chance.uniform(0.1, 0.9) * self.field.width_mm
            )
        hand, times_s = self._hand_over(ball, 5), np.linspace(RELEASE_S, RELEASE_S + 0.99 * REACH_S, 30)
        offsets_mm = [held.offset_mm for time_s in times_s if (held := thrower.sliding(hand, time_s, RELEASE_S))]
        poses = np.array([(ball.x_mm + x_mm, ball.y_mm + y_mm, 12, ball.heading_deg) for x_mm, y_mm in offsets_mm])

        def shown(time_s: float) -> World:
            over = thrower.sliding(hand, time_s, RELEASE_S)
            if time_s < RELEASE_S:
                return World((*self.figures, ball), sliding_hand=over)
            return World(self.figures, sliding_hand=over, streak=Streak(times_s, poses, time_s) if over else None)

        return shown

    def _hand_over(self, piece: Piece, height_mm: float) -> Hand:
        arm_deg = (90 if piece.y_mm < self.field.width_mm / 2 else -90) + self.chance.uniform(-35, 35)
        return Hand(piece.x_mm, piece.y_mm, height_mm, arm_deg)

    def _from_passer_mm(self, figure: Piece) -> float:
        return math.dist((figure.x_mm, figure.y_mm), (self.passer.x_mm, self.passer.y_mm))
