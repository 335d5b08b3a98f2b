"""Does the passer keep his identity while a passing figure stands in for him? The tracker, in randomised rooms.

After a bump a hand takes him off, sets a stand-in down up to 15 mm from his spot, and later puts him back. He waits in
the hand, beside the field or on it. The stand-in is the passing figure, or something that is no figure at all.
A swap is right if he is in every scene, no scene has a 23rd player, and after the next bump he has his id and his team
and nobody has had to guess at him, which would cost him his jersey.

    uv run python -m benchmarks.swaps [--swaps 36] [--first 0] [--unannounced]
"""

import argparse
import math
import random
import sys
from dataclasses import replace

import cv2

from simulator.board import Board
from simulator.camera import SimulatedCamera
from simulator.looks import Look, random_look
from simulator.world import Hand, Piece, Thing, World
from vision.messages import LineUp, Situation
from vision.poses import Figure, Scene
from vision.sources.shot import Shot
from vision.tracking.pipeline import Pipeline

FIRST_LOOK = 930_000
WAITS = "in the hand", "beside the field", "on the field"
BUMP_FRAME_S, STILL_FRAME_S = 1 / 15, 0.25
STAND_IN_ID = 40  # so that he is painted as nobody else is


class Swap:
    def __init__(self, look: Look, seed: int) -> None:
        self.look, self.seed, self.chance = look, seed, random.Random(seed)
        self.camera = SimulatedCamera(look, seed)
        self.pipeline = Pipeline(self.camera.rig, self.camera.empty())
        self.board = Board(look.field, look.base, look.margin_mm, seed, look.other_makes)
        self.board.line_up(self.chance.choice(("i_form", "spread", "sweep")), 45)
        self.scenes: list[Scene] = []

    def film(self, world: World, situation: Situation, seconds: float, frame_s: float = STILL_FRAME_S) -> None:
        for _ in range(round(seconds / frame_s)):
            time_s = self.scenes[-1].time_s + frame_s if self.scenes else 0.0
            shot = Shot(self.camera.picture(world, time_s, situation.motor_on), time_s)
            self.scenes.append(self.pipeline.see(shot, len(self.scenes), situation).scene)

    def bump(self, situation: Situation, seconds: float) -> None:
        for frame in range(round(seconds / BUMP_FRAME_S) + 3):
            self.board.motor_on = frame * BUMP_FRAME_S < seconds
            self.board.advance(BUMP_FRAME_S)
            self.film(self.board.world(), replace(situation, motor_on=self.board.motor_on), BUMP_FRAME_S, BUMP_FRAME_S)

    def passer(self) -> Figure:
        return min(self.scenes[-1].figures, key=lambda f: math.dist((f.x_mm, f.y_mm), self.board.figures[0].pose[:2]))

    def near(self, piece: Piece, most_mm: float, others: list[Piece]) -> Piece:
        """Turned, and off its spot as far as there is room."""
        for _ in range(30):
            off_mm, bearing = self.chance.uniform(0, most_mm), self.chance.uniform(0, math.tau)
            x_mm, y_mm = piece.x_mm + off_mm * math.cos(bearing), piece.y_mm + off_mm * math.sin(bearing)
            if all(math.dist((x_mm, y_mm), (other.x_mm, other.y_mm)) > 34 for other in others):
                return replace(piece, x_mm=x_mm, y_mm=y_mm, heading_deg=self.chance.uniform(-60, 60), on_felt=False)
        return piece

    def fault(self, announced: bool = True) -> str | None:
        """None if all was right. Unannounced, the tracker is not told that a pass is awaited."""
        chance, field = self.chance, self.look.field
        self.film(self.board.world(), Situation(LineUp("right", 45)), 1.25)
        self.bump(Situation(), 0.8)
        was, players = self.passer(), max(len(self.scenes[-1].figures), 22)
        since, awaiting = len(self.scenes), Situation(figure=was.id, awaits="pass" if announced else None)
        original, *others = self.board.world().pieces
        waits, spot = WAITS[self.seed % 3], self.near(original, 15, others)
        y_mm = -0.6 * self.look.margin_mm if waits == "beside the field" else 0.12 * field.width_mm
        parked = replace(original, x_mm=chance.uniform(0, 20) * field.yard_mm, y_mm=y_mm, on_felt=False)
        away = World((*others, *([] if waits == "in the hand" else [parked])))
        if self.seed % 4 == 3:
            standing_in = replace(away, things=(Thing(6 * self.seed + 2, spot.x_mm, spot.y_mm, 0),))
        else:
            stand_in = replace(spot, id=STAND_IN_ID + self.seed, kit=chance.randint(0, 1), stand_in=True)
            standing_in = replace(away, pieces=(*away.pieces, stand_in))
        arm_deg = chance.uniform(30, 110)
        over, behind = (Hand(original.x_mm - back_mm, original.y_mm, 30, arm_deg) for back_mm in (-25, 30))
        back = self.near(original, 10, others)
        # The coach may accept the result before he puts the passer back.
        afterwards = awaiting if chance.random() < 0.5 else Situation()

        self.film(self.board.world(), awaiting, 0.25)
        self.film(replace(self.board.world(), hands=(over,)), awaiting, 0.5)
        if self.seed % 2:  # one hand does it all, and the spot is bare for a while
            self.film(away, awaiting, 1.0)
        self.film(replace(standing_in, hands=(over,)), awaiting, 0.5)
        self.film(standing_in, awaiting, 1.0)
        self.film(replace(standing_in, hands=(behind,)), awaiting, 1.0)
        self.film(replace(away, hands=(over,)), afterwards, 0.5)
        if self.seed % 2:
            self.film(away, afterwards, 0.75)
        self.board.place(0, back.x_mm, back.y_mm, back.heading_deg)
        self.film(replace(self.board.world(), hands=(over,)), afterwards, 0.5)
        self.film(self.board.world(), afterwards, 0.75)
        self.bump(Situation(), 0.3)

        now, scenes = self.passer(), self.scenes[since:]
        faults = {
            "another id": now.id != was.id,
            "another team": now.team != was.team,
            "guessed at": now.guesses != was.guesses,
            "a 23rd player": any(len(scene.figures) > players for scene in scenes),
            "out of a scene": any(was.id not in [figure.id for figure in scene.figures] for scene in scenes),
        }
        return ", ".join(fault for fault, found in faults.items() if found) or None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--swaps", type=int, default=36)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--unannounced", action="store_true", help="for comparison: no pass is awaited")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    right = 0
    for seed in range(args.first, args.first + args.swaps):
        if fault := Swap(random_look(FIRST_LOOK + seed, (1280, 720)), seed).fault(not args.unannounced):
            print(f"swap {seed}, waiting {WAITS[seed % 3]}: {fault}", flush=True)
        right += fault is None
    print(f"the passer kept his identity in {right} of {args.swaps} swaps")
    return int(right < args.swaps)


if __name__ == "__main__":
    sys.exit(main())
