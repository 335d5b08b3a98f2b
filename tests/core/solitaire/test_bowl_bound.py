from collections import Counter

import pytest

from config.errors import UserError
from controller.core.rules.solitaire_options import BowlBoundDice
from controller.core.solitaire.dice import Dice, bowl_bound
from controller.core.solitaire.kicks import onside, squib
from controller.core.solitaire.priority import priority
from controller.core.solitaire.timing import timing
from controller.storage.dice_charts import load_charts

TABLES = load_charts().bowl_bound
THROW = bowl_bound(BowlBoundDice())
DEFENSE = ["2", "-3", "NC", "(4)", "(-5)", "[6]", "[-7]", "(TD)", "QR", "QT", "INT 8", "F 9", "INC"]
DEFENSE_STANDS = "4 -5 6 -7 TD QR QT INT8 F9 INC"
SET_3 = {
    "10": f"12 7 10 {DEFENSE_STANDS}",
    "B": f"B+2 B-3 B {DEFENSE_STANDS}",
    "-1": f"1 -4 -1 {DEFENSE_STANDS}",
    "(11)": "11 11 11 11 11 6 -7 TD 11 11 11 11 11",
    "NC": f"2 -3 0 {DEFENSE_STANDS}",
    "TD": f"TD TD TD {DEFENSE_STANDS}",
    "QR": f"QR+2 QR-3 QR {DEFENSE_STANDS}",
    "QT": f"QT QT QT {DEFENSE_STANDS}",
    "INC": f"INC INC INC {DEFENSE_STANDS}",
    "INT 20": "INT20 INT20 INT20 INC INT-5 INC INT-7 INC QT INT20 INT8 INT20 INT20",
    "F 12": "F12 F12 F12 F4 F-5 F6 F-7 Fdeep F12 F12 INT8 F9 F12",
}
EDITIONS = {
    "set-3": SET_3,
    "set-2": SET_3,
    "set-2-alternate": SET_3 | {"QR": f"QR+2 QR QR {DEFENSE_STANDS}"},
    "set-1": SET_3
    | {
        "INT 20": "INT20 INT20 INT20 4 -5 INC INT-7 TD QR QT INT8 INT20 INC",
        "F 12": "F12 F12 F12 F12 F12 F6 F-7 F12 F12 F12 F12 F9 F12",
    },
}


def combine(offense, defense, edition="set-3"):
    return priority(TABLES.priority, Dice(), offense, defense, edition)


def short(found):
    name = {
        "yards": "", "touchdown": "TD", "incomplete": "INC", "interception": "INT", "fumble": "F",
        "quarterback_runs": "QR", "quarterback_trapped": "QT", "breakaway": "B",
    }[found.result]  # fmt: skip
    if name in ("", "INT", "F"):
        return f"{name}{'deep' if found.in_end_zone else found.yards}"
    return f"{name}{found.added_yards:+}" if found.added_yards else name


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_cell_of_the_priority_chart(edition):
    found = {row: " ".join(short(combine(row, defense, edition)) for defense in DEFENSE) for row in SET_3}
    assert found == EDITIONS[edition]


def test_the_shorter_yardage_may_be_the_offenses():
    assert short(combine("INT 3", "INT 30")) == "INT3"


@pytest.mark.parametrize("defense", DEFENSE)
def test_penalties_and_option_plays_come_before_any_defense(defense):
    found = combine("PI 17", defense)
    assert (found.result, found.penalty_on, found.yards, found.interference) == ("penalty", "defense", 17, True)
    assert combine("SOP", defense).result == "roll_again"


def test_set_1_keeps_the_defenses_roll_for_an_option_play():
    assert "defense's first roll" in combine("BLP", "2", "set-1").ask
    assert "Wild Card" in combine("BLP", "2").ask


@pytest.mark.parametrize("offense", ["B", "QR", "QT", "DS", "-X", "T2", "F 3", "INT 9"])
def test_what_is_on_a_team_chart_is_asked(offense):
    assert "team chart" in combine(offense, "NC").ask


@pytest.mark.parametrize(
    ("offense", "defense", "expected"),
    [(" int12 ", "nc", "INT12"), ("+4", "\N{MINUS SIGN}1", "3"), ("0", "0", "0"), ("3", "[td]", "TD")],
)
def test_codes_are_read_as_coaches_type_them(offense, defense, expected):
    assert short(combine(offense, defense)) == expected


def test_out_of_bounds_goes_with_the_result_that_stands():
    assert combine("9*", "1").out_of_bounds
    assert combine("9", "1†").out_of_bounds
    assert not combine("9*", "(1)").out_of_bounds


@pytest.mark.parametrize("code", ["", "#", "INT", "INT #", "(4", "(4]", "100", "[4]", "OFF 0", "PI 51", "4 yards"])
def test_a_wrong_code_lists_the_valid_ones(code):
    with pytest.raises(UserError, match=r"Use one of: #, -#, \(#\), NC, TD, QR"):
        combine(code, "NC")


def test_every_row_of_the_timing_chart():
    seconds = {kind: timing(TABLES.timing, Dice(), [kind]).seconds for kind in TABLES.timing}
    ten = ["change_of_possession", "penalty", "incomplete", "timeout", "out_of_bounds", "score", "touchback"]
    none = ["late_kickoff_not_returned", "extra_point"]
    assert seconds == {"run": 30, "complete": 30, "first_down": 20} | dict.fromkeys(ten, 10) | dict.fromkeys(none, 0)


def test_the_shortest_time_counts():
    assert timing(TABLES.timing, Dice(), ["run", "First down"]).seconds == 20
    assert timing(TABLES.timing, Dice(), ["run", "first-down", "out_of_bounds"]).seconds == 10


def test_every_squib_return():
    yards = [0, 22, 20, 6, None, None, 21, 23, 24, None, 4, 17, 5, 7, 8, 13, -10, 16, 3, 1]
    yards += [18, 14, 9, 11, 10, 10, 12, 15, 19, 2]
    found = {roll: squib(TABLES.squib, Dice([roll]), THROW) for roll in range(10, 40)}
    assert [kick.yards for kick in found.values()] == yards
    asked = {roll: (kick.result, kick.penalty_on, kick.penalty_yards) for roll, kick in found.items() if kick.ask}
    assert asked == {
        14: ("penalty", "kicking", 15),
        15: ("penalty", "receiving", 15),
        19: ("breakaway", None, None),
        26: ("fumble", None, None),
    }


def test_an_onside_kick_is_recovered_31_times_in_216():
    teams = Counter(onside(TABLES.onside, Dice([roll]), THROW).recovered_by for roll in THROW.outcomes())
    assert teams == {"kicking": 31, "receiving": 185}
    kept = [roll for roll in range(10, 40) if onside(TABLES.onside, Dice([roll]), THROW).recovered_by == "kicking"]
    assert kept == list(range(13, 21))


def test_seeded_dice_repeat_and_fall_as_real_ones_do():
    def rolls(seed):
        dice = Dice(seed=seed)
        return [dice.roll(THROW, "a test") for _ in range(4320)]

    thrown = rolls(1)
    assert thrown == rolls(1) != rolls(2)
    seen = Counter(thrown)
    chi_squared = sum((seen[roll] - 20 * ways) ** 2 / (20 * ways) for roll, ways in Counter(THROW.outcomes()).items())
    assert chi_squared < 58.3  # 29 degrees of freedom, p = 0.001
