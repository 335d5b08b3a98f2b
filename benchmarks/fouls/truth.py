"""Rule 9's fouls as the simulator's own collisions give them. It shares no code with the referee.

The definitions are those of docs/rules.md. Nothing is thrown out for being a close call.
"""

import cmath
import math
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

import pymunk

from config.playbook.plays import TEAM_SIZE
from simulator.board import Board
from simulator.bodies import TICK_S, Base, outline

_RUN_UP_TICKS = round(0.3 / TICK_S)
_LEANING_S = 0.15  # bases that push on each other chatter
_FELLED_WITHIN_S = 0.3
_PARTED_MM = 5.0
_ON_THE_LINE = ("C", "G", "T")


class Foul(NamedTuple):
    kind: str
    by: int
    on: int
    time_s: float


@dataclass
class Ball:
    """What the coaches know. Times are those of the board."""

    side: int | None = 0  # 0 is the offense
    carrier: int | None = None
    passer: int | None = None
    target: int | None = None  # if he was named
    over_line: bool = False
    last_bump_s: float = math.inf  # when the bump before the throw or the kick began
    released_s: float = math.inf
    touched_s: float = math.inf  # the pass
    kickers: tuple[int, ...] = ()  # with the holder
    protected_until_s: float = math.inf


@dataclass
class Block:
    """Two opponents, from their first touch until they part. Each dict is by figure."""

    began_s: float
    side: int | None
    carrier: int | None
    boxed: bool
    where_deg: dict[int, float]
    ran_mm: dict[int, float]
    turned_deg: dict[int, float]
    places: dict[int, complex]
    deep: bool  # the attacker
    pushed: bool  # the defender, from behind
    across: complex
    touched_s: float
    push_deg: float = 180.0  # where on the defender, just now
    spun_deg: float = 0.0
    stalled: tuple[float, complex, bool] | None = None
    held_s: list[float] = field(default_factory=list)
    felled: set[int] = field(default_factory=set)


def place(figure: Base) -> complex:
    return complex(*figure.body.position)


def facing(figure: Base) -> complex:
    return cmath.rect(1, figure.body.angle)


def corners(figure: Base) -> list[complex]:
    return [place(figure) + facing(figure) * complex(*point) for point in outline(figure.size, steps=3)]


def gap_mm(one: Base, other: Base) -> float:
    pairs = ((one, other), (other, one))
    return min(a.shape.point_query((point.real, point.imag)).distance for a, b in pairs for point in corners(b))


