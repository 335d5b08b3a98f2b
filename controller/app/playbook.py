"""Keeps the table's playbook as it is saved."""

import asyncio
from pathlib import Path

from config.errors import UserError
from config.playbook.reading import standard_odds
from controller.api.hub import Hub
from controller.app.loop import TableLoop
from controller.core.table.inputs import NewPlaybook
from controller.core.table.state import OpponentState
from controller.storage.own_playbook import OwnPlaybook


def opponent_at_start(data_dir: Path, hub: Hub) -> OpponentState:
    """A damaged playbook is left as it is, and the standard one is used."""
    try:
        own = OwnPlaybook.of(data_dir)
    except UserError as error:
        hub.report("playbook", False, str(error))
        own = OwnPlaybook()
    return OpponentState(own.whole, standard_odds(), own.field)


async def follow_playbook(loop: TableLoop, hub: Hub, data_dir: Path) -> None:
    with hub.feed.follow(("saved",), 1) as changes:
        while await changes.next():
            await loop.until(lambda table: table.motor.bump is None)  # checking a large file would hold up the loop
            try:
                own = await asyncio.to_thread(OwnPlaybook.of, data_dir)
            except UserError as error:
                hub.report("playbook", False, str(error))
            else:
                loop.put(NewPlaybook(own.whole, own.field))
