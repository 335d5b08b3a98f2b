import subprocess

import cv2
import numpy as np
import pytest

from tests.vision.footage import grey, write_video
from vision.errors import VisionError
from vision.sources.video import Video, read_empty, to_jpeg

NOISE = list(np.random.default_rng(0).integers(0, 255, (60, 120, 160, 3), np.uint8))


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-loglevel", "error", *map(str, arguments)], check=True)


def cut(path, share=0.6):
    content = path.read_bytes()
    path.write_bytes(content[: int(len(content) * share)])


def test_pictures_come_with_their_times(tmp_path):
    video = Video(write_video(tmp_path / "spél 100%d.avi", [grey(10 * n) for n in range(5)], fps=20))
    pictures, times_s = zip(*video.pictures(), strict=True)
    assert times_s == pytest.approx([0, 0.05, 0.1, 0.15, 0.2])
    assert [picture.mean() for picture in pictures] == pytest.approx([0, 10, 20, 30, 40], abs=3)


def test_the_empty_field_is_a_mean_or_a_single_picture(tmp_path):
    assert read_empty(write_video(tmp_path / "e.avi", [grey(100), grey(140)] * 3)).mean() == pytest.approx(120, abs=3)
    cv2.imwrite(str(tmp_path / "e.png"), NOISE[0])
    assert np.array_equal(read_empty(tmp_path / "e.png"), NOISE[0])


@pytest.mark.parametrize("content", [None, b"", b"Dear coach,\n" * 500, NOISE[0].tobytes()], ids=range(4))
def test_what_is_no_video_is_refused_by_name(tmp_path, content, capfd):
    path = tmp_path / "play.mp4"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(VisionError, match=r"play\.mp4: (not a video|cannot be read)"):
        Video(path)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(("name", "codec"), [("play.avi", "MJPG"), ("play.mp4", "mp4v"), ("play.mkv", "MJPG")])
def test_a_video_cut_short_is_refused_by_name(tmp_path, name, codec):
    path = write_video(tmp_path / name, NOISE, codec=codec)
    assert Video(path).frames == 60
    cut(path)
    with pytest.raises(VisionError, match=f"{name}: .*cut short"):
        Video(path)


def test_bare_mjpeg_cut_short_is_refused(tmp_path):
    path = tmp_path / "play.mjpeg"
    path.write_bytes(b"".join(map(to_jpeg, NOISE[:7])))
    assert Video(path).frames == 7
    cut(path)
    with pytest.raises(VisionError, match="cut short"):
        Video(path)


@pytest.mark.needs("ffmpeg")
def test_h264_that_still_opens_when_cut_short_is_refused(tmp_path):
    path = tmp_path / "play.mp4"
    ffmpeg("-i", write_video(tmp_path / "whole.avi", NOISE), "-movflags", "+faststart", path)
    cut(path, 0.9)
    with pytest.raises(VisionError, match=r"cut short: it holds \d+ of its 60 frames"):
        Video(path)


@pytest.mark.needs("ffmpeg")
def test_a_trimmed_video_is_not_taken_for_a_broken_one(tmp_path):
    """Trimming without re-encoding leaves frames that the header counts and no player shows."""
    ffmpeg("-i", write_video(tmp_path / "whole.avi", NOISE), tmp_path / "whole.mp4")
    ffmpeg("-ss", 1, "-i", tmp_path / "whole.mp4", "-c", "copy", tmp_path / "trimmed.mp4")
    assert len(list(Video(tmp_path / "trimmed.mp4").pictures())) == 30
