"""The monotonic clock that the service keeps, made fine enough to time frames."""

import time

TICK_S = time.get_clock_info("monotonic").resolution  # 15.6 ms on Windows before Python 3.13


class _FineClock:
    """Fills in between the ticks from the performance counter, whose own start and pace may differ."""

    def __init__(self) -> None:
        self._offset_s = time.monotonic() - time.perf_counter()

    def __call__(self) -> float:
        ticked_s, counted_s = time.monotonic(), time.perf_counter()
        fine_s = min(max(counted_s + self._offset_s, ticked_s), ticked_s + TICK_S)
        self._offset_s = fine_s - counted_s
        return fine_s


now_s = _FineClock()
