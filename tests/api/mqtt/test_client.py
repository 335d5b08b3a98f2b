"""The client against a broker that dies or dawdles at the worst moment."""

import asyncio
import gc
from contextlib import asynccontextmanager

import aiomqtt
import pytest

from controller.api.mqtt.client import Client

CONNACK, DISCONNECT = b"\x20\x02\x00\x00", b"\xe0\x00"


@asynccontextmanager
async def calling():
    """A client that has sent its CONNECT, the task in which it waits, and the broker's end of the line."""
    lines = asyncio.Queue()
    async with await asyncio.start_server(lambda *line: lines.put_nowait(line), "127.0.0.1", 0) as server:
        client = Client(*server.sockets[0].getsockname())
        connecting = asyncio.create_task(client.__aenter__())
        reader, writer = await lines.get()
        await reader.read(1000)
        yield client, connecting, reader, writer
        writer.close()


@pytest.mark.parametrize("turns", range(4))
async def test_a_broker_that_dies_just_as_something_is_published_is_only_an_mqtt_error(caplog, turns):
    async with calling() as (client, connecting, _, writer):
        writer.write(CONNACK)
        await connecting
        writer.transport.abort()
        for _ in range(turns):  # of the loop, in one of which the client finds its socket closed
            await asyncio.sleep(0)
        with pytest.raises(aiomqtt.MqttError):
            await client.publish("event", qos=1, timeout=0.05)
    del client, connecting
    gc.collect()
    assert [record.message for record in caplog.records if record.name == "asyncio"] == []


async def test_a_connection_that_is_no_longer_wanted_is_closed(caplog):
    async with calling() as (_, connecting, reader, writer):
        connecting.cancel()
        await asyncio.wait([connecting])
        writer.write(CONNACK)
        assert await asyncio.wait_for(reader.read(), 10) == DISCONNECT
    assert caplog.records == []
