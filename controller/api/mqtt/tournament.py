"""The scores of every board on the broker."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import aiomqtt
from pydantic import ValidationError

from controller.api.feed import Feed
from controller.api.mqtt.connection import RETRY_S, Broker
from controller.api.mqtt.settings import BOARD_NAME
from controller.api.mqtt.topics import topic
from controller.core.game.view import GameView

MAX_BOARDS = 256
_MAX_GAME_BYTES = 64_000
_REFRESH_S = 0.25


class Tournament:
    """Shows `boards` on the feed, but only while someone looks: otherwise each board would hear all the others."""

    def __init__(self, broker: Broker, feed: Feed) -> None:
        self._broker, self._feed = broker, feed
        self._boards: dict[str, dict[str, Any]] = {}
        self._changed = asyncio.Event()
        self._viewers = 0
        self._tasks: list[asyncio.Task[None]] = []

    @contextmanager
    def watched(self) -> Iterator[None]:
        if not self._viewers:
            self._boards = {}
            self._feed.show("boards", {})
            self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._show())]
        self._viewers += 1
        try:
            yield
        finally:
            self._viewers -= 1
            if not self._viewers:
                for task in self._tasks:
                    task.cancel()

    async def _listen(self) -> None:
        while self._viewers and asyncio.current_task() in self._tasks:  # aiomqtt may swallow a cancellation
            with suppress(aiomqtt.MqttError):
                async with self._broker.connect(f"bumpboard{secrets.token_hex(6)}") as client:
                    await client.subscribe([(topic("+", "availability"), 0), (topic("+", "game"), 0)])
                    async for message in client.messages:
                        _, board, name = message.topic.value.split("/")
                        self._note(board, name, bytes(message.payload))
            self._boards = {board: {**known, "online": False} for board, known in self._boards.items()}
            self._changed.set()
            await asyncio.sleep(RETRY_S)

    def _note(self, board: str, name: str, payload: bytes) -> None:
        if not BOARD_NAME.fullmatch(board) or (board not in self._boards and len(self._boards) >= MAX_BOARDS):
            return
        known = self._boards.setdefault(board, {"online": False, "game": None})
        if name == "availability":
            known["online"] = payload == b"online"
        else:
            known["game"] = _game(payload)
        if not payload and (name == "availability" or not known["online"]):  # its retained message has been cleared
            del self._boards[board]
        self._changed.set()

    async def _show(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            self._feed.show("boards", dict(sorted(self._boards.items())))
            await asyncio.sleep(_REFRESH_S)


def _game(payload: bytes) -> GameView | None:
    """Anyone on the broker can publish here, and a newer board may say more than this one knows."""
    try:
        return GameView.model_validate_json(payload, extra="ignore") if len(payload) <= _MAX_GAME_BYTES else None
    except ValidationError:
        return None
