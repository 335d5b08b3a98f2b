import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from controller.core.referee.geometry import FELT_BALL, Outline, Pose
from controller.core.referee.ground import Ground
from simulator.bodies import outline
from tests.core.referee.scenes import BASE, FIELD
from vision.poses import BaseShape

poses = st.builds(Pose, st.floats(-25, 25), st.floats(-25, 25), st.floats(-360, 360), st.none())
shapes = st.just(FELT_BALL) | st.builds(
    BaseShape, st.floats(25, 32), st.floats(17, 20), st.just(6), st.floats(0, 8.5), st.floats(0, 8.5)
)


def points(pose, shape):
    edge = np.array([complex(*point) for point in outline(shape, steps=30)])
    return edge * np.exp(1j * np.radians(pose.heading_deg)) + complex(pose.x_mm, pose.y_mm)


@given(poses, shapes, poses, shapes)
def test_a_gap_is_the_widest_strip_between_two_outlines(a, a_shape, b, b_shape):
    directions = np.exp(-1j * np.linspace(0, 2 * np.pi, 2000))[:, None]
    strips = (points(b, b_shape) * directions).real.min(axis=1) - (points(a, a_shape) * directions).real.max(axis=1)
    gap = Outline(a, a_shape).gap(Outline(b, b_shape))
    if strips.max() > -1:
        assert gap.mm == pytest.approx(strips.max(), abs=0.06)
    else:
        assert gap.mm < -0.9


@given(poses, shapes, poses, shapes)
def test_the_quick_measure_is_never_more_than_the_gap(a, a_shape, b, b_shape):
    one, other = Outline(a, a_shape), Outline(b, b_shape)
    assert one.least_gap_mm(other) <= one.gap(other).mm + 1e-9


@pytest.mark.parametrize(
    ("other", "gap_mm", "bearing_deg"),
    [(Pose(32, 0, 180), 2, 0), (Pose(0, -20, 0), 1, 90), (Pose(-33, 3, 0), 3, 180), (Pose(29, 0, 180), -1, 0)],
)
def test_the_bearing_tells_front_from_side_and_rear(other, gap_mm, bearing_deg):
    assert Outline(Pose(0, 0, 0), BASE).gap(Outline(other, BASE)) == pytest.approx((gap_mm, bearing_deg), abs=1e-6)


@pytest.mark.parametrize(
    ("offense_runs", "team", "x_mm", "yd", "marked_yd", "own_end_zone"),
    [
        ("right", "offense", 152, 20.875, 20, False),
        ("right", "offense", 153, 21, 21, False),
        ("left", "offense", 176, 20.125, 21, False),
        ("right", "defense", 176, 20.125, 21, False),
        ("right", "offense", -11, 0.5, 1, False),
        ("right", "offense", -19, -0.5, -1, True),
        ("right", "defense", 819, 100.5, 101, True),
    ],
)
def test_the_ball_is_marked_at_the_last_full_yard(offense_runs, team, x_mm, yd, marked_yd, own_end_zone):
    spot = Ground(FIELD, BASE, offense_runs).spot_of(Pose(x_mm, 100, 0), team)
    assert (spot.yd, spot.marked_yd, spot.own_end_zone) == (pytest.approx(yd), marked_yd, own_end_zone)
