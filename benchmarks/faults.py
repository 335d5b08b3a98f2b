"""How long does the motor run on after each fault, with each driver? Rewrites the table in hardware_docs/safety.md."""

import argparse
import math
import re
import tempfile
from collections import defaultdict
from pathlib import Path

from controller.hardware.motor.interface import HEARTBEAT_S
from tests.hardware.motor.faults import LIMIT_MS, off_after_ms, service, survivable
from tests.hardware.motor.stands import Arduino, Lcus, Pi

MANUAL = Path(__file__).parents[1] / "hardware_docs" / "safety.md"
FAULTS = ("SIGTERM", "SIGKILL", "SIGSTOP", "lost link", "restart", "hang")
DRIVERS = {"Arduino": Arduino, "Pi pin": Pi, "LCUS-1": Lcus}
NO_FIGURE = {Pi: "has no link", Lcus: "**on while it has power**"}


def worst_ms(kind: type, repeats: int) -> dict[str, float]:
    """The repeats are spread over one heartbeat."""
    worst: dict[str, float] = defaultdict(float)
    with kind() as stand, tempfile.TemporaryDirectory() as folder:
        for repeat in range(repeats):
            delay_s = HEARTBEAT_S * (2 + repeat / repeats)
            for faults in (["SIGTERM"], [*survivable(stand), "SIGKILL"]):
                with service(stand, Path(folder)) as board:
                    for fault in faults:
                        worst[fault] = max(worst[fault], off_after_ms(stand, board, fault, delay_s))
    return worst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    rows, slowest_ms = [["driver", *FAULTS], ["---"] * (1 + len(FAULTS))], 0.0
    for name, kind in DRIVERS.items():
        times_ms = worst_ms(kind, repeats)
        cells = [f"{math.ceil(times_ms[fault])} ms" if fault in times_ms else NO_FIGURE[kind] for fault in FAULTS]
        rows.append([name, *cells])
        slowest_ms = max(slowest_ms, *times_ms.values())
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    print(table)
    MANUAL.write_text(re.sub(r"\| driver \| SIGTERM.*\n(\|.*\n)*", table, MANUAL.read_text()))
    raise SystemExit(f"Missed: {slowest_ms:.0f} ms is over {LIMIT_MS} ms." if slowest_ms > LIMIT_MS else 0)


if __name__ == "__main__":
    main()
