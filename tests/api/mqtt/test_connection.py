"""TLS and passwords, against Mosquitto."""

import subprocess

import pytest

from config.errors import UserError
from controller.api.mqtt.connection import Broker
from controller.api.mqtt.settings import MqttSettings
from tests.mosquitto import Mosquitto, wait_until

pytestmark = pytest.mark.needs("mosquitto", "mosquitto_passwd", "openssl")


@pytest.fixture(scope="module")
def secured(tmp_path_factory):
    """The settings that reach a Mosquitto which wants TLS, a client's certificate and a password."""
    folder = tmp_path_factory.mktemp("tls")
    for name in ("broker", "board"):
        new_key = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        owner = f"-subj /CN={name} -addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.pem"
        subprocess.run(f"{new_key} {owner}".split(), cwd=folder, check=True, capture_output=True)
    subprocess.run(["mosquitto_passwd", "-b", "-c", "passwords", "coach", "open@sesame"], cwd=folder, check=True)
    files = {"certfile": "broker.pem", "keyfile": "broker.key", "cafile": "board.pem", "password_file": "passwords"}
    extra = "".join(f"{option} {folder / name}\n" for option, name in files.items()) + "require_certificate true"
    with Mosquitto(folder, extra) as mosquitto:
        yield {
            "url": f"mqtts://127.0.0.1:{mosquitto.port}",
            "username": "coach",
            "password": "open@sesame",
            "ca_file": folder / "broker.pem",
            "cert_file": folder / "board.pem",
            "key_file": folder / "board.key",
        }


def test_a_password_may_stand_in_the_settings_or_the_url_and_is_never_shown(link, secured):
    in_url = {"url": secured["url"].replace("//", "//coach:open%40sesame@"), "username": None, "password": None}
    for settings in (secured, secured | in_url):
        with link(**settings) as board:
            wait_until(lambda: board.health and board.health.ok)
            assert board.health.text == secured["url"]
        assert "sesame" not in repr(MqttSettings(**settings))


@pytest.mark.parametrize(
    ("change", "remedy"), [({"password": "barley"}, "Check username and password"), ({"ca_file": None}, "not trusted")]
)
def test_a_refusal_names_its_remedy(link, secured, change, remedy):
    with link(**secured | change) as board:
        wait_until(lambda: board.health and remedy in board.health.text, lambda: board.health)
        assert not board.health.ok


def test_a_missing_certificate_file_is_named(secured, tmp_path):
    with pytest.raises(UserError, match=r"gone\.pem.*mqtt\.ca_file"):
        Broker(MqttSettings(**secured | {"ca_file": tmp_path / "gone.pem"}))
