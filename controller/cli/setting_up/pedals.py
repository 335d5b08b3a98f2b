"""Learns a pedal by watching every place where one could be, until one is pressed and let go."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress

from config.errors import UserError
from controller.cli.setting_up.dialogue import Dialogue
from controller.cli.setting_up.trial import Trial
from controller.core.table.devices import Role
from controller.hardware.motor.drivers import GPIO
from controller.hardware.motor.settings import MotorSettings
from controller.hardware.pedal.evdev import Keys, usb_devices
from controller.hardware.pedal.settings import PedalSettings
from controller.hardware.pi import open_pin

PI_PINS = (22, 23, 24)
PATIENCE_S = 30.0
_SETTLE_S = 0.5

Changes = Callable[[], Iterator[tuple[PedalSettings, bool]]]
"""The contacts that have changed since it was last called, and whether each is now closed."""

_NEXT: dict[str, Role | None] = {
    "No": None,
    "Yes, for a coach": "play",
    "Yes, a spare that steps through the kinds of bump": "select",
    "Yes, a spare that answers: caught or incomplete, good or missed": "answer",
}


def learn_pedals(dialogue: Dialogue, trial: Trial, motor: MotorSettings) -> list[PedalSettings]:
    pedals: dict[str, PedalSettings] = {}
    role: Role | None = "play" if dialogue.confirm("Is a pedal plugged in?", default=True) else None
    while role:
        if pedal := _learn(dialogue, trial, motor, role):
            pedals[pedal.name] = pedal
        role = dialogue.choose("Learn another pedal?", _NEXT)
    return list(pedals.values())


def _learn(dialogue: Dialogue, trial: Trial, motor: MotorSettings, role: Role) -> PedalSettings | None:
    dialogue.say("Feet off the pedals for a moment...")
    trial.connect()
    with ExitStack() as stack:
        places = [*_usb(dialogue, stack), _pins(stack, trial, motor)]
        trial.wait(_SETTLE_S)
        for changes in places:
            list(changes())  # how things lie at rest is no press
        dialogue.say("Now press the pedal, and let it go. The motor will not start.")
        pedal = _first_tap(trial, places)
    if pedal is None:
        dialogue.say("No press was seen. Check the plug and both wires. The space bar in the page is a pedal too.")
        return None
    contact = "normally closed" if pedal.normally_closed else "normally open"
    if not dialogue.confirm(f"That was {pedal.name}, {contact}. Use it?", default=True):
        return None
    allow_start = pedal.normally_closed and role == "play"
    if allow_start:
        dialogue.say(
            "Unplugging this pedal reads as a press. If it has a polarity switch, flip that and learn it again."
        )
        allow_start = dialogue.confirm("Let it start the motor all the same? If not, it only stops it.")
    return pedal.model_copy(update={"role": role, "allow_start": allow_start})


def _first_tap(trial: Trial, places: Sequence[Changes]) -> PedalSettings | None:
    """A contact's second change takes it back to rest, which gives its polarity."""
    moved: set[PedalSettings] = set()
    tapped: list[PedalSettings] = []

    def look() -> list[PedalSettings]:
        for changes in places:
            for contact, closed in changes():
                if contact in moved:
                    tapped.append(contact.model_copy(update={"normally_closed": closed}))
                moved.add(contact)
        return tapped

    return tapped[0] if trial.wait(PATIENCE_S, look) else None


def _pins(stack: ExitStack, trial: Trial, motor: MotorSettings) -> Changes:
    pi_pins = {}
    for number in PI_PINS:
        if (motor.chosen, motor.pin) != (GPIO, number):
            with suppress(UserError):  # this is no Pi, or the pin is taken
                pi_pins[number] = stack.enter_context(closing(open_pin(number)))
                pi_pins[number].input_with_pull("up")
    were_closed: set[PedalSettings] = set()

    def changes() -> Iterator[tuple[PedalSettings, bool]]:
        nonlocal were_closed
        closed = {PedalSettings(source="firmware", pin=number) for number in trial.pins_down}
        closed |= {PedalSettings(source="gpio", pin=number) for number, pin in pi_pins.items() if not pin.state}
        changed, were_closed = closed ^ were_closed, closed
        return ((contact, contact in closed) for contact in changed)

    return changes


def _usb(dialogue: Dialogue, stack: ExitStack) -> Iterator[Changes]:
    for device in usb_devices():
        try:
            keys = stack.enter_context(closing(Keys(device)))
        except OSError:
            name = device.name if device.known_pedal else f"If {device.name} is your pedal: it"
            dialogue.say(f"{name} may not be read. Run `sudo usermod -aG input $USER` and log in again.")
            continue

        def changes(keys: Keys = keys) -> Iterator[tuple[PedalSettings, bool]]:
            with suppress(OSError):  # nothing new, or unplugged
                for code, down in keys.read():
                    yield PedalSettings(source="usb", device=keys.device.usb_id, code=code), down

        yield changes
