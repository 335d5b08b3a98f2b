"""64 boards replay a game into one Mosquitto: is any event lost, and how long does one take to reach a subscriber?

The game is first recorded from the real service. Each board is a real hub and MQTT link. They share one process and
play a down every two seconds, some twenty times the pace of a real table, beside `figures` at the camera's rate. The
floor is the same traffic from 64 bare paho clients.
"""

import asyncio
import itertools
import json
import multiprocessing
import random
import socket
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import paho.mqtt.client as paho

from controller.api.hub import Hub
from controller.api.mqtt.connection import Broker
from controller.api.mqtt.link import mqtt_link
from controller.api.mqtt.settings import MqttSettings
from controller.api.mqtt.topics import RETAINED, topic
from tests.mosquitto import Mosquitto
from tests.mqtt_client import Subscriber
from tests.running import running
from vision.clips.frame_line import frame_line
from vision.poses import Figure, Scene

BOARDS = 64
DOWNS = 30
DOWN_S = 2.0
FIGURES_EVERY_S = 0.1

Step = list[tuple[str, Any]]  # the messages that one input caused
Publish = Callable[[str, Any], object]


def record_game(folder: Path) -> list[Step]:
    """Each down is three bumps and a play."""
    dice = random.Random(1)
    with running(folder, "--camera", "none") as board, Subscriber(board.broker_port) as tool:

        def caused_by(**command: Any) -> Step:
            heard = len(tool.messages)
            assert tool.command(**command)["ok"], command
            return [(m.name, m.data) for m in tool.messages[heard:] if m.name in ("state", "game", "event")]

        board.wait_for(lambda state: state["ready"])
        assert board.command(do="bump", kind="jog")["ok"]
        on = [("state", tool.wait_for("state", motor=True)), ("event", tool.wait_for("event", type="motor_on"))]
        off = [("state", tool.wait_for("state", motor=False)), ("event", tool.wait_for("event", type="motor_off"))]
        steps = [caused_by(do="new_game")]
        for _ in range(DOWNS):
            game = tool.all("game")[-1]
            play = {"kind": "run", "end": min(100, game["spot"] + dice.randint(0, 25))}
            if game["phase"] in ("toss", "kickoff"):
                play = {"kind": "kickoff", "touchback": True}
            steps += [on, off, on, off, on, off, caused_by(do="play", **play)]
    return steps


@asynccontextmanager
async def bumpboard(name: str, port: int) -> AsyncIterator[Publish]:
    hub, settings = Hub(), MqttSettings(board=name, url=f"mqtt://127.0.0.1:{port}")
    async with mqtt_link(hub, settings, Broker(settings)):
        yield lambda name, data: hub.feed.announce(data) if name == "event" else hub.feed.show(name, data)


@asynccontextmanager
async def bare_paho(board: str, port: int) -> AsyncIterator[Publish]:
    client = paho.Client(paho.CallbackAPIVersion.VERSION2)
    client.connect("127.0.0.1", port)
    client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    asyncio.get_running_loop().add_reader(client.socket(), client.loop_read)
    yield lambda name, data: client.publish(topic(board, name), json.dumps(data), name != "figures", name in RETAINED)
    asyncio.get_running_loop().remove_reader(client.socket())
    client.disconnect()


async def replay(publish: Publish, steps: list[Step], seed: int) -> None:
    dice = random.Random(seed)
    figures = tuple(Figure(n, "offense", dice.uniform(0, 800), dice.uniform(0, 400), 12.3) for n in range(22))
    line = frame_line(Scene(0, 0.0, figures))

    async def film() -> None:
        for frame in itertools.count():
            publish("figures", line | {"frame": frame})
            await asyncio.sleep(FIGURES_EVERY_S)

    await asyncio.sleep(1 + dice.uniform(0, DOWN_S))
    filming = asyncio.create_task(film())
    seq = 0
    for step in steps:
        caused_s = time.monotonic()
        for name, data in step:
            seq += name == "event"
            publish(name, data | {"seq": seq, "caused_s": caused_s} if name == "event" else data)
        await asyncio.sleep(DOWN_S / 7 * dice.uniform(0.5, 1.5))
    filming.cancel()


def play_tournament(kind: Callable[[str, int], Any], port: int, steps: list[Step]) -> None:
    async def one_board(number: int) -> None:
        async with kind(f"table-{number}", port) as publish:
            await replay(publish, steps, number)

    async def every_board() -> None:
        await asyncio.gather(*map(one_board, range(BOARDS)))

    asyncio.run(every_board())


def measure(kind: Callable[[str, int], Any], port: int, steps: list[Step]) -> float:
    """Prints the result, and returns the 95th percentile in milliseconds."""
    heard: list[tuple[float, paho.MQTTMessage]] = []
    tool = Subscriber(port, topics="bumpboard/+/event")
    tool.client.on_message = lambda _, __, message: heard.append((time.monotonic(), message))
    with tool:
        boards = multiprocessing.get_context("spawn").Process(target=play_tournament, args=(kind, port, steps))
        boards.start()
        boards.join()
        time.sleep(1)
    numbers, delays_ms = defaultdict(list), []
    for heard_s, message in heard:
        event = json.loads(message.payload)
        numbers[message.topic].append(event["seq"])
        delays_ms.append(1000 * (heard_s - event["caused_s"]))
    events = sum(name == "event" for step in steps for name, _ in step)
    whole = sum(seqs == list(range(1, events + 1)) for seqs in numbers.values())
    cuts = statistics.quantiles(delays_ms, n=100)
    print(
        f"{kind.__name__}: {len(heard)} of {events * BOARDS} events, {whole} of {BOARDS} boards whole and in order; "
        f"median {cuts[49]:.2f} ms, p95 {cuts[94]:.2f} ms, p99 {cuts[98]:.2f} ms"
    )
    return cuts[94]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Mosquitto(Path(folder)) as mosquitto:
        steps = record_game(Path(folder))
        ratio = measure(bumpboard, mosquitto.port, steps) / measure(bare_paho, mosquitto.port, steps)
    print(f"p95 is {ratio:.1f} times the floor's")


if __name__ == "__main__":
    main()
