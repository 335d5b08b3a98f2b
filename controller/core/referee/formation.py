"""How the offense stands: its line, its backs, and the zones that the rules draw round its snapper."""

from collections.abc import Iterable
from dataclasses import dataclass

from config.playbook.stances import END_ZONE_YD
from controller.core.referee.geometry import Placed
from controller.core.referee.ground import Ground
from vision.poses import Figure, Unit

_HALF_WIDTH_YD = 5.0  # of the tackle box and of the blocking zone
_BLOCKING_ZONE_YD = 3.0  # each way along the field


def on_field(ground: Ground, figures: Iterable[Figure], team: Unit) -> list[Figure]:
    """A team's standing figures that are in sight, which leaves out its bench."""
    field = ground.field
    return [
        figure
        for figure in figures
        if figure.team == team
        and not (figure.fallen or figure.hidden)
        and 0 < figure.y_mm < field.width_mm
        and abs(figure.x_mm / field.yard_mm - 50) < 50 + END_ZONE_YD
    ]


@dataclass(frozen=True, slots=True)
class Formation:
    ground: Ground
    linemen: tuple[Figure, ...]  # from the bottom sideline; never empty
    backs: tuple[Figure, ...]

    @classmethod
    def of(cls, ground: Ground, figures: Iterable[Figure]) -> "Formation | None":
        """A lineman's front reaches the middle of the bases at the head of the formation."""
        offense = on_field(ground, figures, "offense")
        if not offense:
            return None
        fronts_mm = {figure.id: ground.progress_mm(figure, "offense") for figure in offense}
        waist_mm = sorted(fronts_mm.values())[-3:][0] - ground.base.length_mm / 2
        linemen = sorted((f for f in offense if fronts_mm[f.id] >= waist_mm), key=lambda figure: figure.y_mm)
        return cls(ground, tuple(linemen), tuple(f for f in offense if fronts_mm[f.id] < waist_mm))

    @property
    def snapper(self) -> Figure:
        """The middle one of the line: three stand on each side of him, however far out its ends are split."""
        return self.linemen[len(self.linemen) // 2]

    @property
    def interior(self) -> tuple[Figure, ...]:
        return self.linemen[1:-1]

    @property
    def deepest(self) -> tuple[Figure, ...]:
        """In a kick formation: the punter, or the kicker and his holder."""
        fronts_mm = [self.ground.progress_mm(back, "offense") for back in self.backs]
        limit_mm = min(fronts_mm, default=0) + self.ground.base.length_mm / 2
        return tuple(back for back, front_mm in zip(self.backs, fronts_mm, strict=True) if front_mm < limit_mm)

    def in_tackle_box(self, pose: Placed) -> bool:
        """By the middle of his base."""
        ahead_mm = self.ground.ahead("offense") * (pose.x_mm - self.snapper.x_mm)
        return self._between_tackles(pose) and ahead_mm < self.ground.base.length_mm / 2

    def in_blocking_zone(self, pose: Placed) -> bool:
        along_mm = abs(pose.x_mm - self.snapper.x_mm) - self.ground.base.length_mm / 2
        return self._between_tackles(pose) and along_mm < _BLOCKING_ZONE_YD * self.ground.field.yard_mm

    def _between_tackles(self, pose: Placed) -> bool:
        return abs(pose.y_mm - self.snapper.y_mm) < _HALF_WIDTH_YD * self.ground.field.yard_mm
