"""The expected columns are read from the printed charts downwards, a run of equal cells at a time."""

from collections import Counter
from itertools import product

import pytest

from config.errors import UserError
from controller.core.solitaire.dice import TENS_AND_UNITS, Dice
from controller.core.solitaire.fumble import fumble
from controller.core.solitaire.penalty import penalty
from controller.storage.dice_charts import load_charts

CHARTS = load_charts()
ROLLS = sorted(TENS_AND_UNITS.outcomes())
GRADES = "ABCDF"


def column(runs):
    """`a*2 b` is a, a, b."""
    cells = [cell for run in runs.split() for cell in [run.partition("*")[0]] * int(run.partition("*")[2] or 1)]
    return dict(zip(ROLLS, cells, strict=True))


def flags(*rolls, play="pass", offense="C", defense="C", **more):
    return penalty(CHARTS.penalty, Dice(rolls), play, offense, defense, **more)


def recovery(*rolls, play="line", offense="C", defense="C"):
    return fumble(CHARTS.fumble, Dice(rolls), play, offense, defense)


@pytest.mark.parametrize(("play", "even"), [("pass", 46), ("run", 36)])
def test_each_grade_of_difference_moves_the_flag_by_two_rolls(play, even):
    for offense, defense in product(GRADES, GRADES):
        to_beat = ROLLS.index(even) + 2 * (GRADES.index(offense) - GRADES.index(defense))
        sides = [
            [foul.on for foul in flags(roll, *[11] * 4, play=play, offense=offense, defense=defense).fouls]
            for roll in ROLLS
        ]
        assert sides == [["offense"]] * to_beat + [["offense", "offense"]] + [["defense"]] * (35 - to_beat)


@pytest.mark.parametrize(
    ("play", "side_roll", "runs"),
    [
        ("pass", 11, "1a*2 1b*2 3aTA*2 3aGA*2 3aGB*2 3aEC 3aE 3b*2 3d*2 5a*2 5aTA 5aTB 5aGA*2 5aGB*2 5aCE*2 5aTA*2 "
                     "5aTB*2 5aGA*2 5aGB*2 5aCE*2"),
        ("pass", 66, "2a*6 2b*3 4b*4 4c*4 4d*3 6*7 8a*9"),
        ("run", 11, "1b*2 1c*2 3aTA*2 3aTB*2 3aGA*2 3aGB*2 3aCE*2 3aEC*2 3aSB*2 3aFB*2 3aline*2 3a*2 3b*2 3c*2 "
                    "5aTB*4 5aGB*2 5b*2"),
        ("run", 66, "2a*2 2b*2 4bI*2 4bJ*2 4bK*2 4b*3 4d*5 6*5 8a*11 8b*2"),
    ],
)  # fmt: skip
def test_every_roll_for_the_foul(play, side_roll, runs):
    terms = {"1": (15, False), "2": (15, True), "3": (5, False), "4": (5, False), "5": (10, False), "6": (5, False)}
    for roll, cell in column(runs).items():
        (foul,) = flags(side_roll, roll, play=play).fouls
        assert foul.code + (foul.player or "") == cell
        assert foul.on == ("offense" if side_roll == 11 else "defense")
        assert (foul.yards, foul.first_down) == terms.get(cell[0], (5, True))


def test_two_flags_offset_or_leave_the_greater():
    assert flags(46, 11, 41, 66, 11).offsetting
    same_side = flags(46, 11, 41, 11, 11)
    assert [foul.yards for foul in same_side.fouls] == [10, 15]
    assert not same_side.offsetting
    assert len(flags(46, 46, 11, 11, 11, 11, 11, 11).fouls) == 3


def test_holding_cost_15_before_1975():
    assert flags(11, 41, before_1975=True).fouls[0].yards == 15
    assert flags(66, 66, before_1975=True).fouls[0].yards == 5


@pytest.mark.parametrize(("code", "on", "yards"), [("4A", "defense", 5), ("9", "return_team", 10), ("10", "both", 0)])
def test_codes_that_are_never_rolled_can_be_named(code, on, yards):
    assert [(foul.on, foul.yards) for foul in flags(code=code).fouls] == [(on, yards)]


def test_code_7_rolls_two_flags():
    assert [foul.code for foul in flags(11, 11, 66, 11, code="7").fouls] == ["1a", "2a"]


def test_each_grade_of_difference_moves_the_recovery_by_three_rolls():
    for offense, defense in product(GRADES, GRADES):
        keeps = 18 - 3 * (GRADES.index(offense) - GRADES.index(defense))
        sides = [recovery(roll, 11, offense=offense, defense=defense).recovered_by for roll in ROLLS]
        assert sides == ["offense"] * keeps + ["defense"] * (36 - keeps)


def test_fumble_rating_e_counts_as_f():
    assert [recovery(roll, 11, offense="e", defense="A").recovered_by for roll in (16, 21)] == ["offense", "defense"]


@pytest.mark.parametrize(
    ("play", "side_roll", "runs"),
    [
        ("line", 11, "TA*2 GA*2 CE*2 TB*2 GB*2 FB*2 SB*2 QB*2 DR*2 CE*2 GB*2 DR*2 TA*2 GA*2 TB*2 no_fumble*2 "
                     "out_of_bounds*2 injured*2"),
        ("gain", 11, "EA>*2 EB>*2 EC*2 SB*2 DR*2 EA*2 EB*2 EC*2 SB*2 DR*6 EA*2 EB*2 EC*2 no_fumble*2 "
                     "out_of_bounds*2 injured*2"),
        ("line", 66, "E> F> G> H> I> J> K> E F G H I J K F H I J J E? F? G? any-back>*2 H? I? J? K? "
                     "any-linebacker>*2 no_fumble*2 G J any-defender>*2"),
        ("gain", 66, "A> B> C> D> E> F> A B C D E F G*2 H*2 F*2 E> F> G> H> any-back>*2 A? B? C? D? "
                     "any-linebacker>*2 no_fumble*2 C F any-defender>*2"),
    ],
)  # fmt: skip
def test_every_roll_for_the_recovery(play, side_roll, runs):
    for roll, cell in column(runs).items():
        found = recovery(side_roll, roll, play=play)
        if cell in ("no_fumble", "out_of_bounds", "injured"):
            assert (found.special, found.recovered_by, found.may_return) == (cell, "offense", False)
        else:
            assert found.player + ">" * found.may_return + "?" * (found.special == "review") == cell
            assert (found.ask is not None) == (cell[-1] in ">?")


def test_odds_that_the_defense_takes_an_even_fumble():
    sides = Counter(recovery(*rolls).recovered_by for rolls in product(ROLLS, ROLLS))
    assert sides == {"defense": 18 * 34, "offense": 18 * 38}


def test_a_missing_roll_is_asked_for_and_never_made_up():
    with pytest.raises(UserError, match="One more roll is needed, for the foul"):
        flags(11)
