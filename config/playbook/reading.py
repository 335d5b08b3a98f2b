"""Reads the playbook that comes with Bumpboard."""

from functools import cache
from pathlib import Path

from config.files import load, read_toml
from config.playbook.plays import Odds, Playbook
from config.validation import check

FOLDER = Path(__file__).parent


@cache
def standard_playbook() -> Playbook:
    return check(Playbook, {name: read_toml(FOLDER / f"{name}.toml") for name in Playbook.model_fields}, str(FOLDER))


@cache
def standard_odds() -> Odds:
    return load(Odds, FOLDER / "odds.toml")
