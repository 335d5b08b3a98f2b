"""`bumpboard flash`"""

from typing import Annotated

import typer

from controller.cli.options import Serial
from controller.core.errors import UserError


def flash(
    serial: Serial = None,
    yes: Annotated[bool, typer.Option("--yes", help="The motor's power is off: do not ask.")] = False,
) -> None:
    """Load Bumpboard's firmware into an Arduino Uno or Nano, in place of whatever program it has."""
    from controller.cli.setting_up.asking import when_done
    from controller.cli.setting_up.avrdude import load_firmware
    from controller.cli.setting_up.switch import arduino_port, has_firmware

    if not yes:
        when_done("Switch the motor's own power off, or unplug it.")
    port = serial or arduino_port()
    load_firmware(port, typer.echo)
    if not has_firmware(port):
        raise UserError(f"The firmware was loaded, but does not answer on {port}. It needs a 16 MHz, 5 V board.")
    typer.echo("The firmware is loaded, and answers. Next: bumpboard setup")
