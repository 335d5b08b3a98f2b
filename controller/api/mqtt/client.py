"""aiomqtt 2.5's client, with its races against a dying broker and an impatient caller put right."""

from typing import Any, Self

import aiomqtt


class Client(aiomqtt.Client):
    speaks_5 = False
    _given_up = False

    async def __aenter__(self) -> Self:
        try:
            return await super().__aenter__()
        except BaseException:
            self._given_up = True
            raise

    def _on_connect(self, client: Any, *report: Any) -> None:
        if self._given_up:  # aiomqtt would keep this connection alive for ever
            client.disconnect()
        else:
            super()._on_connect(client, *report)

    def _on_disconnect(self, *report: Any) -> None:
        if not self._given_up:
            super()._on_disconnect(*report)
        if self._disconnected.done() and not self._disconnected.cancelled():
            self._disconnected.exception()  # if a publish learnt of it first, asyncio would log this one as unheard

    def _on_socket_register_write(self, client: Any, userdata: Any, sock: Any) -> None:
        def watch() -> None:
            # aiomqtt goes by the number that the socket had a moment ago: closed by now, or another file's.
            if client.socket() is sock:
                self._loop.add_writer(sock.fileno(), client.loop_write)

        self._loop.call_soon_threadsafe(watch)
