"""The kept plays, for the page. These calls read the disk, so they belong in a worker."""

import zipfile
from contextlib import suppress
from pathlib import Path

from config.errors import UserError
from vision.clips import clip_files
from vision.clips.clip_files import ClipSummary, Correction, Replay, clip_folder, clip_is_gone, clip_numbers

MAX_LISTED = 200
EXPORTED = (
    clip_files.FRAMES,
    clip_files.EMPTY,
    clip_files.RIG,
    clip_files.PLAY,
    clip_files.SUMMARY,
    clip_files.REPLAY,
)


class Clips:
    def __init__(self, data_dir: Path) -> None:
        self.clips_dir = data_dir / "clips"

    def recent(self) -> list[ClipSummary]:
        summaries = []
        for number in reversed(clip_numbers(self.clips_dir)[-MAX_LISTED:]):
            with suppress(UserError):  # deleted just now, or damaged: the others are still worth listing
                summaries.append(ClipSummary.read(clip_folder(self.clips_dir, number) / clip_files.SUMMARY))
        return summaries

    def replay(self, number: int) -> Replay:
        path = clip_folder(self.clips_dir, number) / clip_files.REPLAY
        if not path.exists():
            raise clip_is_gone(number)
        return Replay.read(path)

    def export(self, number: int, correction: Correction) -> Path:
        """A zip that `analyze` reads once unpacked. It is kept with the clip, and so counts towards the limit."""
        folder = clip_folder(self.clips_dir, number)
        path = folder / f"bumpboard-play-{number}.zip"
        if not all((folder / name).exists() for name in EXPORTED):
            raise clip_is_gone(number)
        try:
            correction.write(folder / clip_files.CORRECTION)
            path.unlink(missing_ok=True)  # a download of the last export keeps its own file
            with zipfile.ZipFile(path, "x") as archive:
                for name in (*EXPORTED, clip_files.CORRECTION):
                    archive.write(folder / name, f"{path.stem}/{name}")
        except OSError as error:
            raise UserError(f"{path}: cannot be saved ({error.strerror}). Check the disk.") from error
        return path
