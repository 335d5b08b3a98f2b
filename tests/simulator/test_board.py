import itertools
import math
from typing import get_args

import pytest

from controller.core.referee.geometry import Outline
from simulator.board import BALL, Board
from simulator.bodies import Tweak
from simulator.commands import Formation
from simulator.truth import play_out
from vision.poses import BaseShape, Field

FIELD = Field(800.0, 427.0)
BASE = BaseShape(30.0, 19.0, 6.0, 4.0, 3.0)


def lined_up(formation="sweep", seed=0):
    board = Board(FIELD, BASE, 30, seed)
    board.line_up(formation, 20)
    return board


def alone(tweak):
    """A board whose quarterback has the far half of the field to himself."""
    board = lined_up()
    board.place(0, 600, 200, 0)
    board.figures[0].tweak = tweak
    return board


def run(board, seconds):
    board.motor_on = True
    board.advance(seconds)
    board.motor_on = False
    return board.world().pieces


def least_gap_mm(pieces, base=BASE):
    outlines = [Outline(piece, base) for piece in pieces if not piece.tilt_deg]
    return min(a.gap(b).mm for a, b in itertools.combinations(outlines, 2))


@pytest.mark.parametrize("formation", get_args(Formation))
@pytest.mark.parametrize("field", [Field(600, 330), FIELD, Field(1270, 680)])
@pytest.mark.parametrize(("scrimmage_yd", "offense_runs"), [(1, "right"), (99, "right"), (35, "left"), (99, "left")])
def test_every_formation_fits_any_board_at_any_spot(formation, field, scrimmage_yd, offense_runs):
    board = Board(field, BASE, 30)
    board.line_up(formation, scrimmage_yd, offense_runs, offense_kit=1)
    pieces = board.world().pieces
    assert [piece.kit for piece in pieces] == [1] * 11 + [0] * 11
    assert least_gap_mm(pieces) > 0
    for piece in pieces:
        assert 9 < piece.y_mm < field.width_mm - 9
        assert -10 < piece.x_mm / field.yard_mm < 110
        assert (piece.x_mm < scrimmage_yd * field.yard_mm) == ((piece.id < 11) == (offense_runs == "right"))


def test_nothing_moves_until_the_motor_runs_and_it_coasts_briefly():
    board = alone(Tweak(60))
    before = board.world()
    board.advance(2)
    assert board.world() == before
    stopped_mm = run(board, 1)[0].x_mm
    assert stopped_mm - 600 == pytest.approx(55, abs=4)
    board.advance(0.3)
    rested = board.world()
    assert 1.5 < rested.pieces[0].x_mm - stopped_mm < 8
    board.advance(2)
    assert [piece.x_mm for piece in board.world().pieces] == pytest.approx([p.x_mm for p in rested.pieces], abs=0.05)


def test_a_seed_gives_the_same_play_at_any_frame_rate():
    fast = lined_up()
    for _ in range(60):
        pieces = run(fast, 1 / 60)
    assert pieces == run(lined_up(), 1) != run(lined_up(seed=1), 1)


def test_a_tweaked_base_curves():
    runner = run(alone(Tweak(50, curve_deg_s=45)), 2)[0]
    assert runner.heading_deg == pytest.approx(88, abs=20)
    assert runner.y_mm > 240


def test_a_stronger_base_pushes_a_weaker_one_back_without_sinking_into_it():
    board = alone(Tweak(90))
    board.place(21, 640, 200, 180)
    board.figures[21].tweak = Tweak(30)
    pieces = run(board, 0.8)
    assert pieces[21].x_mm > 645
    assert least_gap_mm(pieces) > -0.3


def test_the_rim_keeps_figures_on_the_board():
    assert run(alone(Tweak(260)), 2)[0].x_mm < 910


def test_a_fallen_figure_lies_still_until_it_is_stood_up():
    board = alone(Tweak(50, stands_s=0.2))
    fallen = run(board, 1)[0]
    assert abs(fallen.tilt_deg) == 90
    assert run(board, 0.5)[0] == fallen
    board.place(0)
    assert board.world().pieces[0].tilt_deg == 0


def test_a_felt_holds_a_figure_until_it_is_lifted():
    board = lined_up("spread")
    passer = board.world().pieces[0]
    assert run(board, 0.5)[0] == passer
    board.lift_felts()
    assert run(board, 0.5)[0].x_mm > passer.x_mm + 15


def test_a_hand_reaches_in_lifts_a_figure_and_leaves():
    board, worlds = lined_up(), []
    board.reach(0, 500, 300, 90)
    while board.busy:
        board.advance(1 / 30)
        worlds.append(board.world())
    assert all(world.hands for world in worlds[:-1]) and not worlds[-1].hands
    assert max(world.pieces[0].lift_mm for world in worlds) > 40
    moved = worlds[-1].pieces[0]
    assert (moved.x_mm, moved.y_mm, moved.heading_deg, moved.lift_mm) == pytest.approx((500, 300, 90, 0))
    assert (board.piece_at(505, 305), board.piece_at(700, 100)) == (0, None)


def test_a_dropped_ball_comes_to_rest_where_it_fell():
    board = lined_up("punt")
    board.drop_ball((620, 100))
    board.advance(1.5)
    ball = board.world().pieces[BALL]
    assert (ball.kind, ball.lift_mm, board.busy) == ("felt_ball", 0, False)
    assert math.dist((ball.x_mm, ball.y_mm), (620, 100)) < 30


def test_the_zone_passing_ball_runs_straight_until_it_is_taken_off():
    board = lined_up()
    board.set_zone_ball(600, 100, 90)
    ball = run(board, 2)[BALL]
    assert (ball.kind, ball.x_mm, ball.y_mm) == ("ball_base", pytest.approx(600, abs=15), pytest.approx(187, abs=8))
    board.remove_ball()
    assert len(board.world().pieces) == 22


@pytest.mark.long
def test_left_alone_the_default_formation_usually_gives_a_run_and_a_tackle():
    truths = [play_out(lined_up(seed=seed), "run", 0, "right", 7) for seed in range(8)]
    assert sum(bool(t) and t.result == "tackle" and t.contact_s > 3 and t.spot_yd > 22 for t in truths) >= 6
