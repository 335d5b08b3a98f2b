"""Recordings. OpenCV reads a broken file as a short one, so each is checked before its pictures are believed."""

import itertools
import os
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from vision.calibration.lens import Picture
from vision.errors import VisionError

MAX_PIXELS = 4096 * 2160
EMPTY_FRAMES = 30
SLACK_S = 0.5  # some formats state only a length, which the sound can stretch
JPEG_START, JPEG_END = b"\xff\xd8", b"\xff\xd9"

# Their own complaints would come before ours, and mean nothing to a coach.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class Video:
    def __init__(self, path: Path) -> None:
        self.path = path
        head, tail = self._ends()
        packets = self._open(cv2.CAP_PROP_FORMAT, -1)  # not decoded, so this pass is quick
        if packets.get(cv2.CAP_PROP_FRAME_WIDTH) * packets.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_PIXELS:
            raise VisionError(f"{path}: its pictures are larger than 4K. Record at 1080p.")
        self.fps = packets.get(cv2.CAP_PROP_FPS) or 30.0
        promised = int(packets.get(cv2.CAP_PROP_FRAME_COUNT))
        self.frames, last_s = 0, 0.0
        while packets.grab():
            self.frames += 1
            last_s = max(last_s, packets.get(cv2.CAP_PROP_POS_MSEC) / 1000)
        counts_frames = head[4:8] == b"ftyp" or head.startswith(b"RIFF")
        slack_s = 1.5 / self.fps if counts_frames else SLACK_S
        if self.frames < promised and last_s < promised / self.fps - slack_s:
            raise self.cut_short(f"it holds {self.frames} of its {promised} frames")
        if head.startswith(JPEG_START) and self.frames > 1 and JPEG_END not in tail:
            raise self.cut_short("its last frame is unfinished")

    def pictures(self) -> Iterator[tuple[Picture, float]]:
        """Each picture, with its time in seconds from the start."""
        capture = self._open(cv2.CAP_PROP_N_THREADS, 1)
        time_s = -1.0
        while (picture := read_picture(capture)) is not None:
            stamp_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            time_s = stamp_s if stamp_s > time_s else time_s + 1 / self.fps
            yield picture, time_s
        if time_s < 0 or any(capture.grab() for _ in range(self.frames)):  # the reading stopped before the file did
            raise VisionError(f"{self.path}: damaged after {max(time_s, 0):.1f} s. Copy or record it again.")

    def cut_short(self, sign: str) -> VisionError:
        return VisionError(f"{self.path}: cut short: {sign}. Copy or record it again.")

    def _ends(self) -> tuple[bytes, bytes]:
        try:
            with self.path.open("rb") as file:
                head = file.read(8)
                file.seek(max(0, file.seek(0, os.SEEK_END) - 64))
                return head, file.read()
        except OSError as error:
            raise VisionError(f"{self.path}: cannot be read ({error.strerror}).") from error

    def _open(self, *options: int) -> cv2.VideoCapture:
        capture = cv2.VideoCapture(str(self.path.absolute()), cv2.CAP_FFMPEG, options)
        if not capture.isOpened():
            raise VisionError(f"{self.path}: not a video, or cut short before it was finished. Check that it plays.")
        return capture


def read_picture(capture: cv2.VideoCapture) -> Picture | None:
    arrived, picture = capture.read()
    return picture if arrived else None


def read_empty(path: Path) -> Picture:
    """The empty field, from a video or a single picture."""
    return average(picture for picture, _ in Video(path).pictures())


def average(pictures: Iterator[Picture]) -> Picture:
    """The mean of the first pictures, which is free of their noise and flicker."""
    total, count = next(pictures).astype(np.uint16), 1
    for picture in itertools.islice(pictures, EMPTY_FRAMES - 1):
        total += picture
        count += 1
    return cv2.convertScaleAbs(total, alpha=1 / count)


def to_jpeg(picture: Picture, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
