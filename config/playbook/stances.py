"""Puts a formation's posts on a board, in the millimetres of `vision.poses`; and the way back."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from config.playbook.plays import Post

END_ZONE_YD = 10
STACKING_YD = 5
NEUTRAL_ZONE_YD = 11 / 36  # the length of a football
_CLEARANCE_MM = 1.5
_MIDDLE_YD = 3  # farther than this from the middle of the field, a formation's strong side takes the wide side


class Scale(NamedTuple):
    yard_mm: float
    width_mm: float
    base_length_mm: float
    base_width_mm: float


class Stance(NamedTuple):
    x_mm: float
    y_mm: float
    heading_deg: float
    curve_deg_s: float
    post: Post


class Snap(NamedTuple):
    """Where the ball lies, and which way one team faces: 1 toward +x, or -1."""

    x_mm: float
    y_mm: float
    facing: int


def stances(posts: Sequence[Post], scale: Scale, snap: Snap, flipped: bool = False) -> list[Stance]:
    """`flipped` swaps left and right, unless the ball is near a hash mark."""
    wide_side_mm = snap.facing * (scale.width_mm / 2 - snap.y_mm)
    strength = sum(post.lane for post in posts if not post.rows) or sum(post.lane for post in posts)
    if abs(wide_side_mm) > _MIDDLE_YD * scale.yard_mm and strength:
        flipped = strength * wide_side_mm < 0
    left = -1 if flipped else 1
    placed, all_fit = _placed(posts, scale, snap, left)
    if all_fit:
        return placed
    return _placed([_closed_up(post) for post in posts], scale, snap, left)[0]


def _closed_up(post: Post) -> Post:
    """On a small board's 1-yard line, two rows of bases fit only if they stand square, and the first is at the ball."""
    in_front = not post.rows and post.yd < 20
    return post.model_copy(update={"angle_deg": 0, "yd": min(post.yd, 0.35) if in_front else max(post.yd, 1)})


def _placed(posts: Sequence[Post], scale: Scale, snap: Snap, left: int) -> tuple[list[Stance], bool]:
    all_fit = True
    placed: dict[int, Stance] = {}
    for index, post in sorted(enumerate(posts), key=lambda each: (each[1].rows, each[1].yd)):
        heading_deg = (0 if snap.facing > 0 else 180) + left * post.angle_deg
        reach_mm, _ = _extent_mm(heading_deg, scale)
        back_mm = post.yd * scale.yard_mm + post.rows * scale.base_length_mm + reach_mm
        limit_mm = END_ZONE_YD * scale.yard_mm - reach_mm - _CLEARANCE_MM
        x_mm = min(max(snap.x_mm - snap.facing * back_mm, -limit_mm), 100 * scale.yard_mm + limit_mm)
        way = snap.facing * (1 if left * post.lane > 0 else -1)
        y_mm = snap.y_mm + way * _between(abs(post.lane), *_lanes_mm(scale, snap, way))
        wanted = Stance(x_mm, y_mm, heading_deg, left * post.curve_deg_s, post)
        with_room = _with_room(wanted, list(placed.values()), scale)
        placed[index], all_fit = with_room or wanted, all_fit and with_room is not None
    return [placed[index] for index in range(len(posts))], all_fit


def post_at(who: str, x_mm: float, y_mm: float, heading_deg: float, scale: Scale, snap: Snap) -> Post:
    """Of a figure who stands so."""
    way = 1 if y_mm > snap.y_mm else -1
    lanes, lanes_mm = _lanes_mm(scale, snap, way)
    back_mm = max(0, snap.facing * (snap.x_mm - x_mm) - _extent_mm(heading_deg, scale)[0])
    rows = min(8, int(back_mm / (scale.base_length_mm + STACKING_YD * scale.yard_mm)))
    rows = max(rows, int(back_mm >= scale.base_length_mm))  # a back stays one on any board
    return Post(
        who=who,
        lane=round(way * snap.facing * _between(abs(y_mm - snap.y_mm), lanes_mm, lanes), 2),
        yd=min(60, round((back_mm - rows * scale.base_length_mm) / scale.yard_mm, 2)),
        rows=rows,
        angle_deg=round((heading_deg + (180 if snap.facing > 0 else 0)) % 360 - 180),
    )


def _lanes_mm(scale: Scale, snap: Snap, way: int) -> tuple[list[float], list[float]]:
    """Some lanes on one side of the ball, and how far each is from it. Linemen need a base's width between them."""
    base_mm, room_mm = scale.base_width_mm, scale.width_mm - snap.y_mm if way > 0 else snap.y_mm
    step_mm = max(2.03 * base_mm, min(2.15 * base_mm, (scale.width_mm / 2 - 1.3 * base_mm) / 3.7))
    outermost_mm = max(room_mm - 1.3 * base_mm, 2 * step_mm + 1.2 * base_mm)
    return [0, 2, 3, 4], [0, 2 * step_mm, min(3 * step_mm, outermost_mm - 0.1), outermost_mm]


def _between(value: float, known: list[float], results: list[float]) -> float:
    """Interpolates."""
    for (low, high), (first, last) in zip(itertools.pairwise(known), itertools.pairwise(results), strict=True):
        if value <= high:
            return first + (last - first) * (value - low) / (high - low)
    return results[-1]


def _extent_mm(heading_deg: float, scale: Scale) -> tuple[float, float]:
    """Half the size of the box round a base, along and across the field."""
    cos, sin = abs(math.cos(math.radians(heading_deg))), abs(math.sin(math.radians(heading_deg)))
    length_mm, width_mm = scale.base_length_mm, scale.base_width_mm
    return (length_mm * cos + width_mm * sin) / 2, (length_mm * sin + width_mm * cos) / 2


def _with_room(wanted: Stance, placed: list[Stance], scale: Scale) -> Stance | None:
    """By an end line or a sideline, figures run out of field. They step aside."""
    along_mm, across_mm = _extent_mm(wanted.heading_deg, scale)
    boxes = [(other, *_extent_mm(other.heading_deg, scale)) for other in placed]

    def is_clear(y_mm: float, other: Stance, along: float, across: float) -> bool:
        behind_mm, beside_mm = abs(other.x_mm - wanted.x_mm) - along_mm - along, abs(other.y_mm - y_mm)
        if beside_mm < scale.base_width_mm / 2 + _CLEARANCE_MM:
            return behind_mm >= STACKING_YD * scale.yard_mm
        return behind_mm > 1 or beside_mm > across_mm + across + _CLEARANCE_MM

    on_line = not wanted.post.rows and wanted.post.yd < NEUTRAL_ZONE_YD  # such men keep their order
    most_mm = scale.base_width_mm if on_line else scale.width_mm
    for y_mm in (wanted.y_mm + side * mm for mm in range(0, int(most_mm), 2) for side in (-1, 1)):
        in_bounds = across_mm + _CLEARANCE_MM < y_mm < scale.width_mm - across_mm - _CLEARANCE_MM
        if in_bounds and all(is_clear(y_mm, *box) for box in boxes):
            return wanted._replace(y_mm=y_mm)
    return None
