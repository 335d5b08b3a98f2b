"""Answers each line of JSON on standard input with a line of its own, under the same `id`."""

import io
import json
import sys
from collections.abc import Callable, Mapping
from typing import Any

import typer

from config.errors import UserError

MAX_LINE_CHARACTERS = 100_000

Answer = Callable[[dict[str, Any]], Mapping[str, Any]]


def answer_lines(answer: Answer, example: str) -> None:
    """A line that is refused gets an `error`, and the exit status is then 1."""
    raw = io.BufferedReader(sys.stdin.buffer)  # type: ignore[type-var]
    lines = io.TextIOWrapper(raw, encoding=json.detect_encoding(raw.peek(4)[:4]), errors="replace")
    faults = 0
    for number, line in enumerate(iter(lambda: lines.readline(MAX_LINE_CHARACTERS + 1), ""), start=1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise UserError(f"line {number} is over {MAX_LINE_CHARACTERS:,} characters long. Give one play a line.")
        if line.strip():
            reply = _reply(line, f"line {number}", answer, example)
            print(json.dumps(reply), flush=True)
            if "error" in reply:
                faults += 1
                print(f"bumpboard: {reply['error']}", file=sys.stderr)
    raise typer.Exit(1 if faults else 0)


def _reply(line: str, where: str, answer: Answer, example: str) -> dict[str, Any]:
    try:
        case = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        case = None
    if not isinstance(case, dict):
        return {"id": None, "error": f"{where}: not a JSON object. Write {example}."}
    try:
        return {"id": case.get("id"), **answer(case)}
    except UserError as error:
        return {"id": case.get("id"), "error": f"{where}: {str(error).removeprefix('case: ')}"}
