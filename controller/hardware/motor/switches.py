"""The outputs that the guard process owns. Each is off once opened, and stays as it is left."""

import math
import time
from collections.abc import Callable

from config.errors import UserError
from controller.hardware.motor.drivers import GPIO, LCUS
from controller.hardware.motor.ports import PORT_ERRORS, open_port
from controller.hardware.pi import open_pin

LCUS_ON = bytes.fromhex("A0 01 01 A2")
LCUS_OFF = bytes.fromhex("A0 01 00 A1")
_LCUS_BAUD = 9600
_LCUS_REPEAT_S = 0.2


def pin_switch(number: int, active_low: bool) -> Callable[[bool], None]:
    pin = open_pin(number)
    pin.output_with_state(active_low)

    def switch(on: bool) -> None:
        pin.state = on != active_low

    return switch


def lcus_switch(path: str) -> Callable[[bool], None]:
    """The relay never answers. Repeating the command makes good a lost one, and finds out if it was unplugged."""
    port = open_port(path, _LCUS_BAUD, read_s=0, write_s=1)
    was_on, due_s = False, -math.inf

    def switch(on: bool) -> None:
        nonlocal was_on, due_s
        if on != was_on or time.monotonic() >= due_s:
            was_on, due_s = on, time.monotonic() + _LCUS_REPEAT_S
            try:
                port.write(LCUS_ON if on else LCUS_OFF)
            except PORT_ERRORS as error:
                raise UserError(f"{path} was unplugged. If the motor still runs, cut its power.") from error

    switch(False)
    return switch


SWITCHES: dict[str, Callable[..., Callable[[bool], None]]] = {GPIO.name: pin_switch, LCUS.name: lcus_switch}
