"""`bumpboard opponent`: the odds by which Bumpboard calls its plays."""

from typing import Annotated, Any

import typer

from config.playbook.reading import standard_odds
from config.validation import check
from controller.cli.json_lines import answer_lines
from controller.core.game.coaching import Tendencies
from controller.core.opponent.odds import Position, odds

app = typer.Typer(help="Look into how Bumpboard coaches a team.", no_args_is_help=True)

_EXAMPLE = '{"id": 1, "down": 4, "distance": 2, "ball_on": 62, "lead": -4, "period": 4, "clock_s": 95}'


@app.command("odds")
def show_odds(
    passing: Annotated[int, typer.Option(min=-2, max=2, help="Below 0 the team leans to the run.")] = 0,
    boldness: Annotated[int, typer.Option(min=-2, max=2, help="Above 0 it goes for it on fourth down.")] = 0,
) -> None:
    """Give the odds of a run, pass, punt and field goal, for each line of JSON on standard input."""

    def answer(case: dict[str, Any]) -> dict[str, float]:
        position = check(Position, {key: case[key] for key in Position.model_fields if key in case}, "case")
        chances = odds(standard_odds(), position, Tendencies(passing=passing, boldness=boldness))
        return {call: round(chance, 5) for call, chance in chances.items()}

    answer_lines(answer, _EXAMPLE)
