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
        name = {"dead": "Down over", "changed": "Play changed", "named": "Carrier named", "marked": "Place marked"}
        jersey = None if self.kind in ("dead", "thrown") else self.who.jersey
        link = "to" if self.kind in ("handed", "pitched", "named") else "by"
        return name.get(self.kind, self.kind.capitalize()) + ("." if jersey is None else f" {link} #{jersey}.")
