"""A newcomer on the simulated board."""

import pytest
from playwright.sync_api import expect

from tests.console.browser import Console
from tests.mosquitto import wait_until

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.long]


def test_a_first_visit_teaches_the_pedal_the_tap_and_undo_once(browser, simulated):
    with Console(browser, simulated, first_visit=True) as console:
        console.open().shows("#questions", "The space bar is the pedal")
        console.shows("#prompt", "Both teams are set")
        while console.bump()["moment"] != "stoppage":
            pass
        console.shows("#questions", "Tap any figure")
        console.tap_field(*next(place for team, *place in console.figures().values() if team == "defense"))
        console.shows("#news", "Intercepted.")
        console.shows("#questions", "Press Undo")
        console.tap("Undo")
        console.shows("#questions", "4 of 4")
        while console.bump()["moment"] != "dead":
            pass
        expect(console.page.locator("#questions")).to_be_empty()
        expect(console.open().page.locator("#questions")).to_be_empty()


def test_a_kicking_formation_calls_the_kick(browser, simulated):
    with Console(browser, simulated) as console:
        console.open().fill(within="#hands", formation="kickoff")
        console.shows("#pedal", "Kickoff run-up")
        console.fill(within="#hands", formation="spread")
        console.shows("#pedal", "Snap")


@pytest.mark.timeout(900)
def test_the_pedal_alone_plays_a_whole_game_with_its_tries(simulated):
    """It begins with a try, since a short game may have no touchdown."""
    rules = {"timing": {"mode": "plays", "plays_per_quarter": 1, "play_clock": False}, "overtime": {"played": False}}
    assert simulated.command(do="new_game", overrides=rules)["ok"]
    assert simulated.command(do="edit", phase="try")["ok"]
    while True:
        state = simulated.wait_for(lambda state: state["ready"], timeout_s=60)
        if simulated.get("/api/game")["ending"]:  # known only once the last bump has stopped
            break
        simulated.command(do="press", seen=state["number"])
        wait_until(lambda before=state: simulated.get("/api/state") != before)
    lines = simulated.get(f"/api/games/{simulated.get('/api/game')['id']}")["play_by_play"]
    plays = [line["text"] for line in lines if line["number"]]
    assert plays[0] in ("Extra point good.", "Extra point no good.")
    assert not [text for text in plays if "pending" in text]
    assert simulated.command(do="close_game")["ok"]
