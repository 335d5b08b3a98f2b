"""The `[table]` section of the settings, and the command that changes its rules."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from controller.core.down.words import PedalMode, RefereeMode
from controller.core.table.commands import Command

RulesName = Annotated[str, Field(min_length=1, max_length=400)]


class TableSettings(BaseModel, frozen=True, extra="forbid"):
    pedal: PedalMode = Field(
        "timed",
        description="timed: a press runs one bump. hold: it runs while held. toggle: one press starts, the next stops.",
    )
    referee: RefereeMode | None = Field(
        None, description="off, advise or auto_stop. Left out, a real camera advises and the simulated one stops."
    )
    rules: RulesName = Field("fat8", description="The rule set for practice and for new games: a name or a .toml file.")
    bumps: dict[str, int | float] = Field(
        {}, description="Bump lengths laid over that rule set, such as {snap_s = 1.2, stoppages = 3}."
    )


class SetRules(Command):
    """Choose the rule set and bump lengths for practice and for new games. An open game keeps its own."""

    do: Literal["set_rules"] = "set_rules"
    rules: Annotated[str, Field(pattern=r"^[^/\\.]{1,80}$")] | None = None
    bumps: dict[str, int | float] | None = Field(None, max_length=20)
