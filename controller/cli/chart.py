"""`bumpboard chart`: one look-up on a solitaire chart, with no game and whatever the rule set has switched on."""

import json
import re
import secrets
from typing import Annotated, Literal

import typer

from config.errors import UserError
from controller.core.rules.solitaire_options import Edition, SolitaireOptions
from controller.core.solitaire import fumble, injuries, kicks, morale, penalty, priority, timing
from controller.core.solitaire.commands import MAX_ROLLS
from controller.core.solitaire.dice import Dice, Outcome, bowl_bound
from controller.storage.dice_charts import load_charts
from controller.storage.rule_sets import load_rules

app = typer.Typer(no_args_is_help=True, help="Roll on a solitaire chart, and see the working.")

Rolls = Annotated[str | None, typer.Option(help="Your own dice, in order, such as 36,41. Left out, Bumpboard rolls.")]
Seed = Annotated[int | None, typer.Option(help="Makes Bumpboard's rolls repeatable.")]
Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON.")]
Rules = Annotated[str | None, typer.Option(help="A rule set or file whose solitaire options apply.")]
Rated = Annotated[str, typer.Option(help="Its rating: A, B, C, D or F.")]
Morale = Annotated[int | None, typer.Option(min=0, max=20, help="Left out, the value that a game starts with.")]


def _dice(rolls: str | None = None, seed: int | None = None) -> Dice:
    if rolls is None:
        return Dice(seed=secrets.randbits(48) if seed is None else seed)
    words = re.findall(r"[^\s,;]+", rolls)
    if not words or len(words) > MAX_ROLLS:
        raise UserError(f"--rolls takes 1 to {MAX_ROLLS} rolls with commas between them, such as 36,41.")
    return Dice([int(word) if re.fullmatch(r"[0-9]{1,9}", word) else word for word in words])


def _options(rules: str | None) -> SolitaireOptions:
    return load_rules(rules).solitaire if rules else SolitaireOptions()


def _print(chart: str, outcome: Outcome, dice: Dice, as_json: bool) -> None:
    working = dice.working(chart, outcome)
    if as_json:
        typer.echo(json.dumps(working.facts | working.model_dump(exclude={"facts"})))
    else:
        typer.echo("\n".join([*(f"  {step}" for step in working.steps), *filter(None, [outcome.text, outcome.ask])]))


