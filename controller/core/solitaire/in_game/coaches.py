"""Leadership points, and the challenges that cost them."""

from config.errors import UserError
from controller.core.game.entries import Challenge, Penalty
from controller.core.game.sideline import Turn
from controller.core.game.sideline_terms import Coach
from controller.core.model import Side, other
from controller.core.rules.rule_set import Foul
from controller.core.solitaire import commands
from controller.core.solitaire.dice import Outcome
from controller.core.solitaire.in_game.solo import Solo
from controller.core.solitaire.morale import reaction

TITLES: dict[Coach, str] = {
    "head": "head coach",
    "offense": "offensive coordinator",
    "defense": "defensive coordinator",
}


def leadership(solo: Solo, team: Side, coach: Coach) -> int:
    start = solo.options.head_coach_leadership if coach == "head" else solo.fat8.leadership.assistant
    staff = solo.sideline[team].coach(coach)
    return max(0, start + staff.points_change - staff.pressure)


def add_points(solo: Solo, team: Side, coach: Coach, points: int) -> None:
    points = max(points, -leadership(solo, team, coach))
    if points:
        solo.change_coach(team, coach, points_change=solo.sideline[team].coach(coach).points_change + points)
        solo.dice.note(f"The {TITLES[coach]}'s leadership goes {points:+}, to {leadership(solo, team, coach)}.")


def why_unable(solo: Solo, team: Side, coach: Coach, cost: int = 0) -> str | None:
    who, points = f"The {TITLES[coach]} of {solo.team_name(team)}", leadership(solo, team, coach)
    if solo.sideline[team].coach(coach).ejected:
        return f"{who} has been ejected."
    return f"{who} has {points} leadership, and that costs {cost}." if points < cost else None


def pay(solo: Solo, team: Side, coach: Coach, cost: int) -> None:
    if refusal := why_unable(solo, team, coach, cost):
        raise UserError(refusal)
    add_points(solo, team, coach, -cost)


def challenge(solo: Solo, entry: Challenge) -> Outcome:
    cost = solo.fat8.leadership.cost
    pay(solo, entry.team, "head", cost)
    loser = other(entry.team) if entry.play or entry.change else entry.team
    if not solo.sideline[loser].coach("head").ejected:
        solo.owe(Turn(do="coach_reaction", team=loser))
    return Outcome(text=f"{solo.team_name(entry.team)} spend {cost} leadership on a challenge.")


def coach_reaction(solo: Solo, command: commands.CoachReaction) -> Outcome:
    team = command.team
    refusal = "Only the coach who has just lost a challenge reacts. Enter the challenge first."
    solo.take_owed(Turn(do=command.do, team=team), refusal)
    outbursts = solo.sideline[team].coach("head").outbursts
    found = reaction(solo.fat8.leadership, solo.dice, outbursts, solo.options.leadership_is_earned)
    solo.change_coach(team, "head", outbursts=outbursts + found.outburst, ejected=found.ejected)
    add_points(solo, team, "head", found.leadership)
    if found.yards and not solo.state.ending:
        name = "Personal foul by the coach" if found.outburst else "Sideline warning"
        terms = Foul(name=name, yards=found.yards, enforced="succeeding", first_down=found.outburst)
        solo.then.append(Penalty(foul=terms, on=team, when="dead_ball"))
    return found
