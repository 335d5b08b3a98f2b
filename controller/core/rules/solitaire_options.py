"""The `[solitaire]` section of a rule set. Everything is off until a coach asks for it."""

from typing import Annotated, Literal

from pydantic import Field

from controller.core.model import Model

Edition = Literal["set-1", "set-2", "set-2-alternate", "set-3"]
SWITCHES = (
    "penalty_chart", "fumble_chart", "priority_chart", "timing_chart", "squib_kicks", "onside_kicks",
    "injuries", "trainer", "flagrant_fouls", "leadership", "rattled_players", "home_field",
)  # fmt: skip
Six = Field(min_length=6, max_length=6)


class BowlBoundDice(Model):
    """The faces of the three dice. A total is ten times the black die plus both white ones."""

    black: Annotated[tuple[Annotated[int, Field(ge=1, le=3)], ...], Six] = (1, 2, 2, 3, 3, 3)
    high_white: Annotated[tuple[Annotated[int, Field(ge=0, le=5)], ...], Six] = (0, 1, 2, 3, 4, 5)
    low_white: Annotated[tuple[Annotated[int, Field(ge=0, le=4)], ...], Six] = (0, 0, 1, 2, 3, 4)


class SolitaireOptions(Model):
    penalty_chart: bool = False
    penalties_before_1975: bool = Field(False, description="Offensive holding and tripping cost 15 yards, not 10.")
    fumble_chart: bool = False

    priority_chart: bool = False
    priority_edition: Edition = "set-3"
    timing_chart: bool = Field(False, description="Each play takes the chart's seconds off the game clock.")
    squib_kicks: bool = False
    onside_kicks: bool = False
    bowl_bound_dice: BowlBoundDice = BowlBoundDice()

    injuries: Literal["off", "basic", "advanced"] = "off"
    trainer: bool = False
    flagrant_fouls: bool = False
    leadership: bool = Field(False, description="A challenge costs leadership points, not a time-out.")
    head_coach_leadership: int = Field(9, ge=0, le=12)
    leadership_is_earned: bool = Field(True, description="Points that were lost can be won back.")
    rattled_players: bool = False
    home_field: bool = False

    seed: int | None = Field(None, description="Gives every game the same dice, for a replay or a test.")

    def switched_on(self) -> tuple[str, ...]:
        return tuple(name for name in SWITCHES if getattr(self, name) not in (False, "off"))
