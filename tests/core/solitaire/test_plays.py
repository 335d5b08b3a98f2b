"""Chart results entered in the scorebook."""

from itertools import product

import pytest

from config.errors import UserError
from controller.core.solitaire.dice import TENS_AND_UNITS
from tests.core.solitaire.solo import EVERYTHING, SoloGame, at, kicking
from tests.core.solitaire.test_bowl_bound import DEFENSE, SET_3

ON_OFFENSE, ON_DEFENSE, TWO_FLAGS = 11, 66, 46  # on a pass, between teams rated C


def answered(game):
    return game.do("chart_answer", yards=3, ball_to="away") if "chart_answer" in game.offered else game


def test_everything_is_off_by_default():
    game = SoloGame()
    assert game.shown is None
    with pytest.raises(UserError, match=r"squib_kicks on, under \[solitaire\]"):
        game.do("squib_kick")


def test_each_chart_has_its_own_switch():
    for option, do in [("penalty_chart",) * 2, ("fumble_chart",) * 2, ("injuries", "injury_roll")]:
        assert do in at().shown.commands
        assert do not in at(**{option: "off" if EVERYTHING[option] == "advanced" else False}).shown.commands


@pytest.mark.parametrize(
    ("rolls", "after"),
    [
        ((ON_OFFENSE, 41), "home 1&20 at 20"),
        ((ON_OFFENSE, 11), "home 1&25 at 15"),
        ((ON_DEFENSE, 66), "home 1&10 at 35"),  # holding: the list's 5 yards, not FAT8's 10
        ((ON_DEFENSE, 32), "home 1&5 at 35"),
        ((ON_DEFENSE, 43), "home 1&5 at 35"),
        ((TWO_FLAGS, ON_OFFENSE, 41, ON_DEFENSE, 11), "home 1&10 at 30"),
        ((TWO_FLAGS, ON_OFFENSE, 41, ON_OFFENSE, 11), "home 1&25 at 15"),
    ],
)
def test_a_rolled_flag_costs_the_master_lists_yards(rolls, after):
    assert at().do("penalty_chart", *rolls, play="pass").next == after
    assert at().play("incomplete").do("penalty_chart", *rolls, play="pass", when="last_play").next == after


def test_a_flag_in_a_live_down_is_weighed_against_the_play():
    game = at().snap().do("penalty_chart", ON_DEFENSE, 24, play="pass").play("pass", 50)
    assert game.next == "home 1&10 at 50"
    assert game.choose("accept").next == "home 1&5 at 35"


def test_a_foul_before_the_snap_wipes_out_the_down():
    game = at().snap().do("penalty_chart", ON_OFFENSE, 15, play="pass")
    assert (game.next, game.state.at_snap, game.state.plays) == ("home 1&15 at 25", None, 0)


def test_the_teams_own_ratings_are_used():
    game = at().do("set_bench", team="home", penalty_offense="A").do("set_bench", team="away", penalty_defense="F")
    assert game.do("penalty_chart", 35, 66, play="pass").shown.last.facts["fouls"][0]["on"] == "defense"


def test_the_codes_that_the_coach_enters():
    assert kicking().do("squib_kick", 11).do("penalty_chart", code="9").next == "away 1&10 at 37"
    game = at().do("penalty_chart", code="10")
    assert (game.next, game.offered) == ("home 1&10 at 30", ["player_mistake"] * 2)


@pytest.mark.parametrize(
    ("rolls", "after"),
    [
        ((11, 15), "home 2&6 at 34"),
        ((66, 22), "away 1&10 at 66"),
        ((66, 61), "home 2&6 at 34"),
        ((11, 63), "home 2&6 at 34"),
    ],
)
def test_a_fumble_is_entered(rolls, after):
    assert at().do("fumble_chart", *rolls, play="gain", yards=4).next == after


def test_a_return_waits_for_the_coach():
    game = at().do("fumble_chart", 66, 11)
    assert (game.next, game.offered) == ("home 1&10 at 30", ["chart_answer"])
    with pytest.raises(UserError, match="Answer with yards"):
        game.do("chart_answer", ball_to="home")
    assert game.do("chart_answer", yards=12).next == "away 1&10 at 82"
    assert game.do("undo").do("chart_answer", yards=60).score == (0, 6)
    assert at().do("fumble_chart", 11, 11, play="gain").do("chart_answer", yards=3).next == "home 2&7 at 33"


def test_a_review_asks_who_has_the_ball():
    for team, after in [("home", "home 2&10 at 30"), ("away", "away 1&10 at 70")]:
        assert at().do("fumble_chart", 66, 42).do("chart_answer", ball_to=team).next == after


def test_a_question_lapses_when_the_coach_enters_the_play_himself():
    game = at().snap().do("fumble_chart", 66, 11).play("run", 33)
    with pytest.raises(UserError, match="when a chart has asked a question"):
        game.do("chart_answer", yards=1)


