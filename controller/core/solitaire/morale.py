"""FAT8's rolls for morale, leadership and the crowd."""

from controller.core.game.sideline_terms import Measure
from controller.core.solitaire.dice import ONE_DIE, TWO_ADDED, Dice, Outcome
from controller.core.solitaire.tables import LeadershipTables, MoraleTables
from controller.core.solitaire.words import how_long
from vision.poses import Unit


class Check(Outcome):
    passed: bool


class Loudness(Check):
    foul: str | None = None


class Reacted(Outcome):
    leadership: int
    yards: int  # of the penalty on his team
    outburst: bool
    ejected: bool = False


class ExtremeCase(Outcome):
    out_for: int
    unit: Measure | None
    demoted: bool
    leadership: int


def check(dice: Dice, what: str, value: int) -> Check:
    """Every check of morale or leadership: two dice added, passed on `value` or less."""
    roll = dice.roll(TWO_ADDED, what)
    verdict = "passed" if roll <= value else "failed"
    dice.note(f"Rolled {roll} for {what}, which needs {value} or less: {verdict}.")
    return Check(text=f"{verdict.capitalize()}.", passed=roll <= value)


def loudness(dice: Dice, morale: int, visitors: Unit) -> Loudness:
    if check(dice, "the loudness test", morale).passed:
        return Loudness(text=f"The visiting {visitors} can hear over the crowd.", passed=True)
    foul = "delay_of_game" if visitors == "offense" else "encroachment"
    text = f"The crowd is too loud: {foul.replace('_', ' ')} on the visitors, who lose 1 morale."
    return Loudness(text=text, passed=False, foul=foul)


def reaction(tables: LeadershipTables, dice: Dice, outbursts: int, earned: bool = True) -> Reacted:
    """`outbursts` counts the coach's earlier ones in this game."""
    roll = dice.roll(ONE_DIE, "the coach's reaction")
    row = tables.reaction[roll]
    dice.note(f"Rolled {roll} for the coach's reaction.")
    ejected = row.outburst and outbursts > 0
    leadership = row.leadership if earned else min(row.leadership, 0)
    yards = 0 if ejected else row.yards
    parts = [
        f"The coach {row.name}.",
        f"Leadership {leadership:+}." if leadership else "",
        f"His team is penalised {yards} yards." if yards else "",
        "It is the second time: he is ejected." if ejected else "",
    ]
    text = " ".join(filter(None, parts))
    return Reacted(text=text, leadership=leadership, yards=yards, outburst=row.outburst, ejected=ejected)


def extreme_case(tables: MoraleTables, dice: Dice) -> ExtremeCase:
    roll = dice.roll(ONE_DIE, "the extreme case")
    row = tables.extreme[roll]
    dice.note(f"Rolled {roll} on the chart of extreme cases.")
    span = f" for {how_long(row.out)}" if row.out else ""
    cost = f" Leadership {row.leadership:+}." if row.leadership else ""
    length, unit = row.out or (0, None)
    return ExtremeCase(
        text=f"He {row.name}{span}.{cost}", out_for=length, unit=unit, demoted=row.demoted, leadership=row.leadership
    )
