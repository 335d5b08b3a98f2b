"""What a real college offense would call here."""

import math
from collections.abc import Sequence
from typing import Literal, get_args

from pydantic import Field

from config.playbook.plays import Odds
from controller.core.game.coaching import Tendencies
from controller.core.model import Model

Call = Literal["run", "pass", "punt", "field_goal"]
CALLS: tuple[Call, ...] = get_args(Call)
QUARTER_S = 900
LEAN = 0.45  # of the log odds, for each step of a tendency


class Position(Model):
    """How the game stands for the offense."""

    down: int = Field(ge=1, le=4)
    distance: int = Field(ge=0, le=110)
    ball_on: int = Field(ge=0, le=100)
    lead: int = Field(ge=-9999, le=9999)
    period: int = Field(ge=1, le=99)
    clock_s: float = Field(ge=0, le=7200)  # left in the period


def features(at: Position) -> list[float]:
    """An extra period counts as the middle of a third quarter: there is no clock to mind."""
    period, clock_s = (3, QUARTER_S / 2) if at.period > 4 else (at.period, min(at.clock_s, QUARTER_S))
    half_s, game_s = clock_s + QUARTER_S * (period % 2), clock_s + QUARTER_S * (4 - period)
    return [
        *(at.down == down for down in (2, 3, 4)),
        math.log1p(at.distance) - 2,
        at.distance <= 1,
        at.ball_on / 50 - 1,
        math.exp((at.ball_on - 100) / 8),
        math.tanh((at.ball_on - 64) / 6),  # about where a field goal comes in range
        math.tanh(at.lead / 20),
        math.tanh(at.lead / math.sqrt(game_s / 6 + 10)),
        -3 <= at.lead <= 0,
        game_s / (2 * QUARTER_S) - 1,
        (period == 2) * math.exp(-half_s / 90),
        math.exp(-game_s / 240),
        math.exp(-half_s / 10),
    ]


def odds(weights: Odds, at: Position, leans: Tendencies) -> dict[Call, float]:
    inputs = features(at)
    hidden = [math.tanh(_weighed(row, inputs)) for row in weights.hidden]
    bold = LEAN * leans.boldness * 2 * (at.down == 4)
    tilts = (bold - LEAN * leans.passing / 2, bold + LEAN * leans.passing / 2, 0, 0)
    scores = [math.exp(_weighed(row, hidden) + tilt) for row, tilt in zip(weights.calls, tilts, strict=True)]
    return {call: score / sum(scores) for call, score in zip(CALLS, scores, strict=True)}


def _weighed(row: Sequence[float], values: Sequence[float]) -> float:
    return sum(weight * value for weight, value in zip(row, (*values, 1), strict=True))
