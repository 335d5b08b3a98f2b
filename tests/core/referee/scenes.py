"""Scenes drawn by hand or read off the simulated board, on a field whose yard is 8 mm."""

import math
import random

from controller.core.referee.calls import Watch
from controller.core.referee.referee import Referee
from vision.poses import Ball, BaseShape, Field, Figure, Scene

FIELD = Field(800.0, 420.0)
BASE = BaseShape(30.0, 19.0, 6.0, 4.0, 3.0)
CARRIER, TEAMMATE, DEFENDER = 0, 1, 11


def figure(id, x_mm, y_mm=200.0, heading_deg=None, **more):
    team = "offense" if id < 11 else "defense"
    facing_deg = 0 if team == "offense" else 180
    return Figure(id, team, x_mm, y_mm, facing_deg if heading_deg is None else heading_deg, **more)


def lined_up(offense_runs="right", scrimmage_yd=30, rule="front"):
    return Referee(FIELD, BASE, rule).line_up(offense_runs, scrimmage_yd)


class Bump:
    """Shows a referee `draw(t)` at 30 frames a second, and keeps what it said."""

    def __init__(self, draw, seconds=1.5, kind="run", watched=CARRIER, referee=None, number=1, fps=30, hand=False):
        self.referee, self.rulings = referee or lined_up(), []
        for frame in range(round(seconds * fps)):
            things = draw(frame / fps)
            figures = tuple(thing for thing in things if isinstance(thing, Figure))
            ball = next((thing for thing in things if isinstance(thing, Ball)), None)
            scene = Scene(frame, 100 * number + frame / fps, figures, ball, hand)
            self.referee, ruling = self.referee.see(scene, kind and Watch(number, kind, watched))
            self.rulings.append(ruling)
        self.calls = [ruling.call for ruling in self.rulings if ruling.call]
        self.results = [call.result for call in self.calls]
        self.doubts = {ruling.doubt.reason for ruling in self.rulings if ruling.doubt}
        self.notes = [(note.kind, *note.figures) for ruling in self.rulings for note in ruling.notes]


def at_rest(*things, referee=None):
    return Bump(lambda t: things, seconds=0.1, kind=None, referee=referee).referee


class Blur:
    """Reads a world as a tracker might: a third of a millimetre off, partly by a bias that lasts."""

    def __init__(self, seed, error_mm=0.3):
        self.chance, self.error_mm, self.biases = random.Random(seed), error_mm, {}

    def __call__(self, world):
        return [self._seen(piece) for piece in world.pieces]

    def _seen(self, piece):
        gauss = self.chance.gauss
        biases = self.biases.setdefault(piece.id, [gauss(0, 1) for _ in range(3)])
        dx, dy, turn = (self.error_mm * (bias + gauss(0, 1)) / math.sqrt(2) for bias in biases)
        pose = piece.x_mm + dx, piece.y_mm + dy, piece.heading_deg + 5 * turn
        if piece.kind == "figure":
            return figure(piece.id, *pose, fallen=abs(piece.tilt_deg) > 45, error_mm=self.error_mm)
        return Ball(*pose, piece.kind == "ball_base", self.error_mm)
