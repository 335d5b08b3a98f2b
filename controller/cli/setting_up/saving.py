"""Writes what set-up found into the settings file, each key with its meaning, and leaves the rest as it was."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import BaseModel

from config.files import read_text, write_whole
from config.validation import check
from controller.app.settings import FORMAT, Settings
from controller.hardware.camera.settings import CameraSettings
from controller.hardware.motor.settings import MotorSettings
from controller.hardware.pedal.settings import PedalSettings

_NEW_FILE = f"""# Bumpboard's settings. Every key is optional, and docs/settings.md lists them all.
format = {FORMAT}
"""


def save(
    path: Path, motor: MotorSettings, pedals: Sequence[PedalSettings] | None, camera: CameraSettings | None
) -> None:
    """What is None stays as the file has it."""
    document = tomlkit.parse(read_text(path) if path.exists() else _NEW_FILE)
    table = document.setdefault("motor", tomlkit.table())
    for key in MotorSettings.model_fields.keys() - motor.model_fields_set:
        table.pop(key, None)
    _fill(table, motor)
    if pedals is not None:
        document["pedals"] = tomlkit.aot()
        for pedal in pedals:
            document["pedals"].append(_fill(tomlkit.table(), pedal))
    if camera:
        _fill(document.setdefault("camera", tomlkit.table()), camera)
    text = tomlkit.dumps(document)
    check(Settings, tomlkit.parse(text).unwrap(), str(path))
    write_whole(path, text.encode())


def _fill(table: Any, section: BaseModel) -> Any:
    for key, value in section.model_dump(exclude_unset=True).items():
        item = tomlkit.item(value)
        if key not in table and not isinstance(table, tomlkit.items.InlineTable):
            item.comment(type(section).model_fields[key].description or "")
        table[key] = item
    return table
