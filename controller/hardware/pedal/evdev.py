"""USB keys and buttons as Linux reports them, whichever window has the focus."""

import os
import struct
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

SYSFS = Path("/sys/class/input")
NODES = Path("/dev/input")
KNOWN_PEDALS = ("0c45:7403", "0c45:7404", "413d:2107", "1a86:e026", "3553:b001", "3553:c010", "05f3:00ff")

EVENT = struct.Struct("llHHi")
EV_KEY = 1
_AUTO_REPEAT = 2
_BUS_USB = "0003"
_EVIOCGRAB = 0x40044590


@dataclass(frozen=True)
class Device:
    node: str
    usb_id: str
    name: str

    @property
    def known_pedal(self) -> bool:
        return self.usb_id in KNOWN_PEDALS


def usb_devices() -> list[Device]:
    devices = []
    for folder in sorted(SYSFS.glob("event*")):
        with suppress(OSError):  # unplugged just now
            bus, vendor, product, name = (
                (folder / "device" / file).read_text(errors="replace").strip()
                for file in ("id/bustype", "id/vendor", "id/product", "name")
            )
            if bus == _BUS_USB:
                devices.append(Device(folder.name, f"{vendor}:{product}", name))
    return devices


class Keys:
    """An open device. OSError means that it is gone, or not ours to read."""

    def __init__(self, device: Device) -> None:
        if sys.platform != "linux":
            raise OSError("only Linux has input devices")
        import fcntl

        self.device = device
        self._descriptor = os.open(NODES / device.node, os.O_RDONLY | os.O_NONBLOCK)
        # Taking a pedal for ourselves keeps it from typing into windows. An unknown device might be the keyboard.
        if device.known_pedal:
            with suppress(OSError):
                fcntl.ioctl(self._descriptor, _EVIOCGRAB, 1)

    def fileno(self) -> int:
        return self._descriptor

    def read(self) -> list[tuple[int, bool]]:
        """Each key's code, and whether it went down."""
        if not (data := os.read(self._descriptor, 64 * EVENT.size)):
            raise OSError("unplugged")
        events = EVENT.iter_unpack(data)
        return [(code, bool(value)) for _, _, kind, code, value in events if kind == EV_KEY and value != _AUTO_REPEAT]

    def close(self) -> None:
        os.close(self._descriptor)
