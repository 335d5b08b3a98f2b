"""Finds the webcams that give a picture."""

import sys
import time
from pathlib import Path

import cv2

from controller.hardware.camera.settings import CameraSettings
from vision.sources.capture import Capture
from vision.sources.live import Webcam

NODES = Path("/dev")
_FIRST_PICTURE_S = 8.0


def find_webcams(settings: CameraSettings) -> dict[int, str]:
    """Each one's number, and what it delivers."""
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # it complains of each number that is no camera
    numbers = [number for number in range(8) if sys.platform != "linux" or (NODES / f"video{number}").exists()]
    tried = {number: _delivery(Webcam(number, settings.width, settings.height, settings.fps)) for number in numbers}
    return {number: delivery for number, delivery in tried.items() if delivery}


def _delivery(webcam: Webcam) -> str | None:
    with Capture(webcam) as capture:
        deadline_s = time.monotonic() + _FIRST_PICTURE_S
        while not (first := capture.take(0.1)):
            if capture.failure or time.monotonic() > deadline_s:
                return None
        frame, shot = first
        time.sleep(1)
        fps = (capture.frame - frame) / (time.monotonic() - shot.time_s)
    height, width = shot.picture.shape[:2]
    return f"{width} × {height} at {fps:.0f} frames a second"
