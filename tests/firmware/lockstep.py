"""The host's session wired to a device, both on the device's clock, so that every run is the same."""

import random

from controller.core.table.devices import MotorLink, MotorOff, PedalEdge
from controller.hardware.motor.guard import Guard
from controller.hardware.motor.protocol import Parser
from controller.hardware.motor.session import Session
from controller.hardware.pedal.settings import PedalSettings
from tests.firmware.chip import CYCLES_PER_MS, Chip, Edge

BOTH_PEDALS = [PedalSettings(source="firmware", pin=pin) for pin in (2, 3)]


class GuardAsChip(Chip):
    """The guard's logic in the firmware's place, so that the same tests hold both to the protocol."""

    cycle = 0

    def __init__(self):
        self.edges = []
        self.reset()

    def reset(self):
        self._guard, self._parser = Guard(), Parser()
        self._watch_relay()

    def run(self, ms):
        self.cycle += ms * CYCLES_PER_MS
        self._guard.tick(self.ms / 1000)
        self._watch_relay()

    def write(self, data):
        for command in self._parser.commands(data):
            self._guard.obey(command, self.ms / 1000)
            self._watch_relay()

    def read(self):
        return self._guard.status.encode()

    def _watch_relay(self):
        if self._guard.motor_on != self.relay:
            self.edges.append(Edge(not self.relay, self.cycle, 0))


class Lockstep:
    def __init__(self, chip=None, pedals=BOTH_PEDALS):
        self.chip = chip or Chip()
        self.reports = []
        self.sent = []
        self.alive = True
        """Whether the host's heartbeat goes on."""
        self.cut = False
        """Whether what the host sends is lost."""
        self.motor = Session(self._send, self.reports.append, pedals, clock_s=lambda: self.chip.ms / 1000)
        self._beat_ms = 0

    def _send(self, frame):
        self.sent.append(frame)
        if not self.cut:
            self.chip.write(frame)

    def run(self, ms, step_ms=1):
        until_ms = self.chip.ms + ms
        while self.chip.ms < until_ms - 0.01:
            if self.alive and self.chip.ms >= self._beat_ms:
                self._beat_ms = self.chip.ms + 49.5
                self.motor.heartbeat()
            self.chip.run(step_ms)
            self.motor.receive(self.chip.read())
        return self

    def linked(self):
        self.run(500)
        assert self.of(MotorLink)[-1].up
        return self

    def bump(self, bump, length_ms):
        """Runs one to its end, and returns the report."""
        self.motor.start(bump, length_ms)
        while self.motor.running:
            self.run(50, step_ms=50)
        return self.reports[-1]

    def contact(self, pin, pattern):
        """Closes (`#`) or opens (`.`) a pedal's contact, a character a millisecond."""
        for mark in pattern:
            (self.chip.grounded.add if mark == "#" else self.chip.grounded.discard)(pin)
            self.run(1)

    def of(self, kind):
        return [report for report in self.reports if isinstance(report, kind)]

    @property
    def ends(self):
        return [(off.bump, off.reason) for off in self.of(MotorOff)]

    @property
    def downs(self):
        return [edge.down for edge in self.of(PedalEdge)]


def bump_errors_ms(count):
    """How far from its length each of `count` bumps was, started at any phase of the chip's millisecond."""
    rng = random.Random(1)
    desk = Lockstep().linked()
    lengths_ms = [rng.choice([100, 1000, 1500, 3000, 4000, rng.randint(1, 4000)]) for _ in range(count)]
    for bump, length_ms in enumerate(lengths_ms):
        desk.chip.run(rng.uniform(0.1, 2))
        assert desk.bump(bump, length_ms) == MotorOff(bump, "timer", length_ms)
    return [ran_ms - length_ms for ran_ms, length_ms in zip(desk.chip.bumps_ms, lengths_ms, strict=True)]


def stop_delays_ms(count):
    """From a pedal's first contact to the relay's drop, with up to 8 ms of chatter and no host."""
    rng = random.Random(2)
    desk = Lockstep().linked()
    delays_ms = []
    for bump in range(count):
        desk.motor.start(bump, 5000)
        desk.run(10).chip.run(rng.uniform(0.1, 1))
        desk.cut, pressed_ms = True, desk.chip.ms
        desk.contact(2 + bump % 2, "#" + "".join(rng.choices("#.", k=rng.randint(0, 8))) + "#" * 30 + "." * 30)
        desk.cut = False
        assert desk.ends[-1] == (bump, "pedal")
        delays_ms.append(desk.chip.edges[-1].ms - pressed_ms)
    return delays_ms
