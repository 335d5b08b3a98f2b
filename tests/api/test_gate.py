import asyncio
import json

import pytest

from controller.api import gate as gate_module
from controller.api.envelope import unseal
from controller.api.gate import COMMAND_BURST, TOO_FAST, Allowance, Gate
from controller.api.hub import Hub
from controller.core.table.commands import Bump, Release, Stop


def test_an_allowance_refills_at_its_rate_up_to_its_burst():
    now_s = 0.0
    allowance = Allowance(2, 3, lambda: now_s)
    assert [allowance.spend() for _ in range(4)] == [True, True, True, False]
    now_s += 0.5
    assert [allowance.spend() for _ in range(2)] == [True, False]
    now_s += 3600
    assert sum(allowance.spend() for _ in range(10)) == 3


@pytest.fixture
def send(monkeypatch):
    """Sends through a gate whose allowance never refills, to a hub on which a jog hangs and a run crashes."""
    monkeypatch.setattr(gate_module, "COMMANDS_PER_S", 0)

    async def carry_out(request):
        if getattr(request.command, "kind", None) == "jog":
            await asyncio.Event().wait()
        assert getattr(request.command, "kind", None) != "run"

    hub = Hub()
    hub.handle(Stop | Bump | Release, carry_out)
    gate = Gate(hub, "test")

    def send(**fields):
        reply = asyncio.Future()
        gate.submit(unseal(json.dumps(fields).encode()), reply.set_result, may_start=True)
        return reply

    return send


async def test_a_flood_is_refused_but_never_its_stop_or_release(send):
    replies = await asyncio.gather(*(send(id=n, do="bump", kind="snap") for n in range(COMMAND_BURST + 1)))
    assert all(reply.ok for reply in replies[:-1])
    assert (replies[-1].id, replies[-1].error) == (COMMAND_BURST, TOO_FAST)
    assert (await send(do="stop")).ok
    assert (await send(do="release")).ok


async def test_a_stop_passes_a_slow_command_whatever_else_it_carries(send):
    slow = send(id="slow", do="bump", kind="jog")
    assert (await send(id="big", do="stop", padding="x" * 1_000_000)).model_dump(include={"id", "ok"}) == {
        "id": "big",
        "ok": True,
    }
    assert not slow.done()


async def test_a_command_that_crashes_is_still_answered(send, caplog):
    reply = await send(id="a", do="bump", kind="run")
    assert (reply.id, reply.ok) == ("a", False)
    assert "AssertionError" in caplog.text
