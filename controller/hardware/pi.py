"""A Raspberry Pi's pins, through gpiozero and lgpio. No other pin library, and no mock, ever stands in."""

import functools
from contextlib import suppress
from typing import Any

from config.errors import UserError

_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def open_pin(number: int) -> Any:
    """A gpiozero `Pin`, as an input."""
    factory = pin_factory()
    try:
        return factory.pin(number)
    except Exception as error:  # lgpio's own class, or one of gpiozero's
        raise UserError(f"GPIO{number} cannot be used ({error}). Stop the program that holds it.") from error


@functools.cache
def pin_factory() -> Any:
    try:
        import lgpio  # type: ignore[import-not-found, import-untyped, unused-ignore]
        from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
    except ImportError as error:
        raise UserError("Pins need a Raspberry Pi and lgpio. There, install Bumpboard with its `pi` extra.") from error
    except OSError as error:
        raise UserError("lgpio needs to make a file here. Start Bumpboard in your home folder.") from error

    class Pin(LGPIOPin):  # type: ignore[misc]
        def output_with_state(self, state: bool) -> None:
            # gpiozero drives the pin low first, which blips an active-low relay.
            lgpio.gpio_claim_output(self.factory._handle, self._number, int(state))

    factory = LGPIOFactory(chip=_header_chip(lgpio))
    factory.pin_class = Pin
    return factory


def _header_chip(lgpio: Any) -> int:
    """The chip's number has changed between kernels; its label has not."""
    for chip in range(32):
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(chip)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label in _HEADER_LABELS:
                return chip
    raise UserError("No Raspberry Pi pin header can be opened. Run `sudo usermod -aG gpio $USER` and log in again.")
