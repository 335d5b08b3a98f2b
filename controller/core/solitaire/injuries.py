"""FAT8's rolls for an injury, the trainer and a flagrant foul."""

from controller.core.game.sideline_terms import Measure
from controller.core.solitaire.dice import ONE_DIE, Dice, Outcome
from controller.core.solitaire.morale import Check, check
from controller.core.solitaire.tables import FlagrantTable, InjuryTables, Severity, Span
from controller.core.solitaire.words import how_long


class Injury(Outcome):
    injured: bool
    severity: Severity | None = None
    injury: str | None = None
    out_for: int = 0
    unit: Measure | None = None


class Flagrant(Outcome):
    flagrant: bool
    next_half: bool = False  # he misses the first half of the next game too
    next_game: bool = False


def injury(tables: InjuryTables, dice: Dice, advanced: bool, injured: bool = False) -> Injury:
    if not injured:
        roll = dice.roll(ONE_DIE, "whether he is hurt")
        dice.note(f"A fallen player is hurt on {tables.hurt_on}. Rolled {roll}.")
        if roll != tables.hurt_on:
            return Injury(text="Not hurt.", injured=False)

    roll = dice.roll(ONE_DIE, "how badly he is hurt")
    severity = tables.severity[roll]
    ailment = tables.basic[severity]
    dice.note(f"Rolled {roll} for how badly: {ailment.name}.")
    if advanced:
        roll = dice.roll(ONE_DIE, "which injury it is")
        ailment = tables.advanced[severity][roll]
        dice.note(f"Rolled {roll} for which: {ailment.name}.")

    length, unit = ailment.out
    if length == "roll":
        length = dice.roll(ONE_DIE, "the games that he misses")
        dice.note(f"Rolled {length} for the games that he misses.")
    text = f"{ailment.name[0].upper()}{ailment.name[1:]}: out for {how_long(Span(length, unit))}."
    if unit == "season":
        text += " His base is retired with him."
    return Injury(text=text, injured=True, severity=severity, injury=ailment.name, out_for=length, unit=unit)


def trainer(tables: InjuryTables, dice: Dice) -> Check:
    treated = check(dice, "the trainer's care", tables.trainer_succeeds_to)
    back = f"Patched up: back after {how_long(tables.trainer_out)}."
    return treated.but(text=back if treated.passed else "The trainer cannot help.")


def flagrant(table: FlagrantTable, dice: Dice, second_half: bool, earlier: int) -> Flagrant:
    """`earlier` counts the player's flagrant fouls of this season."""
    roll = dice.roll(ONE_DIE, "whether the foul is flagrant")
    dice.note(f"A personal foul is flagrant on {table.flagrant_on}. Rolled {roll}.")
    if roll != table.flagrant_on:
        return Flagrant(text="Not flagrant.", flagrant=False)
    text = "Flagrant: out for the rest of the game"
    if earlier + 1 >= table.suspended_at:
        dice.note(f"That makes {earlier + 1} this season.")
        return Flagrant(text=f"{text} and all of the next.", flagrant=True, next_game=True)
    if second_half:
        return Flagrant(text=f"{text} and the first half of the next.", flagrant=True, next_half=True)
    return Flagrant(text=f"{text}.", flagrant=True)
