"""The host's session against both of its peers, on simulated time."""

import random

import pytest

from controller.core.table.devices import MotorLink, MotorOff, MotorOn
from controller.hardware.motor.interface import HARD_CAP_MS
from controller.hardware.motor.protocol import Command, Status, Verb, frame
from controller.hardware.motor.session import Session
from tests.firmware.chip import Chip, needs_simavr
from tests.firmware.lockstep import GuardAsChip, Lockstep


@pytest.fixture(params=[pytest.param(Chip, marks=needs_simavr), GuardAsChip])
def desk(request):
    return Lockstep(request.param()).linked()


def test_booting_and_linking_start_nothing(desk):
    desk.run(1000)
    assert desk.reports == [MotorLink(up=True)]
    assert not desk.chip.edges


@pytest.mark.parametrize("length_ms", [100, 1000, 4000])
def test_the_device_times_the_bump(desk, length_ms):
    desk.motor.start(7, length_ms)
    desk.run(length_ms + 10)
    assert desk.reports[1:] == [MotorOn(7), MotorOff(7, "timer", pytest.approx(length_ms, abs=1))]
    assert desk.chip.bumps_ms == [pytest.approx(length_ms, abs=2)]


@pytest.mark.parametrize(("new_ms", "ran_ms"), [(900, 900), (300, 300), (100, 200)])
def test_extending_sets_the_whole_length(desk, new_ms, ran_ms):
    desk.motor.start(1, 500)
    desk.run(200).motor.extend(1, new_ms)
    desk.run(1000)
    assert desk.chip.bumps_ms == [pytest.approx(ran_ms, abs=2)]
    assert desk.ends == [(1, "timer")]


def test_an_extension_that_arrives_after_the_end_is_refused(desk):
    desk.motor.start(1, 100)
    desk.run(50).chip.run(60)
    desk.motor.extend(1, 5000)
    desk.run(500)
    assert (len(desk.chip.edges), desk.ends) == (2, [(1, "timer")])


def test_an_earlier_bumps_extension_leaves_the_next_alone(desk):
    desk.bump(1, 50)
    desk.motor.start(2, 200)
    desk.motor.extend(1, 5000)
    desk.chip.write(Command(Verb.KEEP, desk.motor._session, 1, 1).encode())
    desk.run(400)
    assert desk.chip.bumps_ms[1] == pytest.approx(200, abs=2)


def test_the_hard_cap_holds_however_long_the_host_asks(desk):
    assert desk.bump(1, 10**7).reason == "cap"
    assert desk.chip.bumps_ms == [pytest.approx(HARD_CAP_MS, abs=50)]


def test_the_relay_drops_when_the_heartbeat_is_250_ms_old_and_stays_off(desk):
    desk.motor.start(1, 10_000)
    desk.run(300).motor.heartbeat()
    desk.alive, last_beat_ms = False, desk.chip.ms
    desk.run(1000)
    assert desk.chip.edges[-1].ms - last_beat_ms == pytest.approx(250, abs=4)
    desk.alive = True
    desk.linked()
    assert (len(desk.chip.edges), desk.ends) == (2, [(1, "heartbeat")])


def test_a_press_that_waited_for_a_frozen_table_starts_nothing(desk):
    desk.alive = False
    desk.run(1000).motor.start(1, 1000)
    desk.alive = True
    desk.run(20).motor.start(2, 1000)
    desk.linked()
    assert desk.ends == [(1, "refused"), (2, "refused")]
    assert not desk.chip.edges


def test_commands_held_up_in_a_cable_are_void(desk):
    desk.cut, already = True, len(desk.sent)
    desk.motor.start(1, 1000)
    desk.run(400).chip.write(b"".join(desk.sent[already:]))
    desk.run(100)
    desk.cut = False
    desk.linked()
    assert not desk.chip.edges
    assert len(desk.ends) == 1


def test_a_repeated_start_runs_once(desk):
    desk.motor.start(1, 50)
    start = desk.sent[-1]
    desk.run(100).chip.write(start)
    desk.run(100)
    assert len(desk.chip.bumps_ms) == 1


def test_a_lost_start_is_refused_rather_than_run_late(desk):
    desk.cut = True
    desk.motor.start(1, 1000)
    desk.cut = False
    desk.run(100)
    assert desk.reports[1:] == [MotorOff(1, "refused", 0)]
    assert not desk.chip.edges
    assert desk.bump(2, 100).reason == "timer"


def test_a_lost_stop_is_made_good_by_the_next_heartbeat(desk):
    desk.motor.start(1, 5000)
    desk.run(100).cut = True
    desk.motor.stop()
    desk.cut = False
    desk.run(60)
    assert desk.ends == [(1, "stop")]


def test_a_stop_is_obeyed_whatever_its_session(desk):
    desk.motor.start(1, 5000)
    desk.run(20).chip.write(Command(Verb.STOP, 0, 999).encode())
    assert desk.run(10).ends == [(1, "stop")]


def test_a_reset_interrupts_the_bump_and_restarts_nothing(desk):
    desk.motor.start(1, 5000)
    desk.run(200).chip.reset()
    desk.linked()
    assert (len(desk.chip.edges), desk.ends) == (2, [(1, "reset")])
    assert [link.up for link in desk.of(MotorLink)] == [True, False, True]


def test_bump_numbers_wrap_around():
    desk = Lockstep(GuardAsChip()).linked()
    desk.motor._number = 0xFFFE
    desk.chip._guard.status = desk.chip._guard.status._replace(bump=0xFFFE)
    assert [desk.bump(bump, 50).reason for bump in range(3)] == ["timer"] * 3


def test_three_seconds_of_silence_and_junk_then_a_handshake_that_replays_nothing(desk):
    desk = Lockstep(type(desk.chip)())
    rng = random.Random(6)
    for tick in range(60):
        desk.motor.heartbeat()
        desk.motor.receive(rng.randbytes(20) if tick % 3 else b"")
        desk.motor.start(tick, 1000)
        desk.chip.run(50)
        desk.chip.read()
    assert not desk.sent
    assert desk.linked().ends == [(tick, "refused") for tick in range(60)]
    assert not desk.chip.edges


def test_firmware_of_another_version_is_named_and_not_spoken_to():
    sent, reports = [], []
    motor = Session(sent.append, reports.append, clock_s=iter(tick / 20 for tick in range(999)).__next__)
    for _ in range(20):
        motor.receive(frame(bytes([2, *range(15)])))
        motor.heartbeat()
    assert not sent
    assert reports == [MotorLink(False, "The Arduino speaks protocol 2, not 1. Run `bumpboard flash`.")]


def test_the_frames_in_the_manual_are_right(request):
    manual = (request.config.rootpath / "hardware_docs/protocol.md").read_text()
    for message in (
        Status(),
        Command(Verb.HELLO, 0x1234, 1),
        Status(session=0x1234),
        Command(Verb.START, 0x1234, 1, 1000),
        Command(Verb.KEEP, 0x1234, 1, 0x0FC0),
        Status(session=0x1234, bump=1, state=2, ran_ms=0x0FC0),
    ):
        assert message.encode().hex(" ") in manual
