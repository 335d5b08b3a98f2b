"""`bumpboard games`: saved games and teams. It only reads the games, so it can run beside the service."""

import io
import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import tomlkit
import typer
from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from config.files import read_bytes
from config.validation import check
from controller.app.settings import default_data_dir
from controller.cli.options import DataDir
from controller.core.errors import UserError
from controller.core.game.book import Book
from controller.core.game.teams import Team
from controller.core.reports.export import Format, export
from controller.core.reports.report import report
from controller.core.reports.tables import Cell, Table, TableName, for_reading
from controller.storage.data_folder import DataFolder
from controller.storage.rosters.spreadsheet import read_roster
from controller.storage.rule_sets import FORMAT, STANDARD

app = typer.Typer()

Game = Annotated[int | None, typer.Argument(help="Its number in the list. Left out, the newest game.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
_FORMATS: dict[str, Format] = {".json": "json", ".csv": "csv", ".html": "html", ".htm": "html"}


@app.callback(invoke_without_command=True)
def games(context: typer.Context, data_dir: DataDir = None, as_json: Json = False) -> None:
    """List, show and export saved games, import rosters and check rule sets."""
    context.obj = data_dir
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may have letters that the terminal lacks
    if context.invoked_subcommand is None:
        list_games(context, data_dir, as_json)


@app.command("list")
def list_games(context: typer.Context, data_dir: DataDir = None, as_json: Json = False) -> None:
    """List the saved games, newest first."""
    folder = _data_folder(context, data_dir)
    saved = folder.games()
    if as_json:
        print(json.dumps([game.model_dump(mode="json") for game in saved], indent=1))
        return
    rows: list[list[Cell]] = [
        [
            *(game.id, f"{game.started.astimezone():%Y-%m-%d %H:%M}" if game.started else ""),
            *(game.teams.away, game.score.away, game.teams.home, game.score.home, game.status),
        ]
        for game in saved
        if game.teams and game.score
    ]
    if rows:
        _print([Table("", ["Game", "Started", "Away", "", "Home", "", "Status"], rows)])
    for game in saved:
        if game.error:
            print(f"Game {game.id}: {game.error}")
    if not saved:
        print(f"No games are saved in {folder.data_dir}. Start one from the page of `bumpboard run`.")


@app.command()
def show(context: typer.Context, game: Game = None, data_dir: DataDir = None) -> None:
    """Print a game's box scores, drives and play-by-play."""
    whole = report(_read(_data_folder(context, data_dir), game))
    print(f"Game {whole.summary.id}: {whole.summary.status}")
    _print(for_reading(whole))


@app.command("export")
def export_game(
    context: typer.Context,
    game: Game = None,
    form: Annotated[
        Format | None,
        typer.Option("--format", case_sensitive=False, help="Left out, as the output's name has it, or json."),
    ] = None,
    table: Annotated[TableName, typer.Option(case_sensitive=False, help="Which table a CSV file holds.")] = "plays",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Left out, standard output.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the output file if it exists.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Write a game as JSON, as CSV or as a page to print."""
    form = form or _FORMATS.get(output.suffix.lower() if output else "", "json")
    data = export(_read(_data_folder(context, data_dir), game), form, table).encode()
    if output is None:
        sys.stdout.buffer.write(data)
        return
    try:
        with output.open("wb" if force else "xb") as file:
            file.write(data)
    except FileExistsError:
        raise UserError(f"{output} already exists. Choose another name, or add --force.") from None
    except OSError as error:
        raise UserError(f"{output} cannot be written ({error.strerror}). Check the folder and the disk.") from error


@app.command()
def roster(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A CSV file with a column of jersey numbers.")],
    name: Annotated[str | None, typer.Option(help="The team's name. Left out, the file's.")] = None,
    abbreviation: Annotated[str | None, typer.Option(help="Up to five letters, for the scoreboard.")] = None,
    colour: Annotated[str | None, typer.Option("--colour", "--color", help="Such as #9e1b32.")] = None,
    rules: Annotated[str, typer.Option(help="The rule set whose checks apply.")] = STANDARD,
    check_only: Annotated[bool, typer.Option("--check", help="Show the roster, and save nothing.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Save a team from a spreadsheet, so that a new game can name it."""
    folder = _data_folder(context, data_dir)
    read = read_roster(read_bytes(file), name or file.stem, folder.rule_set(rules))
    saved = folder.team(read.team.name) or read.team
    looks = {"abbreviation": abbreviation or saved.abbreviation, "colour": colour or saved.colour}
    team = check(Team, dict(read.team) | looks, "The team")
    rows: list[list[Cell]] = [
        [player.number, player.name, player.position, f"{player.weight_g or ''}"] for player in team.players
    ]
    _print([Table(team.name, ["No.", "Name", "Position", "Grams"], rows)])
    for warning in read.warnings:
        print(f"Warning: {warning}")
    if not check_only:
        folder.save_team(team)
        print(f"Saved {team.name}, with {len(team.players)} players.")


@app.command()
def teams(context: typer.Context, data_dir: DataDir = None) -> None:
    """List the saved teams."""
    saved = _data_folder(context, data_dir).teams(on_fault=print)
    rows: list[list[Cell]] = [[team.name, team.short, len(team.players)] for team in saved]
    if rows:
        _print([Table("", ["Team", "Short", "Players"], rows)])
    else:
        print("No teams are saved. Add one with `bumpboard games roster FILE.csv`.")


@app.command("rules")
def rule_sets(
    context: typer.Context,
    rules: Annotated[str | None, typer.Argument(help="A rule set's name, or a file of your own.")] = None,
    data_dir: DataDir = None,
) -> None:
    """List the rule sets and what is wrong with any, or print every value of one."""
    folder = _data_folder(context, data_dir)
    if rules:
        values = {"format": FORMAT, **folder.rule_set(rules).model_dump(mode="json", exclude_none=True)}
        sys.stdout.buffer.write(tomlkit.dumps(values).encode())
        return
    rows: list[list[Cell]] = [[key, found.name] for key, found in folder.rule_sets(on_fault=print).items()]
    _print([Table("", ["Rule set", "Name"], rows)])
    print(f"Put your own in {folder.data_dir / 'rules'}.")


def _data_folder(context: typer.Context, data_dir: Path | None) -> DataFolder:
    return DataFolder(data_dir or context.obj or default_data_dir())


def _read(folder: DataFolder, game: int | None) -> Book:
    if game is None and not folder.game_ids():
        raise UserError(f"No games are saved in {folder.data_dir}. If they are elsewhere, give --data-dir.")
    return folder.read(folder.game_ids()[-1] if game is None else game)


def _print(tables: Iterable[Table]) -> None:
    """Text, not str, so that brackets in a name are not taken for markup."""
    console = Console(width=None if sys.stdout.isatty() else 200)
    for table in tables:
        grid = Grid(title=Text(table.title, "bold") or None, title_justify="left", box=box.SIMPLE_HEAD)
        for index, column in enumerate(table.columns):
            grid.add_column(Text(column), justify="right" if table.is_numeric(index) else "left", overflow="fold")
        for row in table.rows:
            grid.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
        console.print(grid)
