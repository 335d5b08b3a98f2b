"""Plays a recording of a run as the camera of the real `bumpboard run`, with the firmware in simavr.

The board is bumped and the carrier tapped as the play's file says. It prints the call that came over MQTT, with its
frame counted from the clip's start, and fails unless that call dropped the relay.

    uv run python -m benchmarks.live_clip CLIP RIG.json PLAY.json
"""

import math
import sys
import tempfile
from pathlib import Path

from benchmarks.keep_up import Viewer
from tests.firmware.rig import wait_for
from tests.hardware.motor.stands import Arduino
from tests.mqtt_client import Subscriber
from tests.running import running
from vision.calibration.fitting import calibrate
from vision.calibration.rig import load_rig
from vision.clips.play_file import PlayFile
from vision.sources.video import Video, read_empty

EARLY_FRAMES = 3  # a preview is about this far behind the camera


def live_call(clip: Path, rig_path: Path, play: PlayFile, folder: Path) -> tuple[dict, dict]:
    """The `call` and the `motor_off` that followed it."""
    video, (rig, empty) = Video(clip), load_rig(rig_path)
    tapped_mm = calibrate(rig, read_empty(empty)).lens.to_field(play.tap.pixel, rig.base.height_mm)
    with (
        Arduino() as arduino,
        running(folder, "--serial", arduino.port, "--camera", clip, "--rig", rig_path) as board,
        Subscriber(board.broker_port) as tool,
    ):
        board.wait_for(lambda state: state["ready"] and state["camera"]["state"] == "watching", timeout_s=120)
        board.command(do="set_play", play="scrimmage", offense_runs=play.offense_runs)
        board.command(do="set_referee", mode="off")  # only the last bump is refereed
        (viewer := Viewer(board.http_port)).start()
        first = (wait_for(lambda: viewer.frame) // video.frames + 1) * video.frames

        def at(time_s: float, **command: object) -> None:
            wait_for(lambda: viewer.frame >= first + time_s * video.fps - EARLY_FRAMES, timeout_s=120)
            assert not command or board.command(**command)["ok"], command

        for on_s, off_s in play.motor[:-1]:
            at(on_s, do="bump", kind="read")
            at(off_s, do="stop")
        at(play.motor[-1][0] - 0.15, do="set_referee", mode="auto_stop")
        figure = min(tool.all("figures")[-1]["figures"], key=lambda each: math.dist((each["x"], each["y"]), tapped_mm))
        board.command(do="tap", figure=figure["id"])
        at(play.motor[-1][0], do="bump", kind="run")
        call, off = tool.wait_for("event", type="call"), tool.wait_for("event", len(play.motor), type="motor_off")
        assert (off["reason"], arduino.on) == ("call", False)
        viewer.wanted = False
        viewer.join()
    return call | {"frame": call["frame"] - first}, off


def main() -> None:
    clip, rig, play = (Path(word).absolute() for word in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        print(*live_call(clip, rig, PlayFile.read(play), Path(folder)), sep="\n")


if __name__ == "__main__":
    main()
