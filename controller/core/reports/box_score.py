"""Team and player statistics, counted as the NCAA does: a sack is a rush, and a try is in no total but points."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from controller.core.game.book import Book
from controller.core.game.downs import KICKS, TURNOVERS
from controller.core.game.entries import Play
from controller.core.game.events import PlayEvent
from controller.core.model import SIDES, Model, Pair, Side, other
from controller.core.reports.drives import Drive

Credit = tuple[Side, int | None, dict[str, int]]  # a team, its player if he is known, and what they are credited with


class _Totals(Model):
    rushes: int = 0
    rushing_yards: int = 0
    rushing_touchdowns: int = 0
    pass_attempts: int = 0
    completions: int = 0
    passing_yards: int = 0
    passing_touchdowns: int = 0
    interceptions_thrown: int = 0
    fumbles: int = 0
    fumbles_lost: int = 0
    field_goal_attempts: int = 0
    field_goals: int = 0
    punts: int = 0
    punt_yards: int = 0
    returns: int = 0
    return_yards: int = 0
    sacks: int = 0
    interceptions: int = 0
    penalties: int = 0
    penalty_yards: int = 0
    points: int = 0


class TeamBox(_Totals):
    first_downs: int = 0
    plays: int = 0
    total_yards: int = 0
    third_downs: int = 0
    third_downs_made: int = 0
    fourth_downs: int = 0
    fourth_downs_made: int = 0
    turnovers: int = 0
    possession_s: int = 0


class PlayerBox(_Totals):
    team: Side
    number: int
    name: str
    receptions: int = 0
    receiving_yards: int = 0
    receiving_touchdowns: int = 0
    tackles: int = 0


TEAM_COUNTS = tuple(TeamBox.model_fields)
PLAYER_COUNTS = tuple(name for name in PlayerBox.model_fields if name not in ("team", "number", "name"))


def box_score(book: Book, drives: list[Drive]) -> tuple[Pair[TeamBox], list[PlayerBox]]:
    teams: dict[Side, Counter[str]] = {side: Counter() for side in SIDES}
    players: defaultdict[tuple[Side, int], Counter[str]] = defaultdict(Counter)
    for down in book.downs:
        for side, number, counts in _credits(down):
            teams[side].update({name: count for name, count in counts.items() if name in TeamBox.model_fields})
            if number is not None:
                players[side, number].update(counts)
    for drive in drives:
        teams[drive.team]["possession_s"] += drive.seconds
    boxes = {side: TeamBox.model_validate({**teams[side], "points": book.state.score[side]}) for side in SIDES}
    return Pair[TeamBox](**boxes), [
        PlayerBox.model_validate(
            {**counts, "team": side, "number": number, "name": book.setup.teams[side].name_of(number)}
        )
        for (side, number), counts in sorted(players.items())
    ]


def _credits(down: PlayEvent) -> Iterator[Credit]:
    for foul in down.fouls:
        if foul.status == "accepted":
            yield foul.team, foul.player, {"penalties": 1, "penalty_yards": foul.yards}
    touchdown = down.scored is not None and (down.scored.team, down.scored.how) == (down.team, "touchdown")
    moves_the_chains = touchdown and down.kind != "punt" and down.before.line_to_gain < 100
    if down.before.phase == "scrimmage" and (down.first_down or moves_the_chains):
        yield down.team, None, {"first_downs": 1}
    play = down.entry
    if play is None or not down.stands:
        return
    if down.scored and down.scored.how not in ("safety", "try_safety"):
        scorer = play.kicker if play.good else play.carrier if play.returner is None else play.returner
        yield down.scored.team, scorer, {"points": down.scored.points}
    if down.before.phase == "try":
        return
    if play.kind in KICKS:
        yield from _kick(down, play)
    else:
        yield from _from_scrimmage(down, play, touchdown)
    yield from _return(down, play)


def _from_scrimmage(down: PlayEvent, play: Play, touchdown: bool) -> Iterator[Credit]:
    team, yards = down.team, down.yards
    yield team, None, {"plays": 1, "total_yards": yards, "turnovers": down.turnover}
    if name := {3: "third_downs", 4: "fourth_downs"}.get(down.before.down):
        yield team, None, {name: 1, f"{name}_made": down.first_down or touchdown}
    after_catch = play.caught or play.passer not in (None, play.carrier)
    caught = play.kind == "pass" or (play.kind.startswith("fumble") and after_catch)
    if caught:
        yield team, play.passer, {"completions": 1, "passing_yards": yards, "passing_touchdowns": touchdown}
        yield team, play.carrier, {"receptions": 1, "receiving_yards": yards, "receiving_touchdowns": touchdown}
    grounded = play.kind == "incomplete" and yards < 0  # counts as a sack does
    if caught or (play.kind in ("incomplete", "spike", "interception") and not grounded):
        yield team, play.passer, {"pass_attempts": 1, "interceptions_thrown": play.kind == "interception"}
    else:
        runner = play.passer if play.carrier is None or grounded else play.carrier
        yield team, runner, {"rushes": 1, "rushing_yards": yards, "rushing_touchdowns": touchdown}
    if play.kind.startswith("fumble"):
        yield team, play.carrier, {"fumbles": 1, "fumbles_lost": down.turnover}
    if play.kind == "interception":
        yield other(team), play.returner, {"interceptions": 1}
    elif play.kind != "fumble_lost":
        yield other(team), play.tackler, {"tackles": 1, "sacks": play.kind == "sack"}


def _kick(down: PlayEvent, play: Play) -> Iterator[Credit]:
    if play.kind == "field_goal":
        yield down.team, play.kicker, {"field_goal_attempts": 1, "field_goals": bool(play.good)}
    elif play.kind == "punt":
        landed = 100 if play.touchback else play.end if play.changed_at is None else play.changed_at
        yards = 0 if landed is None or play.result == "blocked" else max(0, min(100, landed) - down.before.ball_on)
        yield down.team, play.kicker, {"punts": 1, "punt_yards": yards}


def _return(down: PlayEvent, play: Play) -> Iterator[Credit]:
    if play.kind not in (*KICKS, *TURNOVERS):
        return
    if play.recovered_by == "offense":
        muffed = play.kind == "punt" and play.result not in ("blocked", "short")
        if muffed or play.kind in TURNOVERS or play.result == "returned":
            yield other(down.team), None, {"fumbles": 1, "fumbles_lost": 1, "turnovers": 1}
        return
    yield down.team, play.tackler, {"tackles": 1}
    ran = play.result in (None, "returned", "blocked") and not play.touchback
    if ran and (play.changed_at is not None or play.result == "returned") and play.end is not None and play.end < 100:
        yards = 0 if play.changed_at is None else min(100, play.changed_at) - max(0, play.end)
        yield other(down.team), play.returner, {"returns": 1, "return_yards": yards}
