import itertools

import pytest

from config.errors import UserError
from controller.core.addresses import Address
from controller.hardware.camera.settings import CameraSettings
from tests.vision.footage import NetworkCamera, grey
from vision.sources.stream import Stream
from vision.sources.video import to_jpeg

PASSWORDS = ["wh#istle", "81#whistle", "wh@istle", "wh/istle", "wh?istle", "wh istle%", "whistlé:"]


def shots_of(typed, count=3):
    address = Address.parse(typed)
    return list(itertools.islice(Stream(address.url, address.host).shots(), count))


@pytest.mark.parametrize("password", PASSWORDS)
def test_a_password_is_taken_as_typed_and_never_shown(password):
    typed = f"rtsp://coach:{password}@camera.example:554/live"
    address = Address.parse(typed)
    assert "istl" not in f"{address} {address.host} {CameraSettings(source=typed)!r}"
    assert (address.user, address.password, address.host) == ("coach", password, "camera.example:554")


def test_a_login_is_sent_and_a_refused_one_is_named():
    with NetworkCamera(grey(50), fps=200, login="coach:81#whistle") as camera:
        assert len(shots_of(camera.url.replace("//", "//coach:81#whistle@"))) == 3
        with pytest.raises(UserError, match=r"^The camera at 127\.0\.0\.1:\d+ refused the login"):
            shots_of(camera.url.replace("//", "//coach:wrong@"))


def test_a_snapshot_address_is_asked_again_and_again():
    with NetworkCamera(grey(50)) as camera:
        shots = shots_of(camera.url.replace("video.mjpg", "shot.jpg"))
    assert [(round(shot.picture.mean(), -1), shot.cut) for shot in shots] == [(50, True), (50, False), (50, False)]


def test_a_bad_frame_is_skipped_and_the_cameras_own_jpegs_are_kept():
    good = to_jpeg(grey(50))
    with NetworkCamera(grey(50), fps=200) as camera:
        camera.jpegs = itertools.cycle([good, good, good[:200], b"\xff\xd8junk"])
        assert {shot.jpeg for shot in shots_of(camera.url, 12)} == {good}
        assert camera.connections == 1
