"""Worked examples of Rules 9 and 10. Home has the ball, and spots count from its goal line."""

import pytest

from config.errors import UserError
from tests.core.game.scoring import at, kicking

RUN = {"kind": "run", "end": 50}
INCOMPLETE = {"kind": "incomplete"}
MUFFED = {"kind": "punt", "end": 74, "recovered_by": "offense"}


@pytest.mark.parametrize(
    ("before", "foul", "on", "after"),
    [
        ((30, 2, 6), "false_start", "offense", "home 2&11 at 25"),
        ((30, 2, 6), "encroachment", "defense", "home 2&1 at 35"),
        ((30, 2, 5), "encroachment", "away", "home 1&10 at 35"),
        ((30, 3, 20), "unsportsmanlike_conduct", "defense", "home 1&10 at 45"),
        ((8, 1, 10), "delay_of_game", "offense", "home 1&14 at 4"),
        ((9, 1, 10), "false_start", "offense", "home 1&15 at 4"),
        ((1, 1, 10), "false_start", "offense", "home 1&10 at 1"),
        ((93, 2, 7), "encroachment", "defense", "home 2&4 at 96"),
        ((99, 2, 1), "encroachment", "defense", "home 2&1 at 99"),
    ],
)
def test_a_dead_ball_foul_goes_at_most_half_the_distance(before, foul, on, after):
    assert at(*before).flag(foul, on).next == after


@pytest.mark.parametrize(
    ("play", "foul", "on", "spot", "after"),
    [
        (RUN, "holding", "offense", None, "home 2&16 at 20"),
        (RUN, "holding", "offense", 27, "home 2&16 at 20"),
        (RUN, "holding", "offense", 42, "home 2&4 at 32"),
        (RUN, "holding", "offense", 48, "home 1&10 at 38"),
        (RUN, "holding", "offense", 60, "home 1&10 at 40"),
        (RUN, "holding", "defense", None, "home 1&10 at 60"),
        (RUN, "face_mask", "defense", None, "home 1&10 at 65"),
        (RUN, "block_in_back", "offense", 46, "home 2&5 at 31"),
        ({"kind": "sack", "end": 20}, "face_mask", "defense", None, "home 1&10 at 45"),
        ({"kind": "pass", "end": 50}, "roughing_passer", "defense", None, "home 1&10 at 65"),
        ({"kind": "pass", "end": 33}, "holding", "defense", None, "home 1&10 at 40"),
        ({"kind": "interception", "end": 10}, "roughing_passer", "defense", None, "home 1&10 at 45"),
        (INCOMPLETE, "offside", "defense", None, "home 2&1 at 35"),
        (INCOMPLETE, "pass_interference", "offense", None, "home 2&21 at 15"),
        (INCOMPLETE, "pass_interference", "defense", 34, "home 1&10 at 34"),
        (INCOMPLETE, "pass_interference", "defense", 70, "home 1&10 at 45"),
        (INCOMPLETE, "intentional_grounding", "offense", 21, "home 3&15 at 21"),
        (INCOMPLETE, "illegal_forward_pass", "offense", 33, "home 3&8 at 28"),
        (INCOMPLETE, "receiver_out_of_bounds", "offense", None, "home 3&6 at 30"),
        ({"kind": "punt", "end": 70}, "running_into_kicker", "defense", None, "home 2&1 at 35"),
        ({"kind": "punt", "end": 70}, "roughing_kicker", "defense", None, "home 1&10 at 45"),
        ({"kind": "punt", "changed_at": 75, "end": 40}, "block_in_back", "defense", 60, "away 1&10 at 25"),
        ({"kind": "punt", "touchback": True}, "holding", "defense", 60, "away 1&10 at 10"),
        ({"kind": "punt", "end": 74}, "kick_catch_interference", "offense", 70, "away 1&10 at 45"),
        (MUFFED, "kick_catch_interference", "offense", 70, "away 1&10 at 45"),
        (MUFFED, "kick_catch_interference", "offense", None, "away 1&10 at 41"),
        (MUFFED | {"end": 104}, "kick_catch_interference", "offense", 96, "away 1&10 at 19"),
        (MUFFED | {"end": 104}, "kick_catch_interference", "offense", 102, "away 1&10 at 35"),
        (MUFFED | {"kind": "field_goal"}, "kick_catch_interference", "offense", 70, "away 1&10 at 45"),
        ({"kind": "interception", "changed_at": 60, "end": 0}, "clipping", "defense", 20, "away 1&10 at 65"),
    ],
)
def test_the_enforcement_spot_on_second_and_six_at_the_30(play, foul, on, spot, after):
    assert at(30, 2, 6).play(**play).flag(foul, on, spot=spot).choose("accept").next == after


