"""A team as a game knows it."""

from typing import Annotated

from pydantic import Field, StringConstraints

from controller.core.model import PRINTABLE, Jersey, Model

MAX_PLAYERS = 200
TeamName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=PRINTABLE)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=80, pattern=PRINTABLE)]


class Player(Model):
    number: Jersey
    name: Label = ""
    position: Label = ""
    weight_g: float | None = Field(default=None, gt=0)  # the figure on its base


class Team(Model):
    name: TeamName
    abbreviation: Annotated[Label, Field(max_length=5)] = ""
    colour: str | None = Field(default=None, pattern=r"^#[0-9a-fA-F]{6}$")
    players: tuple[Player, ...] = Field(default=(), max_length=MAX_PLAYERS)

    @property
    def short(self) -> str:
        return self.abbreviation or "".join(self.name.split())[:3].upper()

    def name_of(self, number: int) -> str:
        return next((player.name for player in self.players if player.number == number), "")

    def player(self, number: int) -> str:
        """How the play-by-play names a player, whether or not the roster has him."""
        return f"#{number} {self.name_of(number)}".strip()
