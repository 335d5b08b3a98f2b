"""The field as the rules see it: its lines, which way each team attacks, and where the ball is spotted."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from config.playbook.stances import END_ZONE_YD
from controller.core.referee.calls import BallMark
from controller.core.referee.geometry import Outline, Placed, apart_mm
from vision.poses import BaseShape, Direction, Field, Figure, Unit

TOUCHING_MM = 1.5  # as near as a camera can tell bases at rest from touching
BENEFIT_MM = 1.0  # of the doubt, for the camera's error
_LARGER_MAKE_MM = 7.0


@dataclass(frozen=True, slots=True)
class Ground:
    field: Field
    base: BaseShape
    offense_runs: Direction = "right"

    def ahead(self, team: Unit) -> int:
        """1 if the team attacks toward +x, or else -1."""
        return 1 if (team == "offense") == (self.offense_runs == "right") else -1

    def upfield_deg(self, team: Unit) -> float:
        return 0 if self.ahead(team) > 0 else 180

    def progress_mm(self, pose: Placed, team: Unit) -> float:
        """From a team's own goal line to the most forward point of a base."""
        return self._from_own_goal_mm(Outline(pose, self.base).reach_mm(self.ahead(team), 0), team)

    def line_mm(self, yd: float, team: Unit) -> float:
        """From a team's own goal line to a yard line that is counted from the left."""
        return self._from_own_goal_mm(self.ahead(team) * yd * self.field.yard_mm, team)

    def spot(self, progress_mm: float, y_mm: float, team: Unit) -> BallMark:
        gained_yd = progress_mm / self.field.yard_mm
        marked_yd = math.floor(gained_yd + 1e-9)
        if 0 < gained_yd < 1:
            marked_yd = 1  # the goal line itself is in the end zone
        if self.ahead(team) > 0:
            return BallMark(gained_yd, marked_yd, y_mm, own_end_zone=gained_yd <= 0)
        return BallMark(100 - gained_yd, 100 - marked_yd, y_mm, own_end_zone=gained_yd <= 0)

    def spot_of(self, pose: Placed, team: Unit) -> BallMark:
        return self.spot(self.progress_mm(pose, team), pose.y_mm, team)

    def ball_spot(self, pose: Placed) -> BallMark:
        """Where a ball lies that nobody holds, as the offense would have it."""
        return self.spot(self.line_mm(pose.x_mm / self.field.yard_mm, "offense"), pose.y_mm, "offense")

    def in_bounds_mm(self, pose: Placed, shape: BaseShape) -> float:
        """From an outline to the nearest sideline or end line; negative once it is over."""
        outline, field = Outline(pose, shape), self.field
        across, along = (
            math.copysign(1, pose.y_mm - field.width_mm / 2),
            math.copysign(1, pose.x_mm - 50 * field.yard_mm),
        )
        return min(
            (across + 1) / 2 * field.width_mm - outline.reach_mm(0, across),
            (50 * along + 50 + END_ZONE_YD) * field.yard_mm - outline.reach_mm(along, 0),
        )

    def is_out(self, figure: Figure) -> bool:
        """Whether a standing figure is seen on or over a sideline or an end line."""
        field, clear_mm = self.field, self.base.length_mm
        midfield = clear_mm < figure.y_mm < field.width_mm - clear_mm and 0 < figure.x_mm < field.goal_to_goal_mm
        return not (midfield or figure.hidden or figure.fallen) and self.in_bounds_mm(figure, self.base) < 0

    def near(self, pose: Placed, figures: Iterable[Figure], within_mm: float) -> list[Figure]:
        """The other figures that may be within a distance of a base: a quick test that misses none."""
        span_mm = math.hypot(self.base.length_mm, self.base.width_mm) + _LARGER_MAKE_MM + within_mm
        low_mm, high_mm = pose.y_mm - span_mm, pose.y_mm + span_mm
        return [f for f in figures if low_mm < f.y_mm < high_mm and f is not pose and apart_mm(pose, f) < span_mm]

    def touching(self, figure: Figure, figures: Iterable[Figure]) -> list[Figure]:
        """The standing figures whose bases touch this one's."""
        outline = Outline(figure, self.base)
        return [
            other
            for other in self.near(figure, figures, TOUCHING_MM)
            if not other.fallen and outline.gap(Outline(other, self.base)).mm < TOUCHING_MM
        ]

    def engaged(self, figure: Figure, figures: Iterable[Figure]) -> bool:
        return any(other.team != figure.team for other in self.touching(figure, figures))

    def _from_own_goal_mm(self, along_attack_mm: float, team: Unit) -> float:
        return along_attack_mm if self.ahead(team) > 0 else self.field.goal_to_goal_mm + along_attack_mm
