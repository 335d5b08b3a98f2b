"""Solitaire play as `state.solitaire` shows it."""

from typing import Literal

from pydantic import Field, JsonValue

from controller.core.game.sideline import Ratings, Working
from controller.core.game.sideline_terms import Coach
from controller.core.model import Model


class RollOffer(Model):
    """A roll or decision that the last down calls for."""

    label: str
    command: dict[str, JsonValue] = Field(description="Send it with an `id`, and with the fields that `needs` names.")
    needs: tuple[Literal["number", "yards", "ball_to"], ...] = ()
    dice: bool = Field(True, description="The command takes `rolls`.")


class PlayerOut(Model):
    number: int
    name: str
    reason: str
    until: str


class PlayerMood(Model):
    number: int
    name: str
    morale: int
    trusted: bool = Field(description="A coach kept him in: `judge_player` says how that went.")
    demoted: bool


class BenchView(Model):
    ratings: Ratings
    captains: tuple[int, ...]
    has_trainer: bool
    tough_venue: bool
    home_streak: int
    away_streak: int
    morale: int
    leadership: dict[Coach, int]
    ejected: bool = Field(description="The head coach is.")
    rallied: bool
    out: tuple[PlayerOut, ...]
    players: tuple[PlayerMood, ...]


class SolitaireView(Model):
    options: tuple[str, ...] = Field(description="The options that are on.")
    commands: tuple[str, ...] = Field(description="The `do`s that fit now.")
    offers: tuple[RollOffer, ...]
    last: Working | None
    timing: Working | None = Field(description="What the last down took off the clock, by the timing chart.")
    home: BenchView
    away: BenchView
