"""What the service says in its terminal: each fault once, and its end."""

import asyncio
from contextlib import suppress

from controller.api.hub import Hub

GRACE_S = 3.0  # devices take a moment to connect, and that is no fault
ALARM = "Figures are moving although it should be off. Cut the board's power, and check the relay."


def say(text: str) -> None:
    with suppress(OSError):  # the terminal may have closed
        print(text, flush=True)


async def narrate(hub: Hub) -> None:
    faults: dict[str, str] = {}
    while True:
        await asyncio.sleep(GRACE_S)
        now = {part: "" if health.ok else health.text for part, health in hub.state.health.items()}
        for part, fault in (now | {"motor": ALARM} if hub.state.alarm else now).items():
            if fault != faults.get(part, ""):
                faults[part] = fault
                await asyncio.to_thread(say, f"{part.capitalize()}: {fault or 'working.'}")  # a terminal can block
