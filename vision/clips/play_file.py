"""play.json: what a coach would say about the play in a recording."""

import itertools
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from vision.calibration.rig import Coordinate
from vision.documents import Document, Part
from vision.messages import Watching
from vision.poses import Direction

Seconds = Annotated[float, Field(ge=0)]


class TimedTap(Part):
    t: Seconds
    pixel: tuple[Coordinate, Coordinate]


class PlayFile(Document):
    offense_runs: Direction
    scrimmage: float | None = Field(None, ge=0, le=100)
    motor: tuple[tuple[Seconds, Seconds | None], ...] = Field(min_length=1)
    watch: Watching | Literal["pass"]  # a pass is thrown in the stoppage after the last bump
    tap: TimedTap | None = None  # on the carrier, the intended receiver or the passer
    frame_times: tuple[Seconds, ...] | None = None  # for a video that keeps none of its own, as a clip's MJPEG

    @model_validator(mode="after")
    def _times_run_forwards(self) -> Self:
        switches = [time_s for bump in self.motor for time_s in bump]
        known = [time_s for time_s in switches if time_s is not None]
        if None in switches[:-1] or known != sorted(known):
            raise ValueError("motor: give each bump as [on, off] in order of time; only the last may end in null")
        if self.watch == "pass" and switches[-1] is None:
            raise ValueError("motor: a pass is thrown after the last bump, so give the time at which that ended")
        if any(later <= earlier for earlier, later in itertools.pairwise(self.frame_times or ())):
            raise ValueError("frame_times: each must be later than the one before")
        return self

    def bump_at(self, time_s: float) -> int | None:
        running = (n for n, (on, off) in enumerate(self.motor) if on <= time_s and (off is None or time_s < off))
        return next(running, None)
