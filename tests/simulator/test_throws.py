import random
from dataclasses import replace

import numpy as np
import pytest

from simulator.camera import SimulatedCamera
from simulator.flight import RADIUS_MM, Obstacles, aimed, lofted
from simulator.looks import Sensor, demo_look, dimmed
from simulator.throws import KINDS, NO_THROWS, STILL_S, script
from simulator.world import Piece, Streak, World

LOOK = demo_look()
RECEIVER = Piece(7, "figure", 400, 200, 180)
HAND = (200, 200, 48)


def fly(velocity, start=HAND):
    return Obstacles(LOOK, [RECEIVER]).fly(start, velocity, random.Random(0))


@pytest.mark.parametrize(
    "velocity", [aimed(HAND, (300, 350, RADIUS_MM), 2500), lofted(HAND, (300, 350, RADIUS_MM), 55)]
)
def test_a_ball_lands_where_it_was_aimed_and_bounces_to_rest(velocity):
    arc = fly(velocity)
    first = arc.touches[0]
    assert (first.x_mm, first.y_mm, first.figure) == (pytest.approx(300, abs=2), pytest.approx(350, abs=2), None)
    assert len(arc.touches) > 1 and arc.poses[-1, 2] == RADIUS_MM and arc.seconds < 1.5


def test_a_ball_rebounds_off_a_chest_and_clears_a_head():
    x_mm, y_mm, height_mm = Obstacles(LOOK, [RECEIVER]).chest(7)
    hit, high = (fly(aimed(HAND, (x_mm, y_mm, up_mm), 3000)) for up_mm in (height_mm, 55))
    assert (hit.touches[0].figure, high.touches[0].figure) == (7, None)
    assert hit.rest[0] < 480 < high.rest[0]


def test_the_rim_stops_a_low_ball_and_not_a_high_one():
    assert fly((0, -2000, 0), (200, 20, RADIUS_MM)).on_board
    assert not fly((0, -2000, 500), (200, 20, 48)).on_board


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_its_truth(kind):
    case = script(1, kind, LOOK)
    teams = {"catch": range(1, 11), "pitch_caught": range(1, 11), "interception": range(11, 22)}
    assert case.hit in teams.get(kind, range(1, 22) if kind.endswith("hits") else [None])
    assert (case.arc is None) == (kind in NO_THROWS)
    assert case.shown(-STILL_S) == World(case.shown(-STILL_S).pieces)
    if case.arc:
        last = case.shown(case.seconds - STILL_S)
        assert last.sliding_hand and last.pieces[case.passer].stand_in
        assert (last.pieces[-1].x_mm, last.pieces[-1].y_mm) == case.arc.rest[:2]


def test_a_seed_gives_the_same_case_in_any_light():
    assert script(3, "skip", LOOK).arc.touches == script(3, "skip", dimmed(LOOK, 0.1, 30)).arc.touches


def test_dim_light_lengthens_the_exposure_and_then_adds_noise():
    sensors = [dimmed(LOOK, light, 60).sensor for light in (1, 0.5, 0.25)]
    assert [(sensor.exposure_s, sensor.noise) for sensor in sensors] == [(1 / 120, 1.5), (1 / 60, 1.5), (1 / 60, 3)]


def test_a_streak_is_as_long_as_the_exposure_and_lies_where_the_lens_puts_that_height():
    look = replace(demo_look((640, 360)), sensor=Sensor(noise=0, exposure_s=1 / 50))
    look = replace(look, lamps=(replace(LOOK.lamps[0], share=0),))
    camera = SimulatedCamera(look)
    streak = Streak(np.array([0, 0.1]), np.array([(500, 330, 150, 0), (700, 330, 150, 0)]), 0.06)
    changed = camera.picture(World(streak=streak), 0).astype(int) - camera.picture(World(), 0)
    rows, columns = np.nonzero(np.abs(changed).max(axis=2) > 2)
    (left, row), (right, _) = look.lens.to_pixels([(580 - 4, 330), (620 + 4, 330)], 150)
    assert (columns.min(), columns.max(), rows.mean()) == pytest.approx((left, right, row), abs=2)
