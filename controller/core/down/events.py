"""What can happen in a down. Events are saved with the game: a new field needs a default."""

from typing import Literal

from pydantic import Field

from controller.core.model import Model
from vision.poses import Unit

OfBall = Literal[
    "snapped", "handed", "pitched", "thrown", "caught", "intercepted",
    "kicked", "blocked", "fielded", "fumbled", "recovered",
]  # fmt: skip
OfBoard = Literal["started", "stopped", "crossed", "juked", "dead"]
Amendment = Literal["changed", "named", "marked"]  # the play, who has the ball, and where he got or lost it

_WORDS = {
    "handed": "Handed off",
    "thrown": "Pass thrown",
    "crossed": "Over the line",
    "changed": "Play changed",
    "named": "Ball given",
    "marked": "Place marked",
}


class Place(Model):
    yd: float  # from the goal line of the side that snapped or kicked, as the game's spots are
    across_yd: float | None = None


class Who(Model):
    """As much as is known of who had a part in an event, and where and when."""

    side: Unit = "offense"
    figure: int | None = Field(None, exclude=True)  # an id means nothing once the camera has restarted
    jersey: int | None = None
    place: Place | None = None
    frame: int | None = None  # the camera's


class Event(Model):
    """Of `thrown`, `who` is the receiver. Of `dead`, it is the tackler, but with the side whose ball it is."""

    kind: OfBall | OfBoard | Amendment
    who: Who = Who()
    detail: str = ""  # the bump that `started`, the moment that it `stopped` in, the result, or the play
    owed_ms: int | None = None  # of a bump that was cut short
    entry: int = 0  # the events that one press, call or tap adds are taken back together

    @property
    def words(self) -> str:
        if self.kind == "dead":
            return "Down over." if self.detail == "down" else f"{self.detail.replace('_', ' ').capitalize()}."
        name = _WORDS.get(self.kind, self.kind.capitalize())
        if self.who.jersey is None or self.kind == "thrown":
            return f"{name} by the {self.who.side}." if self.kind == "recovered" else f"{name}."
        return f"{name} {'to' if self.kind in ('handed', 'pitched', 'named') else 'by'} #{self.who.jersey}."
