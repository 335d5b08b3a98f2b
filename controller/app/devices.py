"""What the motor, the pedals and the camera report, turned into the table's inputs and the state's health."""

from controller.api.hub import Hub
from controller.app.loop import TableLoop
from controller.core.table.devices import MotorLink
from controller.core.table.inputs import Sight
from controller.hardware.motor.drivers import FIRMWARE
from controller.hardware.motor.interface import Report
from controller.hardware.pedal.interface import PedalLink
from vision.clips.frame_line import frame_line
from vision.messages import Status
from vision.poses import Scene

FIGURES_EVERY_S = 0.09


class Devices:
    def __init__(self, loop: TableLoop, hub: Hub, driver: str) -> None:
        self._loop, self._hub, self._driver = loop, hub, driver
        self._lost_pedals: dict[str, str] = {}
        self._figures_s = 0.0
        hub.report("motor", False, "Looking for the motor.")
        hub.report("pedal", True, "Ready.")
        hub.report("camera", True, "No camera is in use.")

    def hardware(self, report: Report) -> None:
        if isinstance(report, PedalLink):
            self._lost_pedals[report.pedal] = "" if report.up else report.detail or f"{report.pedal} is lost."
        else:
            self._loop.put(report)
        if isinstance(report, MotorLink):
            self._hub.report("motor", report.up, report.detail or (self._driver if report.up else "Not connected."))
            if self._driver == FIRMWARE.name:
                self._lost_pedals[FIRMWARE.name] = "" if report.up else "The Arduino's pedals are lost with it."
        if isinstance(report, MotorLink | PedalLink):
            trouble = " ".join(filter(None, self._lost_pedals.values()))
            self._hub.report("pedal", not trouble, trouble or "Ready.")

    def scene(self, scene: Scene) -> None:
        self._loop.put(scene)
        if not 0 <= scene.time_s - self._figures_s < FIGURES_EVERY_S:
            self._figures_s = scene.time_s
            self._hub.feed.show("figures", frame_line(scene))

    def camera(self, status: Status) -> None:
        watching = status.state == "watching"
        field, base = (status.field, status.base) if watching else (None, None)
        grade = status.grade
        sees_poorly = grade is not None and grade.level == "poor"
        self._loop.put(Sight(field, base, status.setting_up, sees_poorly, status.simulated))
        self._hub.show(self._hub.state.but(camera=status))
        self._hub.report("camera", grade is not None and not sees_poorly, _camera_words(status))


def _camera_words(status: Status) -> str:
    if status.grade is None:
        return "Checking the picture." if status.state == "watching" else status.message
    opening = {
        "good": status.message,
        "fair": "The picture is fair.",
        "poor": "The picture is poor, so the referee only advises: stop plays with the pedal.",
    }
    return f"{opening[status.grade.level]} {status.grade.cause} {status.grade.remedy}".strip()
