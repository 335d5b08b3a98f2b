"""Stands in for the kernel under gpiozero's real lgpio layer, with gpiozero's mock pins as the header.

It notes every level of an output in $FAKE_PI/levels: 0, 1, or z for floating. $FAKE_PI/chip holds the header's number.
"""

import os
import time
from collections import Counter
from pathlib import Path

from gpiozero.pins.local import LocalPiFactory
from gpiozero.pins.mock import MockFactory

BOTH_EDGES, RISING_EDGE, FALLING_EDGE = 3, 1, 2
SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

header = MockFactory(revision="c04170")  # a Pi 5
reads = Counter()
LocalPiFactory._get_revision = lambda self: 0xC04170


class error(Exception):
    pass


def _folder():
    return Path(os.environ["FAKE_PI"])


def _note(level):
    with (_folder() / "levels").open("a") as levels:
        levels.write(f"{time.monotonic()} {level}\n")


def gpiochip_open(chip):
    if chip not in (0, 4, 10, 15):
        raise error("can not open gpiochip")
    return chip


def gpiochip_close(handle):
    pass


def gpio_get_chip_info(handle):
    is_header = str(handle) == (_folder() / "chip").read_text()
    return [0, 54, f"gpiochip{handle}", "pinctrl-rp1" if is_header else "gpio-brcmstb@107d508500"]


def _pin(handle, number):
    assert gpio_get_chip_info(handle)[3] == "pinctrl-rp1", "the wrong chip was opened"
    return header.pin(number)


def gpio_claim_input(handle, number, flags=0):
    pin = _pin(handle, number)
    if pin.function == "output":
        _note("z")
        pin.function = "input"
    if flags & SET_PULL_UP and pin.pull != "up":
        pin.pull = "up"


def gpio_claim_output(handle, number, level=0):
    _pin(handle, number).function = "output"
    header.pin(number).state = level
    _note(level)


def gpio_write(handle, number, level):
    if header.pin(number).state != level:
        header.pin(number).state = level
        _note(int(level))


def gpio_read(handle, number):
    reads[number] += 1
    return header.pin(number).state


def gpio_get_mode(handle, number):
    return 2 if header.pin(number).function == "output" else 0


def gpio_free(handle, number):
    pass
