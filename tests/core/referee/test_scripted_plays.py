import pytest

from simulator.plays import OUTCOMES, script
from tests.core.referee.scenes import BASE, FIELD, Blur, Bump, lined_up


@pytest.mark.parametrize("outcome", OUTCOMES)
def test_from_blurred_poses_the_referee_makes_the_true_call_in_time(outcome):
    play, blur = script(1, outcome, FIELD, BASE, 30), Blur(1)
    board = play.board()
    play.prepare(board)
    board.motor_on = True

    def draw(t):
        board.advance(1 / 30 if t else 0)
        return blur(board.world())

    seconds = play.truth.latest_s if play.truth else play.seconds
    bump = Bump(draw, seconds, play.kind, play.figure, lined_up(play.offense_runs, play.scrimmage_yd))
    assert bump.results == ([outcome] if play.truth else [])
    for call in bump.calls:
        assert call.frame / 30 >= play.truth.earliest_s
        assert play.truth.by in (call.by, None)
        assert play.truth.spot_yd in (pytest.approx(call.spot.yd, abs=0.3), None)
