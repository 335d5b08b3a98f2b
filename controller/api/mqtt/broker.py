"""The embedded broker: amqtt in a process of its own, so that it outlives the service and delivers its last will.

The service writes an `Order` to its standard input, reads back the port, and closes that input to end it.
"""

import asyncio
import hmac
import json
import logging
import os
import signal
import sys
import time
from contextlib import suppress
from typing import Any

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker

from controller.api.mqtt.embedded import LAST_WILL_S, Order
from controller.api.mqtt.topics import MAX_PACKET_BYTES, topic
from controller.api.ports import listen

MAX_CLIENTS = 200
MAX_UNSENT_BYTES = 4_000_000
MAX_RETAINED = 2000
MAX_RETAINED_BYTES = 20_000_000
CONNECT_WITHIN_S = 10

_CONNECT = b"\x10"


class _Reader(StreamReaderAdapter):  # type: ignore[misc]
    """It also keeps the account by which its client is dropped."""

    def __init__(self, stream: asyncio.StreamReader) -> None:
        super().__init__(stream)
        self.heard_s = time.monotonic()
        self.patience_s: float = CONNECT_WITHIN_S
        self.unsent_bytes = 0
        self._greeted = False

    async def read(self, n: int = -1) -> Any:
        if n > MAX_PACKET_BYTES:
            raise ConnectionAbortedError
        # Reading ahead, amqtt would come to a client's goodbye and drop the messages before it.
        await asyncio.sleep(0)
        data = await super().read(n)
        if not (self._greeted or data.startswith(_CONNECT)):  # such as a request that a web site sent here
            raise ConnectionAbortedError
        self._greeted, self.heard_s = True, time.monotonic()
        return data


class _MendedBroker(Broker):  # type: ignore[misc]
    """amqtt 0.12, with limits, and with the parts of MQTT that it gets wrong put right."""

    def __init__(self, order: Order) -> None:
        super().__init__({"listeners": {"default": {"type": "external"}}, "plugins": {}})
        self._order = order
        self._clients = 0
        self._deliveries: set[asyncio.Task[None]] = set()  # asyncio itself holds tasks only weakly

    async def serve_client(self, stream: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        reader = _Reader(stream)
        watch = asyncio.create_task(_drop_when_unresponsive(reader, writer))
        self._clients += 1
        try:
            if self._clients <= MAX_CLIENTS:
                await self.external_connected(reader, StreamWriterAdapter(writer), "default")
        finally:
            self._clients -= 1
            watch.cancel()
            writer.close()
            # amqtt would keep a session for every client that ever came.
            for client_id in [key for key, (_, handler) in self.sessions.items() if handler.reader is reader]:
                await self._delete_session(client_id)

    async def _authenticate(self, session: Any, _: Any) -> bool:
        if self._order.password is None:
            return True
        given, wanted = (session.username, session.password), (self._order.username, self._order.password)
        return hmac.compare_digest(json.dumps(given), json.dumps(wanted))

    async def _client_message_loop(self, session: Any, handler: Any) -> None:
        handler.reader.patience_s = 1.5 * session.keep_alive or float("inf")
        await super()._client_message_loop(session, handler)

    async def _publish_retained_messages_for_subscription(self, subscription: tuple[str, int], session: Any) -> None:
        # amqtt offers a new client the retained messages of everybody's subscriptions.
        if any(subscriber is session for subscriber, _ in self.subscriptions.get(subscription[0], ())):
            await super()._publish_retained_messages_for_subscription(subscription, session)

    async def _handle_message_delivery(self, session: Any, handler: Any, delivery: asyncio.Future[Any]) -> Any:
        session.publishing = delivery.result()
        return await super()._handle_message_delivery(session, handler, delivery)

    async def _broadcast_message(self, session: Any, name: str, data: bytes, will_qos: int | None = None) -> None:
        """amqtt would raise each message to its subscriber's QoS, and queue without limit for one that is stuck."""
        qos, retained = (session.publishing.qos, session.publishing.retain) if will_qos is None else (will_qos, False)
        # MQTT 3.1.1 clears the retain flag for present subscribers. The board has to see it, to refuse a command.
        retained = retained and self._is_command(name)
        for pattern, subscribers in self.subscriptions.items():
            for subscriber, wanted_qos in subscribers if self._matches(name, pattern) else ():
                if subscriber.transitions.is_connected():
                    delivery = _deliver(self._get_handler(subscriber), name, data, min(qos, wanted_qos), retained)
                    self._deliveries.add(task := asyncio.create_task(delivery))
                    task.add_done_callback(self._deliveries.discard)

    async def retain_message(self, session: Any, name: str, data: bytes, qos: int | None = None) -> None:
        others = [len(key) + len(kept.data) for key, kept in self.retained_messages.items() if key != name]
        fits = len(others) < MAX_RETAINED and sum(others) + len(name) + len(data) <= MAX_RETAINED_BYTES
        await super().retain_message(session, name, data if fits and not self._is_command(name) else b"", qos)

    def _is_command(self, name: str) -> bool:
        return bool(self._matches(name, topic("+", "command")))


async def _deliver(handler: Any, name: str, data: bytes, qos: int, retained: bool) -> None:
    reader, size_bytes = handler.reader, len(name) + len(data)
    reader.unsent_bytes += size_bytes
    try:
        await handler.mqtt_publish(name, data, qos, retain=retained)
    finally:
        reader.unsent_bytes -= size_bytes


async def _drop_when_unresponsive(reader: _Reader, writer: asyncio.StreamWriter) -> None:
    """amqtt enforces no keepalive."""
    while True:
        await asyncio.sleep(1)
        if time.monotonic() - reader.heard_s > reader.patience_s or reader.unsent_bytes > MAX_UNSENT_BYTES:
            writer.transport.abort()


async def _serve(order: Order) -> None:
    broker = _MendedBroker(order)
    await broker.start()
    try:
        # The broker of a service that was just killed keeps the port until it has delivered the will.
        listener = listen(order.lan, order.port, or_any=order.or_any, wait_s=LAST_WILL_S * 2)
    except OSError as error:
        print(os.strerror(error.errno or 0), flush=True)
        return
    await asyncio.start_server(broker.serve_client, sock=listener)
    print(listener.getsockname()[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)
    await asyncio.sleep(LAST_WILL_S)


def main() -> None:
    logging.disable()  # amqtt warns of every client that leaves without a goodbye
    for name in ("SIGINT", "SIGHUP", "SIGTERM"):  # these reach the service too, which still has to say goodbye
        with suppress(AttributeError):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    if line := sys.stdin.readline():
        asyncio.new_event_loop().run_until_complete(_serve(Order(**json.loads(line))))
    os._exit(0)  # amqtt's own shutdown waits for its clients


if __name__ == "__main__":
    main()
