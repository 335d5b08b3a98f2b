"""What the motor and the pedals tell the table. Edges are debounced, and a pedal found down stays silent."""

from dataclasses import dataclass
from typing import Literal

OffReason = Literal["timer", "stop", "pedal", "cap", "heartbeat", "reset", "link", "refused"]
"""`heartbeat`, `reset` and `link` cut a bump short unasked. After `refused` the motor never ran."""


Role = Literal["play", "stop", "select", "answer"]
"""A press in any role stops a running motor. At rest `play` starts the next bump, `select` steps through the kinds of
bump, and `answer` through the choices on offer."""


@dataclass(frozen=True)
class MotorOn:
    bump: int


@dataclass(frozen=True)
class MotorOff:
    bump: int
    reason: OffReason
    ran_ms: int


@dataclass(frozen=True)
class MotorLink:
    """The link is down until a report says otherwise. `detail` gives the cause and a remedy."""

    up: bool
    detail: str = ""


@dataclass(frozen=True)
class PedalEdge:
    """Presses and releases alternate. A pedal that is lost while down is released."""

    pedal: str
    down: bool
    role: Role = "play"
