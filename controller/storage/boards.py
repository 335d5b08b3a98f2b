"""The board sizes and base shapes that set-up offers."""

from contextlib import suppress
from pathlib import Path

import config
from config.errors import UserError
from config.files import load
from vision.calibration.rig import BaseSize, Measurements, RigFile
from vision.documents import Part

CATALOGUE = Path(config.__file__).with_name("boards.toml")


class BoardChoice(Part):
    name: str
    goal_to_goal_mm: float
    width_mm: float


class BaseChoice(Part):
    name: str
    base_mm: BaseSize


class SetupChoices(Part):
    boards: tuple[BoardChoice, ...]
    bases: tuple[BaseChoice, ...]
    current: Measurements | None = None


def setup_choices(rig: Path | None) -> SetupChoices:
    choices = load(SetupChoices, CATALOGUE)
    if rig:
        with suppress(UserError):  # set-up is how a broken rig is mended
            return choices.model_copy(update={"current": Measurements.of(RigFile.read(rig).rig)})
    return choices
