from contextlib import ExitStack

import pytest
from anyio.from_thread import start_blocking_portal

from config.errors import UserError
from controller.api.hub import Hub
from controller.api.mqtt.connection import Broker
from controller.api.mqtt.embedded import embedded_broker
from controller.api.mqtt.link import mqtt_link
from controller.api.mqtt.settings import MqttSettings
from controller.core.table.commands import Bump, Stop
from tests.mosquitto import Mosquitto


@pytest.fixture(scope="module")
def portal():
    """An event loop on a thread, for the code under test."""
    with start_blocking_portal() as portal:
        yield portal


@pytest.fixture(scope="module", params=["embedded", pytest.param("mosquitto", marks=pytest.mark.needs("mosquitto"))])
def broker(request, portal, tmp_path_factory):
    """The port of each kind of broker, and the settings that name it."""
    if request.param == "embedded":
        with portal.wrap_async_context_manager(embedded_broker(MqttSettings(broker_port=0))) as port:
            yield port, {}
    else:
        with Mosquitto(tmp_path_factory.mktemp("mosquitto")) as mosquitto:
            yield mosquitto.port, {"url": mosquitto.url}


class LinkedHub:
    """The real hub and link, with a list of the commands carried out in place of the table."""

    def __init__(self, portal, port, **settings):
        self.hub, self.done, self._portal = Hub(), [], portal
        self.hub.handle(Stop | Bump, self._carry_out)
        self.hub.show(self.hub.state.but(ready=True))
        self.hub.feed.show("game", None)
        settings = MqttSettings(**settings)
        self._link = portal.wrap_async_context_manager(mqtt_link(self.hub, settings, Broker(settings, port)))
        self._stack = ExitStack()

    async def _carry_out(self, request):
        if request.command.do == "bump" and not request.may_start:
            raise UserError("not allowed")
        self.done.append(request.command.do)

    def announce(self, numbers):
        self._portal.call(lambda: [self.hub.feed.announce({"seq": seq}) for seq in numbers])

    @property
    def health(self):
        return self.hub.state.health.get("broker")

    def __enter__(self):
        self._stack.enter_context(self._link)
        return self

    def __exit__(self, *_):
        self._stack.close()


@pytest.fixture
def link(portal):
    return lambda port=None, **settings: LinkedHub(portal, port, **settings)
