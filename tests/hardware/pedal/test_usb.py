import time

import pytest

from controller.core.table.devices import PedalEdge
from controller.hardware.pedal import usb
from controller.hardware.pedal.interface import PedalLink
from controller.hardware.pedal.settings import PedalSettings
from tests.firmware.rig import wait_for
from tests.hardware.motor.stands import Simulated, hosting

KEY_B, KEY_C = 48, 46
PLAY = PedalSettings(source="usb", device="0c45:7403", code=KEY_B)
SPARE = PedalSettings(source="usb", device="0c45:7403", code=KEY_C, role="select")

pytestmark = pytest.mark.unix


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(usb, "_SCAN_S", 0.02)


@pytest.fixture
def no_settling(monkeypatch):
    monkeypatch.setattr(usb, "SETTLE_S", 0)


def found(host):
    wait_for(lambda: host.of(PedalLink) and host.of(PedalLink)[-1].up)


def seen(host, count):
    wait_for(lambda: len(host.of(PedalEdge)) >= count)
    return [(edge.role, edge.down) for edge in host.of(PedalEdge)]


def test_a_ten_second_hold_is_one_press_and_stray_keys_do_nothing(plug_usb, no_settling):
    pedal, keyboard = plug_usb(), plug_usb("event4", "046d:c31c", "Keyboard")
    with hosting(Simulated(), [PLAY, SPARE]) as host:
        found(host)
        keyboard.key(KEY_B, 1, 0)
        pedal.key(30, 1, 2, 0)
        pedal.key(KEY_B, 1, *[2] * 300, 0)
        seen(host, 2)
        pedal.key(KEY_C, 1, 0)
        assert seen(host, 4) == [("play", True), ("play", False), ("select", True), ("select", False)]


def test_a_bounce_is_one_press(plug_usb, no_settling, monkeypatch):
    monkeypatch.setattr(usb, "_RELEASE_S", 60)
    pedal = plug_usb()
    with hosting(Simulated(), [PLAY, SPARE]) as host:
        found(host)
        pedal.key(KEY_B, 1, 0, 1, 0, 1)
        pedal.key(KEY_C, 1)
        assert seen(host, 2) == [("play", True), ("select", True)]


def test_the_bouncing_release_of_a_pedal_held_at_start_up_is_no_press(plug_usb, no_settling, monkeypatch):
    monkeypatch.setattr(usb, "_RELEASE_S", 60)
    pedal = plug_usb()
    with hosting(Simulated(), [PLAY, SPARE]) as host:
        found(host)
        pedal.key(KEY_B, 2, 2, 0, 1, 0)
        pedal.key(KEY_C, 1)
        assert seen(host, 1) == [("select", True)]


def test_unplugging_releases_and_a_pedal_that_returns_held_must_be_released_first(plug_usb, monkeypatch):
    monkeypatch.setattr(usb, "SETTLE_S", 0)
    pedal = plug_usb()
    with hosting(Simulated(), [PLAY]) as host:
        found(host)
        pedal.key(KEY_B, 1)
        seen(host, 1)
        pedal.unplug()
        assert seen(host, 2) == [("play", True), ("play", False)]
        assert "is not plugged in" in wait_for(lambda: host.of(PedalLink)[-1].detail)

        monkeypatch.setattr(usb, "SETTLE_S", 60)
        pedal = plug_usb("event7")
        pedal.key(KEY_B, 1, 2, 2)
        found(host)
        time.sleep(0.1)
        assert len(host.of(PedalEdge)) == 2

        def tapped():
            pedal.key(KEY_B, 0)
            time.sleep(0.05)
            pedal.key(KEY_B, 1)
            return host.of(PedalEdge)[2:]

        assert wait_for(tapped)[0].down


def test_two_identical_pedals_share_one_entry(plug_usb, no_settling):
    home, away = plug_usb(), plug_usb("event4")
    with hosting(Simulated(), [PLAY]) as host:
        found(host)
        home.key(KEY_B, 1)
        away.key(KEY_B, 1)
        assert seen(host, 2) == [("play", True)] * 2
        assert len({edge.pedal for edge in host.of(PedalEdge)}) == 2
