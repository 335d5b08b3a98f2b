"""The webcams that are plugged in, and permission to use them."""

import sys
import threading
from collections import Counter

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from config.errors import UserError

BACKEND = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_ANY)
ASKING_S = 120.0

# A Raspberry Pi lists these among its cameras, but they give pictures only through libcamera, or none.
_PI_MODULE = ("unicam", "rp1-cfe")
_PI_CHIPS = ("bcm2835", "pispbe", "rpivid", "rpi-hevc")
_NOT_ASKED, _RESTRICTED, _DENIED = range(3)  # macOS's AVAuthorizationStatus


def webcam_numbers() -> dict[str, int]:
    """Each name, with the number that it has until the next replug. The second of a kind has " #2" added."""
    numbers, seen = {}, Counter[str]()
    for device in sorted(enumerate_cameras(BACKEND), key=lambda device: device.index):
        name = " ".join((device.name or "").split()) or "Camera"
        if not name.startswith(_PI_MODULE + _PI_CHIPS):
            seen[name] += 1
            numbers[name if seen[name] == 1 else f"{name} #{seen[name]}"] = device.index
    return numbers


def has_pi_module() -> bool:
    return any((device.name or "").startswith(_PI_MODULE) for device in enumerate_cameras(BACKEND))


def ask_permission() -> None:
    """Waits for the coach's answer. OpenCV asks only from the main thread, and webcams are opened on another."""
    if sys.platform == "darwin" and _permission() == _NOT_ASKED:
        from AVFoundation import AVCaptureDevice, AVMediaTypeVideo

        answered = threading.Event()
        AVCaptureDevice.requestAccessForMediaType_completionHandler_(AVMediaTypeVideo, lambda _: answered.set())
        answered.wait(ASKING_S)


def check_permission() -> None:
    if sys.platform == "darwin" and _permission() in (_NOT_ASKED, _RESTRICTED, _DENIED):
        raise UserError(
            "macOS does not let Bumpboard use the camera. Allow your terminal under System Settings, "
            "Privacy & Security, Camera, and start Bumpboard again."
        )


def _permission() -> int:
    from AVFoundation import AVCaptureDevice, AVMediaTypeVideo

    return int(AVCaptureDevice.authorizationStatusForMediaType_(AVMediaTypeVideo))
