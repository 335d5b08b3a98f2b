"""Everything that joins the table to the outside: the embedded broker, the MQTT link and the page's server."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from controller.api.hub import Hub
from controller.api.mqtt.connection import Broker
from controller.api.mqtt.embedded import embedded_broker
from controller.api.mqtt.link import mqtt_link
from controller.api.mqtt.topics import topic
from controller.api.mqtt.tournament import Tournament
from controller.api.ports import LOOPBACK
from controller.api.web.app import make_app
from controller.api.web.pairing import Pairing, stored_key
from controller.api.web.saved import Saved
from controller.api.web.server import open_port, serving
from controller.app.settings import SettingsFile
from controller.core.table.state import Table
from controller.hardware.camera.link import Camera


@dataclass(frozen=True)
class Links:
    url: str  # of the page
    greeting: str  # for the terminal


@asynccontextmanager
async def linked(
    hub: Hub, settings: SettingsFile, camera: Camera | None, saved: Saved, table: Callable[[], Table]
) -> AsyncIterator[Links]:
    """Enter it before the table announces anything. On the way out it sends what is queued, then `offline`."""
    mqtt, web = settings.current.mqtt, settings.current.web
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(open_port(web))
        port = listener.getsockname()[1]
        pairing = Pairing(stored_key(settings.data_dir), port, web.host) if web.lan else None
        broker = Broker(mqtt, None if mqtt.url else await stack.enter_async_context(embedded_broker(mqtt)))
        app = make_app(
            hub,
            web,
            camera,
            Tournament(broker, hub.feed),
            pairing,
            board=mqtt.board,
            saved=saved,
            table=table,
        )
        await stack.enter_async_context(mqtt_link(hub, mqtt, broker))
        await stack.enter_async_context(serving(app, listener))
        url = f"http://{LOOPBACK}:{port}/"
        lines = [f"Page: {url}", f"MQTT: {broker.url}, topics {topic(mqtt.board, '#')}"]
        yield Links(url, "\n".join([*lines, pairing.for_the_terminal()] if pairing else lines))
