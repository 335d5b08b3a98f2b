"""The serial protocol: SLIP frames that end in a CRC-32. hardware_docs/protocol.md describes it."""

import re
import struct
import zlib
from enum import IntEnum
from typing import NamedTuple

VERSION = 1
BAUD = 115_200

_END, _ESC = b"\xc0", b"\xdb"
_ESCAPED_END, _ESCAPED_ESC = b"\xdb\xdc", b"\xdb\xdd"
_BAD_ESCAPE = re.compile(b"\xdb(?![\xdc\xdd])")
_LONGEST_FRAME_BYTES = 128

COMMAND = struct.Struct("<BHHH")
STATUS = struct.Struct("<BHHBHB")


class Verb(IntEnum):
    HELLO = ord("H")
    START = ord("S")
    KEEP = ord("K")
    STOP = ord("X")


class State(IntEnum):
    """Of the latest bump. From TIMER on, the names are the reasons in `MotorOff`."""

    IDLE = 0
    RUNNING = 1
    TIMER = 2
    STOP = 3
    PEDAL = 4
    CAP = 5
    HEARTBEAT = 6
    REFUSED = 7


class Command(NamedTuple):
    verb: int
    session: int
    bump: int
    value: int = 0

    def encode(self) -> bytes:
        return frame(COMMAND.pack(*self))


class Status(NamedTuple):
    version: int = VERSION
    session: int = 0
    bump: int = 0
    state: int = State.IDLE
    ran_ms: int = 0
    pedals: int = 0

    def encode(self) -> bytes:
        return frame(STATUS.pack(*self))


def next_bump(bump: int) -> int:
    return (bump + 1) & 0xFFFF


def frame(payload: bytes) -> bytes:
    return _END + (payload + _crc(payload)).replace(_ESC, _ESCAPED_ESC).replace(_END, _ESCAPED_END) + _END


def _crc(payload: bytes) -> bytes:
    return zlib.crc32(payload).to_bytes(4, "little")


class Parser:
    """Finds the sound frames in a stream, however it is cut up and whatever junk lies between them."""

    def __init__(self) -> None:
        self._rest = b""

    def commands(self, data: bytes) -> list[Command]:
        return [Command(*COMMAND.unpack(payload)) for payload in self._payloads(data) if len(payload) == COMMAND.size]

    def statuses(self, data: bytes) -> list[Status]:
        """Of another version's status, only the first byte is understood."""
        return [
            Status(*STATUS.unpack(payload)) if payload[0] == VERSION else Status(version=payload[0])
            for payload in self._payloads(data)
            if len(payload) == STATUS.size or (len(payload) > STATUS.size and payload[0] != VERSION)
        ]

    def _payloads(self, data: bytes) -> list[bytes]:
        *frames, rest = (self._rest + data).split(_END)
        self._rest = rest[:_LONGEST_FRAME_BYTES]
        sound = (frame for frame in frames if not _BAD_ESCAPE.search(frame))
        bodies = (frame.replace(_ESCAPED_END, _END).replace(_ESCAPED_ESC, _ESC) for frame in sound)
        return [body[:-4] for body in bodies if body[-4:] == _crc(body[:-4])]
