"""Kills `bumpboard run` at random moments, and checks what it resumes: `python -m tests.storage.kills [COUNT]`.

Each service is forked from this one process, which saves its imports. That is unsafe among pytest's threads, so this
is a program of its own.
"""

import multiprocessing
import random
import sys
import tempfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import httpx

import controller.app.assembly  # noqa: F401
from controller.cli.main import main as bumpboard
from tests.mosquitto import Mosquitto
from tests.running import Running

PLAYS_A_GAME = 40


def serve(data_dir, log, broker):
    sys.stdout = sys.stderr = log.open("w", buffering=1)
    sys.argv = [
        "bumpboard",
        "run",
        "--camera",
        "none",
        "--http-port",
        "0",
        "--data-dir",
        str(data_dir),
        "--mqtt",
        broker,
    ]
    bumpboard()


@contextmanager
def forked(folder, broker):
    data_dir, log = folder / "data", folder / "log"
    log.write_text("")
    process = multiprocessing.get_context("fork").Process(target=serve, args=(data_dir, log, broker.url))
    process.start()
    try:
        board = Running(SimpleNamespace(poll=lambda: process.exitcode, kill=process.kill), data_dir, log)
        with board.http:
            yield board
    finally:
        process.kill()
        process.join()


def resumed_plays(board, acknowledged):
    """The game holds every play that was acknowledged, in order, and at most the one that was on its way."""
    game = board.get("/api/game")
    assert not board.get("/api/state")["motor"]
    assert not game["clock"]["running"]
    assert not game["play_clock"]["running"]
    lines = board.get(f"/api/games/{game['id']}")["play_by_play"]
    carriers = [line["text"].split()[0] for line in lines if line["number"]]
    assert carriers == [f"#{number}" for number in range(len(carriers))], carriers
    assert 0 <= len(carriers) - acknowledged <= 1, (game["id"], acknowledged, carriers)
    return len(carriers)


def enter(board, **command):
    reply = board.command(**command)
    assert reply["ok"], reply


def play_until_killed(board, plays, after_s):
    """Each play's carrier wears its number."""
    killer = threading.Timer(after_s, board.process.kill)
    killer.start()
    with suppress(httpx.TransportError):
        while True:
            if plays == 0:
                enter(board, do="play", kind="kickoff", end=75, kicker=0)
            else:
                enter(board, do="play", kind="fumble_lost" if plays % 4 == 0 else "run", end=50, carrier=plays)
            plays += 1
    killer.join()
    return plays


def main(count):
    rng, acknowledged, total, in_commit = random.Random(4), 0, 0, 0
    with tempfile.TemporaryDirectory() as name, Mosquitto(folder := Path(name)) as broker:
        for kill in range(count):
            with forked(folder, broker) as board:
                plays = resumed_plays(board, acknowledged) if kill else PLAYS_A_GAME
                if plays >= PLAYS_A_GAME:
                    enter(board, do="new_game")
                    plays = 0
                acknowledged = play_until_killed(board, plays, rng.uniform(0, 0.1))
            total += acknowledged - plays
            in_commit += any(folder.glob("data/games/*-journal"))
        with forked(folder, broker) as board:
            resumed_plays(board, acknowledged)
    print(f"{count} kills, {in_commit} of them inside a commit, lost none of {total} acknowledged plays")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
