"""Worked examples of the toss, the periods, overtime and the ways in which a game ends."""

import pytest

from config.errors import UserError
from tests.core.game.scoring import Game, at


def test_the_toss_says_who_kicks_and_which_way():
    game = Game()
    assert game.view.phase == "toss"
    view = game.do("toss", winner="home", receives="home", direction="left").view
    assert (game.next, view.phase, view.direction, view.scrimmage_x_yd) == (
        "away kickoff at 35",
        "kickoff",
        "right",
        35,
    )
    with pytest.raises(UserError, match="no toss now"):
        game.do("toss", receives="away")


@pytest.mark.parametrize(("deferred", "option"), [(False, "away"), (True, "home")])
def test_the_second_half_option_goes_to_the_loser_or_to_a_winner_who_deferred(deferred, option):
    game = Game().do("toss", winner="home", receives="away", deferred=deferred).do("end_period").do("end_period")
    assert (game.view.phase, game.view.option, game.next) == ("toss", option, "away kickoff at 35")
    assert game.do("toss", receives="away").next == "home kickoff at 35"


def test_a_kickoff_need_not_wait_for_the_toss():
    assert Game().play("kickoff", touchback=True).next == "away 1&10 at 25"


def test_a_penalty_before_the_toss_stays_with_its_team():
    assert Game().flag("late_for_half", "home").do("toss", receives="home").next == "away kickoff at 50"


def test_the_teams_change_ends_between_quarters_and_the_series_goes_on():
    game = at(30, 3, 4, across_yd=20).do("end_period")
    view = game.view
    assert (game.next, view.direction, view.scrimmage_x_yd, view.line_to_gain_x_yd) == (
        "home 3&4 at 30",
        "left",
        70,
        66,
    )
    assert (view.across_yd, view.hash) == (33.33, "right")


@pytest.mark.parametrize(
    ("trailing_by", "after"), [(3, "final"), (6, "home try at 97"), (8, "home try at 97"), (9, "final")]
)
def test_the_last_try_is_played_only_if_it_matters(trailing_by, after):
    assert at(95, period=4, clock_s=2, score={"away": trailing_by}).snap(4).play("run", 100).next == after


def tied(**rules):
    return at(50, period=4, score={"home": 7, "away": 7}, rules=rules).do("end_period")


def overtime():
    return tied().do("toss", winner="away", receives="home", direction="left")


def test_each_team_has_a_series_from_the_25_towards_the_same_end():
    game = overtime()
    assert (game.next, game.view.period_text, game.view.clock, game.state.timeouts.home) == (
        "home 1&10 at 75",
        "OT",
        None,
        1,
    )
    game.play("run", 100).play("field_goal", good=True)
    assert (game.next, game.view.direction) == ("away 1&10 at 75", "left")
    game.play("field_goal", good=True)
    assert (game.next, game.score, game.view.winner, game.view.period_text) == ("final", (14, 10), "home", "Final/OT")


def test_a_winning_touchdown_in_overtime_needs_no_try():
    assert overtime().play("field_goal", good=True).play("run", 100).next == "final"


def test_a_score_by_the_defense_ends_overtime():
    game = overtime().play("interception", 0)
    assert (game.next, game.score) == ("final", (7, 13))


@pytest.mark.parametrize("recovered_by", ["defense", "offense"])
def test_a_change_of_possession_ends_the_series(recovered_by):
    assert overtime().play("interception", 60, recovered_by=recovered_by).next == "away 1&10 at 75"


def test_the_order_alternates_then_tries_must_be_for_two_then_there_are_only_tries():
    game = overtime().play("field_goal", good=True).play("field_goal", good=True)
    assert (game.view.period_text, game.view.option, game.next) == ("2OT", "home", "away 1&10 at 75")
    game.play("field_goal", good=False).play("field_goal", good=False)
    assert game.play("run", 100).play("field_goal", good=True).score == (16, 10)
    game.play("run", 100).play("run", 98).play("fumble_lost", 70).play("fumble_lost", 70)
    assert (game.view.period_text, game.next) == ("5OT", "home try at 97")
    assert game.play("run", 100).next == "away try at 97"
    assert (game.play("incomplete").next, game.score) == ("final", (18, 16))


def test_in_overtime_a_foul_on_a_return_cancels_the_score_and_only_a_personal_foul_is_enforced():
    game = overtime().play("interception", 0).flag("holding", "defense", spot=30)
    assert (game.next, game.score) == ("away 1&10 at 75", (7, 7))
    assert overtime().play("interception", 50).flag("clipping", "defense", spot=60).next == "away 1&10 at 60"


def test_a_rule_set_may_let_a_tie_stand():
    game = tied(overtime={"played": False})
    assert (game.next, game.view.winner) == ("final", None)


@pytest.mark.parametrize(
    ("score", "final"), [({"home": 14, "away": 3}, (0, 1)), ({"home": 3, "away": 14}, (3, 14)), ({"home": 0}, (0, 1))]
)
def test_a_forfeit_is_one_to_nothing_unless_the_offended_team_leads(score, final):
    game = at(50, score=score).do("end_game", how="forfeit", team="home")
    assert (game.score, game.view.winner, game.view.ending) == (final, "away", "forfeit")


def test_a_suspended_game_resumes_as_it_stood():
    game = at(30).snap(5).play("run", 34).do("end_game", how="suspended").wait(500)
    with pytest.raises(UserError, match="suspended"):
        game.snap(3).play("run", 40)
    assert (game.do("resume_game").next, game.view.clock.seconds) == ("home 2&6 at 34", 895)


def test_a_game_suspended_in_overtime_and_not_resumed_is_a_tie():
    assert overtime().play("field_goal", good=True).do("end_game", how="suspended").do("end_game").score == (7, 7)


def test_no_contest_has_no_winner_and_a_finished_game_takes_no_play():
    game = at(50, score={"home": 7}).do("end_game", how="no_contest")
    assert game.view.winner is None
    with pytest.raises(UserError, match="game is over"):
        game.play("run", 55)
