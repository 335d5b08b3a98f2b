"""The game in words, for the scoreboard and the play-by-play."""

import math

from controller.core.game.downs import KICKS
from controller.core.game.entries import Play
from controller.core.game.field import field_goal_yards
from controller.core.game.outcome import Outcome
from controller.core.game.state import Called, GameState, Setup, Situation
from controller.core.game.teams import Team
from controller.core.model import Side, other

_ORDINALS = ("1st", "2nd", "3rd", "4th")
_PHASES = {"kickoff": "Kickoff", "free_kick": "Free kick", "try": "Try", "final": "Final"}
_SCORES = {
    "touchdown": "Touchdown",
    "safety": "Safety",
    "two_point_try": "Two points",
    "try_return": "Two points",
    "try_safety": "One-point safety",
}


def period(number: int) -> str:
    return _ORDINALS[number - 1] if number <= 4 else "OT" if number == 5 else f"{number - 4}OT"


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def score(state: GameState, setup: Setup) -> str:
    return f"{setup.teams.away.name} {state.score.away}, {setup.teams.home.name} {state.score.home}"


def spot(ball_on: int, team: Side, setup: Setup) -> str:
    """A spot that is counted from `team`'s goal line, as "HOM 34"."""
    if ball_on == 50:
        return "50"
    half = setup.teams[team if ball_on < 50 else other(team)].short
    yards = min(ball_on, 100 - ball_on)
    return f"{half} {yards}" if yards > 0 else f"{half} end zone"


def down(situation: Situation) -> str:
    if situation.phase != "scrimmage":
        return _PHASES[situation.phase]
    return f"{_ORDINALS[situation.down - 1]} & {'Goal' if situation.line_to_gain >= 100 else situation.distance}"


def situation(now: Situation, setup: Setup) -> str:
    if now.phase == "final":
        return "Final"
    what = down(now) if now.phase == "scrimmage" else down(now).lower()
    return f"{setup.teams[now.possession].short} {what} at {_the(spot(now.ball_on, now.possession, setup))}"


def play(before: Situation, entry: Play, played: Outcome, outcome: Outcome, setup: Setup) -> str:
    """`played` is the down as it was run, and `outcome` what stands after its flags."""
    parts = [_action(before, entry, played, setup)]
    if entry.tackler is not None and not played.scored:
        carrying = played.after.possession if played.changed else before.possession
        parts[0] += f" (tackle by {setup.teams[other(carrying)].player(entry.tackler)})"
    if played.touchback and entry.result != "fair_catch":
        parts.append("Touchback")
    if outcome.pending:
        parts.append("Result pending")
    parts += [penalty(foul, setup) for foul in outcome.fouls]
    if not outcome.stands:
        parts.append("No play")
    if outcome.scored and outcome.scored.how in _SCORES:
        parts.append(f"{_SCORES[outcome.scored.how]}, {setup.teams[outcome.scored.team].name}")
    elif before.phase == "try" and outcome.stands and not outcome.scored and entry.good is not False:
        parts.append("No score")
    elif outcome.new_series and not outcome.changed:
        parts.append("First down" if outcome.after.possession == before.possession else "Turnover on downs")
    return ". ".join(parts) + "."


def penalty(foul: Called, setup: Setup) -> str:
    team = setup.teams[foul.team]
    who = team.name if foul.player is None else f"{team.name} {team.player(foul.player)}"
    return f"{foul.name} on {who}, {_yards(foul.yards) if foul.status == 'accepted' else foul.status}"


def _action(before: Situation, entry: Play, played: Outcome, setup: Setup) -> str:
    offense = setup.teams[before.possession]
    if entry.kind in KICKS:
        return _by(offense, entry.kicker, _kick(before, entry)) + _return(before, entry, played, setup)
    target = "" if entry.carrier is None else f" to {offense.player(entry.carrier)}"
    gain = "" if played.pending else _gain(before, played, setup) + (", out of bounds" if entry.out_of_bounds else "")
    match entry.kind:
        case "pass":
            return _by(offense, entry.passer, f"pass{target}{gain}")
        case "incomplete":
            return _by(offense, entry.passer, f"pass{target} incomplete")
        case "spike":
            return _by(offense, entry.passer, "spike")
        case "sack":
            return _by(offense, entry.carrier if entry.passer is None else entry.passer, f"sacked{gain}")
        case "interception":
            return _by(offense, entry.passer, "pass intercepted") + _return(before, entry, played, setup)
        case "fumble" | "fumble_lost":
            lost = "fumble lost" + _return(before, entry, played, setup)
            fumble = lost if entry.kind == "fumble_lost" else "fumble" if played.changed else f"fumble, kept{gain}"
            if entry.caught:
                return _by(offense, entry.passer, f"pass{target} complete, then {fumble}")
            return _by(offense, entry.carrier, fumble)
    return _by(offense, entry.carrier, entry.kind + gain)


def _kick(before: Situation, entry: Play) -> str:
    if entry.kind != "field_goal":
        name: str = "free kick" if before.phase == "free_kick" else entry.kind
        return name + {"blocked": " blocked", "short": " short"}.get(entry.result or "", "")
    name = "extra point" if before.phase == "try" else f"{field_goal_yards(before.ball_on)}-yard field goal"
    if entry.good is None and not entry.result:
        return name
    return f"{name} {'good' if entry.good else 'blocked' if entry.result == 'blocked' else 'no good'}"


def _return(before: Situation, entry: Play, played: Outcome, setup: Setup) -> str:
    if played.touchback and entry.result != "fair_catch":
        return ""
    team = setup.teams[before.possession if entry.recovered_by == "offense" else other(before.possession)]
    who = "" if entry.returner is None else f" by {team.player(entry.returner)}"
    end = entry.changed_at if entry.end is None else entry.end
    where = "" if end is None else _the(spot(end, before.possession, setup))
    at = f" at {where}" if where else ""
    if entry.recovered_by == "offense":
        return f", recovered{who or f' by {team.name}'}{at}"
    if entry.result == "fair_catch":
        return f", fair catch{who}{at}"
    if entry.result == "returned" or entry.changed_at not in (None, end) or (who and entry.changed_at is None):
        return f", returned{who}" + (f" to {where}" if where else "")
    if entry.out_of_bounds:
        return f", out of bounds{at}"
    return f", down{who}{at}" if where else ""


def _gain(before: Situation, played: Outcome, setup: Setup) -> str:
    yards = played.yards
    amount = "no gain" if yards == 0 else _yards(yards) if yards > 0 else f"a loss of {_yards(-yards)}"
    if played.scored:
        return f" for {amount}"
    return f" for {amount} to {_the(spot(before.ball_on + yards, before.possession, setup))}"


def _by(team: Team, number: int | None, action: str) -> str:
    return action[0].upper() + action[1:] if number is None else f"{team.player(number)} {action}"


def _yards(count: int) -> str:
    return f"{count} yard{'' if count == 1 else 's'}"


def _the(place: str) -> str:
    return f"the {place}" if place == "50" or place.endswith("end zone") else place
