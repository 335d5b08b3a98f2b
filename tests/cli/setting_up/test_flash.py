"""The real avrdude, against a stand-in for the bootloader's STK500 conversation."""

import termios
import threading
from contextlib import contextmanager

import pytest

from config.errors import UserError
from controller.cli.flash import flash
from controller.cli.setting_up import avrdude
from controller.hardware.motor.protocol import Status
from tests.firmware.rig import Cable

ARGUMENT_BYTES = {"A": 1, "B": 20, "E": 5, "U": 2, "V": 4, "t": 3, "d": 3}


def image_bytes():
    records = [bytes.fromhex(line[1:]) for line in avrdude.IMAGE.read_text().split()]
    return b"".join(record[4:-1] for record in records if record[3] == 0)


class Bootloader:
    def __init__(self, cable, speed, signature):
        self._signature = signature
        self.memory, self.running = bytearray(b"\xff" * 32768), True
        self._cable, self._speed, self._unread, self._address = cable, speed, b"", 0

    def serve(self):
        while self.running and (verb := self._take(1).decode("latin-1")) != "Q":
            arguments = self._take(ARGUMENT_BYTES.get(verb, 0))
            page = slice(self._address, self._address + int.from_bytes(arguments[:2]))
            if verb == "d":
                self.memory[page] = self._take(page.stop - page.start)
            if verb == "U":
                self._address = 2 * int.from_bytes(arguments, "little")
            self._take(1)
            answer = {"A": b"\x03", "V": b"\x00", "u": self._signature, "t": self.memory[page]}.get(verb, b"")
            understood = termios.tcgetattr(self._cable._ends[1])[5] == self._speed
            self._cable.write(b"\x14" + answer + b"\x10" if understood else b"\x00")
        self._cable.write(b"\x14\x10")
        while self.running:
            self._cable.wait(0.05)
            self._cable.read()
            self._cable.write(Status().encode())

    def _take(self, count):
        while self.running and len(self._unread) < count:
            self._cable.wait(0.05)
            self._unread += self._cable.read()
        taken, self._unread = self._unread[:count], self._unread[count:]
        return taken


@contextmanager
def nano(speed, signature=b"\x1e\x95\x0f"):
    cable = Cable()
    bootloader = Bootloader(cable, speed, signature)
    thread = threading.Thread(target=bootloader.serve)
    thread.start()
    try:
        yield cable.port, bootloader.memory
    finally:
        bootloader.running = False
        thread.join()
        cable.close()


@pytest.mark.long
@pytest.mark.needs("avrdude")
@pytest.mark.parametrize("speed", [termios.B115200, termios.B57600])
def test_the_committed_image_is_loaded_through_either_bootloader(speed, capsys):
    with nano(speed) as (port, memory):
        flash(serial=port, yes=True)
    assert memory.startswith(image_bytes())
    assert "loaded, and answers" in capsys.readouterr().out


@pytest.mark.long
@pytest.mark.needs("avrdude")
def test_a_board_that_takes_no_firmware_is_one_line():
    with nano(termios.B9600) as (port, _), pytest.raises(UserError, match=r"could not be loaded.*not in sync"):
        flash(serial=port, yes=True)


def test_a_missing_avrdude_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UserError, match="apt install avrdude"):
        flash(serial=str(tmp_path / "ttyUSB0"), yes=True)


@pytest.mark.long
@pytest.mark.needs("avrdude")
def test_another_chip_is_named_and_the_cable_is_not_blamed():
    with (
        nano(termios.B115200, b"\x1e\x95\x16") as (port, _),
        pytest.raises(UserError, match=r"(?i)no ATmega328P.*328pb"),
    ):
        flash(serial=port, yes=True)
