"""USB pedals that type a key or press a button. They may come and go, and identical ones share an entry."""

import select
import sys
import threading
import time
from collections.abc import Callable, Sequence

from controller.core.table.devices import PedalEdge
from controller.hardware.pedal.evdev import Keys, usb_devices
from controller.hardware.pedal.interface import PedalLink
from controller.hardware.pedal.pedal import Pedal
from controller.hardware.pedal.settings import PedalSettings

SETTLE_S = 0.25
_RELEASE_S = 0.02
_SCAN_S = 0.5
_IDLE_S = 0.1

_MISSING = "is not plugged in." if sys.platform == "linux" else "can be read only on Linux. Use it through the page."
_FORBIDDEN = "may not be read by you. Run `sudo usermod -aG input $USER` and log in again."


class _Key:
    """A press counts at once, a release once it has lasted. One found down as it is plugged in was held."""

    def __init__(self, settings: PedalSettings, pedal: Pedal) -> None:
        self.settings = settings
        self.pedal = pedal
        self.up_at_s: float | None = time.monotonic() + SETTLE_S

    def change(self, key_down: bool) -> None:
        if key_down != self.settings.normally_closed:
            self.up_at_s = None
            self.pedal.see(down=True)
        else:
            if not self.pedal.down:  # it was held before we came, so its release may bounce into a press
                self.pedal.lose()
            self.up_at_s = time.monotonic() + _RELEASE_S

    def settle(self) -> None:
        if self.up_at_s is not None and time.monotonic() >= self.up_at_s:
            self.up_at_s = None
            self.pedal.see(down=False)


class UsbPedals:
    def __init__(self, pedals: Sequence[PedalSettings], report: Callable[[PedalEdge | PedalLink], None]) -> None:
        self._settings = pedals
        self._report = report
        self._open: dict[Keys, list[_Key]] = {}
        self._links: dict[str, PedalLink] = {}

    def watch(self, stop: threading.Event) -> None:
        scan_s = 0.0
        while not stop.is_set():
            if time.monotonic() >= scan_s:
                self._scan()
                scan_s = time.monotonic() + _SCAN_S
            if self._open:
                self._read()
            else:
                stop.wait(_SCAN_S)
        for device in list(self._open):
            self._drop(device)

    def _read(self) -> None:
        keys = [key for keys in self._open.values() for key in keys]
        for key in keys:
            key.settle()
        wait_s = min([_IDLE_S, *(key.up_at_s - time.monotonic() for key in keys if key.up_at_s is not None)])
        for device in select.select(list(self._open), [], [], max(0, wait_s))[0]:
            try:
                for code, down in device.read():
                    for key in self._open[device]:
                        if key.settings.code == code:
                            key.change(down)
            except OSError:
                self._drop(device)

    def _drop(self, device: Keys) -> None:
        device.close()
        for key in self._open.pop(device):
            key.pedal.lose()

    def _scan(self) -> None:
        faults = {}
        for device in usb_devices():
            wanted = [pedal for pedal in self._settings if pedal.device == device.usb_id]
            if wanted and all(keys.device != device for keys in self._open):
                try:
                    self._open[Keys(device)] = [
                        _Key(pedal, Pedal(f"{pedal.name} on {device.node}", pedal.allowed_role, self._report))
                        for pedal in wanted
                    ]
                except OSError as error:
                    faults[device.usb_id] = _FORBIDDEN if isinstance(error, PermissionError) else _MISSING
        for pedal in self._settings:
            up = any(keys.device.usb_id == pedal.device for keys in self._open)
            detail = "" if up else f"The USB pedal {pedal.device} {faults.get(pedal.device or '', _MISSING)}"
            if (link := PedalLink(pedal.name, up, detail)) != self._links.get(pedal.name):
                self._links[pedal.name] = link
                self._report(link)
