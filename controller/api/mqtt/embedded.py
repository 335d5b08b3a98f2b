"""The service's hold on the embedded broker's process: start it, start it again if it dies, and end it."""

import asyncio
import json
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from config.errors import UserError
from controller.api.mqtt.settings import DEFAULT_PORTS, MqttSettings

LAST_WILL_S = 1.0  # how long the broker outlives a service that died
_GOODBYE_S = 0.2  # and one that has said `offline` itself


@dataclass(frozen=True)
class Order:
    port: int
    or_any: bool
    lan: bool
    username: str | None
    password: str | None


@asynccontextmanager
async def embedded_broker(settings: MqttSettings) -> AsyncIterator[int]:
    """Yields the port that the broker listens on."""
    order = Order(
        port=DEFAULT_PORTS["mqtt"] if settings.broker_port is None else settings.broker_port,
        or_any=settings.broker_port is None,
        lan=settings.broker_lan,
        username=settings.username,
        password=settings.password.get_secret_value() if settings.password else None,
    )
    first_port: asyncio.Future[int] = asyncio.Future()
    keeper = asyncio.create_task(_keep_running(order, first_port))
    try:
        either: list[asyncio.Future[Any]] = [first_port, keeper]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if keeper.done():
            keeper.result()
        yield first_port.result()
        await asyncio.sleep(_GOODBYE_S)
    finally:
        keeper.cancel()
        await asyncio.wait([keeper])


async def _keep_running(order: Order, first_port: asyncio.Future[int]) -> None:
    while True:
        # Not asyncio's subprocesses, which Windows' selector loop lacks. A pipe keeps the password out of `ps`.
        command = [sys.executable, "-P", "-m", "controller.api.mqtt.broker"]
        process = await asyncio.to_thread(_spawn, command, order)
        assert process.stdout
        with process:
            try:
                answer = (await asyncio.to_thread(process.stdout.readline)).strip()
                if not first_port.done():
                    if not answer.isdigit():
                        raise UserError(
                            f"The embedded broker cannot listen on port {order.port}: {answer or 'it did not start'}. "
                            "Choose another with --broker-port, or use a broker that is running with --mqtt."
                        )
                    order = replace(order, port=int(answer), or_any=False)
                    first_port.set_result(order.port)
                while process.poll() is None:  # noqa: ASYNC110
                    await asyncio.sleep(0.5)
            finally:
                process.kill()


def _spawn(command: list[str], order: Order) -> "subprocess.Popen[str]":
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    with suppress(OSError):  # it died at once, which its silence will show
        print(json.dumps(asdict(order)), file=process.stdin, flush=True)
    return process
