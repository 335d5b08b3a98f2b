from collections import Counter
from itertools import product

import pytest

from controller.core.solitaire.dice import PIPS, TWO_ADDED, Dice
from controller.core.solitaire.injuries import flagrant, injury, trainer
from controller.core.solitaire.morale import check, extreme_case, loudness, reaction
from controller.storage.dice_charts import load_charts

FAT8 = load_charts().fat8


def out(*rolls, advanced=False):
    found = injury(FAT8.injury, Dice(rolls), advanced)
    return f"{found.out_for} {found.unit}" if found.injured else None


def test_every_basic_injury():
    assert [out(roll) for roll in range(1, 6)] == [None] * 5
    assert [out(6, roll) for roll in PIPS] == ["1 season", "1 games", "1 quarters", *["1 series"] * 3]


@pytest.mark.parametrize(
    ("severities", "expected"),
    [
        ((4, 5, 6), "1 possessions, 1 possessions, 1 series, 1 series, 4 plays, 1 plays"),
        ((3,), "3 plays, 5 plays, 4 plays, 1 possessions, 1 possessions, 2 possessions"),
        ((2,), "5 games, 4 games, 3 games, 2 quarters, 1 games, 1 games"),
        ((1,), "1 season, 1 season, 1 season, 1 season, 5 games, 5 games"),
    ],
)
def test_every_advanced_injury(severities, expected):
    for severity in severities:
        assert ", ".join(out(6, severity, roll, 5, advanced=True) for roll in PIPS) == expected


def test_a_concussion_lasts_a_roll_of_games():
    assert [out(6, 2, 1, roll, advanced=True) for roll in PIPS] == [f"{roll} games" for roll in PIPS]


def test_odds_of_a_fall():
    severities = Counter(injury(FAT8.injury, Dice(rolls), False).severity for rolls in product(PIPS, PIPS))
    assert severities == {None: 30, "shaken_up": 3, "mild": 1, "bad": 1, "season_ending": 1}


@pytest.mark.parametrize(
    ("roll_it", "passes_in_36"),
    [
        (lambda dice: trainer(FAT8.injury, dice), 26),
        (lambda dice: check(dice, "a player", FAT8.morale.player), 15),
        (lambda dice: check(dice, "a captain", FAT8.morale.captain), 21),
        (lambda dice: loudness(dice, FAT8.morale.team, "offense"), 26),
    ],
)
def test_odds_of_each_check(roll_it, passes_in_36):
    passed = [roll_it(Dice([roll])).passed for roll in sorted(TWO_ADDED.outcomes())]
    assert passed == [True] * passes_in_36 + [False] * (36 - passes_in_36)


def test_the_crowd_draws_a_foul_that_fits_the_unit():
    assert [loudness(Dice([9]), 8, unit).foul for unit in ("offense", "defense")] == ["delay_of_game", "encroachment"]


def test_every_flagrant_roll():
    assert [flagrant(FAT8.flagrant, Dice([roll]), False, 0).flagrant for roll in PIPS] == [True] + [False] * 5
    later = [flagrant(FAT8.flagrant, Dice([1]), *case) for case in [(False, 1), (True, 1), (False, 2), (True, 2)]]
    assert [(foul.next_half, foul.next_game) for foul in later] == [(0, 0), (1, 0), (0, 1), (0, 1)]


def test_every_reaction_of_a_coach():
    found = [reaction(FAT8.leadership, Dice([roll]), 0) for roll in PIPS]
    assert [(row.leadership, row.yards) for row in found] == [(-2, 15), (-1, 5), (0, 0), (0, 0), (0, 0), (1, 0)]
    assert not any(row.ejected for row in found)
    assert [reaction(FAT8.leadership, Dice([roll]), 1).ejected for roll in PIPS] == [True] + [False] * 5
    assert reaction(FAT8.leadership, Dice([6]), 0, earned=False).leadership == 0


def test_every_extreme_case():
    found = [extreme_case(FAT8.morale, Dice([roll])) for roll in PIPS]
    assert [(case.out_for, case.unit, case.demoted, case.leadership) for case in found] == [
        (0, None, True, 0),
        (0, "games", False, 0),
        (2, "quarters", False, 0),
        (1, "quarters", False, 0),
        (2, "series", False, 0),
        (0, None, False, -3),
    ]
