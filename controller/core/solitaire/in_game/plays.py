"""Enters the result of a chart as a play or a flag."""

from collections.abc import Iterator
from typing import Literal

from config.errors import UserError
from controller.core.down import ball
from controller.core.down.events import Who
from controller.core.down.state import Down
from controller.core.game.entries import Flag, Overrule, Penalty, Play, PlayKind
from controller.core.game.sideline import Question, Turn
from controller.core.model import other
from controller.core.rules.rule_set import Foul
from controller.core.solitaire import commands
from controller.core.solitaire.dice import Outcome, bowl_bound
from controller.core.solitaire.fumble import Recovery, fumble
from controller.core.solitaire.in_game.solo import Solo
from controller.core.solitaire.kicks import onside, squib
from controller.core.solitaire.penalty import ChartFoul, penalty
from controller.core.solitaire.priority import Combined, priority
from controller.core.solitaire.words import counted
from vision.poses import Unit

SNAPS = ("scrimmage", "try")
FREE_KICKS = ("kickoff", "free_kick")
_CARRIED = ("run", "pass", "sack", "fumble")
_OF_A_FUMBLE = {"kind", "fumbled_at", "changed_at"}


def penalty_chart(solo: Solo, command: commands.PenaltyChart) -> Outcome:
    just_snapped = solo.just_played and (command.code or next(solo.downs()).before.phase in SNAPS)
    when = command.when or ("this_play" if solo.state.at_snap else "last_play" if just_snapped else "no_play")
    when = "this_play" if when == "last_play" and solo.state.awaits_spot else when
    down = next(solo.downs(), None) if when == "last_play" else None
    situation = down.before if down else solo.state.situation
    if situation.phase not in SNAPS and not command.code:
        raise UserError("The penalty chart is for plays from scrimmage. Enter a flag on a kickoff yourself.")
    flags = penalty(
        solo.charts.penalty,
        solo.dice,
        command.play,
        command.offense or solo.sideline[situation.possession].ratings.penalty_offense,
        command.defense or solo.sideline[other(situation.possession)].ratings.penalty_defense,
        command.code,
        solo.options.penalties_before_1975,
    )
    fouls = sorted(flags.fouls, key=lambda foul: (-foul.yards, not foul.first_down))
    if when == "no_play":
        fouls = [] if flags.offsetting else fouls[:1]
    elif not fouls[1:] and fouls[0].enforced == "dead_ball" and when == "this_play" and not solo.state.awaits_spot:
        when = "no_play"
    solo.then += [flag for foul in fouls for flag in _flags(foul, when)]
    return flags


def _flags(foul: ChartFoul, when: Literal["this_play", "last_play", "no_play"]) -> list[Penalty]:
    terms = Foul(name=foul.name.capitalize(), yards=foul.yards, enforced=foul.enforced, first_down=foul.first_down)
    if foul.personal:
        terms = terms.but(personal=True, enforced="basic" if foul.on == "defense" else foul.enforced)
    match foul.on:
        case "both":
            return [Penalty(foul=terms, on=team, when="dead_ball") for team in ("offense", "defense")]
        case "return_team":
            return [Penalty(foul=terms, on="defense", when="this_play" if when == "this_play" else "last_play")]
    return [Penalty(foul=terms, on=foul.on, when=when)]


def fumble_chart(solo: Solo, command: commands.FumbleChart) -> Outcome:
    down = None if command.yards or command.new_play else solo.state.down
    last = next(solo.downs(), None) if solo.just_played and not (command.yards or command.new_play) else None
    last = last if last and last.kind in _CARRIED else None
    offense = last.team if last else solo.state.situation.possession
    found = fumble(
        solo.charts.fumble,
        solo.dice,
        command.play,
        command.offense or solo.sideline[offense].ratings.fumble_offense,
        command.defense or solo.sideline[other(offense)].ratings.fumble_defense,
    )
    spot, lost = _downfield(solo, command.yards), found.recovered_by == "defense"
    play = _fumble(spot, lost).but(carrier=command.carrier, out_of_bounds=found.special == "out_of_bounds")
    match found.special:
        case "no_fumble":
            solo.then.append(Play(kind="run", end=spot, carrier=command.carrier))
        case "injured":
            solo.then.append(play.but(returner=command.carrier))
        case "review":
            _enter(solo, play, found, who_has_ball=True)
        case _:
            _enter(solo, play, found, yards_count=-1 if lost else 1)
    if last and last.entry:
        solo.sideline, solo.then = solo.sideline.but(question=None), [*_fumbled_in(last.entry, found)]
    elif down and down.play == "scrimmage" and not down.taken and down.before_whistle.loose != "pass":
        solo.down, solo.then = _fumbled_on_board(down, found), []
    if found.special == "injured" and solo.options.injuries != "off":
        hurt = Turn(do="injury_roll", team=offense, number=command.carrier, injured=True)
        solo.owe(hurt, after_play=solo.state.plays + (last is None))
    return found


def _fumbled_on_board(down: Down, found: Recovery) -> Down:
    """Where the ball ended up is left for the coach to tap."""
    down = down.before_whistle
    if found.special == "no_fumble":
        return ball.over(down.earlier if down.loose and down.earlier else down, None)
    down = down.then() if down.loose else ball.fumble(down, None)
    if found.special == "out_of_bounds":
        return down.dead("out_of_bounds")
    return down.add("recovered", Who(side=found.recovered_by)).dead("down")


