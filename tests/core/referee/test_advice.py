from dataclasses import replace

import pytest

from controller.core.referee import advice
from controller.core.referee.referee import Referee
from simulator.board import Board
from tests.core.referee.scenes import BASE, CARRIER, DEFENDER, FIELD, TEAMMATE, Blur, Bump, at_rest, figure, lined_up
from vision.poses import Ball, BaseShape, Field


def formation(name="spread", offense_runs="right", field=FIELD, base=BASE):
    board = Board(field, base, 30, seed=1)
    board.line_up(name, 30, offense_runs)
    return board


def seen(board):
    return Blur(0, error_mm=0.2)(board.world())


def said(remarks):
    return {remark.kind: remark.figures for remark in remarks}


@pytest.mark.parametrize("name", ["sweep", "i_form", "spread"])
@pytest.mark.parametrize("offense_runs", ["left", "right"])
@pytest.mark.parametrize("scrimmage_yd", [30, None])
@pytest.mark.parametrize(
    ("field", "base"), [(FIELD, BASE), (Field(640, 350), BASE), (Field(1270, 680), BaseShape(27, 17, 6, 7, 3))]
)
def test_the_simulators_formations_are_legal_and_the_quarterback_carries(name, offense_runs, scrimmage_yd, field, base):
    referee = Referee(field, base).line_up(offense_runs, scrimmage_yd)
    referee = at_rest(*seen(formation(name, offense_runs, field, base)), referee=referee)
    assert advice.before_snap(referee) == ()
    assert advice.default_carrier(referee) == 0


def test_nobody_is_ringed_while_the_figures_lie_as_a_play_left_them():
    board = formation("sweep")
    board.motor_on = True
    ringed = []
    for _ in range(3):
        board.advance(3)
        ringed.append(advice.default_carrier(at_rest(*seen(board))))
    assert ringed == [None] * 3


def test_with_two_backs_equally_near_nobody_is_the_carrier():
    line = [figure(id, 225, 80 + 40 * (id - 2)) for id in range(2, 9)]
    assert advice.default_carrier(at_rest(*line, figure(0, 160, 180), figure(1, 160, 220))) is None
    assert advice.default_carrier(at_rest(*line, figure(0, 160, 200), figure(1, 160, 230))) == 0


@pytest.mark.parametrize(
    ("id", "move", "expected"),
    [
        (11, {"x_mm": 255}, {"offside": (11,)}),
        (6, {"x_mm": 228}, {"encroachment": (6,)}),
        (1, {"x_mm": 228}, {}),
        (6, {"x_mm": 110}, {"backs": (0, 6, 8, 9, 10)}),
        (0, {"x_mm": 160}, {"stacking": (0, 1)}),
    ],
)
def test_a_figure_out_of_place_is_pointed_out(id, move, expected):
    figures = seen(formation())
    figures[id] = replace(figures[id], **move)
    assert said(advice.before_snap(at_rest(*figures))) == expected


def test_interior_linemen_need_a_bases_width_between_them():
    figures = seen(formation())
    figures[2] = replace(figures[2], y_mm=(2 * figures[2].y_mm + figures[1].y_mm) / 3)
    assert said(advice.before_snap(at_rest(*figures))) == {"spacing": (1, 2)}


def test_a_twelfth_figure_counts_unless_he_is_on_the_bench():
    figures = seen(formation())
    assert list(said(advice.before_snap(at_rest(*figures, figure(30, 600))))) == ["too_many"]
    assert advice.before_snap(at_rest(*figures, figure(30, 600, -20))) == ()


def test_the_kicking_team_is_offside_only_if_the_run_up_takes_it_over_its_line():
    board = formation("kickoff")
    assert advice.at_kickoff(at_rest(*seen(board))) == ()
    board.figures[3].tweak.speed_mm_s = 100
    board.motor_on = True
    board.advance(1)
    assert said(advice.at_kickoff(at_rest(*seen(board)))) == {"offside": (3,)}


def test_at_a_stoppage_those_who_are_free_and_can_see_the_carrier_may_pivot():
    referee = at_rest(
        figure(CARRIER, 200),
        figure(TEAMMATE, 200, 219.5, 180),
        *(figure(2, 300, 100), figure(12, 330, 100)),  # engaged
        figure(DEFENDER, 300, 200),
        figure(13, 200, 300),  # sees him from the side
        figure(14, 100, 200),  # has run past
        figure(15, 300, 300, fallen=True),
    )
    assert said(advice.at_stoppage(referee, CARRIER)) == {
        "may_pivot": (CARRIER, TEAMMATE, DEFENDER, 13),
        "must_wait": (14,),
        "hand_off": (TEAMMATE,),
    }


def test_figures_that_the_snap_left_on_their_felts_are_pointed_out():
    board = formation()
    board.motor_on = True

    def draw(t):
        board.advance(1 / 30)
        return seen(board)

    referee = Bump(draw, seconds=1, kind="snap").referee
    assert said(advice.at_stoppage(referee, CARRIER))["lift_felts"] == (0, 20, 21)


