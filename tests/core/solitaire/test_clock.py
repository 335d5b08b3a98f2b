"""The timing chart as the game clock."""

import pytest

from tests.core.solitaire.solo import at, kicking


@pytest.mark.parametrize(
    ("play", "seconds"),
    [
        ({"kind": "run", "end": 33}, 30),
        ({"kind": "pass", "end": 33}, 30),
        ({"kind": "sack", "end": 25}, 30),
        ({"kind": "run", "end": 45}, 20),
        ({"kind": "run", "end": 45, "out_of_bounds": True}, 10),
        ({"kind": "incomplete"}, 10),
        ({"kind": "punt", "end": 70}, 10),
        ({"kind": "run", "end": 100}, 10),
        ({"kind": "run", "end": 33, "flags": [{"foul": "holding", "on": "offense"}]}, 10),
        ({"kind": "run", "end": 33, "took_s": 4}, 4),
    ],
)
def test_a_play_takes_the_charts_time_and_not_the_real(play, seconds):
    assert at().snap(7).play(**play).wait(50).clock_s == 900 - seconds


def test_the_working_is_shown():
    assert at().play("run", 45).shown.timing.steps == (
        "Run: 30 seconds.",
        "First down: 20 seconds.",
        "The shortest counts.",
    )


def test_a_failed_fourth_down_is_a_change_of_possession():
    assert at().do("edit", down=4).play("run", 31).clock_s == 890


def test_a_try_takes_no_time():
    assert at().play("run", 100).play("field_goal", good=True).clock_s == 890


def test_a_kickoff_that_is_not_returned_is_free_only_late_in_a_half():
    def late(period):
        return kicking().do("toss", receives="away").do("edit", period=period, clock_s=100)

    assert late(2).play("kickoff", touchback=True).clock_s == 100
    assert late(4).do("squib_kick", 10).clock_s == 100
    assert late(2).do("squib_kick", 11).clock_s == 90
    assert late(1).play("kickoff", touchback=True).clock_s == 90


def test_a_flag_without_a_play_takes_time_unless_the_ball_was_never_snapped():
    assert at().do("priority_chart", offense="OFF 5", defense="NC").clock_s == 890
    assert at().do("penalty_chart", 11, 15).clock_s == 900


def test_a_correction_times_the_play_again():
    game = at().play("run", 33)
    assert game.do("overrule", change={"end": 41}).clock_s == 880
    assert game.flag("holding", "offense").clock_s == 890
    assert game.do("undo").do("undo").clock_s == 870
    assert game.do("challenge", team="home", change={"out_of_bounds": True}).clock_s == 890


def test_a_timeout_shortens_the_play_before_it():
    game = at().play("run", 33).do("timeout", team="away")
    assert (game.clock_s, game.state.timeouts.away) == (890, 2)
    assert game.do("timeout", team="home").do("overrule", change={"end": 34}).clock_s == 890
    assert at().play("run", 33).do("timeout", team="away", injury=True).clock_s == 870


def test_a_timeout_saves_the_game_that_the_play_would_have_ended():
    game = at().do("edit", period=4, clock_s=25, score={"away": 3}).play("run", 33)
    assert game.next == "final"
    game.do("timeout", team="home")
    assert (game.next, game.clock_s) == ("home 2&7 at 33", 15)


def test_a_timeout_after_the_first_quarter_does_not_reopen_it():
    game = at().do("edit", clock_s=25).play("run", 33).do("timeout", team="home")
    assert (game.state.period, game.clock_s) == (2, 900)


def test_a_challenge_times_the_play_again():
    game = at(30, leadership=False).play("pass", 35).do("challenge", team="away", change={"kind": "incomplete"})
    assert game.clock_s == 890
