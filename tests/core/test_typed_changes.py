"""A misspelt field or a value of the wrong type is refused before the program runs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from controller.core.game.state import GameState

ROOT = Path(__file__).parents[2]
OPENING = """\
from controller.core.game.draft import Draft
from controller.core.game.state import GameState
from controller.core.table.state import Table
def change(game: GameState, draft: Draft, table: Table) -> None:
"""
CHANGES = {
    "game.but(period=3, plays=1)": None,
    "game.but(peroid=3)": "call-arg",
    "game.but(plays='x')": "arg-type",
    "game.but(overtime=1)": "call-arg",  # a property
    "game.score.but(home=7)": None,
    "game.score.but(home='7')": "arg-type",
    "draft.set(period=3)": None,
    "draft.set(peroid=3)": "call-arg",
    "table.but(number=1).with_pedal(mode='hold')": None,
    "table.but(numbr=1)": "call-arg",
    "table.with_pedal(mode='auto_stop')": "arg-type",
    "table.with_motor(foot=None)": "call-arg",  # the pedal's
}


@pytest.mark.long
def test_mypy_checks_the_names_and_types_of_changes(tmp_path):
    (tmp_path / "changes.py").write_text(OPENING + "".join(f"    {change}\n" for change in CHANGES))
    command = [sys.executable, "-m", "mypy", tmp_path / "changes.py"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    found = {int(line): code for line, code in re.findall(r":(\d+): error: .*\[([\w-]+)\]", said)}
    assert {change: found.get(line) for line, change in enumerate(CHANGES, OPENING.count("\n") + 1)} == CHANGES, said


def test_a_misspelt_field_does_not_run_either():
    with pytest.raises(TypeError, match="peroid"):
        GameState().but(peroid=3)
