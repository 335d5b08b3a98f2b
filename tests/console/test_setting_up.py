"""From the simulated board to a buzzing one in the page alone, with the firmware in simavr."""

import pytest
from playwright.sync_api import expect

from config.files import load
from controller.app.settings import Settings
from controller.cli.setting_up.page_dialogue import RUN_THE_MOTOR
from tests.console.browser import SETTLED_MS, Console
from tests.console.test_layout import Inspector, axe
from tests.firmware.chip import needs_simavr
from tests.firmware.rig import again_if_stalled, wait_for
from tests.hardware.motor.stands import Arduino
from tests.running import running

__all__ = ["axe"]
pytestmark = [pytest.mark.needs("chromium", "npm"), pytest.mark.long]


class SettingUp(Console):
    def begin(self, job):
        self.tap("Menu", job, "Begin")
        self.shows("#title", job)

    def to_the_test(self):
        self.begin("Set up the board")
        self.tap("An Arduino Uno or Nano (recommended)", "Done")
        self.shows("#now", "Switch its power on")
        self.tap("Done")
        self.shows("#now", "Is the field still?")


@needs_simavr
@again_if_stalled
def test_the_board_is_set_up_and_the_game_goes_on(browser, tmp_path_factory, axe):
    folder = tmp_path_factory.mktemp("board")
    with Arduino() as arduino, running(folder, "--serial", arduino.port) as board, SettingUp(browser, board) as console:
        assert board.command(do="new_game", home="Bulldogs", away="Tigers")["ok"]
        console.open().to_the_test()
        console.double_tap("Yes")
        for key in ("Space", "Enter"):
            console.page.keyboard.press(key)
        console.page.wait_for_timeout(SETTLED_MS)
        assert not arduino.edges
        console.tap(RUN_THE_MOTOR)
        for question in ("Did the field buzz?", "Is it still again?", "Is a pedal plugged in?"):
            console.shows("#now", question)
            console.tap("Yes")
        assert arduino.chip.bumps_ms == [pytest.approx(1000, abs=2)]
        console.shows("#lines", "Now press the pedal")
        arduino.tap()
        console.shows("#now", "D2, normally open")
        console.tap("Yes")
        console.shows("#now", "another pedal")
        inspector = Inspector(console, axe, "laptop")
        inspector.inspect("setting up")
        console.tap("No", "Back to the field")
        console.shows("#scorebug", "Bulldogs")
        board.wait_for(lambda state: state["ready"])
        assert len(arduino.chip.bumps_ms) == 1
        arduino.tap()
        wait_for(lambda: len(arduino.chip.bumps_ms) == 2)
        assert not inspector.faults
    assert load(Settings, folder / "data" / "settings.toml").pedals[0].name == "D2"


@needs_simavr
@again_if_stalled
@pytest.mark.parametrize("way", ["Escape", "a console's stop"])
def test_the_switchs_test_is_stopped_and_nothing_is_saved(browser, tmp_path_factory, way):
    folder = tmp_path_factory.mktemp("board")
    with Arduino() as arduino, running(folder, "--serial", arduino.port) as board, SettingUp(browser, board) as console:
        console.open().to_the_test()
        console.tap("Yes", RUN_THE_MOTOR)
        wait_for(lambda: arduino.on)
        console.page.keyboard.press("Escape") if way == "Escape" else board.command(do="stop")
        console.shows("#health", "Motor")
        (ran_ms,) = arduino.chip.bumps_ms
        assert ran_ms < 990  # the chip's own timer did not end it
    assert not (folder / "data" / "settings.toml").exists()


def test_the_doctor_reports_and_phones_are_let_in(browser, tmp_path):
    with running(tmp_path, "--camera", "none") as board, SettingUp(browser, board) as console:
        console.open().begin("Check everything")
        console.shows("#lines", "“Set up the board” connects a real one")
        console.shows("#lines", "GB are free")
        expect(console.page.locator(".FAULT")).to_have_count(0)
        console.tap("Back to the field")
        console.shows("#health", "Motor")
        console.tap("Menu", "Phones and streams", "Let phones in")
        expect(console.page.get_by_alt_text("The QR code")).to_be_visible()
        console.tap("Shut phones out")
        expect(console.button("Let phones in")).to_be_visible()
