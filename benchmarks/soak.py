"""Games in a row, faster than real time, while the broker, camera, serial link and browser drop out at random.

It is the real `bumpboard run`, with the firmware in simavr as motor and pedal, Mosquitto, Chromium, and a filmed play
as its camera. A down is one short run: the pedal starts and stops it, and the coach enters the spot.
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Browser

from benchmarks.keep_up import film
from tests.console.browser import chromium
from tests.firmware.rig import Rig
from tests.mosquitto import Mosquitto, wait_until
from tests.mqtt_client import Subscriber
from tests.running import Running, running

CLIPS_MB = 30
DROPOUT_CHANCE = 0.2  # in each down
MOST_GROWTH = 1.25  # of the service's memory and threads, from the first game to the last
ANSWER_S = 2.0  # a relay that closes later than this after a press was not asked to


@dataclass(frozen=True)
class Load:
    service_mb: float
    threads: int
    files: int
    all_mb: float
    clips_mb: float
    games_mb: float


class Gremlin:
    """Takes one thing away in the middle of a down, and brings it back a few downs later."""

    def __init__(self, board: Running, rig: Rig, broker: Mosquitto, browser: Browser, dice: random.Random) -> None:
        self.board, self.rig, self.broker, self.browser, self.dice = board, rig, broker, browser, dice
        self.dropouts: Counter[str] = Counter()
        self.away: set[str] = set()
        self.open_page()

    def open_page(self) -> None:
        self.page = self.browser.new_page()
        self.page.goto(self.board.url)

    def strike(self) -> None:
        part = self.dice.choice(["broker", "camera", "serial link", "browser"])
        if self.dice.random() > DROPOUT_CHANCE or part in self.away:
            return
        if part == "camera":
            children = psutil.Process(self.board.process.pid).children()
            if not (cameras := [child for child in children if "spawn_main" in " ".join(child.cmdline())]):
                return
            cameras[0].kill()
        elif part == "serial link":
            self.rig.unplug()
            time.sleep(self.dice.uniform(0.05, 0.6))
            self.rig.plug()
        else:
            self.away.add(part)
            self.broker.stop() if part == "broker" else self.page.close()
        self.dropouts[part] += 1

    def relent(self, chance: float = 0.25) -> None:
        for part in sorted(self.away):
            if self.dice.random() < chance:
                self.away.remove(part)
                self.broker.start() if part == "broker" else self.open_page()


def play_game(board: Running, rig: Rig, gremlin: Gremlin, plays_a_quarter: int, presses_s: list[float]) -> int:
    rules = {"timing": {"mode": "plays", "plays_per_quarter": plays_a_quarter}, "bumps": {"stoppages": 0}}
    assert board.command(do="new_game", overrides=rules)["ok"]
    dice, downs = gremlin.dice, 0
    while (game := board.get("/api/game"))["phase"] != "final":
        board.wait_for(lambda state: state["ready"])
        presses_s.append(time.monotonic())
        rig.tap()
        gremlin.strike()
        if rig.chip.relay:
            presses_s.append(time.monotonic())
            rig.tap()
        assert board.command(do="stop")["ok"]
        board.wait_for(lambda state: not state["running"])
        if game["phase"] == "try":
            board.command(do="play", kind="field_goal", good=dice.random() < 0.8)
        elif game["phase"] != "scrimmage":
            board.command(do="play", kind="kickoff", touchback=True)
        else:
            stalls = game["period"] > 4 and game["possession"] == "away"  # or both might score in every overtime
            gain_yd = 0 if stalls else dice.randint(-2, 16)
            yard = game["scrimmage_x_yd"] + gain_yd * (-1) ** (game["direction"] == "left")
            board.command(do="spot", yard=max(-5, min(105, yard)))
        gremlin.relent()
        downs += 1
    return downs


def load_of(board: Running) -> Load:
    service = psutil.Process(board.process.pid)
    all_mb = sum(process.memory_info().rss for process in [service, *service.children(recursive=True)]) / 1e6

    def folder_mb(name: str) -> float:
        size = 0
        for path in (board.data_dir / name).rglob("*"):
            with suppress(FileNotFoundError):  # an old clip may be going
                size += path.stat().st_size
        return size / 1e6

    service_mb = service.memory_info().rss / 1e6
    return Load(service_mb, service.num_threads(), service.num_fds(), all_mb, folder_mb("clips"), folder_mb("games"))


def soak(folder: Path, browser: Browser, games: int, plays_a_quarter: int) -> list[str]:
    """Prints the figures, and returns what fell short."""
    video, _ = film(folder)
    presses_s: list[float] = []
    loads, scores, downs = [], {}, 0
    with Mosquitto(folder) as broker, Subscriber(broker.port, persistent=True) as tool, Rig() as rig:
        flags = "--serial", rig.port, "--camera", video, "--rig", folder / "rig.json", "--mqtt", broker.url
        with running(folder, *flags, settings=f"[camera]\nclips_mb = {CLIPS_MB}") as board:
            gremlin, began_s = Gremlin(board, rig, broker, browser, random.Random(1)), time.monotonic()
            for number in range(1, games + 1):
                downs += play_game(board, rig, gremlin, plays_a_quarter, presses_s)
                scores[number] = board.get("/api/game")["score"]
                board.wait_for(lambda state: state["camera"]["state"] == "watching")
                loads.append(load_of(board))
                print(f"game {number}:", *(f"{key} {value:.4g}" for key, value in vars(loads[-1]).items()), flush=True)
            gremlin.relent(chance=1)
            wait_until(lambda: tool.all("event", type="final", game=games), "the last game's end")
            crashed = "Traceback" in board.output()
            if crashed:
                print(board.output())

    events = {event["seq"]: event for event in tool.all("event")}  # QoS 1 may deliver one twice
    rebuilt = {number: {"home": 0, "away": 0} for number in scores}
    for event in events.values():
        if event["type"] == "score":
            rebuilt[event["game"]][event["team"]] += event["points"]
    starts_s = [edge.monotonic_s for edge in rig.chip.edges if edge.on]
    asked = {max((s for s in presses_s if 0 <= start_s - s < ANSWER_S), default=None) for start_s in starts_s} - {None}
    print(f"{games} games, {downs} downs, {time.monotonic() - began_s:.0f} s; dropouts: {dict(gremlin.dropouts)}")
    print(
        f"{len(events)} of {max(events)} events; {len(starts_s)} motor starts, {len(asked)} with a press of their own"
    )
    holds = {
        "every event arrives, in order": list(events) == list(range(1, max(events) + 1)),
        "the events add up to each score": rebuilt == scores,
        "the motor starts only on a press": len(asked) == len(starts_s) > 0,
        "memory is bounded": loads[-1].service_mb < MOST_GROWTH * loads[0].service_mb,
        "threads are bounded": loads[-1].threads <= MOST_GROWTH * loads[0].threads + 2,
        "the clips keep to their limit": max(load.clips_mb for load in loads) < 2 * CLIPS_MB,  # one may be unfinished
        "nothing crashes": not crashed,
    }
    return [bar for bar, held in holds.items() if not held]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--plays-a-quarter", type=int, default=8)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        short = soak(Path(name), browser, options.games, options.plays_a_quarter)
    raise SystemExit("short of: " + "; ".join(short) if short else 0)


if __name__ == "__main__":
    main()
