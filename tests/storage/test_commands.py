"""`bumpboard games` and `bumpboard score`, as the installed program."""

import json
import os
import shutil
import subprocess

import pytest

from controller.storage.rule_sets import load_rules
from tests.format_1 import DATA
from tests.running import BUMPBOARD

BEFORE = {"possession": "home", "down": 3, "distance": 6, "ball_on": 9, "score": {"home": 7, "away": 3}}


def bumpboard(*words, stdin=b""):
    in_utf_8 = os.environ | {"PYTHONIOENCODING": "utf-8"}  # on Windows, a pipe would get the code page
    done = subprocess.run([BUMPBOARD, *map(str, words)], input=stdin, capture_output=True, check=False, env=in_utf_8)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(DATA, tmp_path / "data", ignore=shutil.ignore_patterns("000[2-9].sqlite", "rules"))


def test_games_are_listed_and_shown_and_a_damaged_one_is_named(data):
    (data / "games/0002.sqlite").touch()
    _, listed, _ = bumpboard("games", "--data-dir", data)
    assert "Away 8 Home 10 Final" in " ".join(listed.split())
    assert "0002.sqlite is damaged" in listed
    assert "#22 Ray Dash 2 70 1" in " ".join(bumpboard("games", "show", 1, "--data-dir", data)[1].split())


@pytest.mark.long
def test_an_export_takes_its_format_from_the_name_and_replaces_no_file(data, tmp_path):
    command = ("games", "--data-dir", data, "export", "-o", tmp_path / "game.html")
    assert bumpboard(*command)[0] == 0
    assert "<h1>Away 8, Home 10</h1>" in (tmp_path / "game.html").read_text()
    assert "already exists" in bumpboard(*command)[2]


@pytest.mark.long
def test_a_roster_is_saved_under_its_files_name(data, tmp_path):
    (tmp_path / "Tide [red].csv").write_text("No;Name\n7;[bold]Ann\n")
    _, shown, _ = bumpboard("games", "roster", tmp_path / "Tide [red].csv", "--data-dir", data)
    assert "[bold]Ann" in shown
    assert "Warning: A squad has 33 to 55 players" in shown
    assert "Tide [red]" in bumpboard("games", "teams", "--data-dir", data)[1]


@pytest.mark.long
def test_a_faulty_rule_set_is_named_and_a_printed_one_reads_back(data):
    (data / "rules").mkdir()
    (data / "rules/club.toml").write_text("[bumps]\nsnap = 2")
    assert "club.toml: unknown key bumps.snap" in bumpboard("games", "rules", "--data-dir", data)[1]
    (data / "rules/club.toml").write_text(bumpboard("games", "rules", "house", "--data-dir", data)[1])
    assert load_rules(data / "rules/club.toml") == load_rules("house")


def test_score_answers_every_line_and_names_the_bad_ones():
    plays = [
        {"kind": "run", "end": 12},
        {"kind": "sack", "end": -1},
        {"kind": "penalty", "on": "offense", "foul": "holding"},
        {"kind": "run"},
        {"kind": "dance"},
    ]
    lines = [json.dumps({"id": index, "before": BEFORE, "play": play}) for index, play in enumerate(plays)]
    status, printed, errors = bumpboard("score", stdin="\r\n".join([*lines, "", "{oops"]).encode("utf-16"))
    answers = [json.loads(line) for line in printed.splitlines()]
    assert [answer.get("after") for answer in answers[:3]] == [
        {**BEFORE, "phase": "scrimmage", "down": 4, "distance": 3, "ball_on": 12},
        {"phase": "free_kick", "possession": "home", "score": {"home": 7, "away": 5}},
        {**BEFORE, "phase": "scrimmage", "distance": 11, "ball_on": 4},
    ]
    assert [answer["error"].partition(":")[0] for answer in answers[3:]] == ["line 4", "line 5", "line 7"]
    assert (status, "needs end" in errors, "'kickoff'" in errors) == (1, True, True)
