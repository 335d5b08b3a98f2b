"""`bumpboard flash`"""

from typing import Annotated

import typer

from controller.cli.options import Serial


def flash(
    serial: Serial = None,
    yes: Annotated[bool, typer.Option("--yes", help="The motor's power is off: do not ask.")] = False,
) -> None:
    """Load Bumpboard's firmware into an Arduino Uno or Nano, in place of whatever program it has."""
    from controller.cli.setting_up.dialogue import Terminal
    from controller.cli.setting_up.switch import flash_arduino

    flash_arduino(Terminal(), serial, power_is_off=yes)
    typer.echo("The firmware is loaded, and answers. Next: bumpboard setup")