def test_an_onside_kick_won_by_interference_goes_to_the_receivers():
    game = kicking().play("kickoff", end=47, recovered_by="offense").flag("kick_catch_interference", "offense")
    assert game.next == "away 1&10 at 68"


@pytest.mark.parametrize(("ball_on", "after"), [(80, 95), (90, 98), (98, 99)])
def test_interference_in_the_end_zone_stops_at_the_2(ball_on, after):
    game = at(ball_on, 2, 2).play("incomplete").flag("defensive_pass_interference", "defense", spot=104)
    assert game.next == f"home 1&{100 - after} at {after}"


def test_loss_of_down_on_fourth_down_turns_the_ball_over():
    game = at(30, 4, 6).play("incomplete").flag("intentional_grounding", "offense", spot=22)
    assert game.next == "away 1&10 at 78"


@pytest.mark.parametrize("foul", ["holding", "intentional_grounding"])
def test_a_foul_in_the_offenses_own_end_zone_is_a_safety(foul):
    game = at(3).play("incomplete").flag(foul, "offense", spot=-2)
    assert (game.next, game.score) == ("home free_kick at 20", (0, 2))


def test_both_outcomes_are_shown_and_the_better_one_stands_until_the_coach_chooses():
    game = at(30, 3, 6).play("incomplete").flag("holding", "offense")
    assert game.options == {"decline": "HOM 4th & 6 at HOM 30", "accept": "HOM 3rd & 16 at HOM 20"}
    assert (game.state.choices[0].team, game.next) == ("away", "home 4&6 at 30")
    assert game.choose("accept").next == "home 3&16 at 20"
    assert game.play("run", 25).state.choices == ()


def test_a_late_hit_leaves_the_coachs_choice_as_it_was():
    game = at(30, 3, 6).play("incomplete").flag("holding", "offense").choose("accept")
    assert game.flag("late_hit", "defense").next == "home 1&10 at 35"


def test_a_flag_wipes_out_a_touchdown_only_if_it_is_on_the_scorers():
    assert at(70).play("run", 100).flag("holding", "offense").score == (0, 0)
    assert at(70).play("run", 100).flag("offside", "defense").score == (6, 0)


def test_a_dead_ball_penalty_may_be_declined():
    game = at(60, 4, 8).flag("delay_of_game", "offense")
    assert (game.next, game.choose("decline").next) == ("home 4&13 at 55", "home 4&8 at 60")


def test_a_flag_thrown_during_the_down_waits_for_its_end():
    game = at(30).snap().flag("offside", "defense")
    assert (game.view.flags, game.next) == (("Offside",), "home 1&10 at 30")
    assert (game.play("run", 31).next, game.view.flags) == ("home 1&5 at 35", ())


def test_a_false_start_ends_the_down_and_gives_back_its_time():
    view = at(30).snap(4).flag("false_start", "offense").view
    assert (view.live, view.clock.seconds, view.down_text) == (False, 900, "1st & 15")


def test_offsetting_fouls_repeat_the_down():
    game = at(30, 2, 6).play("run", 60).flag("holding", "offense").flag("face_mask", "defense")
    assert (game.next, game.options) == ("home 2&6 at 30", {})
    assert [foul.status for foul in game.state.last.fouls] == ["offset", "offset"]


def test_a_team_that_took_the_ball_with_clean_hands_may_keep_it():
    game = (
        at(30).play("interception", 35, changed_at=60).flag("holding", "offense").flag("clipping", "defense", spot=45)
    )
    assert (game.next, game.choose("offset").next) == ("away 1&10 at 40", "home 1&10 at 30")


def test_only_one_of_two_fouls_by_a_team_is_accepted():
    game = at(30).play("incomplete").flag("offside", "defense").flag("roughing_passer", "defense")
    assert (set(game.options), game.next) == ({"accept_1", "accept_2", "decline"}, "home 1&10 at 45")


def test_a_kicking_teams_foul_may_be_added_to_the_end_of_the_kick():
    game = at(30, 4, 6).play("punt", 70).flag("illegal_formation", "offense")
    assert (game.choose("add").next, game.choose("accept").next) == ("away 1&10 at 35", "home 4&11 at 25")
    game = kicking().snap().flag("offside", "offense").play("kickoff", touchback=True)
    assert (game.choose("add").next, game.choose("accept").next) == ("away 1&10 at 30", "home kickoff at 30")


def test_a_late_hit_between_series_comes_before_the_line_to_gain():
    assert at(30).play("run", 50).flag("late_hit", "offense").next == "home 1&10 at 35"
    assert at(30).play("run", 34).flag("late_hit", "offense").next == "home 2&21 at 19"
    assert at(30).play("run", 50).flag("false_start", "offense").next == "home 1&15 at 45"


