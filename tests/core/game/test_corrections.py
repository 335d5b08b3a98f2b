"""The coach has the last word: overruling, editing, undo and redo, and the challenges of Rule 12."""

import pytest

from config.errors import UserError
from controller.core.game.sideline import Sideline
from tests.core.game.scoring import Game, at


def test_overruling_a_touchdown_takes_its_points_back_with_an_event():
    game = at(90).play("run", 100)
    game.events.clear()
    correction, play, score = game.do("overrule", change={"end": 99}).events
    assert (correction.action, correction.withdrawn) == ("overrule", (1,))
    assert (play.number, play.yards, score.team, score.points, score.how) == (1, 9, "home", -6, "correction")
    assert (game.next, game.score, len(game.book.downs)) == ("home 2&1 at 99", (0, 0), 1)


def test_a_correction_that_keeps_the_score_sends_no_score_event():
    game = at(90).play("run", 100).do("overrule", change={"carrier": 22})
    assert [event.points for event in game.events if event.type == "score"] == [6]


def test_an_overruled_call_puts_the_clock_right():
    game = at(30).snap(5).play("pass", 34).wait(10)
    assert game.do("overrule", change={"end": 35}).view.clock.seconds == 885
    clock = game.do("overrule", play={"kind": "incomplete"}).view.clock
    assert (clock.seconds, clock.running) == (895, False)


def test_overruling_the_play_on_which_time_then_ran_out_reopens_the_period():
    game = at(30, period=2, clock_s=9).snap(5).play("pass", 34).wait(10)
    assert game.view.period == 3
    assert (game.do("overrule", change={"kind": "incomplete"}).view.period, game.view.clock.seconds) == (2, 4)


def test_what_came_after_a_play_survives_its_correction():
    game = at(30).play("run", 34).do("timeout", team="away").flag("false_start", "offense")
    assert (game.do("overrule", change={"end": 41}).next, game.state.timeouts.away) == ("home 1&15 at 36", 2)


def test_an_earlier_play_can_be_corrected_if_the_later_ones_still_follow():
    game = at(30).play("run").play("run", 44).do("overrule", number=1, change={"end": 41})
    assert (game.next, [down.yards for down in game.book.downs]) == ("home 2&7 at 44", [11, 3])
    with pytest.raises(UserError, match="Play 2 could not follow"):
        game.do("overrule", number=1, change={"end": 100})


def test_a_bad_change_names_the_value():
    with pytest.raises(UserError, match="Did you mean end"):
        at(30).play("run", 34).do("overrule", change={"ends": 3})


@pytest.mark.parametrize(
    ("edit", "after"),
    [
        ({"ball_on": 33}, "home 2&3 at 33"),
        ({"ball_on": 36}, "home 1&10 at 36"),
        ({"down": 4, "distance": 99}, "home 4&70 at 30"),
        ({"possession": "away"}, "away 1&10 at 70"),
        ({"phase": "kickoff"}, "home kickoff at 35"),
    ],
)
def test_an_edit_of_second_and_six_at_the_30(edit, after):
    assert at(30, 2, 6).do("edit", **edit).next == after


def test_an_edit_sets_the_scoreboard_and_says_so():
    game = at(30).do("edit", score={"away": 9}, timeouts={"home": 0}, period=3, clock_s=0, note="Missed a safety.")
    view = game.view
    assert (game.score, view.timeouts.home, view.period, view.clock.seconds) == ((0, 9), 0, 3, 0)
    assert view.last_text == "Edited: score Away 9, timeouts Home 0, period 3, clock 0:00. Missed a safety."


def test_undo_restores_every_clock():
    game = at(30).snap(5).play("run", 34).wait(25)
    at_the_snap = game.view
    assert (at_the_snap.clock.seconds, at_the_snap.play_clock.seconds) == (870, 30)
    game.snap(7).play("run", 50).wait(20).do("timeout", team="home").wait(70)
    view = game.do("undo").view
    assert (view.clock.seconds, view.play_clock.seconds, view.timeouts.home) == (858, 35, 3)
    view = game.do("undo").wait(60).view
    assert (view.clock.seconds, view.play_clock.seconds, view.plays_left) == (870, 30, at_the_snap.plays_left)


def test_undo_and_redo_cross_a_whole_game():
    game = Game().play("kickoff", touchback=True).play("run", 100).play("field_goal", good=True)
    for _ in range(4):
        game.do("end_period")
    final = game.state
    while game.view.undo:
        game.do("undo")
    assert game.state == Game().state
    while game.view.redo:
        game.do("redo")
    assert (game.state, game.next, len(game.book.corrections)) == (final, "final", 14)


def test_a_new_entry_ends_redo_but_a_stray_press_does_not():
    game = at(30).play("run", 34).do("undo").snap(1)
    assert game.view.redo == "Run for 4 yards to HOM 34."
    with pytest.raises(UserError, match="nothing to redo"):
        game.play("run", 31).do("redo")


def test_a_roll_and_its_play_are_one_step():
    game = at(30).do(
        "rolled", text="Rolled 11.", sideline=Sideline(dice_thrown=2), then=[{"do": "play", "kind": "run", "end": 35}]
    )
    assert (game.do("overrule", change={"end": 36}).next, game.state.sideline.dice_thrown) == ("home 2&4 at 36", 2)
    assert (game.do("undo").do("undo").next, game.state.sideline.dice_thrown) == ("home 1&10 at 30", 0)


