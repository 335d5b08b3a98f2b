import math
import random

import pytest

from vision.clips.runs import measure_runs
from vision.poses import Figure, Scene


def bump(pose_at, start_s=0.0):
    return [Scene(n, start_s + n / 30, (Figure(7, "offense", *pose_at(n / 30)),)) for n in range(61)]


@pytest.mark.parametrize("side", [1, -1])
def test_a_circle_gives_its_speed_and_curve(side):
    def on_circle(time_s, radius_mm=200, speed_mm_s=80):
        turn = speed_mm_s * time_s / radius_mm
        return radius_mm * math.sin(turn), side * radius_mm * (1 - math.cos(turn)), side * math.degrees(turn) % 360

    (run,) = measure_runs([bump(on_circle)])
    assert run.speed_mm_s == run.top_speed_mm_s == pytest.approx(80, abs=0.2)
    assert run.curve_deg_per_100mm == pytest.approx(side * math.degrees(100 / 200), abs=0.2)


def test_a_pivot_between_bumps_is_no_curve():
    (run,) = measure_runs([bump(lambda t: (50 * t, 0, 0)), bump(lambda t: (100, 100 * t, 90), start_s=9)])
    assert (run.curve_deg_per_100mm, run.top_speed_mm_s) == (0, 100)


def test_jitter_makes_no_runner_of_a_figure_that_stands():
    chance = random.Random(0)
    (run,) = measure_runs([bump(lambda _: (chance.gauss(0, 0.3), chance.gauss(0, 0.3), chance.gauss(0, 2)))])
    assert run.speed_mm_s < 3
    assert run.curve_deg_per_100mm is None
