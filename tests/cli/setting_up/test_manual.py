"""The hardware manual and the system files agree with the code."""

import re
import runpy
from pathlib import Path

from controller.cli.setting_up.unattended import SYSTEM_FILES
from controller.hardware.pedal.evdev import KNOWN_PEDALS

MANUAL = Path(__file__).parents[3] / "hardware_docs"


def test_the_udev_rules_cover_the_known_pedals():
    rules = re.findall(r'"input".*?"(\w{4})".*?"([\w|]+)"', (SYSTEM_FILES / "70-bumpboard.rules").read_text())
    assert {f"{vendor}:{product}" for vendor, products in rules for product in products.split("|")} == set(KNOWN_PEDALS)


def test_the_committed_diagrams_have_the_labels_that_their_source_draws(tmp_path):
    def labels(folder):
        return {svg.name: re.findall(r">([^<>]+)</tspan>", svg.read_text()) for svg in folder.glob("*.svg")}

    runpy.run_path(str(MANUAL / "diagrams/draw.py"))["draw"](tmp_path)
    assert labels(tmp_path) == labels(MANUAL / "diagrams")
    assert "D8" in labels(tmp_path)["mains.svg"]
