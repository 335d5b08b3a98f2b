"""Reads the solitaire tables, so that `controller.core.solitaire` need not touch a disk."""

from functools import cache
from pathlib import Path

import config
from config.files import load
from controller.core.solitaire.tables import BowlBoundTables, Charts, Fat8Tables, FumbleTables, PenaltyTables

FOLDER = Path(config.__file__).parent / "charts"


@cache
def load_charts() -> Charts:
    return Charts(
        penalty=load(PenaltyTables, FOLDER / "penalty.toml"),
        fumble=load(FumbleTables, FOLDER / "fumble.toml"),
        bowl_bound=load(BowlBoundTables, FOLDER / "bowl_bound.toml"),
        fat8=load(Fat8Tables, FOLDER / "fat8.toml"),
    )
