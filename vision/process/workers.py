"""Threads for the work that must never hold up the next frame."""

import threading
from collections import deque
from collections.abc import Callable


class Worker:
    """Does jobs in order. When it falls `backlog` jobs behind, the oldest are dropped."""

    def __init__(self, name: str, backlog: int) -> None:
        self._jobs: deque[Callable[[], object] | None] = deque(maxlen=backlog)
        self._arrived = threading.Condition()
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def add(self, job: Callable[[], object] | None) -> None:
        with self._arrived:
            self._jobs.append(job)
            self._arrived.notify()

    def finish(self) -> None:
        self.add(None)
        self._thread.join()

    def _work(self) -> None:
        while True:
            with self._arrived:
                self._arrived.wait_for(lambda: self._jobs)
                job = self._jobs.popleft()
            if job is None:
                return
            job()
