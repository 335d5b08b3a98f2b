"""Keeps the table's jersey numbers on disk, off the table's loop."""

import asyncio
import logging
from pathlib import Path

from controller.app.loop import TableLoop
from controller.core.errors import UserError
from controller.core.table.jerseys import Tags
from controller.storage.jerseys import read_tags, save_tags

SAVE_EVERY_S = 1.0

log = logging.getLogger(__name__)


def saved_tags(data_dir: Path) -> Tags:
    try:
        return read_tags(data_dir)
    except UserError as error:
        log.warning("%s Give the figures their numbers again.", error)
        return ()


async def keep_tags(loop: TableLoop, data_dir: Path) -> None:
    saved = loop.table.camera.tags

    async def save() -> None:
        nonlocal saved
        if loop.table.camera.tags != saved:
            saved = loop.table.camera.tags
            try:
                await asyncio.to_thread(save_tags, data_dir, saved)
            except UserError as error:
                log.warning("%s", error)

    try:
        while True:
            await asyncio.sleep(SAVE_EVERY_S)
            await save()
    finally:
        await save()
