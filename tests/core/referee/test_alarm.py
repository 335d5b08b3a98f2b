import pytest

from simulator.board import Board
from tests.core.referee.scenes import BASE, FIELD, Blur, Bump, figure


def alarms(draw, **more):
    return [frame / 30 for frame, ruling in enumerate(Bump(draw, 4, **more).rulings) if ruling.alarm]


def board_that_runs_until(off_s):
    board, blur = Board(FIELD, BASE, 30), Blur(0)
    board.line_up()

    def draw(t):
        board.motor_on = t < off_s
        board.advance(1 / 30)
        return blur(board.world())

    return draw


def test_a_relay_that_sticks_raises_the_alarm_until_the_figures_stop():
    raised_s = alarms(board_that_runs_until(2.5), kind=None)
    assert raised_s[0] < 1.7
    assert 2.5 < raised_s[-1] < 3.7


def test_a_motor_that_is_meant_to_run_or_is_coasting_raises_none():
    assert alarms(board_that_runs_until(4), kind="run") == []
    assert alarms(board_that_runs_until(0.4), kind=None) == []


@pytest.mark.parametrize(
    "shift_mm",
    [lambda id, t: 30 * t, lambda id, t: 10 * id * (t > 1), lambda id, t: 30 * t * (id < 2)],
    ids=["the board is slid", "a new formation", "two figures are moved"],
)
def test_a_coach_at_work_raises_none(shift_mm):
    assert alarms(lambda t: [figure(id, 100 + shift_mm(id, t), 19 * id) for id in range(22)], kind=None) == []
