"""The scorebook, and the records from which it is rebuilt.

A record holds what an entry came to as well as the entry, so reading a game back runs no rules at all.
"""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from controller.core.game import clocks, periods
from controller.core.game.entries import Entry, Play, TimeUp, Written
from controller.core.game.events import CorrectionEvent, Line, PlayEvent
from controller.core.game.state import GameState, Setup
from controller.core.model import Model


class Step(Model):
    """An entry that stands, with the game as it found it and the lines that it wrote."""

    entry: Annotated[Written, Field(discriminator="do")]
    before: GameState
    lines: tuple[Annotated[Line, Field(discriminator="type")], ...]

    @property
    def play_number(self) -> int | None:
        return self.before.plays + 1 if isinstance(self.entry, Play) else None


class Record(Model):
    """One row of the journal. To `write` is to take back the last `dropped` steps and add `steps`."""

    game: int
    number: int
    command: Annotated[Entry | TimeUp, Field(discriminator="do")]
    move: Literal["write", "undo", "redo", "clock"]
    state: GameState
    dropped: int = 0
    steps: tuple[Step, ...] = ()
    prior: GameState | None = None  # the game as the command found it, if the first step does not say
    correction: CorrectionEvent | None = None


@dataclass(frozen=True, slots=True)
class Change:
    """What one undo or redo swaps, and the state that it goes back to."""

    text: str
    removes: tuple[Step, ...]
    restores: tuple[Step, ...]
    state: GameState


@dataclass(frozen=True, slots=True)
class Book:
    setup: Setup
    state: GameState
    as_of_s: float = 0.0  # the monotonic time at which the clocks had the readings in `state`
    steps: tuple[Step, ...] = ()
    undoable: tuple[Change, ...] = ()
    redoable: tuple[Change, ...] = ()
    corrections: tuple[CorrectionEvent, ...] = ()
    records: int = 0

    @classmethod
    def new(cls, setup: Setup) -> "Book":
        return cls(setup, periods.opening(setup))

    @property
    def due_s(self) -> float | None:
        mark_s = clocks.next_mark_s(self.state, self.setup.rules)
        return None if mark_s is None else self.as_of_s + mark_s

    @property
    def downs(self) -> list[PlayEvent]:
        """The downs and penalties that stand, in order."""
        return [line for step in self.steps for line in step.lines if isinstance(line, PlayEvent)]

    def at_rest(self) -> "Book":
        """The game as it is taken up again: the clocks stopped, and a down that was under way to be played over."""
        return replace(self, state=clocks.void(self.state), as_of_s=0.0)

    def after(self, record: Record) -> "Book":
        steps, undoable, redoable = self.steps, self.undoable, self.redoable
        if record.move != "clock":
            prior = record.prior or record.steps[0].before
            if record.move == "write":
                text = (record.correction or record.steps[0].lines[0]).text
                change = Change(text, steps[len(steps) - record.dropped :], record.steps, record.state)
            else:
                change = (undoable if record.move == "undo" else redoable)[-1]
            steps = steps[: len(steps) - len(change.removes)] + change.restores
            back = Change(change.text, change.restores, change.removes, prior)
            if record.move == "undo":
                undoable, redoable = undoable[:-1], (*redoable, back)
            else:
                undoable, redoable = (*undoable, back), redoable[:-1] if record.move == "redo" else ()
        corrections = (*self.corrections, record.correction) if record.correction else self.corrections
        return Book(self.setup, record.state, self.as_of_s, steps, undoable, redoable, corrections, record.number)
