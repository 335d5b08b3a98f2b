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
    from controller.cli.setting_up.interview import interview
    from controller.cli.setting_up.unattended import install_unit

    typer.echo(install_unit(config, data_dir) if unattended else interview(config, data_dir, serial))
