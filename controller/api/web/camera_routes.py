"""The camera's pictures, first-run set-up and the clips of plays."""

import asyncio
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Depends, HTTPException, Response
from fastapi.responses import FileResponse

from controller.api.feed import as_json
from controller.api.web.game_routes import Number
from controller.api.web.pairing import paired_only
from controller.hardware.camera.link import Camera
from controller.storage.boards import SetupChoices
from controller.storage.clips import Clips
from vision.calibration.rig import Measurements
from vision.clips.clip_files import Correction
from vision.messages import Fit, Proposal

_FIRST_PICTURE_S = 5


def camera_routes(camera_if_any: Camera | None) -> APIRouter:
    router = APIRouter(prefix="/api")

    def camera() -> Camera:
        if camera_if_any is None:
            raise HTTPException(409, "This board has no camera. Start Bumpboard with --camera to use one.")
        return camera_if_any

    @router.get("/preview.jpg")
    async def preview() -> Response:
        try:
            async with asyncio.timeout(_FIRST_PICTURE_S):
                return _jpeg((await camera().preview()).jpeg)
        except TimeoutError:
            raise HTTPException(409, camera().status.message) from None

    @router.get("/setup")
    async def choices() -> SetupChoices:
        return await camera().setup_choices()

    # Unlike a preview, the camera's own picture shows the room around the board.
    @router.get("/setup/{which}.jpg", dependencies=[Depends(paired_only)])
    async def snapshot(which: Literal["live", "empty"]) -> Response:
        return _jpeg(await camera().snapshot(empty=which == "empty"))

    @router.get("/setup/check")
    async def check() -> Response:
        return Response(await camera().check(), media_type="text/plain")

    @router.post("/setup/empty")
    async def take_empty() -> Proposal:
        return await camera().take_empty()

    @router.post("/setup/{step}")
    async def fit_rig(step: Literal["fit", "save"], measurements: Measurements) -> Fit:
        return await camera().fit_rig(measurements, keep=step == "save")

    @router.get("/clips/{clip}/{index}.jpg")
    async def replay_frame(clip: Number, index: Number) -> Response:
        return _jpeg(await camera().replay_frame(clip, index))

    return router


def clip_routes(data_dir: Path) -> APIRouter:
    router = APIRouter(prefix="/api/clips")
    clips = Clips(data_dir)

    @router.get("")
    def recent() -> Response:
        return Response(as_json(clips.recent()), media_type="application/json")

    @router.get("/{clip}")
    def replay(clip: Number) -> Response:
        return Response(clips.replay(clip), media_type="application/json")

    @router.post("/{clip}/export")
    def export(clip: Number, correction: Correction) -> Response:
        archive = clips.export(clip, correction)
        return FileResponse(archive, filename=archive.name)

    return router


def _jpeg(picture: bytes) -> Response:
    return Response(picture, media_type="image/jpeg")
