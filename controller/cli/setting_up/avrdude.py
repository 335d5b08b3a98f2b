"""Loads the firmware image through an Arduino's bootloader."""

import shutil
import subprocess
from collections.abc import Callable
from contextlib import suppress
from importlib import resources

from config.errors import UserError
from controller.hardware.motor.ports import open_port
from controller.hardware.motor.protocol import BAUD

IMAGE = resources.files("firmware") / "bumpboard.hex"
_BOOTLOADERS = {115_200: "an Uno's or newer Nano's", 57_600: "an older Nano's"}
_LIMIT_S = 60


def load_firmware(port: str, say: Callable[[str], None]) -> None:
    if not (avrdude := shutil.which("avrdude")):
        raise UserError(
            "avrdude is not installed. Run `sudo apt install avrdude`, or `brew install avrdude` on a Mac; "
            "for Windows it is at github.com/avrdudes/avrdude."
        )
    open_port(port, BAUD, read_s=0).close()  # for a clearer error than avrdude's, if it is missing or in use
    said: list[str] = []
    with resources.as_file(IMAGE) as image:
        for baud, whose in _BOOTLOADERS.items():
            say(f"Trying {whose} bootloader...")
            options = ["-p", "atmega328p", "-c", "arduino", "-P", port, "-b", str(baud), "-x", "attempts=3", "-D"]
            command = [avrdude, *options, "-U", f"flash:w:{image}:i"]
            with suppress(subprocess.TimeoutExpired):
                tried = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=_LIMIT_S)
                if tried.returncode == 0:
                    return
                said += tried.stderr.splitlines()
    if signature := next((line for line in said if "signature" in line.lower()), None):
        raise UserError(f"The board on {port} answers, but its chip is no ATmega328P. {' '.join(signature.split())}")
    cause = next((line for line in said if "not in sync" in line), next(filter(str.strip, reversed(said)), ""))
    raise UserError(
        f"The firmware could not be loaded through {port}. It must be an Uno R3 or a classic Nano, with an ATmega328P; "
        f"try another USB cable. {cause.strip()}"
    )
