"""uvicorn, as one more task on the service's loop."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import anyio.to_thread
import uvicorn
from starlette.types import ASGIApp

from config.errors import UserError
from controller.api.ports import listen
from controller.api.web.access import MAX_BODY_BYTES
from controller.api.web.settings import DEFAULT_PORT, WebSettings

_THREADS = 2  # each busy thread takes turns at the interpreter with the table's loop


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are the service's, which stops the motor before anything else."""
        yield


def open_port(settings: WebSettings) -> socket.socket:
    try:
        return listen(
            settings.lan, DEFAULT_PORT if settings.port is None else settings.port, or_any=settings.port is None
        )
    except OSError as error:
        raise UserError(
            f"The page cannot be served on port {settings.port}: {os.strerror(error.errno or 0)}. "
            "Choose another with --http-port."
        ) from error


@asynccontextmanager
async def serving(app: ASGIApp, listener: socket.socket) -> AsyncIterator[None]:
    anyio.to_thread.current_default_thread_limiter().total_tokens = _THREADS
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=MAX_BODY_BYTES,
        ws_ping_interval=10,
        ws_ping_timeout=20,
        ws_per_message_deflate=False,  # compressing for each viewer would be work for the table's loop
        proxy_headers=False,
        lifespan="off",
        timeout_graceful_shutdown=1,
        log_config=None,
        log_level="error",
        access_log=False,
    )
    config.load()
    server = _Server(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await task
