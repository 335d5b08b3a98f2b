"""What a coach says about the board and the camera above it, and rig.json, which keeps it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field as Bounds
from pydantic import field_validator, model_validator

from vision.documents import Document, Part
from vision.poses import BaseShape, Field

Pixel = tuple[float, float]
Coordinate = Annotated[float, Bounds(ge=-10_000, le=20_000)]


@dataclass(frozen=True, slots=True)
class Rig:
    field: Field
    base: BaseShape
    camera_height_mm: float
    corners: tuple[Pixel, ...]  # where end lines meet sidelines: bottom left, bottom right, top right, top left


class BaseSize(Part):
    """A base in millimetres."""

    length: float = Bounds(ge=15, le=45)
    width: float = Bounds(ge=8, le=30)
    height: float = Bounds(ge=1, le=15)
    front_radius: float = Bounds(ge=0)
    rear_radius: float = Bounds(ge=0)

    @model_validator(mode="after")
    def _corners_fit(self) -> Self:
        if max(self.front_radius, self.rear_radius) > min(self.width, self.length) / 2:
            raise ValueError("a corner's radius can be at most half of the width")
        return self

    @property
    def shape(self) -> BaseShape:
        return BaseShape(self.length, self.width, self.height, self.front_radius, self.rear_radius)


class Measurements(Part):
    """The bounds take every board that is sold or built, and refuse one measured in inches or centimetres."""

    goal_to_goal_mm: float = Bounds(ge=300, le=2000)
    width_mm: float = Bounds(ge=150, le=1200)
    camera_height_mm: float = Bounds(ge=300, le=4000)
    base_mm: BaseSize
    corners: tuple[tuple[Coordinate, Coordinate], ...] = Bounds(min_length=4, max_length=4)

    @field_validator("corners")
    @classmethod
    def _go_round(cls, corners: tuple[Pixel, ...]) -> tuple[Pixel, ...]:
        for (ax, ay), (bx, by), (cx, cy) in ((corners[i - 2], corners[i - 1], corners[i]) for i in range(4)):
            if (bx - ax) * (cy - by) - (by - ay) * (cx - bx) >= 0:
                raise ValueError("give them in the order bottom left, bottom right, top right, top left")
        return corners

    @staticmethod
    def of(rig: Rig) -> "Measurements":
        base = rig.base
        return Measurements(
            goal_to_goal_mm=rig.field.goal_to_goal_mm,
            width_mm=rig.field.width_mm,
            camera_height_mm=rig.camera_height_mm,
            base_mm=BaseSize(
                length=base.length_mm,
                width=base.width_mm,
                height=base.height_mm,
                front_radius=base.front_radius_mm,
                rear_radius=base.rear_radius_mm,
            ),
            corners=rig.corners,
        )

    @property
    def rig(self) -> Rig:
        return Rig(Field(self.goal_to_goal_mm, self.width_mm), self.base_mm.shape, self.camera_height_mm, self.corners)


class RigFile(Measurements, Document):
    empty: str = Bounds(min_length=1)  # a video or picture of the empty field, relative to the file


def load_rig(path: Path) -> tuple[Rig, Path]:
    """Returns the rig, and where its empty field is."""
    file = RigFile.read(path)
    return file.rig, path.parent / file.empty.replace("\\", "/")


def save_rig(path: Path, rig: Rig, empty_name: str) -> None:
    RigFile(empty=empty_name, **dict(Measurements.of(rig))).write(path)
