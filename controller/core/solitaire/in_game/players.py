"""Players who are hurt or sent off."""

from config.errors import UserError
from controller.core.game.sideline import Progress, Turn
from controller.core.solitaire import commands
from controller.core.solitaire.dice import Outcome
from controller.core.solitaire.in_game import absences
from controller.core.solitaire.in_game.solo import Solo
from controller.core.solitaire.injuries import Injury, flagrant, injury, trainer
from controller.core.solitaire.tables import Span
from controller.core.solitaire.words import how_long


def injury_roll(solo: Solo, command: commands.InjuryRoll) -> Outcome:
    team, number = command.team, command.number
    solo.take(Turn(do=command.do, team=team, number=number, injured=command.injured))
    found = injury(solo.fat8.injury, solo.dice, solo.options.injuries == "advanced", command.injured)
    if solo.sideline[team].athlete(number).patched:
        found = _hit_again(solo, command, found)
    if found.unit and found.injury:
        absences.send_off(solo, team, number, Span(found.out_for, found.unit), "injury", found.injury)
    if found.severity == "mild" and solo.options.trainer and solo.sideline[team].has_trainer:
        solo.owe(Turn(do="see_trainer", team=team, number=number))
    return found


def _hit_again(solo: Solo, command: commands.InjuryRoll, found: Injury) -> Injury:
    solo.change_athlete(command.team, command.number, patched=False)
    reason = "hit again after the trainer's care"
    absences.send_off(solo, command.team, command.number, Span(1, "games"), "injury", reason, until=Progress(plays=0))
    return found.but(text=f"{found.text} He was already patched up, so he misses the next game.")


def see_trainer(solo: Solo, command: commands.SeeTrainer) -> Outcome:
    team, number = command.team, command.number
    refusal = "The trainer treats a mild injury, once, before the next snap. This player has none waiting."
    solo.take_owed(Turn(do=command.do, team=team, number=number), refusal)
    treated = trainer(solo.fat8.injury, solo.dice)
    bench = solo.sideline[team]
    injuries = [absence for absence in bench.absences if (absence.number, absence.cause) == (number, "injury")]
    if treated.passed and injuries:
        # Care never keeps him out for longer: whichever ends first brings him back.
        until, series = injuries[-1].until, absences.ends(solo, solo.fat8.injury.trainer_out)
        possessions = min(filter(None, (until.possessions, series.possessions)))
        sooner = until.but(possessions=possessions, hurt_in_play=series.hurt_in_play)
        solo.change_bench(team, absences=(*bench.without(number, "injury").absences, injuries[-1].but(until=sooner)))
        solo.change_athlete(team, number, patched=True)
    return treated


def flagrant_roll(solo: Solo, command: commands.FlagrantRoll) -> Outcome:
    team, number = command.team, command.number
    solo.take(Turn(do=command.do, team=team, number=number))
    earlier = solo.sideline[team].athlete(number).flagrant_fouls
    period = next((line.period for line in solo.since_snap() if line.fouls), solo.state.period)
    found = flagrant(solo.fat8.flagrant, solo.dice, period > 2, earlier)
    if found.flagrant:
        solo.change_athlete(team, number, flagrant_fouls=earlier + 1)
        span = Span(int(found.next_game), "games")
        absences.send_off(solo, team, number, span, "flagrant", "a flagrant foul", next_half=found.next_half)
    return found


def sit_out(solo: Solo, command: commands.SitOut) -> Outcome:
    span = Span(command.length, command.unit)
    if not span.length and span.unit not in ("games", "season"):
        raise UserError(f"He must be out for at least one of those {span.unit}. Give a length from 1 to 99.")
    absences.send_off(solo, command.team, command.number, span, "injury", "the coach's decision")
    return Outcome(text=f"Out for {how_long(span)}.")


def reinstate(solo: Solo, command: commands.Reinstate) -> Outcome:
    team, number = command.team, command.number
    bench = solo.sideline[team]
    if bench.without(number) == bench and not bench.athlete(number).demoted:
        raise UserError(f"{solo.player_name(team, number)} is not out. Check the team and the number.")
    solo.set_bench(team, bench.without(number))
    solo.change_athlete(team, number, demoted=False)
    return Outcome(text="Back in his place.")
