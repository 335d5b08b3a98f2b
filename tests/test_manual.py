"""The manual leads where it says, and its examples work as they are printed."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from controller.api.schemas import schema
from controller.app.settings import Settings
from controller.storage.rule_sets import load_rules
from tests.format_1 import DATA
from tests.running import BUMPBOARD
from vision.calibration.rig import RigFile
from vision.clips.play_file import PlayFile

ROOT = Path(__file__).parents[1]
GUIDE = sorted(ROOT.glob("docs/guide/*.md"))
PAGES = [ROOT / "README.md", *GUIDE, *sorted(ROOT.glob("*docs/*.md"))]
FOLDERS = "benchmarks|config|controller|firmware|simulator|tests|vision"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_every_file_named_is_there(page):
    text = page.read_text(encoding="utf-8")
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    named = re.findall(rf"`((?:{FOLDERS})/(?!build/)[\w/.]*)`", text)
    assert [path for path in named if not (ROOT / path).exists()] == []


def saying(words, pages):
    return [page for page in pages if words in page.read_text(encoding="utf-8").lower()]


def test_the_guide_says_zone_pass():
    assert saying("zone pass", GUIDE)
    assert saying("szp", GUIDE) == []


def test_no_page_cites_a_folder_that_the_reader_lacks():
    assert saying("../shared", PAGES) == []


def test_the_reference_names_every_command():
    commands = re.findall(r'"do": \{"const": "(\w+)"', json.dumps(schema("command")))
    reference = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    assert "stop" in commands
    assert [command for command in commands if f"`{command}`" not in reference] == []


def test_the_example_files_are_valid(tmp_path):
    for page in PAGES:
        for example in examples(page, "toml"):
            if page.stem in ("rules", "solitaire"):
                (tmp_path / "own.toml").write_text(example)
                assert load_rules(tmp_path / "own.toml").but(name="") != load_rules().but(name="")
            else:
                assert Settings.model_validate(tomllib.loads(example)) != Settings()
    rig, play, _ = examples("docs/camera.md", "json")
    assert RigFile.model_validate_json(rig).rig.field.yard_mm == 7.5
    assert PlayFile.model_validate_json(play).bump_at(5.0) == 1


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="only there can the usual data folder be moved")
def test_the_commands_for_games_rules_and_dice_run_as_printed(tmp_path):
    shutil.copytree(DATA, tmp_path / "bumpboard")
    (tmp_path / "bulldogs.csv").write_text(examples("docs/season.md", "csv")[0], encoding="utf-8")
    (tmp_path / "results.csv").write_text(examples("docs/season.md", "csv")[1], encoding="utf-8")
    places = {"PATH": f"{BUMPBOARD.parent}{os.pathsep}{os.environ['PATH']}", "XDG_DATA_HOME": str(tmp_path)}

    def run(command):
        return subprocess.check_output(command, shell=True, cwd=tmp_path, env=os.environ | places, text=True)

    text = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("games.md", "season.md", "rules.md"))
    printed = {command.split()[0]: run(command) for command in re.findall(r"^    (.*bumpboard .*)", text, re.M)}
    assert json.loads(printed["echo"]) == json.loads(examples("docs/games.md", "json")[0])
    assert "Bulldogs" in run("bumpboard games teams")
    assert {"game.html", "players.csv"} <= {path.name for path in tmp_path.iterdir()}
    command, _, working = examples("docs/solitaire.md", "console")[0].partition("\n")
    assert run(command.removeprefix("$ ")) == working