@app.command("penalty")
def penalty_chart(
    play: Annotated[Literal["pass", "run"], typer.Option(case_sensitive=False)],
    offense: Rated,
    defense: Rated,
    code: Annotated[str | None, typer.Option(help="Look up a foul of the master list, such as 4a.")] = None,
    before_1975: Annotated[bool, typer.Option("--before-1975", help="Offensive holding costs 15 yards.")] = False,
    rules: Rules = None,
    rolls: Rolls = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Who fouled, how, and what it costs."""
    dice = _dice(rolls, seed)
    early = before_1975 or _options(rules).penalties_before_1975
    _print("penalty", penalty.penalty(load_charts().penalty, dice, play, offense, defense, code, early), dice, as_json)


@app.command("fumble")
def fumble_chart(
    play: Annotated[Literal["line", "gain"], typer.Option(case_sensitive=False)],
    offense: Rated,
    defense: Rated,
    rolls: Rolls = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Who recovers a fumble at the line or after a gain."""
    dice = _dice(rolls, seed)
    _print("fumble", fumble.fumble(load_charts().fumble, dice, play, offense, defense), dice, as_json)


@app.command("priority")
def priority_chart(
    offense: Annotated[str, typer.Option(help="Its team chart's result, such as 7, TD, INC or 'INT 12'.")],
    defense: Annotated[str, typer.Option(help="Its team chart's result, such as -2, NC, '(4)' or QT.")],
    edition: Annotated[Edition | None, typer.Option(case_sensitive=False, help="Left out, set-3.")] = None,
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Bowl Bound: combine an offensive and a defensive result."""
    dice, table = Dice(), load_charts().bowl_bound.priority
    combined = priority.priority(table, dice, offense, defense, edition or _options(rules).priority_edition)
    _print("priority", combined, dice, as_json)


@app.command("timing")
def timing_chart(
    play: Annotated[str, typer.Option(help="Everything that the play was, such as run,first_down.")],
    as_json: Json = False,
) -> None:
    """Bowl Bound: the seconds that a play takes."""
    dice = Dice()
    _print("timing", timing.timing(load_charts().bowl_bound.timing, dice, play.split(",")), dice, as_json)


@app.command()
def squib(rules: Rules = None, rolls: Rolls = None, seed: Seed = None, as_json: Json = False) -> None:
    """Bowl Bound: the return of a squib kick."""
    dice, throw = _dice(rolls, seed), bowl_bound(_options(rules).bowl_bound_dice)
    _print("squib", kicks.squib(load_charts().bowl_bound.squib, dice, throw), dice, as_json)


@app.command()
def onside(rules: Rules = None, rolls: Rolls = None, seed: Seed = None, as_json: Json = False) -> None:
    """Bowl Bound: who recovers an onside kick."""
    dice, throw = _dice(rolls, seed), bowl_bound(_options(rules).bowl_bound_dice)
    _print("onside", kicks.onside(load_charts().bowl_bound.onside, dice, throw), dice, as_json)


@app.command()
def injury(
    advanced: Annotated[bool, typer.Option("--advanced", help="Roll for the injury itself.")] = False,
    injured: Annotated[bool, typer.Option("--injured", help="He is known to be hurt.")] = False,
    rolls: Rolls = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """FAT8: whether a fallen player is hurt, and for how long."""
    dice = _dice(rolls, seed)
    _print("injury", injuries.injury(load_charts().fat8.injury, dice, advanced, injured), dice, as_json)


@app.command()
def trainer(rolls: Rolls = None, seed: Seed = None, as_json: Json = False) -> None:
    """FAT8: whether the trainer patches up a mild injury."""
    dice = _dice(rolls, seed)
    _print("trainer", injuries.trainer(load_charts().fat8.injury, dice), dice, as_json)


@app.command()
def flagrant(
    half: Annotated[int, typer.Option(min=1, max=2)] = 1,
    earlier: Annotated[int, typer.Option(min=0, help="His flagrant fouls so far this season.")] = 0,
    rolls: Rolls = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """FAT8: whether a personal foul is flagrant."""
    dice = _dice(rolls, seed)
    _print("flagrant", injuries.flagrant(load_charts().fat8.flagrant, dice, half == 2, earlier), dice, as_json)


@app.command()
def challenge(
    outbursts: Annotated[int, typer.Option(min=0, help="His outbursts so far in this game.")] = 0,
    rolls: Rolls = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """FAT8: how the coach who lost a challenge reacts."""
    dice = _dice(rolls, seed)
    _print("challenge", morale.reaction(load_charts().fat8.leadership, dice, outbursts), dice, as_json)


@app.command()
def leadership(
    points: Annotated[int, typer.Option(min=0, max=20)] = SolitaireOptions().head_coach_leadership,
    rolls: Rolls = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """FAT8: a coach's leadership check."""
    dice = _dice(rolls, seed)
    _print("leadership", morale.check(dice, "the leadership check", points), dice, as_json)


@app.command("morale")
def morale_check(
    who: Annotated[Literal["player", "captain", "team"], typer.Option(case_sensitive=False)] = "player",
    value: Morale = None,
    rolls: Rolls = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """FAT8: the morale check of a player, a captain or a team."""
    dice = _dice(rolls, seed)
    value = getattr(load_charts().fat8.morale, who) if value is None else value
    _print("morale", morale.check(dice, f"the {who}'s morale", value), dice, as_json)


@app.command()
def extreme(rolls: Rolls = None, seed: Seed = None, as_json: Json = False) -> None:
    """FAT8: what becomes of a player who keeps making mistakes."""
    dice = _dice(rolls, seed)
    _print("extreme", morale.extreme_case(load_charts().fat8.morale, dice), dice, as_json)


@app.command()
def loudness(
    visitors: Annotated[Literal["offense", "defense"], typer.Option(case_sensitive=False)] = "offense",
    value: Morale = None,
    rolls: Rolls = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """FAT8: whether the visitors can hear over the crowd."""
    dice = _dice(rolls, seed)
    value = load_charts().fat8.morale.team if value is None else value
    _print("loudness", morale.loudness(dice, value, visitors), dice, as_json)