def test_a_carrier_hurt_by_his_fumble_rolls_only_for_how_badly():
    game = at().do("fumble_chart", 11, 65, carrier=22)
    command = game.shown.offers[0].command
    assert command == {"do": "injury_roll", "team": "home", "number": 22, "injured": True}
    assert game.do(**command, rolls=(4, 6)).out == {22: "for 1 more play"}
    assert "injury_roll" not in game.offered


@pytest.mark.parametrize(
    ("offense", "defense", "answer", "after"),
    [
        ("7", "-2", {}, "home 2&5 at 35"),
        ("7", "(TD)", {}, "home try at 97"),
        ("INT 20", "(4)", {}, "home 2&10 at 30"),
        ("INT 20", "INT 8", {"yards": 5}, "away 1&10 at 67"),
        ("INT 90", "NC", {"yards": 0}, "away 1&10 at 20"),
        ("F 3", "NC", {"ball_to": "away"}, "away 1&10 at 67"),
        ("F 3", "(TD)", {"ball_to": "home"}, "home try at 97"),
        ("F 3", "(TD)", {"ball_to": "away"}, "away 1&10 at 20"),
        ("QR", "-2", {"yards": 9}, "home 2&3 at 37"),
        ("QT", "5", {"yards": -8}, "home 2&18 at 22"),
        ("PI 4", "QT", {}, "home 1&10 at 34"),
        ("PI 45", "NC", {}, "home 1&10 at 75"),
        ("OFF 5", "NC", {}, "home 1&15 at 25"),
        ("SOP", "NC", {}, "home 1&10 at 30"),
    ],
)
def test_a_combined_result_is_entered(offense, defense, answer, after):
    game = at().do("priority_chart", play="pass", offense=offense, defense=defense)
    assert (game.do("chart_answer", **answer) if answer else game).next == after


@pytest.mark.parametrize(
    ("roll", "answer", "after"),
    [
        (11, {}, "away 1&10 at 47"),
        (10, {}, "away 1&10 at 25"),
        (14, {"yards": 5}, "away 1&10 at 45"),
        (15, {"yards": 15}, "away 1&10 at 25"),
        (19, {"yards": 80}, "away try at 97"),
        (26, {"ball_to": "away"}, "away 1&10 at 15"),
        (26, {"ball_to": "home"}, "home 1&10 at 85"),
    ],
)
def test_a_squib_goes_40_yards(roll, answer, after):
    game = kicking().do("squib_kick", roll)
    assert (game.do("chart_answer", **answer) if answer else game).next == after


def test_an_onside_kick_goes_12_yards():
    assert kicking().do("onside_kick", 13).next == "home 1&10 at 47"
    assert kicking().do("onside_kick", 12).next == "away 1&10 at 53"


def test_a_chart_is_refused_where_it_does_not_fit():
    with pytest.raises(UserError, match="at a kickoff"):
        at().do("onside_kick")
    for chart in ("fumble_chart", "penalty_chart"):
        with pytest.raises(UserError, match="from scrimmage"):
            kicking().do(chart)


@pytest.mark.parametrize("ball_on", [1, 99])
def test_the_scorekeeper_takes_every_result_at_either_goal_line(ball_on):
    start = at(ball_on).book
    for side, roll in product((11, 66), TENS_AND_UNITS.outcomes()):
        assert answered(SoloGame(start).do("fumble_chart", side, roll, play="gain", yards=5)).state.plays == 1
        assert SoloGame(start).do("penalty_chart", side, roll).state.last.fouls
    for offense, defense in product(SET_3, DEFENSE):
        assert answered(SoloGame(start).do("priority_chart", offense=offense, defense=defense)).state.plays == 1
    kick = kicking().do("edit", ball_on=ball_on).book
    for do, roll in product(("squib_kick", "onside_kick"), range(10, 40)):
        assert answered(SoloGame(kick).do(do, roll)).state.plays == 1


def test_a_roll_and_its_play_are_one_step_and_undo_buys_no_new_dice():
    game = kicking()
    before, after = game.state, game.do("onside_kick").state
    assert game.do("undo").state == before
    assert game.do("redo").state == after
    assert game.do("undo").do("onside_kick").state == after


def test_a_refused_roll_changes_nothing():
    game = at()
    before = game.book
    with pytest.raises(UserError, match="A, B, C, D, F"):
        game.do("penalty_chart", offense="Q")
    assert game.book is before


def test_a_rolled_personal_foul_is_added_to_the_run_or_carried_over_a_score():
    def flagged(end):
        return at(30).play("run", end).do("penalty_chart", code="2a", when="last_play")

    assert (flagged(50).next, flagged(100).score, "carry" in flagged(100).options) == ("home 1&10 at 65", (6, 0), True)
