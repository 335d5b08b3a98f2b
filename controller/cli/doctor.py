"""`bumpboard doctor`"""

import typer

from controller.cli.options import Config, DataDir, Serial
from controller.hardware.motor.drivers import FIRMWARE

_COLOURS = {"ok": "green", "note": "yellow", "FAULT": "red"}


def doctor(config: Config = None, data_dir: DataDir = None, serial: Serial = None) -> None:
    """Check each part, and say what to do about each finding. It never starts the motor."""
    from controller.app.settings import SettingsFile
    from controller.cli.setting_up.checks import examine
    from controller.cli.setting_up.dialogue import Terminal

    flags = {"motor": {"driver": FIRMWARE.name, "port": serial, "active_low": False}} if serial else {}
    faults = 0
    for verdict, part, text in examine(SettingsFile(config, data_dir, flags), Terminal().go_on):
        typer.echo(f"{typer.style(verdict.ljust(5), fg=_COLOURS[verdict])}  {part:8}  {text}")
        faults += verdict == "FAULT"
    raise typer.Exit(1 if faults else 0)
