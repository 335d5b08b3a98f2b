"""What a pedal tells the table. Edges are debounced, and a pedal that was down when it was found stays silent."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["play", "stop", "select"]
"""A press in any role stops a running motor. At rest `play` starts the next bump and `select` steps through kinds."""


@dataclass(frozen=True)
class PedalEdge:
    """Presses and releases alternate. A pedal that is lost while down is released."""

    pedal: str
    down: bool
    role: Role = "play"


@dataclass(frozen=True)
class PedalLink:
    """A pedal on a USB port or a Pi pin was found or lost. `detail` gives the cause and a remedy."""

    pedal: str
    up: bool
    detail: str = ""
