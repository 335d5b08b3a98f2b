"""Pedals between a Pi pin and ground. They are polled, since debouncing edges can swallow a release."""

import threading
from collections.abc import Callable

from config.errors import UserError
from controller.core.table.devices import PedalEdge
from controller.hardware.pedal.interface import PedalLink
from controller.hardware.pedal.pedal import Pedal
from controller.hardware.pedal.settings import PedalSettings
from controller.hardware.pi import open_pin

SAMPLE_MS = 2
_PRESS_GAIN = 2
_PRESS_EVIDENCE = 4
_RELEASE_SAMPLES = 10
_RETRY_S = 2.0


class Debouncer:
    """As in the firmware: quick to see a press, slow to believe a release."""

    def __init__(self) -> None:
        self._down = True
        self._evidence = 0

    def sample(self, looks_down: bool) -> bool:
        if self._down:
            self._evidence = 0 if looks_down else self._evidence + 1
        else:
            self._evidence = self._evidence + _PRESS_GAIN if looks_down else max(0, self._evidence - 1)
        if self._evidence >= (_RELEASE_SAMPLES if self._down else _PRESS_EVIDENCE):
            self._down, self._evidence = not self._down, 0
        return self._down


def watch_pin(settings: PedalSettings, report: Callable[[PedalEdge | PedalLink], None], stop: threading.Event) -> None:
    fault = None
    while True:
        try:
            pin = open_pin(settings.pin or 0)
            break
        except UserError as error:
            if str(error) != fault:
                report(PedalLink(settings.name, False, fault := str(error)))
            if stop.wait(_RETRY_S):
                return
    pin.input_with_pull("up")
    report(PedalLink(settings.name, up=True))
    pedal, debouncer = Pedal(settings.name, settings.allowed_role, report), Debouncer()
    while not stop.wait(SAMPLE_MS / 1000):
        pedal.see(debouncer.sample(pin.state == settings.normally_closed))
