"""A player's mistakes and morale, and what his captain and coaches can do about them."""

from config.errors import UserError
from controller.core.game.sideline import Turn
from controller.core.game.sideline_terms import Mistake
from controller.core.model import Side
from controller.core.solitaire import commands
from controller.core.solitaire.dice import Outcome
from controller.core.solitaire.in_game import absences, coaches
from controller.core.solitaire.in_game.solo import Solo
from controller.core.solitaire.morale import check, extreme_case
from controller.core.solitaire.tables import Span
from controller.core.solitaire.words import counted

INFRACTIONS: tuple[Mistake, ...] = ("personal_foul", "holding", "other_foul")
ONE_TOO_MANY: tuple[Mistake, ...] = ("interception", "fumble", "burned")


def player_mistake(solo: Solo, command: commands.PlayerMistake) -> Outcome:
    team, number = command.team, command.number
    solo.take(Turn(do=command.do, team=team, number=number, mistake=command.mistake))
    mistakes = (*solo.sideline[team].athlete(number).mistakes, command.mistake)
    athlete = solo.change_athlete(team, number, mistakes=mistakes)
    solo.dice.note(f"{command.mistake.replace('_', ' ').capitalize()}: {counted(len(mistakes), 'mistake')} so far.")
    if why := _why_extreme(mistakes):
        return _extreme(solo, team, number, why)

    checked = check(solo.dice, "his morale", solo.player_morale(team, number))
    if checked.passed:
        return checked.but(text="He shrugs it off.")
    solo.change_athlete(team, number, failed_checks=athlete.failed_checks + 1)
    if athlete.failed_checks:
        return _extreme(solo, team, number, "A second failed check")
    if len(mistakes) < solo.fat8.morale.benched_from[command.mistake]:
        return checked.but(text="Rattled, but one such mistake does not bench him.")

    if _captain(solo, team, number) is not None:
        solo.owe(Turn(do="captain_talk", team=team, number=number))
    solo.owe(Turn(do="keep_player", team=team, number=number))
    absences.send_off(solo, team, number, Span(1, "series"), "benched", "rattled")
    return checked.but(text="Rattled: benched for a series, unless a captain or a coach steps in.")


def _why_extreme(mistakes: tuple[Mistake, ...]) -> str | None:
    latest = mistakes[-1]
    if latest == "unsportsmanlike":
        return "Unsportsmanlike conduct"
    if latest in INFRACTIONS and any(mistake in (*INFRACTIONS, "unsportsmanlike") for mistake in mistakes[:-1]):
        return "Another foul"
    return "The same mistake again" if latest in ONE_TOO_MANY and latest in mistakes[:-1] else None


def _extreme(solo: Solo, team: Side, number: int, why: str) -> Outcome:
    solo.dice.note(f"{why} is an extreme case.")
    solo.settle(team, number)
    case = extreme_case(solo.fat8.morale, solo.dice)
    if case.unit:
        absences.send_off(solo, team, number, Span(case.out_for, case.unit), "benched", "benched by the coach")
    if case.demoted:
        solo.change_athlete(team, number, demoted=True)
    coaches.add_points(solo, team, "head", case.leadership)
    return case


def _captain(solo: Solo, team: Side, number: int) -> int | None:
    """The steadiest of the other captains who are not out."""
    present = [one for one in solo.sideline[team].captains if one != number and not absences.is_out(solo, team, one)]
    return max(present, key=lambda captain: solo.player_morale(team, captain), default=None)


def captain_talk(solo: Solo, command: commands.CaptainTalk) -> Outcome:
    team, number = command.team, command.number
    refusal = "A captain who is not out can talk once to a player who has just been benched. There is no such pair."
    solo.take_owed(Turn(do=command.do, team=team, number=number), refusal)
    if (captain := _captain(solo, team, number)) is None:
        raise UserError(refusal)
    talked = check(solo.dice, f"captain #{captain}'s talk", solo.player_morale(team, captain))
    if not talked.passed:
        return talked.but(text="The captain does not get through to him.")
    _unbench(solo, team, number)
    solo.change_athlete(team, number, failed_checks=0)
    return talked.but(text="The captain settles him, and he stays in.")


def keep_player(solo: Solo, command: commands.KeepPlayer) -> Outcome:
    team, number, coach = command.team, command.number, command.coach
    refusal = "A coach has one chance to keep in a player who has just been benched, and none in an extreme case."
    solo.take_owed(Turn(do=command.do, team=team, number=number), refusal)
    table, title = solo.fat8.leadership, coaches.TITLES[coach]
    coaches.pay(solo, team, coach, table.cost if command.by == "points" else 0)
    if command.by == "points":
        _unbench(solo, team, number)
        return Outcome(text=f"The {title} spends {table.cost} leadership to keep him in.")

    checked = check(solo.dice, f"the {title}'s leadership", coaches.leadership(solo, team, coach))
    if not checked.passed:
        return checked.but(text="He stays on the bench.")
    _unbench(solo, team, number)
    change = max(solo.sideline[team].athlete(number).morale_change, table.inspired_morale)
    solo.change_athlete(team, number, morale_change=change, trusted_by=coach)
    return checked.but(text=f"The {title} trusts him: he stays in, with morale {solo.player_morale(team, number)}.")


def _unbench(solo: Solo, team: Side, number: int) -> None:
    solo.set_bench(team, solo.sideline[team].without(number, "benched"))
    solo.settle(team, number)


def judge_player(solo: Solo, command: commands.JudgePlayer) -> Outcome:
    team, number, table = command.team, command.number, solo.fat8.leadership
    athlete = solo.sideline[team].athlete(number)
    if (coach := athlete.trusted_by) is None:
        raise UserError(f"No coach kept {solo.player_name(team, number)} in on a leadership check.")
    if command.played == "well":
        solo.change_athlete(team, number, trusted_by=None, morale_change=athlete.morale_change + table.reward)
        coaches.add_points(solo, team, coach, table.reward * solo.options.leadership_is_earned)
        return Outcome(text=f"He repays the trust: his morale rises to {solo.player_morale(team, number)}.")
    solo.change_athlete(team, number, trusted_by=None, demoted=True)
    staff = solo.sideline[team].coach(coach)
    pressure, next_game = staff.pressure + table.pressure, staff.pressure_next_game + table.pressure
    solo.change_coach(team, coach, pressure=pressure, pressure_next_game=next_game)
    cost = f"The {coaches.TITLES[coach]} is {table.pressure} leadership short for this game and the next."
    return Outcome(text=f"He loses his starting place. {cost}")
