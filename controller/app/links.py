"""Everything that joins the table to the outside: the embedded broker, the MQTT link and the page's server."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from fastapi import FastAPI

from controller.api.hub import Hub
from controller.api.mqtt.connection import Broker
from controller.api.mqtt.embedded import embedded_broker
from controller.api.mqtt.link import mqtt_link
from controller.api.mqtt.topics import topic
from controller.api.mqtt.tournament import Tournament
from controller.api.web.app import make_app
from controller.api.web.pairing import Pairing
from controller.api.web.saved import Saved
from controller.api.web.settings import WebSettings
from controller.app.loop import TableLoop
from controller.app.page import Page
from controller.app.settings import SettingsFile
from controller.hardware.camera.link import Camera


@dataclass(frozen=True)
class Links:
    page: Page
    greeting: str  # for the terminal


@asynccontextmanager
async def linked(
    hub: Hub, settings: SettingsFile, camera: Camera | None, saved: Saved, loop: TableLoop
) -> AsyncIterator[Links]:
    """Enter it before the table announces anything. On the way out it sends what is queued, then `offline`."""
    mqtt = settings.current.mqtt
    async with AsyncExitStack() as stack:
        broker = Broker(mqtt, None if mqtt.url else await stack.enter_async_context(embedded_broker(mqtt)))
        tournament = Tournament(broker, hub.feed)

        def app(web: WebSettings, pairing: Pairing | None) -> FastAPI:
            return make_app(
                hub, web, camera, tournament, pairing, board=mqtt.board, saved=saved, table=lambda: loop.table
            )

        await stack.enter_async_context(mqtt_link(hub, mqtt, broker))
        page = Page(settings, loop, app)
        stack.push_async_callback(page.close)
        await page.open()
        lines = [f"Page: {page.url}", f"MQTT: {broker.url}, topics {topic(mqtt.board, '#')}"]
        yield Links(page, "\n".join([*lines, page.pairing.for_the_terminal()] if page.pairing else lines))
