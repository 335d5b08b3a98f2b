"""How to reach a broker: its address, password and TLS."""

import logging
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import unquote

import aiomqtt
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties

from config.errors import UserError
from controller.api.mqtt.client import Client
from controller.api.mqtt.settings import DEFAULT_PORTS, MqttSettings, broker_address
from controller.api.mqtt.topics import MAX_PACKET_BYTES
from controller.api.ports import LOOPBACK

KEEPALIVE_S = 5
RETRY_S = 0.5
_ANSWER_S = 2
_QUIET = logging.Logger("aiomqtt", logging.CRITICAL)  # trouble is shown as the broker's health instead


class Broker:
    """The outside broker that the settings name, or the embedded one at `embedded_port`."""

    def __init__(self, settings: MqttSettings, embedded_port: int | None = None) -> None:
        url = broker_address(settings.url or f"mqtt://{LOOPBACK}:{embedded_port}")
        self._host, self._port = url.hostname or LOOPBACK, url.port or DEFAULT_PORTS[url.scheme]
        self.url = f"{url.scheme}://{url.netloc.rpartition('@')[2]}"  # fit to be shown: no password
        self._username = unquote(url.username) if url.username else settings.username
        self._password = unquote(url.password) if url.password else None
        if settings.password and not self._password:
            self._password = settings.password.get_secret_value()
        self._tls = _tls_context(settings) if url.scheme == "mqtts" else None
        # Only MQTT 5 tells a present subscriber that a message was published as retained. amqtt does not speak it.
        self._protocols = [aiomqtt.ProtocolVersion.V5] * bool(settings.url) + [aiomqtt.ProtocolVersion.V311]

    @asynccontextmanager
    async def connect(self, identifier: str, will: aiomqtt.Will | None = None) -> AsyncIterator[Client]:
        """A clean session, so that the broker queues no command for a board that is away."""
        async with AsyncExitStack() as stack:
            for protocol in self._protocols:
                try:
                    client = await stack.enter_async_context(self._client(protocol, identifier, will))
                    break
                except aiomqtt.MqttError as error:
                    if protocol == self._protocols[-1] or isinstance(error.__context__, ConnectionRefusedError):
                        raise
            yield client

    def _client(self, protocol: aiomqtt.ProtocolVersion, identifier: str, will: aiomqtt.Will | None) -> Client:
        speaks_5 = protocol == aiomqtt.ProtocolVersion.V5
        limits = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        limits.MaximumPacketSize = MAX_PACKET_BYTES
        client = Client(
            self._host,
            self._port,
            username=self._username,
            password=self._password,
            tls_context=self._tls,
            identifier=identifier,
            will=will,
            protocol=protocol,
            properties=limits if speaks_5 else None,
            keepalive=KEEPALIVE_S,
            timeout=_ANSWER_S,
            logger=_QUIET,
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        )
        client.speaks_5 = speaks_5
        return client

    def trouble(self, error: BaseException) -> str:
        """Why the broker cannot be used, and what to do about it."""
        if isinstance(error, aiomqtt.MqttCodeError) and error.rc in (4, 5, 134, 135):
            return f"{self.url} refused the login. Check username and password under [mqtt] in the settings."
        if isinstance(error.__context__, ssl.SSLCertVerificationError):
            why = error.__context__.verify_message.rstrip(".")
            return f"The certificate of {self.url} is not trusted ({why}). Check url and ca_file under [mqtt]."
        return f"No answer from {self.url}. Check that the broker is running; events are kept until it returns."


def _tls_context(settings: MqttSettings) -> ssl.SSLContext:
    key = "ca_file"
    try:
        context = ssl.create_default_context(cafile=settings.ca_file)
        if settings.cert_file:
            key = "cert_file"
            context.load_cert_chain(settings.cert_file, settings.key_file, password="")
    except OSError as error:
        raise UserError(
            f"{getattr(settings, key)}: cannot be used as mqtt.{key} ({error.strerror}). "
            "It must be a PEM file, and a key must have no passphrase."
        ) from error
    return context
