"""The rated fumble recovery chart."""

from typing import Literal

from controller.core.solitaire.dice import TENS_AND_UNITS, Dice, Outcome
from controller.core.solitaire.penalty import threshold
from controller.core.solitaire.tables import FumbleTables
from controller.core.solitaire.words import one_of
from vision.poses import Unit

Special = Literal["no_fumble", "out_of_bounds", "injured", "review", "unusual"]


class Recovery(Outcome):
    recovered_by: Unit  # who has the ball afterwards, even if nobody had to fall on it
    player: str | None = None
    may_return: bool = False
    special: Special | None = None


_KEPT = {
    "no-fumble": Recovery(
        text="No fumble: the whistle had already blown.", recovered_by="offense", special="no_fumble"
    ),
    "out-of-bounds": Recovery(
        text="The ball rolls out of bounds, and stays with the offense.",
        recovered_by="offense",
        special="out_of_bounds",
    ),
    "injured": Recovery(
        text="The ball carrier falls on his own fumble, and is hurt.",
        ask="The chart's injury durations are not included: say how long he is out, or roll FAT8's injury.",
        recovered_by="offense",
        player="DR",
        special="injured",
    ),
}


def fumble(tables: FumbleTables, dice: Dice, play: Literal["line", "gain"], offense: str, defense: str) -> Recovery:
    offense, defense = (one_of(rating, list("ABCDEF"), "a rating") for rating in (offense, defense))
    keeps_to = threshold(tables.threshold, offense.replace("E", "F"), defense.replace("E", "F"))
    dice.note(f"Offense {offense} against defense {defense} gives {keeps_to}.")

    roll = dice.roll(TENS_AND_UNITS, "the side that recovers")
    side: Unit = "defense" if roll > keeps_to else "offense"
    dice.note(f"Rolled {roll}, {'over' if side == 'defense' else 'not over'} {keeps_to}: the {side}'s column.")

    roll = dice.roll(TENS_AND_UNITS, "the player who recovers")
    cell = tables.recovery[roll][2 * (side == "defense") + (play == "gain")]
    dice.note(f"Rolled {roll} for a {play} fumble: {cell}.")
    return _KEPT.get(cell) or _recovery(tables, side, cell)


def _recovery(tables: FumbleTables, side: Unit, cell: str) -> Recovery:
    player, _, mark = cell.partition(" ")
    found = Recovery(text=f"The {side} recovers: {tables.player[player]}", recovered_by=side, player=player)
    if player.startswith("any-"):
        ask = "Something unusual follows, on Game Book page 36. How many yards does he return it?"
        return found.but(text=f"{found.text}.", ask=ask, may_return=True, special="unusual")
    if mark == "return":
        ask = "The return is on Game Book page 47. How many yards does he return it?"
        return found.but(text=f"{found.text}, who may return it.", ask=ask, may_return=True)
    if mark == "review":
        ask = "The fumble goes to video review, on Game Book page 62. Who has the ball after it?"
        return found.but(text=f"{found.text}, with no return.", ask=ask, special="review")
    return found.but(text=f"{found.text}, with no return.")
