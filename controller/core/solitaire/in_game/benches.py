"""A team's solitaire values, as the coach sees and sets them."""

from config.errors import UserError
from controller.core.game.sideline import Bench, Ratings
from controller.core.model import Side
from controller.core.solitaire import commands
from controller.core.solitaire.dice import Outcome
from controller.core.solitaire.in_game import absences, coaches, crowd
from controller.core.solitaire.in_game.solo import Solo
from controller.core.solitaire.view import BenchView, PlayerMood, PlayerOut

_STANDING = {"ratings", "captains", "has_trainer", "tough_venue"}
_STREAKS = {"home_streak", "away_streak"}


def show(solo: Solo, team: Side) -> BenchView:
    bench, name = solo.sideline[team], solo.book.setup.teams[team].player
    return BenchView(
        **{field: getattr(bench, field) for field in _STANDING | _STREAKS},
        morale=crowd.morale(solo, team),
        leadership={coach: coaches.leadership(solo, team, coach) for coach in coaches.TITLES},
        ejected=bench.coach("head").ejected,
        rallied=bench.rallied,
        out=tuple(
            PlayerOut(number=absence.number, name=name(absence.number), reason=absence.reason, until=until)
            for absence in bench.absences
            if (until := absences.until_when(solo, absence))
        ),
        players=tuple(
            PlayerMood(
                number=athlete.number,
                name=name(athlete.number),
                morale=solo.player_morale(team, athlete.number),
                trusted=athlete.trusted_by is not None,
                demoted=athlete.demoted,
            )
            for athlete in sorted(bench.athletes, key=lambda athlete: athlete.number)
            if athlete.morale_change or athlete.demoted
        ),
    )


def set_bench(solo: Solo, command: commands.SetBench) -> Outcome:
    team = command.team
    named = {field: getattr(command, field) for field in command.model_dump(exclude_defaults=True) if field != "team"}
    if not named:
        raise UserError("Name a value to set, such as penalty_offense, captains or morale.")
    ratings = solo.sideline[team].ratings.but(**{key: named[key] for key in Ratings.model_fields if key in named})
    solo.change_bench(team, ratings=ratings, **{key: named[key] for key in _STANDING | _STREAKS if key in named})
    if command.morale is not None:
        crowd.change_morale(solo, team, command.morale - crowd.morale(solo, team))
    for coach, points in command.leadership.items():
        coaches.add_points(solo, team, coach, points - coaches.leadership(solo, team, coach))
    return Outcome(text=f"The coach sets {', '.join(named).replace('_', ' ')}.")


def new_season(solo: Solo, command: commands.NewSeason) -> Outcome:
    bench = solo.sideline[command.team]
    suspensions = tuple(absence for absence in bench.absences if absence.cause == "flagrant")
    solo.set_bench(command.team, Bench(**{field: getattr(bench, field) for field in _STANDING}, absences=suspensions))
    return Outcome(text="A new season begins.")
