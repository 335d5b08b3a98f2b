"""Films a scripted play, in the form that `bumpboard analyze` reads: `python -m simulator.clip FOLDER`."""

from pathlib import Path
from typing import Annotated

import typer

from simulator.camera import SimulatedCamera
from simulator.looks import demo_look, random_look
from simulator.plays import OUTCOMES, Play, script
from vision.calibration.rig import save_rig
from vision.clips import clip_files
from vision.clips.overhead import project
from vision.clips.play_file import PlayFile, TimedTap
from vision.sources.video import to_jpeg

SET_S = 0.2  # both teams alone, before any ball is put down
SNAP_S = 0.8
AFTER_S = 0.3


def save_clip(folder: Path, camera: SimulatedCamera, play: Play, fps: int = 30) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    board, tap = play.board(), None
    times_s = tuple(frame / fps for frame in range(round((SNAP_S + play.seconds + AFTER_S) * fps)))
    with (folder / clip_files.FRAMES).open("wb") as frames:
        for frame, time_s in enumerate(times_s):
            if frame == round(SET_S * fps):
                play.prepare(board)
            board.motor_on = time_s >= SNAP_S
            world = board.world()
            if not board.motor_on and play.figure is not None:
                figure = world.pieces[play.figure]
                (pixel,) = project(camera.lens, [(figure.x_mm, figure.y_mm)], play.base.height_mm)
                tap = TimedTap(t=time_s, pixel=pixel)
            frames.write(to_jpeg(camera.picture(world, time_s, board.motor_on)))
            board.advance(1 / fps)
    (folder / clip_files.EMPTY).write_bytes(to_jpeg(camera.empty(), 98))
    save_rig(folder / clip_files.RIG, camera.rig, clip_files.EMPTY)
    PlayFile(
        offense_runs=play.offense_runs,
        scrimmage=play.scrimmage_yd,
        motor=((SNAP_S, None),),
        watch="carrier" if play.kind == "run" else play.kind,
        tap=tap,
        frame_times=times_s,
    ).write(folder / clip_files.PLAY)


def main(
    folder: Path,
    outcome: Annotated[str, typer.Option(help=", ".join(OUTCOMES))] = "tackle",
    seed: int = 0,
    look: Annotated[int | None, typer.Option(min=0, help="A random board, camera and light, by its number.")] = None,
    fps: Annotated[int, typer.Option(min=10, max=120)] = 30,
) -> None:
    """Film a simulated play into FOLDER."""
    if outcome not in OUTCOMES:
        raise typer.BadParameter(f"choose among {', '.join(OUTCOMES)}", param_hint="--outcome")
    chosen = demo_look() if look is None else random_look(look)
    play = script(seed, outcome, chosen.field, chosen.base, chosen.margin_mm, chosen.other_makes)
    save_clip(folder, SimulatedCamera(chosen, seed), play, fps)
    clip, rig, said = (folder / name for name in (clip_files.FRAMES, clip_files.RIG, clip_files.PLAY))
    print(f"bumpboard analyze {clip} --rig {rig} --play {said}")


if __name__ == "__main__":
    typer.run(main)
