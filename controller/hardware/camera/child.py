"""One life of the camera process, from the service's side. Threads work its pipes, so the loop never waits on one."""

import asyncio
import logging
import multiprocessing
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

from controller.hardware.camera import process
from controller.hardware.camera.process import Orders
from vision.poses import Scene

BEHIND_S = 0.1  # a loop this far behind the camera skips scenes, so that no stop waits in a queue of them


class Child:
    def __init__(self, orders: Orders, receive: Callable[[object], None]) -> None:
        self.gone = asyncio.Event()
        self._receive, self._loop = receive, asyncio.get_running_loop()
        self._outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._dismissed = False
        self._newest_scene_s = 0.0
        self._keeper = threading.Thread(target=self._keep, args=(orders,), name="camera", daemon=True)
        # Not a fork: that would share the motor's port and the journal with it.
        self._context = multiprocessing.get_context("spawn")
        self._process: multiprocessing.process.BaseProcess | None = None
        self._keeper.start()

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def send(self, message: object) -> None:
        self._outbox.put(message)

    async def dismiss(self) -> None:
        self._dismissed = True
        self._outbox.put(None)
        await asyncio.to_thread(self._end)

    def _keep(self, orders: Orders) -> None:
        try:
            inbox, outbox = self._context.Pipe(duplex=False)
            readers, writers = zip(*(self._context.Pipe(duplex=False) for _ in ("scenes", "pictures")), strict=True)
            started = self._context.Process(target=process.main, args=(orders, inbox, *writers), daemon=True)
            started.start()
        except OSError as error:
            logging.getLogger(__name__).warning("The camera's process could not be started (%s).", error.strerror)
            self._on_loop(self.gone.set)
            return
        self._process = started
        for theirs in (inbox, *writers):
            theirs.close()
        for reader in readers:
            threading.Thread(target=self._read, args=(reader,), daemon=True).start()
        with outbox, suppress(OSError):
            while (message := self._outbox.get()) is not None:
                outbox.send(message)

    def _read(self, pipe: Connection) -> None:
        with pipe, suppress(EOFError, OSError):
            while True:
                if isinstance(message := pipe.recv(), Scene):
                    self._newest_scene_s = message.time_s
                self._on_loop(self._deliver, message)
        self._on_loop(self.gone.set)

    def _deliver(self, message: object) -> None:
        overtaken = isinstance(message, Scene) and message.time_s < self._newest_scene_s - BEHIND_S
        if not (self._dismissed or overtaken):
            self._receive(message)

    def _on_loop(self, callback: Callable[..., None], *arguments: object) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(callback, *arguments)

    def _end(self) -> None:
        self._keeper.join(process.GRACE_S)
        if self._process:
            self._process.join(process.GRACE_S)
            self._process.kill()
            self._process.join(process.GRACE_S)
