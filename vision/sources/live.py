"""Where live pictures come from: a webcam, a network stream or a file."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import cv2

from vision.errors import VisionError
from vision.sources.shot import Shot
from vision.sources.video import Video, read_picture


@dataclass(frozen=True, slots=True)
class Webcam:
    device: int | str
    width: int
    height: int
    fps: int

    def shots(self) -> Iterator[Shot]:
        capture = cv2.VideoCapture(self.device, cv2.CAP_ANY if isinstance(self.device, int) else cv2.CAP_V4L2)
        # The default format is uncompressed, and USB 2 carries only about 10 such pictures a second.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, self.width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self.height)
        capture.set(cv2.CAP_PROP_FPS, self.fps)
        yield from _until_it_fails(capture)
        raise VisionError(f"Camera {self.device} gives no picture. Check its cable, and close other programs using it.")


@dataclass(frozen=True, slots=True)
class Stream:
    url: str
    timeout_ms: int = 5000

    def shots(self) -> Iterator[Shot]:
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, self.timeout_ms, cv2.CAP_PROP_READ_TIMEOUT_MSEC, self.timeout_ms]
        # Each decoding thread beyond the first would hold back a frame.
        yield from _until_it_fails(cv2.VideoCapture(self.url, cv2.CAP_FFMPEG, [*limits, cv2.CAP_PROP_N_THREADS, 1]))
        host = urlsplit(self.url).netloc.rpartition("@")[2]  # the rest may hold a password
        raise VisionError(f"The camera at {host} gives no picture. Check its power, its address and the network.")


@dataclass(frozen=True, slots=True)
class Playback:
    """A recording, played at its own pace and round again."""

    path: Path

    def shots(self) -> Iterator[Shot]:
        video = Video(self.path)
        while True:
            began_s = time.monotonic()
            for frame, (picture, _) in enumerate(video.pictures()):
                time.sleep(max(0.0, began_s + (frame + 1) / video.fps - time.monotonic()))
                yield Shot(picture, time.monotonic(), cut=frame == 0)


def _until_it_fails(capture: cv2.VideoCapture) -> Iterator[Shot]:
    try:
        cut = True
        while (picture := read_picture(capture)) is not None:
            yield Shot(picture, time.monotonic(), cut)
            cut = False
    finally:
        capture.release()
