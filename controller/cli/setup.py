"""`bumpboard setup`: from parts on the table to a settings file."""

from typing import Annotated

import typer

from controller.cli.options import Config, DataDir


def setup(
    config: Config = None,
    data_dir: DataDir = None,
    serial: Annotated[str | None, typer.Option(metavar="PORT", help="The switch's port, if you know it.")] = None,
    unattended: Annotated[
        bool, typer.Option("--unattended", help="Instead, make Bumpboard start at boot (Linux).")
    ] = False,
) -> None:
    """Find the switch, the pedals and the camera, test them with you, and save the settings."""
    from controller.app.settings import settings_path
    from controller.cli.setting_up.dialogue import Terminal
    from controller.cli.setting_up.interview import interview
    from controller.cli.setting_up.unattended import install_unit

    if unattended:
        typer.echo(install_unit(config, data_dir))
        return
    interview(Terminal(), path := settings_path(config, data_dir), serial)
    flags = "".join(f' {flag} "{value}"' for flag, value in (("--config", config), ("--data-dir", data_dir)) if value)
    typer.echo(f"\nSaved in {path}. To play: bumpboard run{flags}")
