"""Dice as an input: the coach's own rolls, or those that follow from a seed."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby, product

from config.errors import UserError
from controller.core.game.sideline import Working
from controller.core.model import Model
from controller.core.rules.solitaire_options import BowlBoundDice

PIPS = (1, 2, 3, 4, 5, 6)
TENS = tuple(10 * face for face in PIPS)


@dataclass(frozen=True)
class Throw:
    """Some dice, by what each of their faces adds to the roll."""

    name: str
    dice: tuple[tuple[int, ...], ...]

    def outcomes(self) -> list[int]:
        """One roll for each way that the dice can fall, all equally likely."""
        return [sum(faces) for faces in product(*self.dice)]

    def describe(self) -> str:
        rolls = sorted(set(self.outcomes()))
        runs = [[roll for _, roll in run] for _, run in groupby(enumerate(rolls), lambda pair: pair[1] - pair[0])]
        return f"{self.name}: " + ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)

    def checked(self, roll: int | str, purpose: str) -> int:
        if isinstance(roll, int) and roll in self.outcomes():
            return roll
        raise UserError(f"{roll!r:.20} is not a roll for {purpose}. Use {self.describe()}.")


ONE_DIE = Throw("one die", (PIPS,))
TWO_ADDED = Throw("two dice added", (PIPS, PIPS))
TENS_AND_UNITS = Throw("two dice read as tens and units", (TENS, PIPS))


def bowl_bound(dice: BowlBoundDice) -> Throw:
    tens = tuple(10 * face for face in dice.black)
    return Throw("ten times the black die plus both white ones", (tens, dice.high_white, dice.low_white))


class Outcome(Model):
    """What a chart says."""

    text: str
    ask: str | None = None  # where the chart points to a page that we lack


class Dice:
    """The dice of one look-up, and its working. Given any of the coach's own rolls, it makes none itself."""

    def __init__(self, typed: Sequence[int | str] = (), seed: int = 0, thrown: int = 0) -> None:
        self.typed = tuple(typed)
        self.seed = seed
        self.thrown = thrown
        self.rolls: list[int] = []
        self.steps: list[str] = []
        self._last = TWO_ADDED

    def roll(self, throw: Throw, purpose: str) -> int:
        if not self.typed:
            roll = self._seeded(throw)
        elif len(self.rolls) == len(self.typed):
            raise UserError(f"One more roll is needed, for {purpose}. Use {throw.describe()}.")
        else:
            roll = throw.checked(self.typed[len(self.rolls)], purpose)
        self._last = throw
        self.rolls.append(roll)
        return roll

    def _seeded(self, throw: Throw) -> int:
        # A hash gives the same dice on every Python, and needs no more state than a count.
        digest = sha256(f"{self.seed}:{self.thrown}".encode()).digest()
        self.thrown += 1
        outcomes = throw.outcomes()
        return outcomes[int.from_bytes(digest) % len(outcomes)]

    def note(self, step: str) -> None:
        self.steps.append(step)

    def working(self, chart: str, outcome: Outcome) -> Working:
        steps = self.steps
        if spare := [self._last.checked(roll, "this chart") for roll in self.typed[len(self.rolls) :]]:
            steps = [*steps, f"Not needed: {', '.join(map(str, spare))}."]
        facts = outcome.model_dump(mode="json", exclude={"text"})
        return Working(chart=chart, text=outcome.text, rolls=tuple(self.rolls), steps=tuple(steps), facts=facts)