@pytest.mark.parametrize(
    ("offense_runs", "x_mm", "diameter_in"), [("right", 329, 3), ("right", 330, 5), ("left", 151, 3), ("left", 150, 5)]
)
def test_thirteen_yards_decides_the_zone(offense_runs, x_mm, diameter_in):
    zone = advice.zone(at_rest(figure(7, x_mm), referee=lined_up(offense_runs)), 7)
    assert (zone.x_mm, zone.diameter_in, zone.radius_mm) == (x_mm, diameter_in, pytest.approx(12.7 * diameter_in))


@pytest.mark.parametrize(("ball_mm", "inside"), [(350, True), (354, False)])
def test_the_balls_whole_base_must_be_outside_the_zone(ball_mm, inside):
    assert advice.zone(at_rest(figure(7, 300), Ball(ball_mm, 200, 180, on_base=True)), 7).ball_inside is inside


@pytest.mark.parametrize("referee", [lined_up(), at_rest(), at_rest(referee=lined_up(scrimmage_yd=None))])
def test_an_empty_field_gets_no_advice(referee):
    assert (advice.default_carrier(referee), advice.zone(referee, 7)) == (None, None)
    assert advice.before_snap(referee) + advice.at_kickoff(referee) + advice.at_stoppage(referee, 0) == ()


def test_figures_left_where_the_last_play_ended_are_no_formation():
    board = formation()
    board.motor_on = True
    board.advance(3)
    assert advice.before_snap(at_rest(*seen(board))) == ()


LINE = {1: 55, 2: 62, 3: 64, 4: 70, 5: 79}  # the spread's centre, guards and tackles; 6 and 7 are its ends


@pytest.mark.parametrize(
    ("jerseys", "expected"),
    [
        ({}, {}),
        ({**LINE, 6: 80, 7: 81}, {}),
        ({6: 80, 7: 81, 0: 12}, {}),
        ({**LINE, 4: 49, 6: 80, 7: 81}, {"numbering": (4,)}),
        ({4: 80, 6: 82, 7: 81}, {"numbering": (4,)}),
        ({**LINE, 4: 88, 6: 80}, {"ineligible": (4,)}),  # the other end may wear a lineman's number
        ({**LINE, 4: 88, 6: 80, 7: 50}, {"ineligible": (4,)}),
    ],
)
def test_five_linemen_wear_50_to_79_as_far_as_is_known(jerseys, expected):
    assert said(advice.before_snap(at_rest(*seen(formation())), jerseys)) == expected


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ({0: {"x_mm": 120}}, []),  # the kicker may stand as deep as he likes
        ({3: {"x_mm": 170}}, [(3,)]),
        ({0: {"x_mm": 120}, 1: {"x_mm": 170}}, [(1,)]),
        ({12: {"y_mm": 4}}, [(12,)]),
        ({3: {"x_mm": 170, "hidden": True}}, []),
    ],
)
def test_the_kicking_team_stands_within_five_yards_and_everyone_in_bounds(moves, expected):
    figures = [replace(figure, **moves.get(figure.id, {})) for figure in seen(formation("kickoff"))]
    remarks = advice.at_kickoff(at_rest(*figures))
    assert [(each.kind, each.figures) for each in remarks] == [("kickoff_formation", ids) for ids in expected]


@pytest.mark.parametrize(("below", "expected"), [(5, {}), (4, {}), (3, {"kickoff_formation": (0,)})])
def test_four_stand_on_each_side_of_the_kicker(below, expected):
    places_mm = [*range(20, 20 + 21 * below, 21), *range(405, 405 - 21 * (10 - below), -21)]
    cover = [figure(id, 210, y_mm) for id, y_mm in enumerate(places_mm, 1)]
    assert said(advice.at_kickoff(at_rest(figure(0, 160, 210), *cover))) == expected


@pytest.mark.parametrize(
    ("felts", "kind", "expected"),
    [
        ((0, 10, 18, 19, 20, 21), "snap", []),
        ((0, 9, 10), "snap", [(0, 9, 10)]),
        ((17, 18, 19, 20, 21), "snap", [(17, 18, 19, 20, 21)]),
        ((17, 18, 19, 20, 21), "kickoff_run_up", []),
    ],
)
def test_four_defenders_and_two_attackers_may_be_stationary_for_the_snap(felts, kind, expected):
    board = formation()
    for id, each in enumerate(board.figures):
        each.on_felt = id in felts
    board.motor_on = True

    def draw(t):
        board.advance(1 / 30)
        return seen(board)

    remarks = advice.at_stoppage(Bump(draw, seconds=0.3, kind=kind).referee, CARRIER)
    assert [each.figures for each in remarks if each.kind == "stationary"] == expected
