"""How fast and how straight each figure ran, which is what coaches tune their bases by."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from vision.documents import Part
from vision.poses import Figure, Scene, Unit

STRIDE_S = 0.25  # long enough that the tracker's jitter adds no distance
MIN_CURVE_MM = 20.0


class Run(Part):
    id: int
    team: Unit
    distance_mm: float
    speed_mm_s: float  # the mean, blocks and all
    top_speed_mm_s: float
    curve_deg_per_100mm: float | None  # positive to his left; None if he barely moved


def measure_runs(bumps: Iterable[list[Scene]]) -> list[Run]:
    """`bumps` holds the scenes of each bump, so that a pivot by hand between two of them is no curve."""
    strides: dict[int, list[tuple[Figure, Figure, float]]] = defaultdict(list)
    for scenes in bumps:
        for start, end in itertools.pairwise(_stride_apart(scenes)):
            before, after = _standing(start), _standing(end)
            for figure in before.keys() & after.keys():
                strides[figure].append((before[figure], after[figure], end.time_s - start.time_s))
    return [_run(strides[figure]) for figure in sorted(strides)]


def _stride_apart(scenes: list[Scene]) -> Iterator[Scene]:
    last_s = -math.inf
    for scene in scenes:
        if scene.time_s - last_s >= STRIDE_S:
            last_s = scene.time_s
            yield scene


def _standing(scene: Scene) -> dict[int, Figure]:
    return {figure.id: figure for figure in scene.figures if not (figure.fallen or figure.hidden)}


def _run(strides: list[tuple[Figure, Figure, float]]) -> Run:
    lengths_mm = [math.hypot(b.x_mm - a.x_mm, b.y_mm - a.y_mm) for a, b, _ in strides]
    times_s = [time_s for _, _, time_s in strides]
    turned_deg = sum((b.heading_deg - a.heading_deg + 180) % 360 - 180 for a, b, _ in strides)
    distance_mm, figure = sum(lengths_mm), strides[0][0]
    return Run(
        id=figure.id,
        team=figure.team,
        distance_mm=round(distance_mm, 1),
        speed_mm_s=round(distance_mm / sum(times_s), 1),
        top_speed_mm_s=round(max(mm / s for mm, s in zip(lengths_mm, times_s, strict=True)), 1),
        curve_deg_per_100mm=round(100 * turned_deg / distance_mm, 1) if distance_mm >= MIN_CURVE_MM else None,
    )
