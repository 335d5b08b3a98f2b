"""Who may catch a forward pass (Rule 7-3). What is not known counts in a figure's favour."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from controller.core.referee.engagements import Notes
from vision.poses import Figure

LINEMEN_NUMBERS = range(50, 80)


class Ineligible(NamedTuple):
    foul: Literal["illegal_touching", "receiver_out_of_bounds"]  # if he is the first to touch the pass
    why: str  # as it follows "he"


def ineligible(notes: Notes, figure: Figure, jerseys: Mapping[int, int], bump: int) -> Ineligible | None:
    """Of a pass that he touches in this bump of the down, or at the stoppage after it."""
    if figure.team != "offense":
        return None
    if jerseys.get(figure.id) in LINEMEN_NUMBERS:
        return Ineligible("illegal_touching", "wears a lineman's number")
    interior = notes.formation.interior if notes.formation else ()
    if any((each.id, each.guesses) == (figure.id, figure.guesses) for each in interior):
        return Ineligible("illegal_touching", "lined up inside the end of the line")
    if figure.id in notes.out_in and notes.out_in[figure.id] <= bump:
        return Ineligible("receiver_out_of_bounds", "has been out of bounds")
    return None
