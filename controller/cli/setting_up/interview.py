"""Set-up, step by step. Nothing is saved unless the switch passes its test."""

from pathlib import Path

import typer

from config.files import load
from controller.app.settings import Settings, settings_path
from controller.cli.setting_up.asking import choose, heading
from controller.cli.setting_up.cameras import find_webcams
from controller.cli.setting_up.pedals import learn_pedals
from controller.cli.setting_up.saving import save
from controller.cli.setting_up.switch import confirm_switch, find_switch
from controller.cli.setting_up.trial import on_trial
from controller.hardware.camera.settings import NAMED, NONE, CameraSettings
from controller.hardware.motor.drivers import SIMULATED
from vision.sources.devices import has_pi_module


def interview(config: Path | None, data_dir: Path | None, port: str | None) -> str:
    """Returns what to do next."""
    path = settings_path(config, data_dir)
    before = load(Settings, path) if path.exists() else Settings()

    heading("1 of 3: the motor")
    motor = find_switch(port, before.motor)
    with on_trial(motor) as trial:
        if motor.chosen is not SIMULATED:
            confirm_switch(trial)
            typer.echo(f"The switch works. {trial.motor.guarantee.promise} {trial.motor.guarantee.limit}")
        heading("2 of 3: pedals")
        pedals = learn_pedals(trial, motor)

    heading("3 of 3: the camera")
    camera = _choose_camera(before.camera)
    save(path, motor, pedals, camera)
    flags = "".join(f' {flag} "{value}"' for flag, value in (("--config", config), ("--data-dir", data_dir)) if value)
    return f"\nSaved in {path}. To play: bumpboard run{flags}"


def _choose_camera(before: CameraSettings) -> CameraSettings | None:
    webcams = {f"{name}: {gives}": NAMED + name for name, gives in find_webcams(before).items()}
    if not webcams:
        typer.echo("No webcam was found. The pedal works without one.")
        if has_pi_module():
            typer.echo("The Raspberry Pi's Camera Module is not supported. Use a USB webcam, or a phone.")
        return None
    others = {"None of these": NONE if before.kind == "webcam" else None}
    source = choose("Which looks down on the field? The page will help you aim it.", {**webcams, **others})
    return CameraSettings(source=source) if source else None
