"""What a playbook holds. A coach's own plays are saved in this form: a new field needs a default."""

import math
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

TEAM_SIZE = 11
MOST_ON_FELTS = {"offense": 2, "defense": 4}
_LANE_YD, _ROW_YD, _PASSER_YD = 5.5, 4.0, 10.0  # near enough, to aim a rusher

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40, pattern=r"^[^\x00-\x1f]*$")]
Who = Annotated[str, Field(pattern=r"^[A-Z]{1,3}$")]
Degrees = Annotated[float, Field(ge=-180, le=180)]
Kind = Literal["run", "pass"]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Post(_Part):
    """One figure's place, as his own team sees it, in measures that suit a board of any size."""

    who: Who
    lane: float = Field(ge=-4, le=4)  # to the left: linemen are one lane apart, and lane 4 runs along the sideline
    yd: float = Field(ge=0, le=60)  # from the line of scrimmage to the front of the base...
    rows: int = Field(0, ge=0, le=8)  # ...plus this many base lengths
    angle_deg: Degrees = 0  # to the left of straight ahead
    on_felt: bool = False
    # How the simulator tweaks his base, where that is not as usual for his position.
    speed_mm_s: float | None = None
    mass_g: float | None = None
    curve_deg_s: float = 0


Posts = Annotated[tuple[Post, ...], Field(min_length=TEAM_SIZE, max_length=TEAM_SIZE)]


class Formation(_Part):
    name: Name
    posts: Posts  # on offense, the quarterback or kicker is first


class Play(_Part):
    """A call of either side. On defense, `kind` and `yards` are what it is meant to stop."""

    name: Name
    formation: str
    kind: Kind
    yards: int = Field(ge=1, le=40)  # the gain that it is drawn up for
    to: tuple[Who, ...] = Field((), max_length=5)  # the carrier; or the receivers, in order
    throws_at: Literal[1, 2] = 2  # which stoppage
    blitz: tuple[Who, ...] = ()
    angles: dict[Who, Degrees] = {}
    depths: dict[Who, float] = {}  # in place of the formation's `yd`
    felts: tuple[Who, ...] = ()
    as_posted: bool = False  # the formation has the play's own angles and felts, as when a coach has drawn it

    def posts_in(self, formation: Formation) -> tuple[Post, ...]:
        def post_for(post: Post) -> Post:
            at_passer_deg = -math.degrees(math.atan2(post.lane * _LANE_YD, post.yd + post.rows * _ROW_YD + _PASSER_YD))
            angle_deg = at_passer_deg if post.who in self.blitz else self.angles.get(post.who, post.angle_deg)
            yd = self.depths.get(post.who, post.yd)
            return post.model_copy(update={"angle_deg": angle_deg, "yd": yd, "on_felt": post.who in self.felts})

        return formation.posts if self.as_posted else tuple(map(post_for, formation.posts))


class Section(_Part):
    """One side's formations and calls, each by its key."""

    formations: dict[str, Formation] = {}
    plays: dict[str, Play] = {}

    @model_validator(mode="after")
    def _plays_fit_their_formations(self) -> Self:
        for play in self.plays.values():
            if play.formation not in self.formations:
                raise ValueError(f"{play.name} has no formation")
            posts = {post.who for post in self.formations[play.formation].posts}
            if unknown := {*play.to, *play.blitz, *play.angles, *play.depths, *play.felts} - posts:
                raise ValueError(f"{play.name} has no {unknown.pop()}")
        return self

    def posts(self, play: str) -> tuple[Post, ...]:
        return self.plays[play].posts_in(self.formations[self.plays[play].formation])

    def __or__(self, more: Self) -> Self:
        return type(self)(formations=self.formations | more.formations, plays=self.plays | more.plays)

    def without(self, keys: Iterable[str]) -> Self:
        """A coach's own play has a formation of its own, under the same key."""
        gone = set(keys)
        formations = {key: each for key, each in self.formations.items() if key not in gone}
        return type(self)(formations=formations, plays={key: p for key, p in self.plays.items() if key not in gone})


class Kick(_Part):
    kickers: Formation
    receivers: Formation


class Playbook(_Part):
    offense: Section = Section()
    defense: Section = Section()
    kicks: dict[str, Kick] = {}

    def __getitem__(self, unit: Literal["offense", "defense"]) -> Section:
        return self.offense if unit == "offense" else self.defense


class Odds(_Part):
    """A small network. Each row ends with its bias."""

    source: str
    hidden: tuple[tuple[float, ...], ...]
    calls: tuple[tuple[float, ...], ...]
