"""A team's runs on the bench, and the sheet that sums them up."""

from datetime import datetime
from statistics import fmean, stdev

from controller.core.game.teams import Player, Team
from controller.core.model import Model
from controller.core.tuning.runs import Push, Sprint


class Run(Model):
    number: int  # the player's
    at: datetime
    sitting: datetime  # when the first of these runs was made
    sprint: Sprint | None = None
    push: Push | None = None
    left_out: bool = False  # by the coach


class Measure(Model):
    """Of the latest sitting."""

    mean: float
    spread: float | None  # the standard deviation, given two runs
    change: float | None  # since the sitting before


class Row(Model):
    number: int
    name: str
    position: str
    time_s: Measure | None
    top_mm_s: Measure | None
    drift_deg_per_100mm: Measure | None
    push_mm: Measure | None
    pushes_won: float  # against each opponent only the latest sitting counts, and an even push is half
    pushes: int
    runs: tuple[Run, ...]  # of the latest sitting of each test
    earlier: tuple[Sprint, ...]  # of the sitting before


def sheet(team: Team, runs: tuple[Run, ...]) -> list[Row]:
    listed = {player.number for player in team.players}
    players = [*team.players, *(Player(number=n) for n in sorted({run.number for run in runs} - listed))]
    return [_row(player, [run for run in runs if run.number == player.number]) for player in players]


def _row(player: Player, runs: list[Run]) -> Row:
    counted = [run for run in runs if not run.left_out]
    sprints = [[run.sprint for run in each if run.sprint] for each in _sittings([r for r in counted if r.sprint])]
    pushes = [[run.push for run in each if run.push] for each in _sittings([r for r in counted if r.push])]
    by_opponent = {each[0].against: each for each in reversed(pushes)}
    bouts = [push for each in by_opponent.values() for push in each]
    rematches = [each for each in pushes if each[0].against == pushes[0][0].against]
    latest = (_sittings([run for run in runs if getattr(run, test)])[:1] for test in ("sprint", "push"))
    return Row(
        **player.model_dump(include={"number", "name", "position"}),
        time_s=_measure([[each.time_s for each in sitting] for sitting in sprints]),
        top_mm_s=_measure([[each.top_mm_s for each in sitting] for sitting in sprints]),
        drift_deg_per_100mm=_measure([[each.drift_deg_per_100mm for each in sitting] for sitting in sprints]),
        push_mm=_measure([[each.gain_mm for each in sitting] for sitting in rematches]),
        pushes_won=sum(push.points for push in bouts),
        pushes=len(bouts),
        runs=tuple(run for sittings in latest for sitting in sittings for run in sitting),
        earlier=tuple(sprint for sitting in sprints[1:2] for sprint in sitting),
    )


def _sittings(runs: list[Run]) -> list[list[Run]]:
    """Latest first."""
    times = sorted({run.sitting for run in runs}, reverse=True)
    return [[run for run in runs if run.sitting == time] for time in times]


def _measure(sittings: list[list[float | None]]) -> Measure | None:
    now, *before = [[value for value in each if value is not None] for each in sittings] or [[]]
    if not now:
        return None
    earlier = next(filter(None, before), None)
    return Measure(
        mean=round(fmean(now), 2),
        spread=round(stdev(now), 2) if len(now) > 1 else None,
        change=round(fmean(now) - fmean(earlier), 2) if earlier else None,
    )
