"""A million random and corrupted bytes, on a live link, so that a single bad frame let through would count."""

import random
import subprocess

import pytest

from controller.core.table.devices import PedalEdge
from controller.hardware.motor.protocol import VERSION, Command, Status, Verb
from tests.firmware.chip import FIRMWARE, HERE
from tests.firmware.lockstep import GuardAsChip, Lockstep

SESSION = 0xC0DB  # both bytes need escaping


def corrupted(frame, rng):
    sound = frame[1:-1]
    body = bytearray(sound)
    while sound in body:
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(body))
            flipped = [body[at] ^ 1 << rng.randrange(8)]
            body[at : at + 1] = rng.choice([flipped, [], [body[at]] * 2, [rng.randrange(256)], [0xDB], [0xC0]])
    return frame[:1] + body + frame[-1:]


def noise(danger, heartbeat):
    """Half junk, half damaged copies of the frame that would do harm, with enough heartbeats to keep the link."""
    rng = random.Random(0)
    pieces, noisy_bytes = [], 0
    while noisy_bytes < 1_000_000:
        piece = rng.randbytes(rng.randint(1, 300)) + b"".join(corrupted(danger, rng) for _ in range(12))
        pieces.append(piece + heartbeat)
        noisy_bytes += len(piece)
    return pieces


@pytest.fixture(scope="module")
def commands():
    """A greeting, the noise, and one sound START as the very last frame."""
    start = Command(Verb.START, SESSION, 1, 1000).encode()
    return [
        Command(Verb.HELLO, SESSION, VERSION).encode(),
        *noise(start, Command(Verb.STOP, SESSION, 0).encode()),
        start,
    ]


@pytest.mark.needs("cc")
def test_the_firmwares_parser_under_sanitizers(commands, tmp_path):
    flags = ["-O1", "-Wall", "-Wextra", "-Werror", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    subprocess.run(["cc", *flags, "-o", tmp_path / "fuzz", HERE / "fuzz.c", *FIRMWARE.glob("core/*.c")], check=True)
    stream = b"".join(commands)
    # The core allocates nothing, and the leak checker cannot run in every container.
    fuzz = subprocess.run(
        [tmp_path / "fuzz"], input=stream, capture_output=True, env={"ASAN_OPTIONS": "detect_leaks=0"}
    )
    assert (fuzz.returncode, fuzz.stderr) == (0, b"")
    assert fuzz.stdout.split() == [b"%d" % (len(stream) - 1)]


def test_the_guards_parser(commands):
    guard = GuardAsChip()
    for piece in commands[:-1]:
        guard.write(piece)
    assert not guard.edges
    guard.write(commands[-1])
    assert guard.relay


def test_the_hosts_parser():
    desk = Lockstep(GuardAsChip()).linked()
    idle = Status(session=desk.motor._session)
    press = idle._replace(pedals=1).encode()
    stream = b"".join(noise(press, idle.encode()))
    desk.reports.clear()
    desk.sent.clear()
    for at in range(0, len(stream), 97):
        desk.motor.receive(stream[at : at + 97])
    assert (desk.reports, desk.sent) == ([], [])
    desk.motor.receive(press)
    assert desk.reports == [PedalEdge("D2", down=True)]
    assert desk.bump(1, 100).reason == "timer"
