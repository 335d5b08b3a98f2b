"""A link to the board, on loopback, that can be slow, or go dead while both ends still look open."""

import queue
import socket
import threading
import time
from contextlib import suppress


class WiFi:
    def __init__(self, board_port, delay_s=0.0):
        self._board_port, self._delay_s = board_port, delay_s
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self._up = threading.Event()
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        self.restore()
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.restore()
        for each in self._sockets:
            with each, suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def lose(self):
        self._up.clear()

    def restore(self):
        """What was held up arrives after all, as it does when a phone wakes."""
        self._up.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                page = self._listener.accept()[0]
                try:
                    ends = page, socket.create_connection(("127.0.0.1", self._board_port))
                except ConnectionError:  # the board's port is closed for a moment as phones are let in
                    page.close()
                    continue
                self._sockets += ends
                for end in ends:
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for way in (ends, ends[::-1]):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink):
        on_its_way = queue.SimpleQueue()
        threading.Thread(target=self._deliver, args=(on_its_way, sink), daemon=True).start()
        with suppress(OSError):
            while data := source.recv(65536):
                on_its_way.put((time.monotonic() + self._delay_s, data))
        on_its_way.put(None)

    def _deliver(self, on_its_way, sink):
        with suppress(OSError):
            for due_s, data in iter(on_its_way.get, None):
                time.sleep(max(0, due_s - time.monotonic()))
                self._up.wait()
                sink.sendall(data)
            self._up.wait()
            sink.shutdown(socket.SHUT_WR)
