"""Repeated pictures, in simulated video that has been through real encoders."""

import functools
import itertools
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from simulator.camera import SimulatedCamera
from simulator.looks import Sensor, demo_look
from simulator.plays import script
from vision.sources.repeats import Repeats
from vision.sources.shot import Shot
from vision.sources.video import Video

H264 = "-c:v libx264 -preset veryfast -crf 23 -g 15 -pix_fmt yuv420p"
MJPEG = "-c:v mjpeg -b:v 15M"  # its quality wanders, so that no repeat is sure to be exact
encoders = pytest.mark.parametrize("encoder", [H264, MJPEG], ids=["h264", "mjpeg"])


@functools.cache
def film(scene, noise=1.5):
    look = replace(demo_look(), sensor=Sensor(noise=noise))
    camera, board = SimulatedCamera(look), script(1, "none", look.field, look.base, look.margin_mm).board()
    board.motor_on = scene == "running"
    pictures = []
    for frame in range(14):
        board.advance(1 / 15)
        world = board.world()
        if scene == "creeping":
            first, *others = world.pieces
            world = replace(world, pieces=(replace(first, x_mm=first.x_mm + 0.5 * frame), *others))
        pictures.append(camera.picture(world, frame / 15))
    return pictures


def encoded(pictures, encoder, folder):
    command = f"ffmpeg -v error -f rawvideo -pix_fmt bgr24 -s 1280x720 -r 30 -i - {encoder} -threads 1".split()
    subprocess.run([*command, folder / "film.mkv"], input=b"".join(map(np.ndarray.tobytes, pictures)), check=True)
    return [shot.picture for shot in Video(folder / "film.mkv").shots()]


def watch(pictures, motor_on, repeats=None, since_s=0):
    repeats = repeats or Repeats()
    return repeats, [repeats.mark(Shot(p, since_s + n / 30), motor_on).repeat for n, p in enumerate(pictures)]


def padded(pictures, times):
    return [picture for picture in pictures for _ in range(times)]


@pytest.mark.long
@pytest.mark.needs("ffmpeg")
@encoders
def test_15_frames_sent_as_30_and_a_stutter_are_told_from_new_pictures(tmp_path, encoder):
    order = padded(range(14), 2)
    order[16:16] = [7] * 9
    repeats, marks = watch(encoded([film("running")[n] for n in order], encoder, tmp_path), motor_on=True)
    # Until something has moved, an encoder that finds its feet cannot be told from a figure that creeps.
    assert marks[2:] == [before == now for before, now in itertools.pairwise(order[1:])]
    assert repeats.new_share == 0.5
    assert not repeats.frozen


@pytest.mark.long
@pytest.mark.needs("ffmpeg")
@encoders
def test_one_figure_that_creeps_half_a_millimetre_makes_a_new_picture(tmp_path, encoder):
    _, marks = watch(encoded(film("creeping", noise=0.3), encoder, tmp_path), motor_on=True)
    assert not any(marks)


@pytest.mark.long
@pytest.mark.needs("ffmpeg")
def test_a_still_board_without_noise_is_neither_slow_nor_frozen_until_the_motor_runs(tmp_path):
    second = encoded(film("still") * 2, f"-vf hqdn3d=8:8:20:20 {H264}", tmp_path)
    repeats, marks = watch(second * 15, motor_on=False)
    assert (any(marks), repeats.new_share, repeats.frozen) == (False, 1, False)
    watch(second[16:] * 3, motor_on=True, repeats=repeats, since_s=14)
    assert repeats.frozen
    watch(film("running")[:4], motor_on=False, repeats=repeats, since_s=15.2)
    assert not repeats.frozen


def test_exact_repeats_are_told_at_rest_too():
    repeats, _ = watch(padded(film("still"), 3), motor_on=False)
    assert repeats.new_share == pytest.approx(1 / 3)
    watch(film("still") * 5, motor_on=False, repeats=repeats, since_s=1.4)
    assert repeats.new_share == 1, "more light has brought the rate back"
    watch(film("still")[:1] * 330, motor_on=False, repeats=repeats, since_s=4)
    assert not repeats.frozen
    watch(film("still")[:1] * 60, motor_on=False, repeats=repeats, since_s=15)
    assert repeats.frozen


def test_a_noisy_picture_of_a_board_that_does_not_move_is_not_frozen():
    assert not watch(film("still") * 4, motor_on=True)[0].frozen
