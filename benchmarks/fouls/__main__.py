"""Possible flags from pixels: the simulated camera at 720p and 30 frames a second, the real tracker, and the table.

Each seed gives one staged foul and one ordinary down without any, as the simulator's own collisions have it. Every ten
seeds have a random rig and room. The pictures take about 13 s a seed, so --keep saves what the tracker made of them.

    uv run python -m benchmarks.fouls --keep FOLDER     200 fouls and 200 clean downs
    uv run python -m benchmarks.fouls --how-often 300   the true fouls in ordinary downs at full length; no pictures
"""

import argparse
import contextlib
import functools
import math
import sys
import time
from collections import Counter
from pathlib import Path
from unittest import mock

import cv2

from benchmarks.fouls.filming import Recording, look_of, recordings
from benchmarks.fouls.plays import KINDS, Frame, ordinary
from benchmarks.fouls.truth import Foul
from controller.core.errors import UserError
from controller.core.game import entries
from controller.core.game.book import Book
from controller.core.game.state import Setup
from controller.core.game.teams import Team
from controller.core.model import Pair
from controller.core.referee.engagements import Notes
from controller.core.referee.tracks import find
from controller.core.table import commands, flags
from controller.core.table.devices import MotorLink, MotorOff, MotorOn
from controller.core.table.inputs import Asked, Input, Opened, Serving, Tick
from controller.core.table.state import Table
from controller.core.table.step import step
from controller.storage.dice_charts import load_charts
from controller.storage.rule_sets import load_rules
from vision.poses import Scene

OFFERED, FALSELY_OFFERED = 0.9, 0.05
SAME_FIGURE_MM = 10.0
FULL_READ_S, FULL_RUN_S = 1.5, 8.0


@functools.cache
def fresh_table() -> Table:
    return Table(load_rules(), load_charts())


def played(recording: Recording) -> tuple[Table, float]:
    """The table after the down, and the processor time of the frames in which the motor ran."""
    table, script, running_s = fresh_table(), recording.script, 0.0

    def tell(happened: Input, now_s: float) -> None:
        nonlocal table
        with contextlib.suppress(UserError):  # the camera may have ended the down, or found nobody under a tap
            table, _ = step(table, happened, now_s)

    setup = Setup(id=1, teams=Pair[Team](home=Team(name="Home"), away=Team(name="Away")), rules=table.rules)
    series = entries.Edit(phase="scrimmage", possession="home", direction=script.offense_runs, ball_on=script.ball_on)
    opening: list[Input] = [Serving(up=True), MotorLink(up=True), Opened(Book.new(setup))]
    opening += Asked(entries.Toss(receives="home")), Asked(series), Asked(commands.SetPlay(play=script.play))
    for news in (*opening, recording.sight):
        tell(news, recording.steps[0].time_s)
    for each in recording.steps:
        began_s, bump = time.process_time(), table.motor.bump
        if isinstance(each, Scene):
            tell(each, each.time_s)
            running_s += (time.process_time() - began_s) * bool(bump)
        elif each.says in ("timer", "pedal"):
            if bump:
                tell(MotorOff(bump.id, each.says, round(1000 * (each.time_s - bump.started_s))), each.time_s)
        elif table.last:
            continue
        elif each.says == "incomplete":
            tell(Asked(commands.Incomplete()), each.time_s)
        elif each.says in ("tap", "pitch"):
            if each.piece is not None:
                tell(Asked((commands.Tap if each.says == "tap" else commands.Pitch)(figure=each.piece)), each.time_s)
        else:
            tell(Asked(commands.Bump(kind=each.says)), each.time_s)
            tell(MotorOn(table.motor.bumps), each.time_s)
    tell(Tick(), table.now_s + 0.5)
    if not table.last:
        tell(Asked(commands.DownOver()), table.now_s)
    return table, running_s


def is_of(flag: flags.PossibleFlag, foul: Foul, recording: Recording) -> bool:
    """The right foul, by the right figure, shown where he was."""
    frames = zip(recording.script.steps, recording.steps, strict=True)
    frame, scene = next((a, b) for a, b in frames if isinstance(b, Scene) and b.frame == flag.frame)
    assert isinstance(frame, Frame)
    true, seen = frame.world.pieces[foul.by], find(scene, flag.figures[0])
    same = seen is not None and math.dist((seen.x_mm, seen.y_mm), (true.x_mm, true.y_mm)) < SAME_FIGURE_MM
    return same and (flag.command.foul, flag.command.on) == (foul.kind, "offense" if foul.by < 11 else "defense")


def measure(seeds: range, folder: Path | None) -> bool:
    asked, offered, nagged, with_s, without_s = Counter[str](), Counter[str](), 0, 0.0, 0.0
    for seed, fouled, clean in recordings(seeds, folder):
        foul, shown = fouled.script.staged, flags.possible(played(fouled)[0])
        assert foul
        right = any(is_of(flag, foul, fouled) for flag in shown)
        asked[foul.kind], offered[foul.kind] = asked[foul.kind] + 1, offered[foul.kind] + right
        if not right:
            print(f"seed {seed}: missed {foul.kind}; offered {[flag.label for flag in shown]}", flush=True)
        table, took_s = played(clean)
        if shown := flags.possible(table):
            nagged += 1
            print(f"seed {seed}: a clean down got {[flag.label for flag in shown]}", flush=True)
        with mock.patch.object(Notes, "see", lambda notes, *_: notes):
            with_s, without_s = with_s + took_s, without_s + played(clean)[1]
    for kind in KINDS:
        print(f"{kind:>28}  {offered[kind]} of {asked[kind]}")
    print(f"fouls offered: {offered.total()} of {len(seeds)} ({offered.total() / len(seeds):.1%})")
    print(f"clean downs with a flag: {nagged} of {len(seeds)} ({nagged / len(seeds):.1%})")
    print(f"a frame of a bump costs the table {with_s / without_s:.2f} times as much with the notes; a call's has none")
    holds = offered.total() >= OFFERED * len(seeds) and nagged <= FALSELY_OFFERED * len(seeds)
    print("every bar holds" if holds else f"short of: {OFFERED:.0%} offered, and at most {FALSELY_OFFERED:.0%} falsely")
    return holds


def how_often(seeds: range) -> None:
    downs = [ordinary(look_of(seed), seed, FULL_READ_S, FULL_RUN_S).fouls for seed in seeds]
    for kind, count in Counter(kind for down in downs for kind in {foul.kind for foul in down}).most_common():
        print(f"{kind:>28}  {count}")
    print(f"{sum(map(bool, downs))} of {len(downs)} ordinary downs have a foul")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, default=200, help="how many")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save the tracked scenes here, or use those saved")
    parser.add_argument("--how-often", type=int, metavar="DOWNS")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    if args.how_often:
        how_often(range(args.first, args.first + args.how_often))
        return 0
    return not measure(range(args.first, args.first + args.seeds), args.keep)


if __name__ == "__main__":
    sys.exit(main())
