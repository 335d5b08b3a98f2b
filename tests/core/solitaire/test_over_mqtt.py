"""Every solitaire command sent to the real service by another tool."""

from typing import get_args

import pytest

from controller.core.solitaire.commands import SolitaireCommands
from tests.core.solitaire.solo import EVERYTHING
from tests.mqtt_client import Subscriber
from tests.running import running

HOME_7, HOME_9 = {"team": "home", "number": 7}, {"team": "home", "number": 9}
GAME = [
    ("set_bench", {"team": "home", "captains": [1], "penalty_defense": "F"}, "Home: The coach sets"),
    ("onside_kick", {"rolls": [13]}, "The kicking team recovers"),
    ("undo", {}, None),
    ("squib_kick", {"rolls": [19]}, "breaks away"),
    ("chart_answer", {"yards": 5}, "5 yards"),
    ("loudness_test", {"rolls": [12]}, "too loud"),
    ("penalty_chart", {"play": "pass", "rolls": [43, 66]}, "Holding on the defense"),
    ("priority_chart", {"offense": "9", "defense": "-2"}, "A gain of 7 yards"),
    ("challenge", {"team": "home"}, "spend 2 leadership"),
    ("coach_reaction", {"team": "home", "rolls": [6]}, "Leadership +1"),
    ("fumble_chart", {"rolls": [66, 22]}, "The defense recovers"),
    ("injury_roll", {**HOME_7, "rolls": [6, 3, 6]}, "twisted ankle"),
    ("see_trainer", {**HOME_7, "rolls": [8]}, "Patched up"),
    ("reinstate", HOME_7, "Back in his place"),
    ("player_mistake", {**HOME_9, "mistake": "fumble", "rolls": [7]}, "Rattled"),
    ("captain_talk", {**HOME_9, "rolls": [8]}, "does not get through"),
    ("keep_player", {**HOME_9, "by": "check", "rolls": [2]}, "morale 7"),
    ("judge_player", {**HOME_9, "played": "well"}, "rises to 9"),
    ("edit", {"score": {"away": 14}}, None),
    ("home_morale_test", {"rolls": [12]}, "loses 1 morale"),
    ("end_period", {}, None),
    ("end_period", {}, None),
    ("rally_squad", {"team": "home"}, "morale is 8"),
    ("new_season", {"team": "away"}, "A new season"),
    ("sit_out", {**HOME_9, "unit": "season"}, "Out for the season"),
    ("flagrant_roll", {**HOME_7, "rolls": [1]}, "Flagrant"),
]
NEW_GAME = {"do": "new_game", "overrides": {"solitaire": EVERYTHING}}


def test_the_script_has_every_command():
    assert {do for do, _, _ in GAME} >= {command.model_fields["do"].default for command in get_args(SolitaireCommands)}


@pytest.mark.long
def test_a_game_over_mqtt_survives_a_restart_and_carries_into_the_next(tmp_path):
    with running(tmp_path, "--camera", "none") as board, Subscriber(board.broker_port) as tool:
        tool.wait_for_availability("online")
        assert tool.command(**NEW_GAME)["ok"]
        assert "Use ten times" in tool.command(do="squib_kick", rolls=[40])["error"]
        assert "A', 'B', 'C', 'D' or 'F'" in tool.command(do="set_bench", team="home", fumble_offense="G")["error"]
        for do, fields, said in GAME:
            assert tool.command(do=do, **fields).get("error") is None
            if said:
                assert said in board.get("/api/state")["solitaire"]["last"]["text"]
        last = tool.wait_for("event", sum(said is not None for _, _, said in GAME), type="roll")
        assert last["text"].startswith("Home #7: Flagrant")
        assert tool.command(do="injury_roll", team="away", number=3)["ok"]
        before = board.get("/api/state")["solitaire"]
        board.process.kill()

    with running(tmp_path, "--camera", "none") as board:
        assert board.wait_for(lambda state: state.get("solitaire"))["solitaire"] == before
        assert board.command(**NEW_GAME, home="Visitors", away="home")["ok"]
        out = board.get("/api/state")["solitaire"]["away"]["out"]
        until = {player["number"]: player["until"] for player in out}
        assert until == {
            9: "for the season",
            7: "until the 3rd quarter",
        }
