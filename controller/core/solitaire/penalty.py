"""The rated penalty chart."""

from typing import Literal, cast, get_args

from controller.core.game.sideline_terms import Rating
from controller.core.model import Model
from controller.core.solitaire.dice import TENS_AND_UNITS, Dice, Outcome
from controller.core.solitaire.tables import PenaltyTables, Thresholds
from controller.core.solitaire.words import one_of
from vision.poses import Unit

RATINGS: tuple[Rating, ...] = get_args(Rating)
TWO_FLAGS = "7"


class ChartFoul(Model):
    code: str
    on: Unit | Literal["return_team", "both"]
    name: str
    yards: int
    first_down: bool
    personal: bool
    enforced: Literal["previous", "dead_ball", "succeeding"]
    player: str | None  # the chart's code for his place in the line-up
    text: str


class Flags(Outcome):
    fouls: tuple[ChartFoul, ...]
    offsetting: bool


def threshold(table: Thresholds, offense: str, defense: str) -> int:
    row, column = (cast(Rating, one_of(rating, RATINGS, "a rating")) for rating in (offense, defense))
    return table[row][RATINGS.index(column)]


def penalty(
    tables: PenaltyTables,
    dice: Dice,
    play: Literal["pass", "run"],
    offense: str,
    defense: str,
    code: str | None = None,
    before_1975: bool = False,
) -> Flags:
    """Rolls a flag from scrimmage, or looks up the `code` that the coach names."""
    to_beat = threshold(tables.threshold[play], offense, defense)
    if code is not None:
        code = one_of(code, sorted([*tables.master, TWO_FLAGS], key=_in_order), "a code of the master list")
    if code in (None, TWO_FLAGS):
        dice.note(f"Offense {offense.upper()} against defense {defense.upper()} on a {play} gives {to_beat}.")
        cells = _roll_flags(tables, dice, play, to_beat, flags=2 if code else 1)
    else:
        dice.note(f"The coach names {code} of the master list.")
        cells = [code]
    fouls = tuple(_foul(tables, cell, before_1975) for cell in cells)
    offsetting = len({foul.on for foul in fouls}) > 1
    ruling = "The fouls offset." if offsetting else "Only the greater is enforced." if fouls[1:] else ""
    return Flags(text=" ".join([*(foul.text for foul in fouls), ruling]).strip(), fouls=fouls, offsetting=offsetting)


def _in_order(code: str) -> tuple[int, str]:
    return int(code.rstrip("abcd")), code


def _roll_flags(tables: PenaltyTables, dice: Dice, play: str, to_beat: int, flags: int) -> list[str]:
    cells: list[str] = []
    while len(cells) < flags:
        roll = dice.roll(TENS_AND_UNITS, "the side that fouled")
        if roll == to_beat:
            dice.note(f"Rolled {roll}, the same: this flag becomes two.")
            flags += 1
            continue
        on_defense = roll > to_beat
        dice.note(f"Rolled {roll}, {'over' if on_defense else 'under'} {to_beat}: the {_side(on_defense)} fouled.")
        roll = dice.roll(TENS_AND_UNITS, "the foul")
        cells.append(tables.foul[roll][2 * (play == "run") + on_defense])
        dice.note(f"Rolled {roll} for the {_side(on_defense)} on a {play}: {cells[-1]}.")
    return cells


def _side(on_defense: bool) -> Unit:
    return "defense" if on_defense else "offense"


def _foul(tables: PenaltyTables, cell: str, before_1975: bool) -> ChartFoul:
    code, _, player = cell.partition(" ")
    foul = tables.master[code]
    yards = (before_1975 and foul.yards_before_1975) or foul.yards
    who = "both teams" if foul.on == "both" else f"the {foul.on.replace('_', ' ')}"
    by = f" ({tables.player[player]})" if player else ""
    then = " and a first down" if foul.first_down else "" if foul.enforced == "succeeding" else ", repeat the down"
    return ChartFoul(
        **foul.model_dump(include={"on", "name", "first_down", "personal", "enforced"}),
        code=code,
        yards=yards,
        player=player or None,
        text=f"{foul.name.capitalize()} on {who}{by}: {yards or 'no'} yards{then}.",
    )
