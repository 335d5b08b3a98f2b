"""The coach sets values by hand. Whatever is set, the game that results can be played on."""

from config.errors import UserError
from controller.core.game import clocks, periods, words
from controller.core.game.draft import Draft
from controller.core.game.entries import Edit
from controller.core.game.events import CorrectionEvent
from controller.core.game.field import first_down, free_kick, inside_hashes, kickoff, try_down
from controller.core.game.state import Situation
from controller.core.model import Pair, Side
from controller.core.rules.rule_set import RuleSet


def edit(draft: Draft, entry: Edit) -> None:
    start = draft.state
    named = {name: value for name, value in entry if value not in (None, {}, "") and name not in ("do", "note")}
    if not named:
        raise UserError("Nothing was changed. Change a value first, such as the spot, the down or the score.")
    situation = _situation(start.situation, entry, draft.rules)
    draft.set(
        situation=situation,
        ending=start.ending if situation.phase == "final" else None,
        toss_due=start.toss_due and situation == start.situation and entry.period is None,
        clocks=start.clocks.but(
            game_s=_or(entry.clock_s, start.clocks.game_s), play_s=_or(entry.play_clock_s, start.clocks.play_s)
        ),
        timeouts=_laid_over(start.timeouts, entry.timeouts),
        challenges=_laid_over(start.challenges, entry.challenges),
        untimed=start.untimed and not (entry.clock_s or entry.plays_left or entry.period),
        choices=start.choices if situation == start.situation else (),
        period=entry.period or start.period,
        plays_left=entry.plays_left or start.plays_left,
    )
    if entry.direction:
        draft.set(home_direction=periods.facing(situation.possession, entry.direction))
    if entry.across_yd is not None:
        draft.set(across_yd=inside_hashes(entry.across_yd, draft.rules))
    if entry.clock_s is not None or entry.play_clock_s is not None or entry.phase or entry.possession or entry.period:
        draft.state = clocks.stop(draft.state)
    score = _laid_over(start.score, entry.score)
    text = f"Edited: {', '.join(_describe(name, value, draft) for name, value in named.items())}. {entry.note}".strip()
    draft.lines.append(CorrectionEvent(game=draft.setup.id, action="edit", text=text, score=score, after=situation))
    draft.score_to(score, "correction")


def _or(given_s: float | None, old_s: float) -> float:
    return old_s if given_s is None else given_s


def _laid_over(old: Pair[int], given: dict[Side, int]) -> Pair[int]:
    return old.but(home=given.get("home", old.home), away=given.get("away", old.away))


def _describe(name: str, value: object, draft: Draft) -> str:
    if isinstance(value, dict):
        value = " and ".join(f"{draft.name(team)} {count}" for team, count in value.items())
    elif isinstance(value, float) and name.endswith("_s"):
        name, value = name.removesuffix("_s"), words.clock(value)
    elif isinstance(value, int) and name == "ball_on":
        value = words.spot(value, draft.state.situation.possession, draft.setup)
    elif value in ("home", "away"):
        value = draft.name(draft.state.situation.possession)
    elif name in ("phase", "direction", "across_yd"):
        name = {"phase": "next", "direction": "attacking", "across_yd": "yards from the sideline"}[name]
        value = str(value).replace("_", " ")
    return f"{name.replace('_', ' ')} {value}"


def _situation(old: Situation, entry: Edit, rules: RuleSet) -> Situation:
    phase, team = entry.phase or old.phase, entry.possession or old.possession
    if (phase, team) == (old.phase, old.possession) or phase == "final":
        base = old
    elif phase == "scrimmage":
        base = first_down(team, entry.ball_on or (old.ball_on if team == old.possession else 100 - old.ball_on), rules)
    else:
        base = {"kickoff": kickoff, "free_kick": free_kick, "try": try_down}[phase](team, rules)
    if phase != "scrimmage":
        if entry.down or entry.distance:
            raise UserError(f'Down and distance belong to a scrimmage, not a {phase}. Set phase to "scrimmage" too.')
        return base.but(ball_on=entry.ball_on or base.ball_on)
    ball_on = entry.ball_on or base.ball_on
    if ball_on >= base.line_to_gain:
        base = first_down(team, ball_on, rules)
    distance = min(entry.distance or base.line_to_gain - ball_on, 100 - ball_on)
    return base.but(ball_on=ball_on, down=entry.down or base.down, distance=distance)
