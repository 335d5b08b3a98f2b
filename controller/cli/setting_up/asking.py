"""Questions in the terminal."""

from collections.abc import Mapping
from typing import TypeVar

import typer

Choice = TypeVar("Choice")


def heading(text: str) -> None:
    typer.secho(f"\n{text}", bold=True)


def choose(question: str, choices: Mapping[str, Choice]) -> Choice:
    """The first choice is the default."""
    typer.echo(question)
    numbered = {str(number): label for number, label in enumerate(choices, start=1)}
    for number, label in numbered.items():
        typer.echo(f"  {number}  {label}")
    while (answer := typer.prompt("Number", default="1").strip()) not in numbered:
        typer.echo(f"Type a number from 1 to {len(choices)}.")
    return choices[numbered[answer]]


def observed(question: str) -> bool:
    """With no default: Enter must not pass for having looked."""
    return typer.confirm(question, default=None)


def when_done(instruction: str) -> None:
    typer.prompt(f"{instruction} Then press Enter", default="", show_default=False, prompt_suffix=".")
