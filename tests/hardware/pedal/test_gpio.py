import sys

import pytest

from controller.core.table.devices import PedalEdge
from controller.hardware import pi
from controller.hardware.pedal.gpio import SAMPLE_MS, Debouncer
from controller.hardware.pedal.interface import PedalLink
from controller.hardware.pedal.pedal import Pedal
from controller.hardware.pedal.settings import PedalSettings
from tests.firmware.rig import wait_for
from tests.hardware.motor.stands import Simulated, hosting
from tests.hardware.pedal.bounce import bouncy_taps


def downs(pattern):
    edges = []
    pedal, debouncer = Pedal("GPIO22", "play", edges.append), Debouncer()
    for mark in pattern[::SAMPLE_MS]:
        pedal.see(debouncer.sample(mark == "#"))
    return [edge.down for edge in edges]


def test_bouncy_taps_each_count_once():
    assert downs("." * 50 + bouncy_taps(200)) == [True, False] * 200


def test_spikes_are_no_press():
    assert not downs("." * 50 + "##........" * 50)


def test_a_pedal_held_at_start_up_must_be_released_first():
    assert downs("#" * 500 + "." * 50 + "#" * 50) == [True]


@pytest.mark.parametrize(("normally_closed", "role"), [(False, "play"), (True, "stop")])
def test_a_pedal_on_a_mock_pin(header, normally_closed, role):
    pin = header.pin(22)
    pin.pull = "up"
    press, release = (pin.drive_high, pin.drive_low) if normally_closed else (pin.drive_low, pin.drive_high)
    release()
    with hosting(Simulated(), [PedalSettings(source="gpio", pin=22, normally_closed=normally_closed)]) as host:
        header.wait_reads(22, 15)
        press()
        wait_for(lambda: host.of(PedalEdge))
        release()
        wait_for(lambda: host.of(PedalEdge) == [PedalEdge("GPIO22", True, role), PedalEdge("GPIO22", False, role)])


def test_without_lgpio_the_pedal_says_what_to_install(monkeypatch):
    pi.pin_factory.cache_clear()
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with hosting(Simulated(), [PedalSettings(source="gpio", pin=22)]) as host:
        (link,) = wait_for(lambda: host.of(PedalLink))
    assert not link.up
    assert "`pi` extra" in link.detail
