"""Worked examples of Rule 3. The figures take 15 seconds to collect."""

import pytest

from config.errors import UserError
from tests.core.game.scoring import at, kicking


def readings(game):
    view = game.view
    return view.clock.seconds, view.play_clock.seconds


@pytest.mark.parametrize(
    ("play", "after_20_s"),
    [
        ({"kind": "run", "end": 34}, (875, 35)),
        ({"kind": "run", "end": 44}, (890, 35)),
        ({"kind": "run", "end": 34, "out_of_bounds": True}, (890, 35)),
        ({"kind": "incomplete"}, (895, 35)),
        ({"kind": "run", "end": 100}, (895, 35)),
        ({"kind": "interception", "end": 50}, (895, 20)),
        ({"kind": "punt", "end": 70}, (895, 20)),
        ({"kind": "run", "end": 34, "flags": [{"foul": "holding", "on": "offense"}]}, (890, 20)),
    ],
)
def test_when_the_clocks_start_again_after_a_five_second_down(play, after_20_s):
    assert readings(at(30).snap(5).play(**play).wait(20)) == after_20_s


def test_a_rule_set_may_let_the_clock_run_on_a_first_down():
    game = at(30, rules={"timing": {"first_down_stops_clock": False}})
    assert game.snap(5).play("run", 44).wait(10).view.clock.seconds == 885


def test_out_of_bounds_stops_the_clock_until_the_snap_in_the_last_two_minutes():
    game = at(30, period=2, clock_s=100).snap(5).play("run", 34, out_of_bounds=True)
    assert game.wait(30).view.clock.seconds == 95


@pytest.mark.parametrize(("runs", "left_s"), [(False, 897), (True, 867)])
def test_whether_the_clock_runs_in_a_stoppage(runs, left_s):
    game = at(30, rules={"timing": {"runs_in_stoppages": runs}}).snap(1).do("whistle", ball="stoppage").wait(30)
    assert game.snap(2).do("whistle", ball="dead").wait(9).view.clock.seconds == left_s


def test_only_the_return_of_a_kickoff_takes_time_and_a_try_takes_none():
    assert kicking().snap(1).snap(6).play("kickoff", 70, result="returned").view.clock.seconds == 894
    assert kicking().snap(1).snap(1).play("kickoff", touchback=True).view.clock.seconds == 900
    assert kicking("try").snap(4).play("run", 100).view.clock.seconds == 900


def test_the_play_clock_running_out_is_announced_and_stops_the_game_clock():
    game = at(30).snap(5).play("run", 34).wait(3600)
    assert (game.events[-1].type, readings(game), game.next) == ("play_clock", (840, 0), "home 2&6 at 34")


def test_the_coach_may_start_the_play_clock_early():
    assert readings(at(30).play("incomplete").wait(3).do("clock", action="ready").wait(10)) == (900, 30)


def test_the_play_clock_stays_off_when_the_period_will_end_first():
    view = at(30, clock_s=50).snap(5).play("run", 34).wait(20).view
    assert (view.clock.running, view.play_clock.running) == (True, False)


def test_three_timeouts_a_half_stop_the_clock_until_the_snap():
    game = at(30).snap(5).play("run", 34).wait(2).do("timeout", team="away")
    assert readings(game.wait(70)) == (893, 20)
    game.do("timeout", team="away").do("timeout", team="away")
    with pytest.raises(UserError, match="no time-outs left"):
        game.do("timeout", team="away")
    assert game.do("end_period").state.timeouts.away == 0
    assert game.do("end_period").state.timeouts.away == 3


def test_an_injury_timeout_is_free_and_gives_the_defense_forty_seconds():
    game = at(30).do("timeout", team="away", injury=True)
    assert (game.state.timeouts.away, game.view.play_clock.seconds) == (3, 40)
    assert game.do("timeout", team="home", injury=True).view.play_clock.seconds == 25


def test_a_period_ends_between_downs_but_never_during_one():
    assert at(30, clock_s=12).snap(5).play("run", 34).wait(7).view.period == 2
    game = at(30, clock_s=3).snap(9)
    assert (game.view.period, game.view.clock.seconds) == (1, 0)
    assert (game.play("run", 34).view.period, game.view.clock.seconds, game.next) == (2, 900, "home 2&6 at 34")


