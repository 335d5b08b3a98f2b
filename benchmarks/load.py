"""Can what readers ask for stall the table's loop, and so cut a bump?

The real `bumpboard run` drives the firmware in simavr, with a game of 1,500 plays open and 200 more saved. During a
run, 20 readers fetch its report, and every export, listing and oversized request is made. The loop answers a WebSocket
ping whenever it is free, so the longest wait for one bounds its longest stall.
"""

import json
import shutil
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from websockets.sync.client import connect

from benchmarks.open_game import save_a_game
from controller.storage.game_store import GameStore
from tests.hardware.motor.faults import service, start_run
from tests.hardware.motor.stands import Arduino

PLAYS, SAVED_GAMES, READERS = 1500, 200, 20
LIMIT_MS = 50
RUN_S = 20  # short of a run's own cap


def requests(game: int) -> list[tuple[str, str, bytes, int]]:
    """Each with the status that it must get."""
    exports = [
        "format=json",
        "format=html",
        *(f"format=csv&table={t}" for t in ("plays", "drives", "teams", "players")),
    ]
    empty_players = json.dumps({"name": "Owls", "players": [{}] * 240_000}).encode()
    long_command = json.dumps({"id": "big", "do": "new_game", "home": {"players": [{}] * 15_000}}).encode()
    reads = [f"/api/games/{game}"] * READERS + [f"/api/games/{game}/export?{query}" for query in exports]
    reads += ["/api/games", f"/api/games/{game}/rules", "/api/teams", "/api/rules", "/api/clips", "/api/schemas/event"]
    return [
        *(("GET", path, b"", 200) for path in reads),
        ("PUT", "/api/teams", empty_players, 422),
        ("POST", "/api/rosters?name=Owls", b"Number" + b"," * 900_000, 400),
        ("POST", "/api/clips/1/export", empty_players, 422),
        ("POST", "/api/setup/fit", empty_players, 422),
        ("POST", "/api/command", long_command, 200),
        ("POST", "/api/command", empty_players, 200),
    ]


def waits_ms(port: int, done: Path) -> list[float]:
    """In a process of its own, so that it never waits for the readers."""
    waits = []
    with connect(f"ws://127.0.0.1:{port}/ws/preview", proxy=None) as page:
        while not done.exists():
            time.sleep(0.005)
            began_s = time.perf_counter()
            page.ping().wait()
            waits.append(1000 * (time.perf_counter() - began_s))
    return waits


def run_under_load(folder: Path) -> tuple[list[str], list[float], list[float]]:
    """Returns what went wrong, and the loop's waits in a quiet run and in the loaded ones."""
    with GameStore(folder / "data") as store:
        save_a_game(store, 3)
        for game in range(2, SAVED_GAMES + 1):
            shutil.copy(store.game_file(1), store.game_file(game))
        save_a_game(store, PLAYS)
    faults, waits = [], []
    pool, apart, done = ThreadPoolExecutor(64), ProcessPoolExecutor(1, get_context("spawn")), folder / "done"
    with pool, apart, Arduino() as arduino, service(arduino, folder) as board:
        apart.submit(requests, 1).result()

        def ask(method: str, path: str, body: bytes, status: int) -> None:
            got = board.http.request(method, path, content=body, timeout=300)
            if got.status_code != status:
                faults.append(f"{method} {path}: {got.status_code}")

        for load in ([lambda: time.sleep(3)], [lambda each=each: ask(*each) for each in requests(SAVED_GAMES + 1)]):
            done.unlink(missing_ok=True)
            start_run(arduino, board)
            pinging, asked = apart.submit(waits_ms, board.http_port, done), [pool.submit(each) for each in load]
            while wait(asked, RUN_S).not_done and arduino.on:
                board.command(do="stop")
                start_run(arduino, board)
            if not arduino.on:
                faults.append("the relay dropped")
            done.touch()
            board.command(do="stop")
            waits.append(pinging.result())
            for each in asked:
                each.result()
    return faults, *waits


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        faults, quiet_ms, loaded_ms = run_under_load(Path(folder))
    for name, waits in (("quiet", quiet_ms), ("under load", loaded_ms)):
        print(f"{name:>10}: longest wait {max(waits):5.1f} ms, median {median(waits):.1f} ms, of {len(waits)}")
    if faults or max(loaded_ms) >= LIMIT_MS:
        raise SystemExit(f"Missed: {'; '.join(faults) or f'the limit is {LIMIT_MS} ms'}.")


if __name__ == "__main__":
    main()
