"""Replay, on a clip with a flight in it."""

import pytest
from playwright.sync_api import expect

from tests.console.browser import Console
from tests.running import running
from tests.vision.clips.test_recorder import SET, Film, throw
from vision.messages import Situation

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.long]

OPEN_AT = """async (given) => {
  const from = (path) => import(new URL(path, document.querySelector("script[type=module]").src));
  (await from("../panel.js")).openPanel(await from("../panels/replay.js"), given);
}"""


def test_replay_steps_through_a_flight_and_opens_at_a_cameras_frame(browser, tmp_path):
    film = Film(tmp_path / "data")
    film.roll(6, SET)
    film.roll(30, Situation(motor_on=True, figure=5))
    in_the_bump = film.frame - 10
    throw(film)
    with running(tmp_path) as board, Console(browser, board) as console:
        board.wait_for(lambda state: state["camera"]["state"] == "watching", timeout_s=240)
        console.open().page.evaluate(OPEN_AT, {})
        console.shows("#panel .big", "Throw: it hit an attacker")
        console.shows("#panel output", "First touch")
        expect(console.page.locator("#panel .track.thrown, #panel .ring.receiver")).to_have_count(2)
        console.tap("Throw", "Step ▶")
        console.shows("#panel output", "-0.17 s")
        expect(console.page.locator("#panel .ring.carrier")).to_have_attribute(
            "transform", "translate(230 -100) rotate(0)"
        )
        console.tap("First touch")
        expect(console.page.locator("#panel .beside svg")).to_have_attribute("viewBox", "260 -160 240 120")

        console.page.evaluate(OPEN_AT, {"frame": in_the_bump, "figures": [5]})
        expect(console.page.locator("#panel .ring.warned")).to_have_attribute(
            "transform", "translate(140 -250) rotate(0)"
        )
        expect(console.page.locator("#panel .track.thrown")).to_have_count(0)
