"""Are the teams right after a second thought? The table, the tracker and the simulated board, on a fake clock.

Each try plays a down of a game to its end, waits until the teams are set for the next, and then resumes the play or
overrules it to a fumble. The figures go back to where the play left them, and the true uniforms judge the teams.

    uv run python -m benchmarks.resumes [--tries 24] [--random-looks]
"""

import argparse
import math
import sys

import cv2

from controller.app.to_camera import situation_of
from controller.core.table.inputs import Sight
from simulator.looks import Look, demo_look, random_look
from simulator.source import SimulatedSource
from tests.core.table.board import Board
from vision.poses import Scene
from vision.tracking.pipeline import Pipeline

FRAME_S = 1 / 30
RESTING_FRAME_S = 0.2
FIRST_LOOK = 910_000
SAME_FIGURE_MM = 6.0


class FilmedBoard(Board):
    """The table of the tests, whose scenes come from the simulated board's pixels."""

    def __init__(self, look: Look, seed: int) -> None:
        self.now_s = 100.0
        self.source = SimulatedSource(look, seed, clock=lambda: self.now_s)
        self.pipeline = Pipeline(self.source.rig, self.source.empty)
        super().__init__(referee_mode="auto_stop")
        self.next_frame_s = self.now_s
        self.put(Sight(look.field, look.base))

    def put(self, happened):
        super().put(happened)
        if bool(self.running) == self.state.motor:  # a start that the driver has not confirmed is no news
            self.situation = situation_of(self.table)
            self.source.follow(self.situation)
        return self

    def scene(self) -> Scene:
        self.frame += 1
        self.next_frame_s = self.now_s + (FRAME_S if self.running else RESTING_FRAME_S)
        self.seen = self.pipeline.see(self.source.shot(), self.frame, self.situation).scene
        return self.seen

    def on_the_wrong_team(self) -> int:
        kits = {"offense": self.situation.offense_kit, "defense": 1 - self.situation.offense_kit}
        return sum(
            math.dist((figure.x_mm, figure.y_mm), (piece.x_mm, piece.y_mm)) < SAME_FIGURE_MM
            and kits[figure.team] != piece.kit
            for figure in self.seen.figures
            for piece in self.source.shown.pieces
            if piece.kind == "figure"
        )


def second_thought(look: Look, seed: int) -> int:
    """How many figures end on the wrong team. Every other pair of tries is a fourth down, which turns the ball over."""
    board = FilmedBoard(look, seed).new_game(ball_on=30 + seed % 40, down=4 if seed % 4 > 1 else 1).wait(1.5)
    board.bump()
    if board.state.moment == "stoppage":
        board.do("down_over")
    elif board.state.moment != "dead":
        return second_thought(look, seed + 1000)
    board.wait(3.5)
    board.do("rule", result="fumble") if seed % 2 else board.do("resume")
    return board.wait(1.5).on_the_wrong_team()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tries", type=int, default=24)
    parser.add_argument("--random-looks", action="store_true")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    right = 0
    for seed in range(args.tries):
        look = random_look(FIRST_LOOK + seed, (1280, 720)) if args.random_looks else demo_look()
        if wrong := second_thought(look, seed):
            print(f"try {seed}: {wrong} on the wrong team", flush=True)
        right += not wrong
    print(f"every figure on the right team in {right} of {args.tries} tries")
    return right < args.tries


if __name__ == "__main__":
    sys.exit(main())
