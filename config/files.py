"""Read the files that people edit, however they were saved, and write a file whole or not at all."""

import json
import os
import re
import tempfile
import tomllib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import chardet

from config.errors import UserError
from config.validation import Model, check

MAX_BYTES = 1_000_000
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_NOTEPAD = ("cp1252",)  # with one code page there is no guess, which a password or a file's name could not bear


def read_bytes(path: Path, max_bytes: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Check the file's name and folder.") from error
    if len(data) > max_bytes:
        raise UserError(f"{path}: larger than {max_bytes // 1000} kB. Check that it is the right file.")
    return data


def decode(data: bytes, code_pages: Sequence[str] = _NOTEPAD) -> tuple[str, str]:
    """The text, with plain newlines, and the encoding that it was taken to be in."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=(*UNICODE, *code_pages), compat_names=False)
    encoding = found["encoding"] or "utf-8"
    return re.sub(r"\r\r?\n|\r", "\n", data.decode(encoding, errors="replace")), encoding


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    text, _ = decode(read_bytes(path, max_bytes))
    if "\0" in text or text.startswith("{\\rtf"):
        raise UserError(f"{path}: not plain text. Save it again as plain text (UTF-8).")
    return text


def load(model: type[Model], path: Path) -> Model:
    """A TOML file as a checked model."""
    return check(model, read_toml(path), str(path))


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
        raise _too_deep(path) from error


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


def read_json(path: Path, max_bytes: int = MAX_BYTES) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(values := dict(pairs)) < len(pairs):
            ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise UserError(f"{path}: {key[:40]} is given twice. Keep one.")
        return values

    try:
        return json.loads(read_text(path, max_bytes), object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise UserError(f"{path}, {place}: not valid JSON ({error.msg}). Check the commas and quotes.") from error
    except (RecursionError, ValueError) as error:
        raise _too_deep(path) from error


def _too_deep(path: Path) -> UserError:
    return UserError(f"{path}: holds a value too long or too deeply nested. Check that it is the right file.")


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file so that a crash or a full disk leaves the old one whole. A new file is private to its owner."""
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                draft.chmod(target.stat().st_mode if target.exists() else 0o600)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise UserError(f"{path}: cannot be saved ({error.strerror}). Check the disk and the folder.") from error
    with suppress(OSError):  # the new name survives a power cut too, where the system can open a folder
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
