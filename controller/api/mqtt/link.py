"""The board's link to a broker: the feed goes out, commands come in, and an outage only delays events."""

import asyncio
import itertools
import logging
import math
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiomqtt
from paho.mqtt.subscribeoptions import SubscribeOptions

from controller.api.envelope import Envelope, Reply, unseal
from controller.api.feed import Follower
from controller.api.gate import Gate
from controller.api.hub import Hub
from controller.api.mqtt.client import Client
from controller.api.mqtt.connection import RETRY_S, Broker
from controller.api.mqtt.home_assistant import announcements
from controller.api.mqtt.settings import MqttSettings
from controller.api.mqtt.topics import RETAINED, topic

BACKLOG = 50_000  # events kept through an outage: about twenty games
REJOIN_S = 2.0  # after an outage, subscribers get this long to return before the events that they missed go out
HELD_UP_S = 0.75  # a broker that takes this long to answer may be sitting on a command
_STALL_CHECK_S = 0.25
_CATCH_UP_S = 0.5
_IN_FLIGHT = 16
_GOODBYE_S = 2.0

_RETAINED_COMMAND = "A retained command is never carried out. Publish it without the retain flag."
_HELD_UP_COMMAND = "The link to the broker stood still for a moment, so that may be an old command. Try again."


@asynccontextmanager
async def mqtt_link(hub: Hub, settings: MqttSettings, broker: Broker) -> AsyncIterator[None]:
    with hub.feed.follow(("state", "game", "figures", "event", "standings"), BACKLOG) as outbox:
        link = _Link(hub, settings, broker, outbox)
        task = asyncio.create_task(link.stay_connected())
        try:
            yield
        finally:
            await link.say_goodbye()
            while task.cancel():  # aiomqtt can turn a cancellation into an error of its own, which only makes us retry
                await asyncio.wait([task], timeout=RETRY_S / 2)


class _Link:
    def __init__(self, hub: Hub, settings: MqttSettings, broker: Broker, outbox: Follower) -> None:
        self._hub, self._settings, self._broker, self._outbox = hub, settings, broker, outbox
        self._gate = Gate(hub, "mqtt")
        self._identifier = f"bumpboard{secrets.token_hex(6)}"
        self._unconfirmed: dict[int, str] = {}  # events on their way, in order: sent again if the link drops
        self._numbers = itertools.count()
        self._client: Client | None = None
        self._answer_due_s, self._caught_up_s = math.inf, 0.0
        self._availability = "online"
        self._said_goodbye = asyncio.Event()

    async def stay_connected(self) -> None:
        will = aiomqtt.Will(self._topic("availability"), "offline", qos=1, retain=True)
        self._hub.report("broker", False, f"Connecting to {self._broker.url}")
        for attempt in itertools.count():
            try:
                async with self._broker.connect(self._identifier, will) as client, asyncio.TaskGroup() as tasks:
                    await self._subscribe(client)
                    self._client = client
                    if self._settings.allow_start:
                        tasks.create_task(self._watch_for_stalls(client))
                    tasks.create_task(self._receive(client))
                    if attempt and (self._unconfirmed or self._outbox.holds_events):
                        await asyncio.sleep(REJOIN_S)
                    await self._send(client, tasks)
            except* aiomqtt.MqttError as errors:
                self._hub.report("broker", False, self._broker.trouble(errors.exceptions[0]))
            except* Exception:
                logging.getLogger(__name__).exception("The MQTT link failed, and starts again")
            self._client = None
            await asyncio.sleep(RETRY_S)

    async def say_goodbye(self) -> None:
        """Send what is still queued, and then `offline`."""
        self._availability = "offline"
        self._outbox.append("availability", "offline")
        if self._client:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._said_goodbye.wait(), REJOIN_S + _GOODBYE_S)
        if self._client and not self._said_goodbye.is_set():  # leaving politely cancels the will, so jump the queue
            with suppress(aiomqtt.MqttError):
                await self._client.publish(self._topic("availability"), "offline", retain=True, timeout=RETRY_S)

    async def _subscribe(self, client: Client) -> None:
        if client.speaks_5:
            await client.subscribe(self._topic("command"), options=SubscribeOptions(qos=1, retainAsPublished=True))
        else:
            await client.subscribe(self._topic("command"), qos=1)
        await client.subscribe(self._topic("availability"), qos=1)

    async def _receive(self, client: Client) -> None:
        async for message in client.messages:
            payload = bytes(message.payload)
            if message.topic.value == self._topic("command") and payload:  # an empty one clears a retained command
                self._obey(unseal(payload), message.retain)
            elif payload == b"offline" and not message.retain and self._availability == "online":
                self._outbox.replace("availability", "online")  # an earlier connection's will came late

    async def _watch_for_stalls(self, client: Client) -> None:
        """Keeps asking for an answer that nobody else sees, to learn when the network or the broker has stalled."""
        while True:
            self._answer_due_s = time.monotonic() + HELD_UP_S
            await client.unsubscribe(self._topic("nothing"), timeout=math.inf)
            if time.monotonic() > self._answer_due_s:
                self._caught_up_s = time.monotonic() + _CATCH_UP_S
            self._answer_due_s = math.inf
            await asyncio.sleep(_STALL_CHECK_S)

    def _obey(self, envelope: Envelope, retained: bool) -> None:
        refusal = _RETAINED_COMMAND if retained else None
        may_start = self._settings.allow_start
        if may_start and not self._caught_up_s <= time.monotonic() <= self._answer_due_s:
            may_start = False
            if not self._hub.state.motor and envelope.verb in ("bump", "press"):
                refusal = refusal or _HELD_UP_COMMAND
        self._gate.submit(envelope, self._answer, may_start=may_start, refusal=refusal)

    def _answer(self, reply: Reply) -> None:
        self._outbox.append("reply", reply.as_json())

    async def _send(self, client: Client, tasks: asyncio.TaskGroup) -> None:
        self._hub.report("broker", True, self._broker.url)
        self._hub.feed.catch_up(self._outbox)  # a broker that restarted has forgotten what it retained
        self._outbox.replace("availability", self._availability)
        if self._settings.home_assistant:
            for config_topic, config in announcements(self._settings.board).items():
                await client.publish(config_topic, config, qos=1, retain=True)
        for number, text in list(self._unconfirmed.items()):
            await self._publish(client, number, "event", text)
        window = asyncio.Semaphore(_IN_FLIGHT)
        while True:
            await window.acquire()
            name, text = await self._outbox.next()
            number = next(self._numbers)
            if name == "event":
                self._unconfirmed[number] = text
            tasks.create_task(self._publish(client, number, name, text)).add_done_callback(lambda _: window.release())

    async def _publish(self, client: Client, number: int, name: str, text: str) -> None:
        # The keepalive finds a dead broker. Giving up on a slow one would only repeat events.
        qos = 0 if name == "figures" else 1
        await client.publish(self._topic(name), text, qos=qos, retain=name in RETAINED, timeout=math.inf)
        self._unconfirmed.pop(number, None)
        if (name, text) == ("availability", "offline"):
            self._said_goodbye.set()

    def _topic(self, name: str) -> str:
        return topic(self._settings.board, name)
