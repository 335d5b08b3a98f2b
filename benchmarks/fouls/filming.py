"""Scripted downs through the simulated camera and the real tracker."""

import itertools
import pickle
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from benchmarks.fouls.plays import KINDS, Frame, Script, Word, ordinary, staged
from controller.core.table.inputs import Sight
from simulator.camera import SimulatedCamera
from simulator.looks import Look, random_look
from vision.messages import LineUp, Situation
from vision.poses import Scene
from vision.sources.shot import Shot
from vision.tracking.pipeline import Pipeline

SEEDS_A_LOOK = 10
FIRST_LOOK = 950_000  # far from the seeds that the networks train on


class Recording(NamedTuple):
    """A script as the table gets it: a scene for each frame, and the tracker's id in each word."""

    script: Script
    sight: Sight
    steps: list[Scene | Word]


class Filming:
    """One rig: its camera and tracker last from down to down, as they would in a game."""

    def __init__(self, look: Look) -> None:
        self.camera = SimulatedCamera(look)
        self.pipeline = Pipeline(self.camera.rig, self.camera.empty())
        self.frames, self.began_s = itertools.count(), 0.0

    def record(self, script: Script) -> Recording:
        camera, steps, self.began_s = self.camera, list[Scene | Word](), self.began_s + 30
        line_up = LineUp(
            script.offense_runs, script.ball_on if script.offense_runs == "right" else 100 - script.ball_on
        )
        watched = None
        for each in script.steps:
            now_s = self.began_s + each.time_s
            if isinstance(each, Frame):
                frame, shot = each, Shot(camera.picture(each.world, now_s, each.motor_on), now_s, cut=not steps)
                situation = Situation(line_up if each.lining_up else None, each.motor_on, "carrier", watched)
                steps.append(scene := self.pipeline.see(shot, next(self.frames), situation).scene)
                continue
            if each.piece is not None:
                piece = frame.world.pieces[each.piece]
                (pixel,) = camera.lens.to_pixels([(piece.x_mm, piece.y_mm)], camera.look.base.height_mm)
                watched = self.pipeline.tracker.figure_at(tuple(pixel), scene)
            steps.append(Word(now_s, each.says, None if each.piece is None else watched))
        return Recording(script, Sight(camera.rig.field, camera.rig.base), steps)


def look_of(seed: int) -> Look:
    """Each lamp's shadows add a quarter to a picture's cost, so all but the first become ambient light."""
    look = random_look(FIRST_LOOK + seed // SEEDS_A_LOOK, (1280, 720))
    return replace(look, lamps=look.lamps[:1], sensor=replace(look.sensor, fps=30))


def recordings(seeds: range, folder: Path | None) -> Iterator[tuple[int, Recording, Recording]]:
    """A rig's downs are filmed and kept together, since each finds the tracker as the one before left it."""
    for _, batch in itertools.groupby(seeds, lambda seed: seed // SEEDS_A_LOOK):
        own = list(batch)
        path = folder and folder / f"{own[0]}-{own[-1]}.pickle"
        if path and path.exists():
            yield from pickle.loads(path.read_bytes())
            continue
        filming, filmed = Filming(look := look_of(own[0])), []
        for seed in own:
            clean = next(each for draw in itertools.count(101 * seed) if not (each := ordinary(look, draw)).fouls)
            filmed.append((seed, filming.record(staged(look, seed, KINDS[seed % len(KINDS)])), filming.record(clean)))
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(pickle.dumps(filmed))
        yield from filmed
