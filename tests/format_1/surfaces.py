"""What Bumpboard reports and offers, gathered as an outside program would. Commit 1c12f89's answers are saved."""

import csv
import io
import os
import re
import subprocess

from tests.running import BUMPBOARD

TOPICS = ("state", "game", "event", "figures", "command", "reply")
SHEETS = ("plays", "drives", "teams", "players")
_BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "maxProperties")


def bumpboard(*words):
    plain = {**os.environ, "COLUMNS": "200", "NO_COLOR": "1", "TERM": "dumb", "PYTHONIOENCODING": "utf-8"}
    return subprocess.check_output([BUMPBOARD, *map(str, words)], env=plain, encoding="utf-8")


def game_as_shown(board):
    """The open game: its scoreboard, where the table stands for it, and its report."""
    game, state = board.get("/api/game"), board.get("/api/state")
    table = ("moment", "next", "play", "offense_runs", "scrimmage", "line_to_gain", "can_undo", "can_redo", "bumps")
    return {
        "game": game,
        "state": {key: state[key] for key in (*table, "pedal", "solitaire")},
        "report": board.get(f"/api/games/{game['id']}"),
    }


def sheet(board, game, table):
    text = board.http.get(f"/api/games/{game}/export?format=csv&table={table}").raise_for_status().text
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def flags(*command):
    return sorted(set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", bumpboard(*command, "--help"))))


def fields(schema):
    """Every place in a message, with the types and words that may stand there, its bounds, and if it is required.

    Names of types are left out, since they are free to change. A command or event is known by its `do` or `type`.
    """
    found = {}

    def walk(part, place, within):
        if "$ref" in part and part["$ref"] not in within:
            walk(schema["$defs"][part["$ref"].rpartition("/")[2]], place, (*within, part["$ref"]))
        for option in (*part.get("anyOf", ()), *part.get("oneOf", ())):
            walk(option, place, within)
        properties = part.get("properties", {})
        for tag in ("do", "type"):
            if "const" in properties.get(tag, {}):
                place += f"<{properties[tag]['const']}>"
        facts = found.setdefault(place, {})
        words = part.get("enum") or ([part["const"]] if "const" in part else ())
        if may_be := [f"={word}" for word in words] or ([part["type"]] if "type" in part else []):
            facts["may_be"] = sorted({*facts.get("may_be", ()), *may_be})
        facts.update({bound: part[bound] for bound in _BOUNDS if bound in part})
        for name, child in properties.items():
            walk(child, f"{place}.{name}", within)
            if name in part.get("required", ()):
                found.setdefault(f"{place}.{name}", {})["required"] = True
        for child in (part.get("items"), part.get("additionalProperties"), *part.get("prefixItems", ())):
            if isinstance(child, dict):
                walk(child, f"{place}[]", within)

    walk(schema, "", ())
    return {place: facts for place, facts in found.items() if facts}
