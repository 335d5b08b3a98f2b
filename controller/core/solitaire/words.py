"""Phrases that several charts share."""

from collections.abc import Collection

from config.errors import UserError
from controller.core.solitaire.tables import Span


def counted(number: int, thing: str, things: str = "") -> str:
    return f"{number} {thing if abs(number) == 1 else things or thing + 's'}"


def gained(yards: int) -> str:
    return "no gain" if yards == 0 else f"a {'gain' if yards > 0 else 'loss'} of {counted(abs(yards), 'yard')}"


def how_long(span: Span) -> str:
    match span:
        case (_, "season"):
            return "the season"
        case (0, "games"):
            return "the rest of the game"
        case (length, "games"):
            return f"the rest of the game and {counted(length, 'more game')}"
        case (length, "possessions"):
            return counted(length, "change of possession", "changes of possession")
        case (length, unit):
            return counted(length, unit if unit == "series" else unit.removesuffix("s"), unit)


def one_of(typed: str, valid: Collection[str], what: str) -> str:
    """The valid word that `typed` means, whatever its case and spacing."""
    for word in valid:
        if word.casefold() == "_".join(typed.replace("-", " ").split()).casefold():
            return word
    raise UserError(f"{typed[:20]!r} is not {what}. Use one of: {', '.join(valid)}.")