def _fumbled_in(play: Play, found: Recovery) -> Iterator[Overrule]:
    if found.special != "no_fumble":
        fumbled = _fumble(play.end, lost=found.recovered_by == "defense").model_dump(include=_OF_A_FUMBLE)
        caught, out = play.caught or play.kind == "pass", found.special == "out_of_bounds"
        yield Overrule(change=fumbled | {"caught": caught, "out_of_bounds": out})


def priority_chart(solo: Solo, command: commands.PriorityChart) -> Outcome:
    table, edition = solo.charts.bowl_bound.priority, solo.options.priority_edition
    found = priority(table, solo.dice, command.offense, command.defense, edition)
    if found.penalty_on:
        terms = Foul(name="Foul", yards=found.yards or 0)
        if found.interference:
            terms = terms.but(name="Pass interference", enforced="interference", first_down=True)
        solo.then.append(Penalty(foul=terms, on=found.penalty_on, when="no_play"))
    elif found.result != "roll_again":
        _enter_combined(solo, found, command.play)
    return found


def _enter_combined(solo: Solo, found: Combined, called: PlayKind) -> None:
    spot = 101 if found.in_end_zone else _downfield(solo, found.yards or found.added_yards)
    match found.result:
        case "touchdown":
            solo.then.append(Play(kind=called, end=100))
        case "incomplete":
            solo.then.append(Play(kind="incomplete"))
        case "interception":
            caught = Play(kind="interception", changed_at=spot, end=spot, out_of_bounds=found.out_of_bounds)
            _enter(solo, caught, found, yards_count=-1)
        case "fumble":
            _enter(solo, _fumble(spot, lost=False), found, who_has_ball=True)
        case result:
            kinds: dict[str, PlayKind] = {"quarterback_runs": "run", "quarterback_trapped": "sack"}
            play = Play(kind=kinds.get(result, called), end=spot, out_of_bounds=found.out_of_bounds)
            _enter(solo, play, found, yards_count=1)


def squib_kick(solo: Solo, _: commands.SquibKick) -> Outcome:
    kick = squib(solo.charts.bowl_bound.squib, solo.dice, bowl_bound(solo.options.bowl_bound_dice))
    fielded = _downfield(solo, kick.kick_yards)
    result = "downed" if kick.yards == 0 else "returned"
    play = Play(kind="kickoff", result=result, changed_at=fielded, end=fielded - (kick.yards or 0))
    if kick.penalty_yards:
        terms = Foul(name="Foul on the return", yards=kick.penalty_yards, enforced="succeeding")
        play = play.but(flags=(Flag(foul=terms, on="offense" if kick.penalty_on == "kicking" else "defense"),))
    fumbled = kick.result == "fumble"
    _enter(solo, play, kick, yards_count=0 if fumbled else -1, who_has_ball=fumbled)
    return kick


def onside_kick(solo: Solo, _: commands.OnsideKick) -> Outcome:
    kick = onside(solo.charts.bowl_bound.onside, solo.dice, bowl_bound(solo.options.bowl_bound_dice))
    spot = _downfield(solo, kick.kick_yards)
    unit: Unit = "offense" if kick.recovered_by == "kicking" else "defense"
    solo.then.append(Play(kind="kickoff", result="downed", changed_at=spot, end=spot, recovered_by=unit))
    return kick


def chart_answer(solo: Solo, command: commands.ChartAnswer) -> Outcome:
    question = solo.question
    assert question
    play = Play.model_validate(question.play)
    assert play.end is not None
    solo.dice.note(question.text)
    if not question.asks_who_has_ball:
        if command.yards is None:
            raise UserError(f"{question.text} Answer with yards.")
        solo.then.append(play.but(end=_on_field(play.end + question.yards_count * command.yards)))
        return Outcome(text=f"The coach says {counted(command.yards, 'yard')}.")
    if command.ball_to is None:
        raise UserError(f"{question.text} Answer with ball_to: home or away.")
    kept = command.ball_to == solo.state.situation.possession
    if play.kind == "kickoff":
        solo.then.append(play.but(recovered_by="offense" if kept else "defense"))
    else:
        solo.then.append(_fumble(play.end, lost=not kept).but(carrier=play.carrier))
    return Outcome(text=f"The coach gives the ball to {solo.team_name(command.ball_to)}.")


def _enter(
    solo: Solo, play: Play, outcome: Outcome, yards_count: Literal[-1, 0, 1] = 0, who_has_ball: bool = False
) -> None:
    """Enters the play, or holds it for the answer if the chart asks the coach."""
    if outcome.ask is None:
        solo.then.append(play)
        return
    question = Question(
        text=f"{outcome.text} {outcome.ask}",
        after_play=solo.state.plays,
        play=play.model_dump(mode="json", exclude_defaults=True),
        yards_count=yards_count,
        asks_who_has_ball=who_has_ball,
    )
    solo.sideline = solo.sideline.but(question=question)


def _fumble(spot: int | None, lost: bool) -> Play:
    return Play(kind="fumble_lost" if lost else "fumble", fumbled_at=spot, end=spot, changed_at=spot if lost else None)


def _downfield(solo: Solo, yards: int) -> int:
    return _on_field(solo.state.situation.ball_on + yards)


def _on_field(spot: int) -> int:
    return max(-9, min(109, spot))
