"""Bowl Bound's priority chart, which combines the results that the coach reads from two team charts."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from config.errors import UserError
from controller.core.rules.solitaire_options import Edition
from controller.core.solitaire.dice import Dice, Outcome
from controller.core.solitaire.tables import Priority, PriorityTable
from controller.core.solitaire.words import counted, gained
from vision.poses import Unit

Kind = Literal[
    "yards", "touchdown", "incomplete", "interception", "fumble", "quarterback_runs", "quarterback_trapped",
    "breakaway", "variable", "penalty", "roll_again",
]  # fmt: skip

# Results whose yards are on a team's own chart, and the row that they count as.
VARIABLE = {"B": "#", "DS": "#", "X": "#", "T1": "#", "T2": "#", "T3": "#", "-DS": "-#", "-X": "-#"}
PENALTIES: dict[str, Unit] = {"OFF #": "offense", "DEF #": "defense", "PI #": "defense"}
OPTION_PLAYS = {"SOP": "sprint-out", "BLP": "bootleg"}
SYNONYMS = {"0": "NC", "[TD]": "(TD)"}
KINDS: dict[str, Kind] = {
    **dict.fromkeys(VARIABLE, "variable"),
    "B": "breakaway",
    "TD": "touchdown",
    "(TD)": "touchdown",
    "INC": "incomplete",
    "INT #": "interception",
    "F #": "fumble",
    "QR": "quarterback_runs",
    "QT": "quarterback_trapped",
}


class Code(NamedTuple):
    """A cell of a team chart: `INT 12*` has the form `INT #`, 12 yards, and is out of bounds."""

    form: str
    yards: int = 0
    out_of_bounds: bool = False


class Combined(Outcome):
    result: Kind
    yards: int | None = None  # from the line of scrimmage; null while the coach has yet to say
    added_yards: int = 0  # on top of what the coach says
    out_of_bounds: bool = False
    in_end_zone: bool = False
    penalty_on: Unit | None = None
    interference: bool = False


def read_code(typed: str) -> Code:
    text = re.sub(r"[\s+]", "", typed).upper().replace("\N{MINUS SIGN}", "-").replace("–", "-")
    bare = text.rstrip("*†")
    if named := re.fullmatch(r"(INT|F|OFF|DEF|PI)(-?[0-9]{1,2})", bare):
        return Code(f"{named[1]} #", int(named[2]), bare != text)
    if bare not in SYNONYMS and (plain := re.fullmatch(r"([(\[]?)(-?)([0-9]{1,2})([)\]]?)", bare)):
        return Code("{}{}#{}".format(*plain.group(1, 2, 4)), int(plain[2] + plain[3]), bare != text)
    return Code("" if "#" in bare else SYNONYMS.get(bare, bare), 0, bare != text)


def _checked(typed: str, forms: Collection[str], side: Unit) -> Code:
    code = read_code(typed)
    if code.form not in forms or (code.form in PENALTIES and not 0 < code.yards <= 50):
        raise UserError(
            f"{typed[:20]!r} is not a result of the {side}. Use one of: {', '.join(forms)}. "
            "Put the yards for # (at most 99, or 50 for a penalty), and add * for out of bounds."
        )
    return code


def priority(table: PriorityTable, dice: Dice, offense: str, defense: str, edition: Edition) -> Combined:
    off = _checked(offense, [*table.rows, *VARIABLE, *OPTION_PLAYS, *PENALTIES], "offense")
    de = _checked(defense, [*table.columns, "[TD]", *PENALTIES], "defense")
    for code in (off, de):
        if code.form in PENALTIES:
            dice.note("A penalty comes before any other result.")
            return _penalty(code)
    if off.form in OPTION_PLAYS:
        dice.note(f"{off.form} sets the defense's result aside.")
        return _roll_again(off.form, edition)

    row = VARIABLE.get(off.form, off.form)
    rule = table.editions.get(edition, {}).get(row, {}).get(de.form) or table.rows[row][table.columns.index(de.form)]
    dice.note(f"In {edition.replace('-', ' ')}, {row} against {de.form}: {_RULES[rule]}.")
    if de.form == "INC" and row not in table.printed_against_incomplete:
        dice.note("Our copy of the chart lacks this cell, which is taken to be incomplete.")
    return _combine(rule, off, de)


_RULES: dict[Priority, str] = {
    "add": "add the two",
    "off": "the offense's result stands",
    "def": "the defense's result stands",
    "inc": "incomplete",
    "trapped": "the quarterback is trapped",
    "shorter": "the offense's result, at the shorter yardage",
    "at-def": "the offense's result, at the defense's yardage",
    "end-zone": "the offense's result, in the defense's end zone",
}


def _combine(rule: Priority, off: Code, de: Code) -> Combined:
    match rule:
        case "add":
            return _result(Code(off.form, off.yards + de.yards, off.out_of_bounds or de.out_of_bounds))
        case "off":
            return _result(off)
        case "def":
            return _result(de)
        case "inc":
            return _result(Code("INC"))
        case "trapped":
            return _result(Code("QT"))
        case "shorter":
            return _result(off._replace(yards=min(off.yards, de.yards)))
        case "at-def":
            return _result(off._replace(yards=de.yards))
        case "end-zone":
            text = "Fumble, a yard deep in the defense's end zone."
            return _result(off).but(text=text, yards=None, in_end_zone=True)


def _result(code: Code) -> Combined:
    kind = KINDS.get(code.form, "yards")
    found = Combined(text="", result=kind, yards=code.yards, out_of_bounds=code.out_of_bounds)
    where = f"{counted(abs(code.yards), 'yard')} {'downfield' if code.yards >= 0 else 'behind the line'}"
    match kind:
        case "yards":
            return found.but(text=gained(code.yards).capitalize() + (", out of bounds." if code.out_of_bounds else "."))
        case "touchdown":
            return found.but(text="Touchdown.", yards=None)
        case "incomplete":
            return found.but(text="Incomplete.")
        case "interception":
            ask = None if code.out_of_bounds else "By the defense's team chart, how many yards is it returned?"
            return found.but(text=f"Intercepted {where}.", ask=ask)
        case "fumble":
            return found.but(text=f"Fumble {where}.", ask="By the offense's team chart, who recovers?")
    text = {"variable": f"Variable yards ({code.form})"}.get(kind, kind.replace("_", " ").capitalize())
    added = f", with {code.yards:+} added" if code.yards else ""
    ask = "By the offense's team chart, how many yards? A loss is negative."
    return found.but(text=f"{text}{added}.", ask=ask, yards=None, added_yards=code.yards)


def _penalty(code: Code) -> Combined:
    on, interference = PENALTIES[code.form], code.form == "PI #"
    text = f"{'Pass interference' if interference else 'Penalty'} on the {on}: {counted(code.yards, 'yard')}."
    return Combined(text=text, result="penalty", yards=code.yards, penalty_on=on, interference=interference)


def _roll_again(form: str, edition: Edition) -> Combined:
    against = (
        f"the defense's first roll, read in its own {form} column"
        if edition == "set-1"
        else "NC, or against the defense's result if it called the Wild Card"
    )
    ask = f"Roll again on the offense's {form} column, and enter that against {against}."
    return Combined(text=f"The option becomes a {OPTION_PLAYS[form]} pass.", ask=ask, result="roll_again")
