import itertools
import json
import subprocess

import cv2
import numpy as np
import pytest

from config.errors import UserError
from controller.app.analysis import Analysis
from simulator.clip import SNAP_S
from tests.running import BUMPBOARD
from tests.vision.footage import write_video
from vision.sources.video import Video, to_jpeg


def analyze(*arguments):
    return subprocess.run([BUMPBOARD, "analyze", *map(str, arguments)], capture_output=True, text=True)


def calls(lines):
    return [line for line in lines if line["type"] == "call"]


def changed(path, folder, **changes):
    (folder / path.name).write_text(json.dumps(json.loads(path.read_text()) | changes))
    return folder / path.name


def refilmed(filmed, folder, change):
    pictures = (shot.picture for shot in Video(filmed.clip).shots())
    path = folder / "other.mjpeg"
    path.write_bytes(b"".join(to_jpeg(change(picture, frame)) for frame, picture in enumerate(pictures)))
    return path


def test_the_command_prints_each_frame_and_the_call_and_draws_them(filmed, tmp_path):
    done = analyze(filmed.clip, "--rig", filmed.rig, "--play", filmed.said, "--video", tmp_path / "drawn.mp4")
    assert done.returncode == 0, done.stderr
    lines, truth = [json.loads(line) for line in done.stdout.splitlines()], filmed.play.truth
    frames = [line for line in lines if line["type"] == "frame"]
    assert [line["frame"] for line in frames] == list(range(Video(filmed.clip).frames))
    assert sorted(figure["team"] for figure in frames[10]["figures"]) == ["defense"] * 11 + ["offense"] * 11
    (call,) = calls(lines)
    assert (call["result"], call["by"]) == ("out_of_bounds", None)
    assert call["spot"] == pytest.approx(truth.spot_yd, abs=0.5)
    assert truth.earliest_s <= call["frame"] / 30 - SNAP_S <= truth.latest_s

    drawn = [shot.picture for shot in Video(tmp_path / "drawn.mp4").shots()]
    captioned = [picture[:8, :200].mean() < 12 for picture in drawn]
    assert captioned == [frame >= call["frame"] for frame in range(len(frames))]
    assert [path.name for path in tmp_path.iterdir()] == ["drawn.mp4"]


@pytest.mark.long
def test_a_clip_that_ends_on_the_frame_of_its_call_gives_the_same_call(filmed, tmp_path):
    whole = Analysis(filmed.clip, filmed.rig, filmed.said).lines()
    frames = calls(whole)[0]["frame"] + 1
    clip = tmp_path / "trimmed.mjpeg"
    clip.write_bytes(b"".join(shot.jpeg for shot in itertools.islice(Video(filmed.clip).shots(), frames)))
    said = changed(filmed.said, tmp_path, frame_times=json.loads(filmed.said.read_text())["frame_times"][:frames])
    assert Analysis(clip, filmed.rig, said).lines() == whole[: frames + 1]


@pytest.mark.long
def test_a_clip_cut_short_after_its_call_gets_one_line_and_no_call(filmed, tmp_path):
    clip, whole = tmp_path / "short.mjpeg", filmed.clip.read_bytes()
    clip.write_bytes(whole[: whole.rindex(b"\xff\xd8")])
    done = analyze(clip, "--rig", filmed.rig, "--play", filmed.said)
    assert (done.returncode, done.stdout) == (1, "")
    (message,) = done.stderr.splitlines()
    assert f"{clip}: cut short" in message


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda picture: cv2.resize(picture, (960, 540)), "960 × 540.* 1280 × 720"),
        (lambda picture: np.random.default_rng(0).integers(0, 255, picture.shape, np.uint8), "does not show"),
    ],
    ids=["wrong size", "not a field"],
)
def test_a_video_of_something_else_is_refused_by_name(filmed, tmp_path, change, cause):
    clip = write_video(tmp_path / "other.avi", [change(filmed.camera.empty())] * 3, fps=2)
    with pytest.raises(UserError, match=rf"other\.avi: .*{cause}"):
        Analysis(clip, filmed.rig, changed(filmed.said, tmp_path, frame_times=None)).lines(tmp_path / "drawn.avi")
    assert not list(tmp_path.glob("drawn*"))


def test_an_empty_field_that_is_no_field_is_refused_by_name(filmed, tmp_path):
    cv2.imwrite(str(tmp_path / "wall.png"), np.full((720, 1280, 3), 180, np.uint8))
    with pytest.raises(UserError, match=r"wall\.png \(the empty field of .*rig\.json\)"):
        Analysis(filmed.clip, changed(filmed.rig, tmp_path, empty="wall.png"), filmed.said)


def test_a_video_that_ends_before_the_last_bump_is_cut_short(filmed, tmp_path):
    clip = write_video(tmp_path / "brief.avi", [filmed.camera.empty()] * 3)
    with pytest.raises(UserError, match=r"brief\.avi: cut short: it ends at 0\.1 s"):
        Analysis(clip, filmed.rig, changed(filmed.said, tmp_path, frame_times=None)).lines()


@pytest.mark.long
def test_the_clip_is_never_drawn_over(filmed):
    before = filmed.clip.stat()
    done = analyze(filmed.clip, "--rig", filmed.rig, "--play", filmed.said, "--video", filmed.clip)
    assert "that is the clip itself" in done.stderr
    assert filmed.clip.stat().st_mtime_ns == before.st_mtime_ns


@pytest.mark.long
def test_exposure_steps_and_flicker_cause_no_call(filmed, tmp_path):
    def relit(picture, frame):
        step = (1.0, 0.6, 1.3, 0.75)[frame // 7 % 4]
        bands = 1 + 0.12 * np.sin(np.linspace(0, 25, len(picture)) + 2.1 * frame)
        return np.clip(picture * (step * bands)[:, None, None], 0, 255).astype(np.uint8)

    (call,) = calls(Analysis(refilmed(filmed, tmp_path, relit), filmed.rig, filmed.said).lines())
    assert call["result"] == "out_of_bounds"
    assert call["frame"] / 30 - SNAP_S >= filmed.play.truth.earliest_s