def test_an_accepted_penalty_extends_the_period_for_an_untimed_down():
    game = at(70, period=2, clock_s=3).snap(5).play("incomplete").flag("pass_interference", "defense")
    assert (game.view.period, game.view.untimed, game.next) == (2, True, "home 1&10 at 85")
    assert game.flag("false_start", "offense").view.untimed
    assert game.snap(4).play("field_goal", good=True).view.period_text == "Half"


def test_loss_of_down_does_not_extend_the_period():
    game = at(70, period=2, clock_s=3).snap(5).play("incomplete").flag("intentional_grounding", "offense", spot=60)
    assert game.view.period == 3


def test_a_touchdown_extends_the_period_for_the_try():
    game = at(95, period=2, clock_s=3).snap(5).play("run", 100)
    assert (game.view.period, game.next) == (2, "home try at 97")
    assert game.play("field_goal", good=True).view.period == 3


def hurrying(clock_s, **edits):
    """Home trails in the fourth quarter, and the clock is running with `clock_s` left."""
    return at(60, period=4, clock_s=clock_s + 5, score={"away": 3}, **edits).snap(5).play("run", 64)


def test_a_false_start_in_the_last_minute_costs_ten_seconds_or_a_timeout():
    game = hurrying(40).flag("false_start", "offense")
    assert (game.view.clock.seconds, game.wait(17).view.clock.seconds) == (30, 28)
    game.choose("timeout").wait(5)
    assert (game.view.clock.seconds, game.state.timeouts.home, game.next) == (40, 2, "home 2&11 at 59")
    assert (game.choose("no_runoff").wait(20).view.clock.seconds, game.state.timeouts.home) == (40, 3)


def test_a_runoff_can_end_the_game_and_a_timeout_save_it():
    game = hurrying(8).flag("false_start", "offense")
    assert game.next == "final"
    assert (game.choose("timeout").next, game.view.clock.seconds) == ("home 2&11 at 59", 8)


def test_there_is_a_runoff_for_grounding_and_for_an_injury():
    assert (
        hurrying(40).snap(3).play("incomplete").flag("intentional_grounding", "offense", spot=55).view.clock.seconds
        == 27
    )
    assert hurrying(40).do("timeout", team="home", injury=True).view.clock.seconds == 30


def test_there_is_no_runoff_with_the_clock_stopped_or_a_minute_left():
    assert "runoff" not in hurrying(60).flag("false_start", "offense").options
    assert "runoff" not in hurrying(40).play("incomplete").flag("false_start", "offense").options


def test_a_late_foul_by_the_leading_team_holds_the_clock_until_the_snap():
    game = at(60, period=4, clock_s=100, score={"home": 3}).snap(5).play("run", 64).flag("delay_of_game", "offense")
    assert game.wait(20).view.clock.seconds == 95


@pytest.mark.parametrize(("warning", "left_s"), [(False, 95), (True, 120)])
def test_the_two_minute_warning_is_a_setting(warning, left_s):
    game = at(30, period=2, clock_s=130, rules={"timing": {"two_minute_warning": warning}})
    assert game.snap(5).play("run", 34).wait(30).view.clock.seconds == left_s


def test_a_quarter_may_be_a_number_of_plays_that_stand():
    game = (
        at(30, rules={"timing": {"mode": "plays", "plays_per_quarter": 2}}).play("run", 60).flag("holding", "offense")
    )
    assert (game.view.plays_left, game.view.clock) == (2, None)
    game.play("run", 100).play("field_goal", good=True).play("kickoff", touchback=True)
    assert (game.view.period, game.view.plays_left) == (1, 1)
    assert (game.play("run", 27).view.period, game.view.plays_left) == (2, 2)


def test_with_no_clock_the_coach_ends_each_period():
    game = at(30, rules={"timing": {"mode": "none"}}).snap(5000).play("run", 34).wait(5000)
    assert (game.view.period, game.view.clock, game.do("end_period").view.period) == (1, None, 2)


def test_with_the_timing_chart_only_a_plays_own_seconds_come_off():
    game = at(30, rules={"solitaire": {"timing_chart": True}}).snap(5).play("run", 34, took_s=30)
    assert game.wait(20).view.clock.seconds == 870


def test_a_penalty_with_no_play_can_take_the_timing_charts_seconds():
    game = at(30, clock_s=15, rules={"solitaire": {"timing_chart": True}})
    assert game.flag("holding", "offense", when="no_play", took_s=10).view.clock.seconds == 5
    assert game.flag("holding", "offense", when="no_play", took_s=10).view.untimed
