"""The practice drill: the referee advises, and the coach says after each down whether it was right."""

from dataclasses import replace

from controller.core.errors import UserError
from controller.core.table.state import DrillCount, Table
from controller.core.table.view import DrillView

DOWNS = 10
TO_PASS = 9


def switch(table: Table, on: bool) -> Table:
    if on and table.referee is None:
        raise UserError("The drill needs a camera that is watching the field.")
    return table.but(drill=DrillCount(), referee_mode="advise") if on else table.but(drill=None)


def down_ended(table: Table) -> Table:
    return table.but(drill=replace(table.drill, asking=table.drill.judged < DOWNS)) if table.drill else table


def verdict(table: Table, agree: bool) -> Table:
    if table.drill is None or not table.drill.asking:
        raise UserError("The drill is not waiting for a verdict. Play a down first.")
    return table.but(drill=DrillCount(table.drill.agreed + agree, table.drill.judged + 1))


def overruled(table: Table) -> Table:
    return verdict(table, agree=False) if table.drill and table.drill.asking else table


def show(count: DrillCount) -> DrillView:
    passed = count.judged >= DOWNS and count.agreed >= TO_PASS
    return DrillView(agreed=count.agreed, judged=count.judged, length=DOWNS, asking=count.asking, passed=passed)
