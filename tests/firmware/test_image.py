"""What only the firmware does: the real image in simavr, timed by its cycle count."""

import random

import pytest

from controller.core.table.devices import MotorOff, MotorOn, PedalEdge
from controller.hardware.pedal.settings import PedalSettings
from tests.firmware.chip import needs_simavr
from tests.firmware.lockstep import Lockstep, bump_errors_ms, stop_delays_ms
from tests.hardware.pedal.bounce import bouncy_taps

pytestmark = needs_simavr


@pytest.fixture
def desk():
    return Lockstep().linked()


@pytest.mark.parametrize("count", [20, pytest.param(1000, marks=pytest.mark.long)])
def test_every_bump_is_within_2_ms_of_its_length(count):
    assert max(map(abs, bump_errors_ms(count))) < 2


def test_either_pedal_stops_the_motor_within_15_ms_without_the_host():
    assert max(stop_delays_ms(40)) < 15


def test_a_stopping_press_is_reported_before_the_stop(desk):
    desk.motor.start(1, 1000)
    desk.run(100).contact(3, "#" * 10)
    assert desk.reports[-3:] == [
        MotorOn(1),
        PedalEdge("D3", down=True),
        MotorOff(1, "pedal", pytest.approx(101, abs=2)),
    ]


def test_a_press_starts_nothing_by_itself(desk):
    desk.contact(2, "#" * 100 + "." * 50)
    assert desk.downs == [True, False]
    assert not desk.chip.edges


def test_the_bouncing_release_of_the_starting_press_does_not_stop_the_bump(desk):
    desk.contact(2, "#" * 5)
    desk.motor.start(1, 300)
    desk.contact(2, "#" * 60 + "..###.####..###" + "." * 300)
    assert desk.ends == [(1, "timer")]


def test_bouncy_taps_each_count_once(desk):
    desk.contact(2, bouncy_taps(50))
    assert desk.downs == [True, False] * 50


def test_spikes_from_the_motor_are_no_press(desk):
    desk.contact(2, "#......." * 20 + "##........" * 20)
    assert not desk.downs


def test_a_pedal_held_at_start_up_must_be_released_first():
    desk = Lockstep()
    desk.chip.grounded.add(2)
    desk.linked().contact(2, "#" * 500 + "." * 30)
    assert not desk.downs
    desk.contact(2, "#" * 10)
    assert desk.downs == [True]


def test_a_pedal_held_across_a_reset_must_be_released_first(desk):
    desk.contact(2, "#" * 10)
    desk.chip.reset()
    desk.linked().contact(2, "#" * 100 + "." * 30)
    assert desk.downs == [True, False]


@pytest.mark.parametrize(("allow_start", "role"), [(False, "stop"), (True, "play")])
def test_a_normally_closed_pedal_stops_but_starts_only_if_allowed(allow_start, role):
    desk = Lockstep(pedals=[PedalSettings(source="firmware", pin=2, normally_closed=True, allow_start=allow_start)])
    desk.chip.grounded.add(2)
    desk.linked().motor.start(1, 1000)
    desk.run(50).contact(2, "." * 10)
    assert desk.of(PedalEdge) == [PedalEdge("D2", True, role)]
    assert desk.ends == [(1, "pedal")]


def test_a_normally_closed_pedal_that_is_unplugged_at_start_up_is_no_press():
    pedal = PedalSettings(source="firmware", pin=2, normally_closed=True, allow_start=True)
    assert not Lockstep(pedals=[pedal]).linked().downs


def test_the_watchdog_drops_the_relay_if_the_program_hangs(desk):
    desk.motor.start(1, 5000)
    desk.run(100).chip.hang()
    hung_ms = desk.chip.ms
    desk.linked()
    assert desk.chip.edges[-1].ms - hung_ms < 80
    assert desk.ends == [(1, "reset")]
    assert desk.bump(2, 100) == MotorOff(2, "timer", 100)


def test_a_flood_of_junk_neither_stretches_a_bump_nor_delays_a_stop(desk):
    desk.motor.start(1, 200)
    desk.chip.write(random.Random(3).randbytes(4000))
    desk.run(600).linked()
    assert desk.chip.bumps_ms == [pytest.approx(200, abs=2)]
    desk.motor.start(2, 200)
    desk.chip.write(random.Random(4).randbytes(4000))
    desk.run(50).contact(2, "#" * 5)
    assert desk.chip.bumps_ms[1] == pytest.approx(50, abs=5)
