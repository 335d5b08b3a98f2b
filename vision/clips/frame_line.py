"""A scene in the form that `analyze` prints, MQTT carries as `figures`, a clip keeps and the page draws."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from vision.poses import Ball, Figure, Scene, Unit


class Pose(TypedDict):
    x: Annotated[float, Field(description="Millimetres from the goal line at the picture's left.")]
    y: Annotated[float, Field(description="Millimetres from the sideline at the picture's bottom.")]
    heading: Annotated[float, Field(description="Degrees anticlockwise from +x.")]


class FigurePose(Pose):
    id: int
    team: Unit
    fallen: bool


class BallPose(Pose):
    on_base: bool


class FrameLine(TypedDict):
    """Where the camera sees every base, and the ball."""

    type: Literal["frame"]
    frame: int
    figures: list[FigurePose]
    ball: BallPose | None


def frame_line(scene: Scene) -> FrameLine:
    return {
        "type": "frame",
        "frame": scene.frame,
        "figures": [{"id": f.id, "team": f.team, **_pose(f), "fallen": f.fallen} for f in scene.figures],
        "ball": {**_pose(scene.ball), "on_base": scene.ball.on_base} if scene.ball else None,
    }


def _pose(piece: Figure | Ball) -> Pose:
    heading_deg = round(float(piece.heading_deg), 1) % 360
    return {"x": round(float(piece.x_mm), 2), "y": round(float(piece.y_mm), 2), "heading": round(heading_deg, 1)}
