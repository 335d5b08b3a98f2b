"""Bowl Bound's timing chart."""

from collections.abc import Iterable, Mapping

from controller.core.solitaire.dice import Dice, Outcome
from controller.core.solitaire.words import one_of


class Timed(Outcome):
    seconds: int


def timing(table: Mapping[str, int], dice: Dice, kinds: Iterable[str]) -> Timed:
    """How long a play took that was of all these kinds."""
    fitting = {kind: table[kind] for kind in (one_of(kind, table, "a kind of play") for kind in kinds)}
    for kind, seconds in fitting.items():
        dice.note(f"{kind.replace('_', ' ').capitalize()}: {seconds} seconds.")
    if len(fitting) > 1:
        dice.note("The shortest counts.")
    shortest = min(fitting.values())
    return Timed(text=f"The play takes {shortest} seconds.", seconds=shortest)
