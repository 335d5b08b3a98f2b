"""Each driver under the real `bumpboard run`. How long motor-off takes is measured by benchmarks/faults.py."""

import asyncio
import signal
import socket
import subprocess
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from controller.cli.run import run
from tests.firmware.chip import needs_simavr
from tests.firmware.rig import again_if_stalled, wait_for
from tests.hardware.motor.faults import FATAL, off_after_ms, service, start_run, survivable
from tests.hardware.motor.stands import ActiveLowPi, Arduino, Lcus, guard_of
from tests.mqtt_client import Subscriber

pytestmark = pytest.mark.long


@pytest.mark.parametrize("kind", [pytest.param(Arduino, marks=needs_simavr), ActiveLowPi, Lcus])
@again_if_stalled
def test_after_every_fault_the_motor_goes_off_and_stays_off(kind, tmp_path):
    with kind() as stand:
        for last_fault in reversed(FATAL):
            with service(stand, tmp_path) as board:
                for fault in [*survivable(stand), last_fault] if last_fault == "SIGKILL" else [last_fault]:
                    off_after_ms(stand, board, fault)
        assert [on for on, _ in stand.edges] == [True, False] * (len(FATAL) + len(survivable(stand)))


@again_if_stalled
def test_a_relay_left_on_by_killing_everything_is_off_once_the_service_restarts(tmp_path):
    with Lcus() as relay:
        with service(relay, tmp_path) as board:
            guard = guard_of(board.process.pid)
            start_run(relay, board)
            board.process.send_signal(signal.SIGSTOP)
            guard.kill()
            board.process.kill()
            board.process.wait()
        assert relay.on
        with service(relay, tmp_path) as board:
            wait_for(lambda: not relay.on)
            assert not board.get("/api/state")["guarantee"]["fail_safe"]


@needs_simavr
@again_if_stalled
def test_stepping_the_wall_clock_by_an_hour_changes_no_bump_and_no_game_clock(tmp_path, monkeypatch):
    shim, step = tmp_path / "wall_clock.so", tmp_path / "step"
    step.unlink(missing_ok=True)
    subprocess.run(["cc", "-shared", "-fPIC", "-o", shim, Path(__file__).with_name("wall_clock.c")], check=True)
    with Arduino() as arduino, monkeypatch.context() as patch:
        patch.setenv("CLOCK_STEP", str(step))
        patch.setenv("LD_PRELOAD", str(shim))
        with service(arduino, tmp_path) as board, Subscriber(board.broker_port) as client:
            assert board.command(do="new_game", overrides={"timing": {"mode": "clock"}})["ok"]
            assert board.command(do="play", kind="kickoff", touchback=True)["ok"]
            began_s, before_s = time.monotonic(), board.get("/api/game")["clock"]["seconds"]
            assert board.command(do="clock", action="start")["ok"]
            assert board.command(do="bump", kind="szp")["ok"]
            step.touch()
            off = client.wait_for("event", type="motor_off")
            spent_s = before_s - board.get("/api/game")["clock"]["seconds"]
            assert 2 <= spent_s <= time.monotonic() - began_s + 1
            board.wait_for(lambda state: all(part["ok"] for part in state["health"].values()))
    assert datetime.fromisoformat(off["time"]) > datetime.now(UTC) + timedelta(minutes=50)
    assert (off["reason"], off["ran_ms"]) == ("timer", 4000)
    assert arduino.chip.bumps_ms == [pytest.approx(4000, abs=2)]


def test_the_entry_point_picks_a_loop_that_aiomqtt_can_use_whatever_the_systems_default(tmp_path, monkeypatch):
    loops = []

    async def serve(*_):
        loops.append(asyncio.get_running_loop())

    monkeypatch.setattr("controller.app.assembly.serve", serve)
    monkeypatch.setattr("asyncio.events.new_event_loop", asyncio.BaseEventLoop)  # like Windows', it has no add_reader
    run(data_dir=tmp_path)
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


def test_systemd_hears_that_the_service_is_ready_and_then_that_it_lives(tmp_path, monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd, Lcus() as relay:
        systemd.bind(str(tmp_path / "n"))
        systemd.settimeout(30)
        monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "n"))
        with service(relay, tmp_path):
            assert sorted(systemd.recv(99) for _ in range(3)) == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
