"""A team from a spreadsheet's CSV."""

import re
import unicodedata
from contextlib import suppress
from itertools import compress, islice

from config.validation import check
from controller.core.errors import UserError
from controller.core.game.teams import MAX_PLAYERS, Player, Team
from controller.core.model import Model
from controller.core.rules.rule_set import RuleSet
from controller.storage.rosters import checks
from controller.storage.rosters.cells import DELIMITERS, Row, rows, text_of

MAX_ROWS = 5000
_ROWS_ABOVE_HEADER = 30
_MOST_GRAMS = 50  # anything heavier is the athlete's own weight
_HEADINGS = {
    "number": "# number no nr num n jersey jerseynumber jerseyno jersey# uniform uniformnumber playernumber player# "
    "shirt shirtnumber numero nummer dorsal",
    "name": "name player playername fullname athlete athletename nom nombre nome spieler joueur jugador",
    "first": "first firstname givenname prenom vorname",
    "last": "last lastname surname familyname nachname",
    "position": "position pos positions posicion poste",
    "grams": "g grams gram weightg wtg weightgrams weightingrams apw apwg figureweight gewichtg poidsg pesog",
    "weight": "weight wt gewicht poids peso",
    "team": "team teamname school club",
}
_COLUMN = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split()}
_UNHEADED = {"number": 0, "name": 1, "position": 2, "weight": 3}


class Roster(Model):
    team: Team
    warnings: tuple[str, ...]


def read_roster(data: bytes, name: str, rules: RuleSet) -> Roster:
    """Only the jersey numbers are needed. Of a file with several teams, `name` picks one."""
    text, guessed = text_of(data)
    columns, body = _table(text)
    records = [
        (line, {column: cells[index] if index < len(cells) else "" for column, index in columns.items()})
        for line, cells in body
        if _columns(cells) != columns
    ]
    warnings = [] if columns.keys() & {"name", "first", "last"} else ['No column is headed "Name", so nobody has one.']
    players = [player for line, cells in _of_team(records, name) if (player := _player(line, cells, warnings))]
    if not 0 < len(players) <= MAX_PLAYERS:
        raise UserError(f"The roster has {len(players)} players with a number. It takes 1 to {MAX_PLAYERS}.")
    if guessed and (accented := next((player.name for player in players if not player.name.isascii()), None)):
        warnings.append(f'The file does not say how it spells accents. If "{accented}" is wrong, save it as CSV UTF-8.')
    team = check(Team, {"name": name, "players": players}, "The team")
    return Roster(team=team, warnings=(*dict.fromkeys(warnings), *checks.warnings(team, rules.squad)))


def _table(text: str) -> tuple[dict[str, int], list[Row]]:
    """The delimiter and the header are those under which the most columns make sense."""
    tops = {delimiter: _top(text, delimiter) for delimiter in DELIMITERS}
    headers = [
        (columns, delimiter, index + 1, len(cells))
        for delimiter, top in tops.items()
        for index, (_, cells) in enumerate(top)
        if "number" in (columns := _columns(cells))
    ] or [
        (_UNHEADED, delimiter, 0, 0)
        for delimiter, top in tops.items()
        if top and all(_jersey(cells[0]) is not None and not _jersey("".join(cells[1:2])) for _, cells in top)
    ]
    if not headers:
        raise UserError(
            'The roster has no column of jersey numbers. Head one "Number"; "Name", "Position" and "Weight" may follow.'
        )
    columns, delimiter, start, width = max(headers, key=lambda header: len(header[0]))
    body = list(islice(rows(text, delimiter), start, start + MAX_ROWS + 1))
    if len(body) > MAX_ROWS:
        raise UserError(f"The roster has more than {MAX_ROWS} rows. Check that it is the right file.")
    for line, cells in body:
        if width and any(cells[width:]) and _jersey(cells[columns["number"]]) is not None:
            raise UserError(
                f'Line {line} of the roster has more cells than headings. Put "quotes" round a {delimiter!r}.'
            )
    return columns, body


def _top(text: str, delimiter: str) -> list[Row]:
    top: list[Row] = []
    with suppress(UserError):  # under the wrong delimiter, quotes need not pair up
        top += islice(rows(text, delimiter), _ROWS_ABOVE_HEADER)
    return top


def _columns(cells: list[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for index, cell in compress(enumerate(cells), cells):
        heading = re.sub(r"[^a-z#]", "", unicodedata.normalize("NFKD", cell).lower())
        column = _COLUMN.get(heading)
        # Beside a jersey column, "#" or "No." counts the rows.
        if column and (column not in found or heading.startswith(("jersey", "uniform", "shirt"))):
            found[column] = index
    return found


def _of_team(records: list[tuple[int, dict[str, str]]], name: str) -> list[tuple[int, dict[str, str]]]:
    teams = {cells["team"].casefold(): cells["team"] for _, cells in records if cells.get("team") and cells["number"]}
    if len(teams) < 2:
        return records
    wanted = name.strip().casefold()
    if wanted not in teams:
        raise UserError(f"The roster holds several teams. Name one of them: {', '.join(islice(teams.values(), 20))}.")
    chosen, team = [], ""
    for line, cells in records:
        team = cells["team"].casefold() or team  # merged cells name the team only on its first row
        if team == wanted:
            chosen.append((line, cells))
    return chosen


def _player(line: int, cells: dict[str, str], warnings: list[str]) -> Player | None:
    parts = ("first", "last") if {"first", "last"} <= cells.keys() else ("first", "name", "last")
    name = " ".join(cells.get(part, "") for part in parts).strip() or cells.get("name", "")
    number = _jersey(cells["number"])
    if number is None:
        shown = ", ".join(filter(None, cells.values()))[:60]
        warnings.append(f'Line {line} has no jersey number, and is left out: "{shown}".')
        return None
    if re.match(r"\D*0\d", cells["number"]):
        warnings.append(f"Line {line}: a number may not start with 0, so {cells['number']} is taken as {number}.")
    weight_g = _grams(line, cells.get("grams") or cells.get("weight", ""), warnings)
    values = {"number": number, "name": name, "position": cells.get("position", ""), "weight_g": weight_g}
    return check(Player, values, f"Line {line} of the roster")


def _jersey(cell: str) -> int | None:
    number = re.fullmatch(r"['#+]? ?(\d{1,3})(?:[.,]0*)?", cell)
    return int(number[1]) if number else None


def _grams(line: int, cell: str, warnings: list[str]) -> float | None:
    typed = unicodedata.normalize("NFKC", cell).lower()
    if typed in ("", "-", "–", "n/a", "na", "#n/a", "null", "none", "?"):
        return None
    weight = re.fullmatch(r"['+]?(\d{0,6}[.,]?\d{1,20}(?:e[+-]?0\d)?) ?(g|gr|grams?|lbs?|kg)?\.?", typed)
    grams = float(weight[1].replace(",", ".")) if weight else 0
    if not weight or not grams:
        warnings.append(f'Line {line}: "{cell[:20]}" is not a weight in grams, and is left out.')
    elif grams > _MOST_GRAMS or not (weight[2] or "g").startswith("g"):
        warnings.append("Weights are the figures' own, in grams. Those in pounds or kilograms are left out.")
    else:
        return round(grams, 3)
    return None
