"""Figures that keep moving with the motor off: a relay that has not let go."""

from dataclasses import dataclass

from vision.poses import Scene

_STEP_S = 0.5
_STEPS = 3  # more than a coasting motor, a knock or a new formation can account for
_MOVED_MM = 4.0
_LEAST_FIGURES = 3  # a coach has only two hands


@dataclass(frozen=True, slots=True)
class Stillness:
    mark: Scene | None = None
    moving_steps: int = 0

    @property
    def alarm(self) -> bool:
        return self.moving_steps >= _STEPS

    def see(self, scene: Scene) -> "Stillness":
        """Takes each scene in which the motor should be off."""
        if not self.mark or scene.time_s < self.mark.time_s:
            return Stillness(scene)
        if scene.time_s - self.mark.time_s < _STEP_S:
            return self
        before = {figure.id: figure for figure in self.mark.figures if not figure.hidden}
        shifts_mm = [
            complex(figure.x_mm - was.x_mm, figure.y_mm - was.y_mm)
            for figure in scene.figures
            if not figure.hidden and (was := before.get(figure.id))
        ]
        # A board that is slid moves every figure alike; a motor sends each its own way.
        common_mm = sum(shifts_mm) / max(len(shifts_mm), 1)
        moved = sum(min(abs(shift_mm), abs(shift_mm - common_mm)) > _MOVED_MM for shift_mm in shifts_mm)
        # A coach who gathers up the figures moves many of them, so it takes most of them to raise the alarm then.
        least = max(_LEAST_FIGURES, len(shifts_mm) * (2 / 3 if scene.hand or self.mark.hand else 1 / 4))
        return Stillness(scene, self.moving_steps + 1 if moved >= least else 0)
