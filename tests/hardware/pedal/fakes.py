"""Fixtures that put a fake Pi header and fake USB input devices in this process's reach."""

import os
import shutil
import sys

import pytest

from controller.hardware import pi
from controller.hardware.pedal import evdev
from tests.firmware.rig import wait_for
from tests.hardware.motor.stands import FAKE_PI, Pi


@pytest.fixture
def header(monkeypatch):
    """gpiozero's mock pins, as the service's own pin code sees them."""
    monkeypatch.syspath_prepend(FAKE_PI)
    with Pi() as stand:
        import lgpio

        def wait_reads(number, count):
            wanted = lgpio.reads[number] + count
            wait_for(lambda: lgpio.reads[number] >= wanted)

        lgpio.header.wait_reads, lgpio.header.stand = wait_reads, stand
        pi.pin_factory.cache_clear()
        yield lgpio.header
        lgpio.LocalPiFactory.pins.clear()
        pi.pin_factory.cache_clear()
        for module in ("lgpio", "gpiozero.pins.lgpio"):
            sys.modules.pop(module, None)


class UsbDevice:
    """A named pipe where Linux would have an input device."""

    def __init__(self, node, usb_id, name):
        self._node, self._folder = evdev.NODES / node, evdev.SYSFS / node
        os.mkfifo(self._node)
        self._pipe = os.open(self._node, os.O_RDWR)
        (self._folder / "device/id").mkdir(parents=True)
        vendor, product = usb_id.split(":")
        for file, text in {"id/vendor": vendor, "id/product": product, "name": name, "id/bustype": "0003"}.items():
            (self._folder / "device" / file).write_text(text + "\n")

    def key(self, code, *values):
        """1 is a press, 2 an auto-repeat, 0 a release. Scan codes and sync events come between, as from Linux."""
        for value in values:
            events = [(4, 4, code), (evdev.EV_KEY, code, value), (0, 0, 0)]
            os.write(self._pipe, b"".join(evdev.EVENT.pack(0, 0, *event) for event in events))

    def unplug(self):
        if self._node.exists():
            self._node.unlink()
            shutil.rmtree(self._folder)
            os.close(self._pipe)


@pytest.fixture
def plug_usb(tmp_path, monkeypatch):
    for name in ("SYSFS", "NODES"):
        monkeypatch.setattr(evdev, name, tmp_path / name)
        (tmp_path / name).mkdir()
    devices = []

    def plug(node="event3", usb_id="0c45:7403", name="PCsensor FootSwitch"):
        devices.append(UsbDevice(node, usb_id, name))
        return devices[-1]

    yield plug
    for device in devices:
        device.unplug()
