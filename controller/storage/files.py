"""Read and write the TOML and JSON files that coaches edit, however their editor saved them."""

import codecs
import json
import os
import re
import tempfile
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import tomlkit
from pydantic import BaseModel

from controller.core.errors import UserError
from controller.core.validation import check

MAX_FILE_BYTES = 1_000_000

Model = TypeVar("Model", bound=BaseModel)


def read_text(path: Path, max_bytes: int = MAX_FILE_BYTES) -> str:
    """The file's text with plain newlines, from UTF-8, UTF-16, UTF-32 or Windows' Western code page."""
    try:
        with path.open("rb") as file:
            raw = file.read(max_bytes + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Check the file's name and folder.") from error
    if len(raw) > max_bytes:
        raise UserError(f"{path}: larger than {max_bytes // 1000} kB. Check that it is the right file.")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        text = raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text or text.startswith("{\\rtf"):
        raise UserError(f"{path}: not plain text. Save it again as plain text (UTF-8).")
    return re.sub(r"\r\n?", "\n", text)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"\(at (?:line (\d+).*|end of document)\)", str(error))
        lines = text.rstrip().split("\n")
        number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
        line = lines[number - 1].strip()
        key = re.split("[=: ]", line)[0][:40]  # the value may be a password
        raise UserError(f"{path}, line {number} ({key}): {_toml_remedy(str(error), line)}") from error
    except (RecursionError, ValueError) as error:
        raise UserError(
            f"{path}: holds a value too long or too deeply nested. Check that it is the right file."
        ) from error


def _toml_remedy(error: str, line: str) -> str:
    if "twice" in error or "overwrite" in error:
        return "given twice. Keep one."
    if re.search("[“”\u2018’]", line):
        return 'the quotes are curly. Use straight ones, as in name = "text".'
    if "\u00a0" in line:
        return "has a no-break space. Type the line again with ordinary spaces."
    if "\\" in line:
        return "a backslash needs single quotes, as in path = 'C:\\boards\\rig.json'."
    return 'not valid TOML. Write [section] or key = value, with values such as "text", 1.5, true or false.'


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise UserError(
            f"{path}, line {error.lineno}: not valid JSON ({error.msg}). Check the commas and quotes there."
        ) from error
    except (RecursionError, ValueError) as error:
        raise UserError(
            f"{path}: holds a value too long or too deeply nested. Check that it is the right file."
        ) from error


def load(model: type[Model], path: Path) -> Model:
    """A `.json` or TOML file as a checked model."""
    return check(model, read_json(path) if path.suffix.lower() == ".json" else read_toml(path), str(path))


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`base` with single values overridden, table by table. A change to None removes the key."""
    result = dict(base)
    for key, value in changes.items():
        if value is None:
            result.pop(key, None)
        elif isinstance(value, Mapping):
            result[key] = merged(result[key] if isinstance(result.get(key), Mapping) else {}, value)
        else:
            result[key] = value
    return result


def update_toml(path: Path, changes: Mapping[str, Any]) -> None:
    """Change values in a TOML file, which need not exist yet, keeping its comments. None removes a key."""
    if path.exists():
        read_toml(path)  # for its errors, which say more than tomlkit's
    document = tomlkit.parse(read_text(path) if path.exists() else "")
    _update(document, changes)
    write_whole(path, tomlkit.dumps(document))


def _update(table: Any, changes: Mapping[str, Any]) -> None:
    for key, value in changes.items():
        if value is None:
            table.pop(key, None)
        elif not isinstance(value, Mapping):
            table[key] = value
        else:
            if not isinstance(table.get(key), Mapping):
                # Among dotted keys, tomlkit would put a new [a.b] header where it captures the lines after it.
                table[key] = tomlkit.table() if isinstance(table, tomlkit.TOMLDocument) else tomlkit.inline_table()
            _update(table[key], value)


def write_whole(path: Path, text: str) -> None:
    """Replace a file so that a crash or a full disk leaves the old one whole. A new file is private to its owner."""
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.touch()
            draft.chmod(target.stat().st_mode if target.exists() else 0o600)
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise UserError(
            f"{path}: cannot be saved ({error.strerror}). Check the disk and the folder's rights."
        ) from error
