"""What the state tells the page: what a tap is for, what Undo would take back, and what the pedal will do."""

import pytest

from config.errors import UserError
from controller.core.table.inputs import Sight
from tests.core.table.board import BASE, DEFENDER, FIELD, QUARTERBACK, Board
from vision.poses import Ball


def test_without_a_camera_a_tap_is_wanted_only_for_a_missing_spot():
    board = Board().new_game(ball_on=30)
    assert (board.state.tap, board.bump().state.tap) == (None, None)
    assert board.bump().run().state.tap == "yard"
    assert board.do("spot", yard=38).state.tap is None


@pytest.mark.parametrize("in_game", [True, False])
def test_the_newest_change_is_told_in_the_games_words(in_game):
    board = (Board().new_game(ball_on=30) if in_game else Board()).add_camera()
    assert board.do("tag", figure=DEFENDER, number=24).bump().state.undo == "The down has begun."
    assert board.do("tap", figure=DEFENDER).state.undo == "Intercepted by #24."
    assert board.do("undo").state.undo == "The down has begun."


def test_no_offer_starts_the_motor_and_a_chosen_bump_goes_with_its_moment():
    board = Board().add_camera().bump()
    (jog,) = [offer.command for offer in board.state.offers if "Jog" in offer.label]
    board.do(jog.pop("do"), **jog)
    assert (board.state.motor, board.state.next) == (False, "jog")
    assert board.do("down_over").state.next == "snap"


def test_on_the_simulated_board_a_press_kicks_at_goal_and_runs_no_motor():
    results = []
    for wait_ms in range(0, 100, 5):
        board = Board().new_game(ball_on=75).put(Sight(FIELD, BASE, simulated=True))
        board.do("set_play", play="field_goal").bump().wait(wait_ms / 1000)
        assert (board.state.press, board.state.asks) == ("Kick", "")
        results.append(board.press().game.score.home)
        assert len(board.runs_ms) == 1
    assert (results.count(3), results.count(0)) == pytest.approx((13, 7), abs=1)  # from 42 yards


def test_ending_the_drill_gives_the_referee_his_mode_back():
    board = Board(referee_mode="auto_stop").add_camera().do("drill").do("drill")
    assert (board.state.referee, board.do("drill", on=False).state.referee) == ("advise", "auto_stop")


def test_in_practice_the_line_stays_until_the_figures_are_set_again():
    board = Board().add_camera(scrimmage_yd=30)
    for lineman in range(5):
        board.move(lineman, 40)
    assert board.bump().do("down_over").wait(1).state.scrimmage == 30
    assert board.add_camera(scrimmage_yd=45).state.scrimmage == 45


def test_the_doubt_about_a_lost_ball_goes_when_it_is_seen():
    board = Board().add_camera().bump().do("tap", figure=QUARTERBACK).do("fumble").bump()
    assert board.state.doubt == "The camera cannot see the ball."
    board.ball = Ball(600, 400, 0, on_base=False)
    assert board.wait(0.5).state.doubt is None


def test_a_penalty_between_downs_is_rewritten_or_taken_out():
    board = Board().new_game(ball_on=30).do("flag", foul="false_start", on="offense").do("play", kind="incomplete")
    step = len(board.table.book.steps) - 2
    board.do(
        "rewrite_penalty", step=step, flag={"foul": "delay_of_game", "on": "offense", "chosen": {"penalty": "decline"}}
    )
    assert (board.game.situation.ball_on, board.game.situation.down) == (30, 2)
    assert board.do("undo").game.situation.ball_on == 25
    assert board.do("rewrite_penalty", step=step, flag=None).game.situation.ball_on == 30
    with pytest.raises(UserError, match="no penalty between downs"):
        board.do("rewrite_penalty", step=step, flag=None)
