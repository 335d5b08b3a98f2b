import socket
from contextlib import suppress

import psutil
import pytest

from config.errors import UserError
from controller.api.mqtt.embedded import embedded_broker
from controller.api.mqtt.settings import MqttSettings
from tests.mosquitto import PATIENCE_S, wait_until
from tests.mqtt_client import Subscriber

ACCEPTED, NOT_AUTHORISED = b"\x20\x02\x00\x00", b"\x20\x02\x00\x05"


def packet(kind, body):
    return bytes([kind, len(body)]) + body


def text(words):
    return len(words).to_bytes(2, "big") + words.encode()


def connect(port, password="sesame", keepalive_s=60, name="left"):
    """A bare client, with a will on `name`, that does only what a test makes it do."""
    client = socket.create_connection(("127.0.0.1", port), PATIENCE_S)
    fields = [f"bare{client.getsockname()[1]}", f"bumpboard/bare/{name}", "null", "coach", password]
    client.sendall(packet(0x10, text("MQTT") + bytes([4, 0xC6, 0, keepalive_s]) + b"".join(map(text, fields))))
    return client


def process_on(port):
    children = psutil.Process().children(recursive=True)
    return next(child for child in children if any(c.laddr.port == port for c in child.net_connections()))


@pytest.fixture(scope="module")
def port(portal):
    settings = MqttSettings(broker_port=0, username="coach", password="sesame")
    with portal.wrap_async_context_manager(embedded_broker(settings)) as port:
        yield port


@pytest.fixture
def tool(port):
    tool = Subscriber(port, "bare")
    tool.client.username_pw_set("coach", "sesame")
    with tool:
        yield tool


def test_it_listens_on_loopback_alone(port):
    listening = [c.laddr.ip for c in process_on(port).net_connections() if c.status == psutil.CONN_LISTEN]
    assert listening == ["127.0.0.1"]


@pytest.mark.parametrize(("password", "answer"), [("sesame", ACCEPTED), ("barley", NOT_AUTHORISED)])
def test_it_checks_the_password(port, password, answer):
    with connect(port, password) as client:
        assert client.recv(4) == answer


def test_a_client_that_leaves_at_once_is_heard_in_full(port, tool):
    with connect(port) as client:
        client.recv(4)
        burst = b"".join(packet(0x30, text("bumpboard/bare/event") + b"%d" % n) for n in range(200))
        client.sendall(burst + packet(0xE0, b""))
    tool.wait_for("event", 200)
    assert tool.all("event") == list(range(200))


@pytest.mark.parametrize(("sent", "wanted", "got"), [(0, 2, 0), (1, 2, 1), (2, 2, 2), (2, 1, 1), (1, 0, 0)])
def test_a_message_comes_at_the_lower_qos(tool, sent, wanted, got):
    name = f"levels/{sent}/{wanted}"
    tool.client.subscribe(name, wanted)
    tool.publish("null", name="barrier")
    tool.wait_for("barrier")
    tool.client.publish(name, "1", qos=sent)
    assert wait_until(lambda: [message.qos for message in tool.messages if message.topic == name]) == [got]


def test_what_is_retained_has_a_limit_and_leaves_room_for_the_board(port, tool):
    hoard = [f"hoard/{number}" for number in range(12)]
    try:
        for name in hoard:
            tool.client.publish(name, b"1" * 1_900_000, qos=1, retain=True)
        tool.publish("{}", name="state", retain=True)
        tool.wait_for("state")
        tool.client.subscribe([("hoard/#", 0), ("bumpboard/+/state", 0)])
        tool.wait_for("state", 2)
        assert len([message for message in tool.messages if message.topic in hoard]) == 10
    finally:
        for name in hoard:
            tool.client.publish(name, b"", qos=1, retain=True).wait_for_publish(PATIENCE_S)


@pytest.mark.long
def test_a_subscriber_that_stops_reading_is_dropped(port, tool):
    with connect(port, keepalive_s=0, name="stuck") as client:
        client.recv(4)
        client.sendall(packet(0x82, b"\x00\x01" + text("flood") + b"\x00"))
        client.recv(5)
        for _ in range(30):
            tool.client.publish("flood", b"1" * 1_000_000, qos=1).wait_for_publish(PATIENCE_S)
        tool.wait_for("stuck")


def test_a_web_site_cannot_smuggle_mqtt_in_a_request(port):
    with socket.create_connection(("127.0.0.1", port), PATIENCE_S) as browser:
        browser.sendall(b"POST / HTTP/1.1\r\n" + b"x" * 200)
        with suppress(ConnectionResetError):
            assert browser.recv(1) == b""


def test_an_oversized_packet_ends_that_connection_before_it_is_read(port, tool):
    with connect(port, name="oversized") as client:
        client.recv(4)
        client.sendall(b"\x30\xff\xff\xff\x01" + text("bumpboard/bare/event"))  # promises 4 MB
        assert client.recv(1) == b""
    tool.wait_for("oversized")


@pytest.mark.long
def test_a_silent_client_is_dropped_and_its_will_delivered(port, tool):
    with connect(port, keepalive_s=1, name="silent"):
        tool.wait_for("silent")


@pytest.mark.long
def test_it_is_started_again_on_the_same_port_if_it_dies(port):
    process_on(port).kill()

    def answers():
        try:
            with connect(port) as client:
                return client.recv(4) == ACCEPTED
        except OSError:
            return False

    assert wait_until(answers)


@pytest.mark.long
async def test_a_port_that_was_asked_for_and_is_taken_gets_a_remedy():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UserError, match=r"in use.*--broker-port"):
        async with embedded_broker(MqttSettings(broker_port=taken.getsockname()[1])):
            pass
