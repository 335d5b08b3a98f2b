"""What the routes for saved things share."""

import itertools
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated

import anyio
from fastapi import Path as InPath
from fastapi import Request, Response

from config.errors import UserError
from controller.api.feed import Feed
from controller.api.web.worker import Worker

Number = Annotated[int, InPath(ge=0, le=10**9)]
Id = Annotated[str, InPath(pattern=r"^[0-9a-f]{8}$")]

_MEDIA_TYPES = {"json": "application/json", "csv": "text/csv", "html": "text/html"}


class Json(Response):
    """For text that is JSON already."""

    media_type = _MEDIA_TYPES["json"]


def download(content: bytes, name: str) -> Response:
    form = name.rpartition(".")[2]
    disposition = f'{"inline" if form == "html" else "attachment"}; filename="{name}"'
    media_type = _MEDIA_TYPES.get(form, "application/octet-stream")
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


class Saved:
    """What a coach needs between two downs goes to `quick`, so that it never waits behind a report."""

    def __init__(self, data_dir: Path, feed: Feed, take_in: Callable[[Path, int | None], Awaitable[int]]) -> None:
        self.data_dir, self.take_in = data_dir, take_in
        self.quick, self.slow = Worker(), Worker()
        self._feed, self._changes = feed, itertools.count(1)

    def close(self) -> None:
        self.quick.close()
        self.slow.close()

    async def change(self, worker: Worker, job: Callable[..., object], *arguments: object) -> Response:
        """A refusal is no change: the form that sent it must stay as it is."""
        answer = await worker.json(job, *arguments)
        self._feed.show("saved", next(self._changes))  # open panels and the standings follow this
        return Json(answer)

    @asynccontextmanager
    async def uploaded(self, request: Request) -> AsyncIterator[Path]:
        """In a folder of its own. A large body goes to the worker as a file, since copying it would stall the loop."""
        try:
            scratch = await anyio.to_thread.run_sync(lambda: tempfile.TemporaryDirectory(dir=self.data_dir))
            try:
                async with await anyio.open_file(Path(scratch.name, "upload"), "wb") as file:
                    async for chunk in request.stream():
                        await file.write(chunk)
                yield Path(scratch.name, "upload")
            finally:
                await anyio.to_thread.run_sync(scratch.cleanup)
        except OSError as error:
            raise UserError(f"The file cannot be taken in ({error.strerror}). Check the disk.") from error
