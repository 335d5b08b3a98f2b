"""Serial ports: listing them, opening them, and finding one again after it comes back under another name."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from config.errors import UserError

SERIAL_LINKS = Path("/dev/serial")

_REMEDIES = {
    errno.ENOENT: "is not there. Check the USB cable, or run `bumpboard setup` to find the port.",
    errno.EACCES: "may not be opened by you. On Linux, run `sudo usermod -aG dialout $USER` and log in again.",
    errno.EAGAIN: "is in use. Close the other Bumpboard.",
    errno.EBUSY: "is in use. Close the other program, such as the Arduino IDE.",
}
_ON_WINDOWS = {"PermissionError": errno.EBUSY, "FileNotFoundError": errno.ENOENT}  # where pyserial gives only words

if sys.platform == "win32":
    PORT_ERRORS = (OSError, ValueError)
else:
    import termios

    PORT_ERRORS = (OSError, ValueError, termios.error)


def usb_ports() -> list[ListPortInfo]:
    try:
        return sorted(port for port in list_ports.comports() if port.vid is not None)
    except (OSError, TypeError, ValueError):  # pyserial trips over a device that is unplugged as it looks
        return []


def device_of(path: str) -> str:
    """What a link leads to. Windows would open a COM port to find out, and it ignores the case of the name."""
    return path.upper() if sys.platform == "win32" else os.path.realpath(path)


def lasting_name(port: ListPortInfo) -> str:
    """On Linux ttyUSB0 and ttyUSB1 can swap at boot. A serial number does not, and nor does a socket."""
    links = sorted((SERIAL_LINKS / ("by-id" if port.serial_number else "by-path")).glob("*"))
    return next((str(link) for link in links if link.resolve() == Path(port.device).resolve()), port.device)


def open_port(path: str, baud: int, read_s: float, write_s: float = 0.01) -> serial.Serial:
    """pyserial raises once `write_s` has passed, even if the bytes went out and the process was merely kept waiting."""
    try:
        port = serial.Serial(path, baud, timeout=read_s, write_timeout=write_s, exclusive=True)
    except PORT_ERRORS as error:
        number = getattr(error, "errno", None) or next((n for name, n in _ON_WINDOWS.items() if name in str(error)), 0)
        remedy = _REMEDIES.get(number, f"cannot be opened as a serial port: {error}")
        raise UserError(f"{path} {remedy}") from error
    if sys.platform == "linux":
        # An FTDI chip would otherwise hold each press back for up to 16 ms.
        with suppress(ValueError):
            port.set_low_latency_mode(True)
    return port


class Socket:
    """Follows a USB device whose port is renamed, as when the motor's kick drops it off the bus for a moment."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._identity: tuple[int | None, int | None, str | None] | None = None

    def path(self) -> str | None:
        """None while a device that has been seen is away."""
        # Nano clones and LCUS-1 relays share an id and have no serial number: only the socket tells them apart.
        ports = {(port.vid, port.pid, port.serial_number or port.location): port.device for port in usb_ports()}
        if self._identity is None:
            named = (self._path, device_of(self._path))
            self._identity = next((key for key, device in ports.items() if device in named and key[2]), None)
            return self._path
        return ports.get(self._identity)
