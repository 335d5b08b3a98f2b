"""A webcam's driver, as OpenCV's source and its users' reports describe it. No real one has been tried."""

import itertools
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from config.errors import UserError
from tests.vision.footage import grey
from vision.sources import devices
from vision.sources.locks import Locks
from vision.sources.shot import Shot
from vision.sources.video import to_jpeg
from vision.sources.webcam import MJPG, Webcam

AUTOMATIC = {cv2.CAP_PROP_AUTOFOCUS: 1, cv2.CAP_PROP_AUTO_EXPOSURE: 3, cv2.CAP_PROP_AUTO_WB: 1}
JPEG = to_jpeg(grey(80))


class Driver:
    """Stands in for cv2.VideoCapture: 10 frames a second unless MJPG is asked for before the rate is."""

    def __init__(self, jpegs=()):
        self.jpegs, self.asked, self.fps, self.released = iter(jpegs), {}, 10, False

    def set(self, setting, value):
        self.asked[setting] = value
        if setting == cv2.CAP_PROP_FPS and self.asked.get(cv2.CAP_PROP_FOURCC) == MJPG:
            self.fps = value
        return True

    def get(self, setting):
        return self.asked.get(setting, 100)

    def read(self):
        if (jpeg := next(self.jpegs, None)) == b"":
            raise cv2.error("!buf.empty()")
        return jpeg is not None, jpeg and np.frombuffer(jpeg, np.uint8)

    def release(self):
        self.released = True

    @property
    def locked(self):
        return {switch for switch, automatic in AUTOMATIC.items() if self.asked[switch] != automatic}


@pytest.fixture
def plug_in(monkeypatch):
    def plug(driver, names=("HD Pro C920",)):
        listed = [SimpleNamespace(index=2 * n, name=name) for n, name in enumerate(names)]
        monkeypatch.setattr(devices, "BACKEND", cv2.CAP_V4L2)
        monkeypatch.setattr(devices, "enumerate_cameras", lambda _: listed)
        monkeypatch.setattr(cv2, "VideoCapture", lambda number, _: vars(driver).update(number=number) or driver)
        return driver

    return plug


def test_a_webcam_is_asked_for_mjpg_outlasts_bad_frames_and_is_freed_when_unplugged(plug_in):
    usb = plug_in(Driver([JPEG, JPEG[:300], b"", JPEG]))
    shots = Webcam(0, 1920, 1080, 60).shots()
    assert [(shot.cut, shot.jpeg) for shot in itertools.islice(shots, 2)] == [(True, JPEG), (False, JPEG)]
    assert (usb.fps, usb.asked[cv2.CAP_PROP_FRAME_WIDTH], usb.asked[cv2.CAP_PROP_FRAME_HEIGHT]) == (60, 1920, 1080)
    with pytest.raises(UserError, match="Camera 0 gives no picture"):
        next(shots)
    assert usb.released


def test_a_name_finds_its_webcam_whatever_its_number(plug_in):
    usb = plug_in(Driver([JPEG]), ["bcm2835-isp", "Laptop", "HD Pro C920"])
    next(Webcam("hd pro c920", 1280, 720, 30).shots())
    assert usb.number == 4
    with pytest.raises(UserError, match=r"Brio is not plugged in\. These are: Laptop, HD Pro C920\."):
        next(Webcam("Brio", 1280, 720, 30).shots())


class Room:
    def __init__(self):
        self.driver, self.times_s = Driver(), itertools.count(step=0.5)
        self.locks = Locks(self.driver, cv2.CAP_V4L2)

    def lit(self, *levels):
        for level in levels:
            picture = grey(level)
            picture[:, ::8] = 2 * level
            self.locks.see(Shot(picture, next(self.times_s)))
        return self.driver.locked


def test_the_controls_are_locked_once_they_settle_and_freed_when_the_light_changes():
    room = Room()
    assert room.lit(40, 50, 60, 70, 80, 90) == set()
    assert room.lit(*[100] * 9) == set(AUTOMATIC)
    assert room.lit(50, 50, 100) == set(AUTOMATIC), "a passing shadow"
    assert room.lit(*[50] * 6) == set()


def test_a_lock_that_spoils_the_picture_is_taken_off():
    room = Room()
    room.lit(*[100] * 6)
    assert room.lit(60, 60, 60) == set(AUTOMATIC) - {cv2.CAP_PROP_AUTO_EXPOSURE}