@pytest.mark.parametrize(
    ("foul", "on", "kick_from"), [("face_mask", "defense", 50), ("unsportsmanlike_conduct", "offense", 20)]
)
def test_a_personal_foul_on_a_touchdown_carries_to_the_kickoff(foul, on, kick_from):
    game = at(80).play("run", 100).flag(foul, on)
    assert (game.score, game.next) == ((6, 0), "home try at 97")
    assert game.play("field_goal", good=True).next == f"home kickoff at {kick_from}"


@pytest.mark.parametrize(
    ("play", "flag", "after", "score"),
    [
        ({"kind": "field_goal", "good": True}, {"foul": "holding", "on": "offense"}, "home try at 87", (0, 0)),
        ({"kind": "field_goal", "good": False}, {"foul": "offside", "on": "defense"}, "home try at 98", (0, 0)),
        (
            {"kind": "field_goal", "good": True},
            {"foul": "roughing_kicker", "on": "defense"},
            "home kickoff at 50",
            (1, 0),
        ),
        ({"kind": "pass", "end": 100}, {"foul": "illegal_forward_pass", "on": "offense"}, "home kickoff at 35", (0, 0)),
        (
            {"kind": "interception", "end": 0},
            {"foul": "holding", "on": "defense", "spot": 50},
            "home kickoff at 35",
            (0, 0),
        ),
    ],
)
def test_fouls_on_a_try(play, flag, after, score):
    game = kicking("try").play(**play).flag(**flag)
    assert (game.next, game.score) == (after, score)


def test_a_foul_may_bring_its_own_terms():
    game = at(30).play("run", 40).flag({"name": "Hands to the face", "yards": 7}, "offense")
    assert game.view.last_text.endswith("Hands to the face on Home, 7 yards. No play.")


def test_a_wrong_foul_or_team_is_refused_with_a_remedy():
    with pytest.raises(UserError, match="Use one of: holding"):
        at(30).flag("holdin", "offense")
    with pytest.raises(UserError, match="False start is a foul by the offense"):
        at(30).flag("false_start", "defense")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("roughing_the_passer", "Roughing the passer"),
        ("Facemask", "Face mask"),
        ("offsides", "Offside"),
        ("defensive holding", "Holding"),
        ("illegal block in the back", "Block in the back"),
        ("Horse-collar tackle", "Horse-collar tackle"),
    ],
)
def test_a_foul_is_known_by_its_usual_names(typed, name):
    assert at(30).flag(typed, "defense").state.last.fouls[0].name == name


def test_only_the_offense_gives_up_a_safety_by_a_foul_in_its_end_zone():
    assert at(3).play("incomplete").flag("illegal_handing", "defense", spot=-2).choose("accept").score == (0, 0)


def test_a_thrown_flag_lapses_with_a_down_that_is_never_played():
    def flagged():
        return at(30, period=2).snap().flag("illegal_motion", "home").do("whistle", ball="void")

    assert flagged().do("edit", possession="away").view.flags == flagged().do("end_period").view.flags == ()


@pytest.mark.parametrize(
    ("foul", "on", "said", "after"),
    [
        ("block_in_back", "defense", {}, "away 1&10 at 50"),
        ("roughing_passer", "defense", {"spot": 23}, "home 1&10 at 45"),
        ("holding", "defense", {}, "home 1&10 at 40"),
        ("holding", "defense", {"after_change": True}, "away 1&10 at 55"),
        ("face_mask", "offense", {"after_change": True}, "away 1&10 at 80"),
    ],
)
def test_a_foul_on_an_interception_is_before_the_catch_or_on_the_return(foul, on, said, after):
    assert at(30).play("interception", 35, changed_at=55).flag(foul, on, **said).next == after


def test_a_foul_by_the_defense_on_a_kick_that_never_reached_it_is_on_no_return():
    assert kicking("try").play("field_goal", good=False).flag("holding", "defense").next == "home try at 98"
    assert at(30, 4, 3).play("punt", 20, result="blocked").flag("holding", "defense").next == "home 1&10 at 40"


def test_an_option_says_what_it_carries_over():
    options = kicking("try").play("field_goal", good=True).flag("personal_foul", "defense").options
    assert options["carry"] == options["decline"] + ", 15 yards carried over"


@pytest.mark.parametrize(("period", "after"), [(2, "away kickoff at 20"), (4, "away 1&10 at 60")])
def test_a_late_hit_on_a_halfs_last_play_is_walked_off_in_the_next(period, after):
    assert at(30, period=period, clock_s=3).snap(5).play("run", 40).flag("late_hit", "defense").next == after


@pytest.mark.parametrize("kind", ["punt", "field_goal"])
def test_a_block_on_the_return_of_a_blocked_kick_leaves_the_returners_the_ball(kind):
    game = at(70, 4).play(kind, 20, result="blocked", changed_at=60).flag("block_in_back", "defense", spot=30)
    assert game.next == "away 1&10 at 55"
