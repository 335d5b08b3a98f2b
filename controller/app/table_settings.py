"""The `[table]` section of the settings."""

from typing import Annotated

from pydantic import BaseModel, Field

from controller.core.down.words import PedalMode, RefereeMode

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
