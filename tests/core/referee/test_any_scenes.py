import random

import pytest

from controller.core.referee import advice
from controller.core.referee.calls import Watch
from tests.core.referee.scenes import figure, lined_up
from vision.poses import Ball, Scene


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_camera_sends_there_is_at_most_one_call_a_bump_and_none_at_rest(seed):
    """Figures huddle by a corner, and vanish, fall and jump; frames are dropped, repeated and late."""
    chance, referee = random.Random(seed), lined_up(scrimmage_yd=None)
    time_s, watch, called = 0.0, None, []

    def pose(x_mm):
        return chance.gauss(x_mm, 1), chance.gauss(11, 1), chance.choice([0, 0, 0, 90, 180])

    def rarely():
        return chance.random() < 0.07

    for frame in range(300):
        time_s += chance.choice([0, -0.1, 0.5, 5]) if rarely() else 1 / 30
        if rarely():
            kind = chance.choice(["snap", "run", "jog", "szp", "loose_ball", None])
            watch = kind and Watch(frame, kind, chance.choice([0, 0, 11, 99, None]))
        places = {0: 783, 11: 753, 1: 813}
        figures = [figure(id, *pose(x), fallen=rarely(), hidden=rarely()) for id, x in places.items() if not rarely()]
        ball = None if rarely() else Ball(*pose(723), on_base=not rarely(), hidden=rarely())
        referee, ruling = referee.see(Scene(frame, time_s, tuple(figures), ball, rarely()), watch)
        if ruling.call:
            assert 0.5 < ruling.call.confidence <= 1
            called.append(watch.bump)
        assert {id for said in advice.before_snap(referee) + advice.at_stoppage(referee, 0) for id in said.figures} <= {
            *places
        }
    assert len(called) == len(set(called))
