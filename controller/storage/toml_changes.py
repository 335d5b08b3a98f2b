"""Changes to single values of a TOML document, in memory or in its file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from config.files import read_text, write_whole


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
    """Change values in a valid TOML file, or a new one, keeping its comments. None removes a key."""
    document = tomlkit.parse(read_text(path) if path.exists() else "")
    _update(document, changes)
    write_whole(path, tomlkit.dumps(document).encode())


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