class Judge:
    def __init__(self, board: Board, whos: list[str], line_mm: float, ahead: int) -> None:
        """`whos` are the offense's positions, and `ahead` is 1 if it runs toward +x."""
        self.board, self.line_mm, self.ahead, self.ball = board, line_mm, ahead, Ball()
        self.blocks: list[tuple[tuple[int, int], Block]] = []
        self.open: dict[tuple[int, int], Block] = {}
        self._ids: dict[pymunk.Body | None, int] = {figure.body: id for id, figure in enumerate(board.figures)}
        self._snapper = place(board.figures[whos.index("C")])
        self._interior = {id for id, who in enumerate(whos) if who in _ON_THE_LINE}
        self._zone_linemen = {id for id in self._interior if self._in_zone(place(board.figures[id]))}
        self._out_s: dict[int, float] = {}
        self._fallen: set[int] = set()
        self._past: deque[list[tuple[complex, float]]] = deque(maxlen=_RUN_UP_TICKS)
        self._boxed, self._ticks = True, 0

    def bump_begins(self) -> None:
        self._past.clear()
        for block in self.open.values():
            block.stalled = None

    def tick(self, now_s: float) -> None:
        figures, self._ticks = self.board.figures, self._ticks + 1
        self._past.append([(place(figure), figure.body.angle) for figure in figures])
        if self.ball.carrier is not None:
            off = place(figures[self.ball.carrier]) - self._snapper
            self._boxed &= abs(off.imag) < 5 * self._yard_mm and self.ahead * off.real < self.board.base.length_mm / 2
        for id, figure in enumerate(figures):
            if figure.tilt_deg and id not in self._fallen:
                self._fallen.add(id)
                for pair, block in self.blocks:
                    if id in pair and now_s - block.touched_s < _FELLED_WITHIN_S:
                        block.felled.add(id)
        for attacker in figures[:TEAM_SIZE]:
            attacker.body.each_arbiter(self._collided, now_s)
        for pair, block in list(self.open.items()):
            self._follow(pair, block, now_s)
        if self._ticks % 6 == 0:
            self._note_who_is_out(now_s)

    def fouls(self) -> list[Foul]:
        found = []
        for (attacker, defender), block in self.blocks:
            for by, on in ((attacker, defender), (defender, attacker)):
                if block.where_deg[by] < 90 and (kind := self._kind(block, by, on)):
                    found.append(Foul(kind, by, on, block.began_s))
            held_s = [t for t in block.held_s if t >= self.ball.last_bump_s and self._may_catch(attacker, t)]
            if held_s and self.ball.target in (None, attacker):
                found.append(Foul("defensive_pass_interference", defender, attacker, held_s[0]))
        return found

    def _kind(self, block: Block, by: int, on: int) -> str | None:
        ball, fell, from_behind = self.ball, on in block.felled, block.where_deg[on] >= 135
        if fell and 45 < block.where_deg[on] < 135 and abs(block.spun_deg) >= 360 and by != block.carrier:
            return "face_mask"
        if on in ball.kickers and ball.last_bump_s <= block.began_s < ball.protected_until_s:
            return None if block.pushed else "running_into_kicker"
        if on == block.carrier:
            return "horse_collar" if fell and from_behind and not block.boxed else None
        if fell and on == ball.passer and block.began_s > ball.released_s and block.side == 0:
            return None if block.pushed else "roughing_passer"
        if fell and by < TEAM_SIZE and block.deep and self._may_catch(by, block.began_s):
            return "offensive_pass_interference"
        blocks = by // TEAM_SIZE == block.side and by != block.carrier
        drives = block.where_deg[by] < 60 and block.ran_mm[by] >= 2
        invited = block.ran_mm[on] < -2 or block.turned_deg[on] > 45
        line_play = block.boxed and by in self._zone_linemen and self._in_zone(block.places[by])
        if from_behind and blocks and drives and not (invited or line_play):
            return "clipping" if fell else "block_in_back"
        return None

    def _may_catch(self, id: int, time_s: float) -> bool:
        eligible = id not in self._interior and time_s < self._out_s.get(id, math.inf)
        return eligible and self.ball.over_line and time_s < self.ball.touched_s

    def _collided(self, arbiter: pymunk.Arbiter, now_s: float) -> None:
        attacker, defender = (self._ids.get(shape.body, -1) for shape in arbiter.shapes)
        pair, figures = (attacker, defender), self.board.figures
        if not 0 <= attacker < TEAM_SIZE <= defender or any(id in self._fallen or id in self._out_s for id in pair):
            return
        push = complex(*arbiter.normal)
        where_deg = {attacker: _off_deg(push, figures[attacker]), defender: _off_deg(-push, figures[defender])}
        if pair not in self.open:
            places, then = {id: place(figures[id]) for id in pair}, self._past[0]
            pushers = (b for (_, other), b in self.open.items() if other == defender and now_s - b.touched_s < 0.1)
            self.open[pair] = Block(
                began_s=now_s,
                side=self.ball.side,
                carrier=self.ball.carrier,
                boxed=self._boxed,
                where_deg=where_deg,
                ran_mm={id: ((places[id] - then[id][0]) / facing(figures[id])).real for id in pair},
                turned_deg={id: abs(math.degrees(figures[id].body.angle - then[id][1])) for id in pair},
                places=places,
                deep=self._is_deep(attacker),
                pushed=any(block.where_deg[defender] >= 135 for block in pushers),
                across=places[defender] - places[attacker],
                touched_s=now_s,
            )
            self.blocks.append((pair, self.open[pair]))
        self.open[pair].touched_s, self.open[pair].push_deg = now_s, where_deg[defender]

    def _follow(self, pair: tuple[int, int], block: Block, now_s: float) -> None:
        attacker, defender = (self.board.figures[id] for id in pair)
        across, leaning = place(defender) - place(attacker), now_s - block.touched_s < _LEANING_S
        block.spun_deg, block.across = block.spun_deg + math.degrees(cmath.phase(across / block.across)), across
        if self._fallen & set(pair) or (
            not leaning and self._ticks % 6 == 0 and gap_mm(attacker, defender) > _PARTED_MM
        ):
            del self.open[pair]
        elif not (leaning and block.push_deg < 60 and self.board.motor_on):
            block.stalled = None
        elif block.stalled is None or ((place(attacker) - block.stalled[1]) / facing(attacker)).real > 5:
            block.stalled = now_s, place(attacker), self._is_deep(pair[0])
        elif now_s - block.stalled[0] >= 0.5 and block.stalled[2]:
            block.held_s.append(now_s)

    def _note_who_is_out(self, now_s: float) -> None:
        width_mm, yard_mm = self.board.field.width_mm, self._yard_mm

        def inside_mm(point: complex) -> float:
            return min(point.imag, width_mm - point.imag, point.real + 10 * yard_mm, 110 * yard_mm - point.real)

        for id, figure in enumerate(self.board.figures):
            if inside_mm(place(figure)) < figure.size.length_mm and min(map(inside_mm, corners(figure))) < 0:
                self._out_s.setdefault(id, now_s)

    def _is_deep(self, id: int) -> bool:
        front_mm = max(self.ahead * (point.real - self.line_mm) for point in corners(self.board.figures[id]))
        return front_mm > 5 * self._yard_mm

    def _in_zone(self, at: complex) -> bool:
        off = at - self._snapper
        return abs(off.imag) < 5 * self._yard_mm and abs(off.real) < 3 * self._yard_mm + self.board.base.length_mm / 2

    @property
    def _yard_mm(self) -> float:
        return self.board.field.yard_mm


def _off_deg(way: complex, figure: Base) -> float:
    return abs(math.degrees(cmath.phase(way / facing(figure))))
