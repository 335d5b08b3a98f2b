"""What the table asks of the world. An `Event` is an effect too: it is to be published."""

from dataclasses import dataclass

from controller.core.game.keeper import Kept
from controller.core.table.events import Event


@dataclass(frozen=True, slots=True)
class StartMotor:
    bump: int
    length_ms: int


@dataclass(frozen=True, slots=True)
class ExtendMotor:
    bump: int
    length_ms: int  # from the bump's start


@dataclass(frozen=True, slots=True)
class StopMotor:
    pass


Effect = StopMotor | StartMotor | ExtendMotor | Event | Kept  # what is `Kept` is journalled, and then published
