"""Listening sockets for the page and the embedded broker."""

import socket
import sys
import time

LOOPBACK = "127.0.0.1"


def listen(lan: bool, port: int, *, or_any: bool, wait_s: float = 0.0) -> socket.socket:
    """Listen on loopback, or with `lan` everywhere. If the port stays taken, `or_any` settles for a free one."""
    host = "0.0.0.0" if lan else LOOPBACK
    deadline_s = time.monotonic() + wait_s
    while True:
        try:
            if port and sys.platform != "linux":
                _claim_everywhere(port)
            listener = socket.create_server((host, port))
        except OSError:
            if time.monotonic() < deadline_s:
                time.sleep(0.05)
            elif or_any and port:
                port = 0
            else:
                raise
        else:
            # Connections inherit this. asyncio would not set it, since create_server leaves `proto` at 0.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener


def _claim_everywhere(port: int) -> None:
    """Windows and macOS let loopback be bound beside another program's wildcard, and the two then share the callers."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
        probe.bind(("0.0.0.0", port))
