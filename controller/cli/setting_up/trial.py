"""The motor and pedals with no game around them. The heartbeat beats only while the caller waits."""

import itertools
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from config.errors import UserError
from controller.core.table.devices import MotorLink, MotorOff
from controller.hardware.motor.interface import HEARTBEAT_S, Motor, Report
from controller.hardware.motor.session import LAPSED, Session
from controller.hardware.motor.settings import MotorSettings
from controller.hardware.opening import open_hardware
from controller.hardware.pedal.settings import FIRMWARE_PINS, PedalSettings

_POLL_S = 0.0005
_RELINK_S = 0.3
_CONNECT_S = 12.0


class Trial:
    def __init__(self, motor: Motor, reports: list[Report], go_on: Callable[[], None]) -> None:
        self.motor = motor
        self.reports = reports
        self._go_on = go_on
        self._bumps = itertools.count(1)
        self._beat_s = 0.0

    @property
    def link(self) -> MotorLink:
        return next((link for link in self.reports[::-1] if isinstance(link, MotorLink)), MotorLink(up=False))

    @property
    def pins_down(self) -> list[int]:
        """The Arduino's pedal pins that read as pressed."""
        bits = self.motor.pedal_bits if isinstance(self.motor, Session) else 0
        return [pin for index, pin in enumerate(FIRMWARE_PINS) if bits >> index & 1]

    def wait(self, limit_s: float, until: Callable[[], object] = lambda: False) -> bool:
        deadline_s = time.monotonic() + limit_s
        while not until():
            self._go_on()
            if (now_s := time.monotonic()) >= deadline_s:
                return False
            if now_s - self._beat_s >= HEARTBEAT_S:
                self._beat_s = now_s
                self.motor.heartbeat()
            time.sleep(_POLL_S)
        return True

    def connect(self, limit_s: float = _CONNECT_S) -> None:
        """Afterwards the switch is known to have been told off. The link lapses during every question."""
        self.wait(_RELINK_S)
        self.wait(limit_s, lambda: self.link.up or self.link.detail not in ("", LAPSED))
        if not self.link.up:
            raise UserError(self.link.detail or "The motor's switch does not answer. Check its cable.")

    def bump(self, length_ms: int) -> MotorOff:
        """A bump of no length goes to the device and back, and switches nothing."""
        bump, already = next(self._bumps), len(self.reports)

        def ends() -> list[MotorOff]:
            return [off for off in self.reports[already:] if isinstance(off, MotorOff) and off.bump == bump]

        self._go_on()
        self.motor.start(bump, length_ms)
        self.wait(length_ms / 1000 + _CONNECT_S, ends)
        return [*ends(), MotorOff(bump, "link", 0)][0]


@contextmanager
def on_trial(
    settings: MotorSettings, pedals: Sequence[PedalSettings] = (), go_on: Callable[[], None] = lambda: None
) -> Iterator[Trial]:
    """`go_on` raises to end a wait, and with it the trial and any bump."""
    reports: list[Report] = []
    with open_hardware(settings, pedals, reports.append) as motor:
        yield Trial(motor, reports, go_on)
