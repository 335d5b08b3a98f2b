"""Tells systemd that the table's loop is alive, so that it restarts a hung service. Elsewhere it does nothing."""

import os
import socket
import time
from contextlib import suppress

_PET_S = 1.0


class Watchdog:
    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        self._due_s = 0.0

    def ready(self) -> None:
        self._notify(b"READY=1")

    def pet(self) -> None:
        if (now_s := time.monotonic()) >= self._due_s:
            self._due_s = now_s + _PET_S
            self._notify(b"WATCHDOG=1")

    def _notify(self, message: bytes) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.setblocking(False)
                sender.sendto(message, "\0" + self._address[1:] if self._address[0] == "@" else self._address)
