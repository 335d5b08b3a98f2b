"""The bases of the JSON files that Bumpboard saves: a rig, a play, the parts of a clip, a team."""

from pathlib import Path
from typing import ClassVar, Self

from pydantic import BaseModel, ConfigDict

from config.files import MAX_BYTES, read_json, write_whole
from config.validation import Format, check


class Part(BaseModel):
    """A misspelt key is refused, since ignoring it would quietly change a call."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Document(Part):
    max_bytes: ClassVar[int] = MAX_BYTES

    format: Format = 1

    @classmethod
    def read(cls, path: Path) -> Self:
        return check(cls, read_json(path, cls.max_bytes), str(path))

    def write(self, path: Path) -> None:
        write_whole(path, self.model_dump_json().encode() + b"\n")
