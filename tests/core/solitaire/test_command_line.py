import json
import shlex

import pytest
from typer.testing import CliRunner

from config.errors import UserError
from controller.cli.chart import app


def chart(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)


def facts(line):
    return json.loads(chart(f"{line} --json").stdout)


def test_the_penalty_form():
    (foul,) = facts("penalty --play pass --offense A --defense C --rolls 36,41")["fouls"]
    assert (foul["on"], foul["yards"], foul["name"], foul["player"]) == ("offense", 10, "holding", "TA")


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("fumble --play line --offense A --defense A --rolls 11,11", "recovered_by", "offense"),
        ("fumble --play GAIN --offense f --defense a --rolls '21, 21'", "recovered_by", "defense"),
        ("squib --rolls 11", "yards", 22),
        ("onside --rolls 20", "recovered_by", "kicking"),
        ("priority --offense 7 --defense -2", "yards", 5),
        ("priority --offense 'INT 9' --defense QT --edition set-1", "result", "quarterback_trapped"),
        ("timing --play run,first_down", "seconds", 20),
        ("injury --rolls 6,3", "severity", "mild"),
        ("injury --advanced --injured --rolls 2,3", "out_for", 3),
        ("trainer --rolls 8", "passed", True),
        ("flagrant --half 2 --rolls 1", "next_half", True),
        ("challenge --outbursts 1 --rolls 1", "ejected", True),
        ("leadership --rolls 10", "passed", False),
        ("morale --who captain --rolls 7", "passed", True),
        ("morale --value 0 --rolls 2", "passed", False),
        ("extreme --rolls 1", "demoted", True),
        ("loudness --visitors defense --rolls 9", "foul", "encroachment"),
    ],
)
def test_every_chart(line, key, value):
    found = facts(line)
    assert found[key] == value
    assert chart(line).stdout.splitlines() == [
        *(f"  {step}" for step in found["steps"]),
        *filter(None, [found["text"], found["ask"]]),
    ]


def test_the_rolls_that_bumpboard_made_give_the_same_result_when_typed():
    line = "penalty --play run --offense B --defense D"
    rolled = facts(f"{line} --seed 5")
    assert rolled == facts(f"{line} --seed 5") == facts(f"{line} --rolls {','.join(map(str, rolled['rolls']))}")


def test_a_spare_roll_is_pointed_out():
    assert facts("injury --rolls 3,2")["steps"][-1] == "Not needed: 2."


def test_a_rule_file_brings_its_dice_and_edition(tmp_path):
    rules = tmp_path / "mine.toml"
    rules.write_text('[solitaire]\npriority_edition = "set-2-alternate"\nbowl_bound_dice.black = [3, 3, 3, 3, 3, 3]\n')
    assert facts(f"priority --offense QR --defense -2 --rules '{rules}'")["added_yards"] == 0
    with pytest.raises(UserError, match=r": 30-39\.$"):
        chart(f"onside --rolls 15 --rules '{rules}'")


@pytest.mark.parametrize(
    ("line", "valid"),
    [
        ("penalty --play pass --offense G --defense C", "A, B, C, D, F"),
        ("penalty --play pass --offense A --defense C --code 12", "1a, 1b, 1c, 2a, .*, 6, 7, 8a, 8b, 9, 10"),
        ("penalty --play pass --offense A --defense C --rolls 17,11", "11-16, 21-26, 31-36, 41-46, 51-56, 61-66"),
        ("fumble --play line --offense A --defense Z", "A, B, C, D, E, F"),
        ("squib --rolls 40", "10-39"),
        ("squib --rolls ten", "10-39"),
        ("squib --rolls 11,99", "10-39"),
        ("squib --rolls ,", "1 to 24 rolls"),
        ("trainer --rolls 13", "2-12"),
        ("extreme --rolls 0", "1-6"),
        ("priority --offense 1 --defense SOP", r"#, -#, NC, \(#\)"),
        ("timing --play punt", "run, complete, first_down"),
    ],
)
def test_a_wrong_value_lists_the_valid_ones(line, valid):
    with pytest.raises(UserError, match=valid):
        chart(line)
