"""A scene in the form that `analyze` prints, MQTT carries and the page draws."""

from typing import Any

from vision.poses import Ball, Figure, Scene


def frame_line(scene: Scene) -> dict[str, Any]:
    return {
        "type": "frame",
        "frame": scene.frame,
        "figures": [{"id": f.id, "team": f.team, **_pose(f), "fallen": f.fallen} for f in scene.figures],
        "ball": scene.ball and {**_pose(scene.ball), "on_base": scene.ball.on_base},
    }


def _pose(piece: Figure | Ball) -> dict[str, float]:
    heading_deg = round(float(piece.heading_deg), 1) % 360
    return {"x": round(float(piece.x_mm), 2), "y": round(float(piece.y_mm), 2), "heading": round(heading_deg, 1)}
