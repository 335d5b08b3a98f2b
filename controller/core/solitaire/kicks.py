"""Bowl Bound's squib and onside kicks."""

from typing import Literal

from controller.core.solitaire.dice import Dice, Outcome, Throw
from controller.core.solitaire.priority import read_code
from controller.core.solitaire.tables import OnsideTable, SquibTable
from controller.core.solitaire.words import counted, gained

KickSide = Literal["kicking", "receiving"]


class Squib(Outcome):
    kick_yards: int
    result: Literal["return", "fumble", "breakaway", "penalty"] = "return"
    yards: int | None = None  # of the return; null while the coach has yet to say
    penalty_on: KickSide | None = None
    penalty_yards: int | None = None


class Onside(Outcome):
    kick_yards: int
    recovered_by: KickSide


def squib(table: SquibTable, dice: Dice, throw: Throw) -> Squib:
    roll = dice.roll(throw, "the squib's return")
    code = read_code(table.returns[roll])
    dice.note(f"A squib goes {table.kick_yards} yards. The receivers rolled {roll}: {table.returns[roll]}.")
    kick = Squib(text="", kick_yards=table.kick_yards)
    match code.form:
        case "B":
            ask = "By the receivers' team chart, how many yards is it returned?"
            return kick.but(text="The returner breaks away.", ask=ask, result="breakaway")
        case "F #":
            text, ask = f"The returner fumbles after {gained(code.yards)}.", "By the team chart, who recovers?"
            return kick.but(text=text, ask=ask, result="fumble", yards=code.yards)
        case "OFF #" | "DEF #":
            on: KickSide = "receiving" if code.form == "OFF #" else "kicking"
            text = f"A flag on the {on} team: {code.yards} yards."
            ask = "The chart gives no return with a flag. How many yards is it returned?"
            return kick.but(text=text, ask=ask, result="penalty", penalty_on=on, penalty_yards=code.yards)
    return kick.but(text=f"Returned {counted(code.yards, 'yard')}." if code.yards else "No return.", yards=code.yards)


def onside(table: OnsideTable, dice: Dice, throw: Throw) -> Onside:
    roll = dice.roll(throw, "the onside kick")
    low, high = table.kickers_recover_from, table.kickers_recover_to
    team: KickSide = "kicking" if low <= roll <= high else "receiving"
    dice.note(f"The kickers recover on {low} to {high}, and rolled {roll}.")
    text = f"The {team} team recovers the onside kick after {table.kick_yards} yards."
    return Onside(text=text, kick_yards=table.kick_yards, recovered_by=team)
