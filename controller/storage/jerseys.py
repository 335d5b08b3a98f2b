"""The jersey numbers on the figures, kept so that they outlast a restart."""

from pathlib import Path

from controller.core.table.jerseys import Tags, without_ids
from vision.documents import Document


class JerseysFile(Document):
    tags: Tags


def read_tags(data_dir: Path) -> Tags:
    path = _path(data_dir)
    return without_ids(JerseysFile.read(path).tags) if path.exists() else ()


def save_tags(data_dir: Path, tags: Tags) -> None:
    JerseysFile(tags=tags).write(_path(data_dir))


def _path(data_dir: Path) -> Path:
    return data_dir / "camera" / "jerseys.json"