def test_a_challenge_that_fails_costs_a_timeout_and_the_challenge():
    game = at(30).play("run", 39).do("challenge", team="home")
    assert (game.next, game.state.timeouts.home) == ("home 2&1 at 39", 2)
    with pytest.raises(UserError, match="reviewed already"):
        game.do("challenge", team="away")
    with pytest.raises(UserError, match="no challenge left"):
        game.play("run", 39).do("challenge", team="home")


def test_a_challenge_that_succeeds_is_free_and_earns_one_more():
    game = at(30).play("run", 39).do("challenge", team="home", change={"end": 40})
    assert (game.next, game.state.timeouts.home, game.state.challenges.home) == ("home 1&10 at 40", 3, 1)
    assert game.play("run", 49).do("challenge", team="home", change={"end": 50}).state.challenges.home == 0


def test_a_challenge_needs_a_timeout_and_must_come_before_the_snap():
    with pytest.raises(UserError, match="need a time-out"):
        at(30, timeouts={"home": 0}).play("run", 39).do("challenge", team="home")
    with pytest.raises(UserError, match="before the next snap"):
        at(30).play("run", 39).snap().do("challenge", team="home")


def test_with_leadership_a_challenge_costs_no_timeout():
    game = at(30, rules={"solitaire": {"leadership": True}}).play("run", 39).do("challenge", team="home")
    assert game.state.timeouts.home == 3


def test_a_late_reversal_that_restarts_the_clock_runs_ten_seconds_off():
    game = at(90, period=4, clock_s=45).snap(5).play("run", 100).do("challenge", team="away", change={"end": 99})
    assert (game.view.clock.seconds, game.choose("timeout").view.clock.seconds) == (30, 40)
    assert (game.next, game.state.timeouts.home) == ("home 2&1 at 99", 2)
    timeouts = game.choose("defense_timeout").state.timeouts
    assert (game.view.clock.seconds, timeouts.home, timeouts.away) == (40, 3, 2)


def test_only_the_commands_that_fit_are_offered():
    assert Game().view.commands == ("toss", "play", "flag", "timeout", "clock", "end_period", "end_game", "edit")
    assert at(30).snap().view.commands == ("play", "flag", "clock", "end_game", "edit", "undo")
    assert at(30).do("end_game").view.commands == ("edit", "undo")


def test_a_late_flag_or_first_down_gives_back_the_time_that_it_took_to_enter():
    def ran_out():
        return at(30, period=4, clock_s=10, score={"away": 3}).snap(4).play("run", 39).wait(10)

    assert ran_out().next == "final"
    for game, then in (
        (ran_out().flag("holding", "offense"), "1&20"),
        (ran_out().do("overrule", change={"end": 40}), "1&10"),
    ):
        assert (game.next.split()[1], game.view.clock.seconds) == (then, 6)


def test_a_correction_leaves_a_stopped_clock_stopped():
    game = at(30).snap(4).play("run", 34).do("clock", action="stop").do("overrule", change={"carrier": 22})
    assert game.wait(30).view.clock.seconds == 896


def test_a_flag_that_a_later_edit_would_cancel_is_refused():
    game = at(30).play("run", 35).do("edit", ball_on=36)
    with pytest.raises(UserError, match=r"Edited: ball on HOM 36.*Undo it first"):
        game.flag("holding", "offense")
    assert game.do("overrule", change={"carrier": 22}).next == "home 2&4 at 36"


def test_a_reversed_call_drops_the_players_who_no_longer_took_part():
    game = at(90).play("fumble_lost", 99, carrier=22, returner=5).do("overrule", change={"kind": "run", "end": 100})
    assert (game.view.last_down.entry.carrier, game.view.last_down.entry.returner) == (22, None)
    assert at(30).play("pass", 40, tackler=5).do("overrule", change={"kind": "incomplete"}).view.last_text == (
        "Pass incomplete."
    )


def test_a_quarters_last_play_can_be_corrected_from_the_next_quarter():
    game = at(30, clock_s=10).snap(4).play("run", 39).wait(10).snap(4).play("run", 45)
    assert (game.do("overrule", number=1, change={"end": 40}).next, game.view.period) == ("home 2&5 at 45", 2)


def test_an_edit_that_agrees_with_a_correction_or_is_beside_it_is_no_obstacle():
    assert at(30).play("run").do("edit", ball_on=36).do("overrule", change={"end": 36}).next == "home 2&4 at 36"
    assert at(30).play("run", 35).do("edit", down=3).do("overrule", change={"end": 37}).next == "home 3&3 at 37"


def test_a_stopped_clock_stays_stopped_through_other_entries():
    game = at(30).snap(4).play("run", 34).do("clock", action="stop").do("edit", score={"home": 3})
    assert game.do("overrule", change={"carrier": 22}).wait(30).view.clock.seconds == 896


def test_a_foul_after_the_final_whistle_puts_no_time_back():
    game = at(30, period=4, clock_s=10, score={"home": 3}).snap(2).play("kneel", 29).wait(60)
    assert game.flag("unsportsmanlike_conduct", "defense").next == "final"
