"""Who plays where: a team's depth chart, and the line-up that it gives when some players are out."""

from collections.abc import Collection, Sequence

from controller.core.game.positions import positions_of
from controller.core.game.teams import Player, Slot, Team, UnitName
from controller.core.model import Model

_USUAL_SLOTS: dict[UnitName, str] = {
    "offense": "QB RB FB WR WR TE LT LG C RG RT",
    "defense": "DE DT DT DE LB LB LB CB CB SS FS",
    "kicking": "K P KR ST ST ST ST ST ST ST ST",
}
_WHO_ELSE_PLAYS = {  # best first
    "RB": "FB",
    "FB": "RB TE WR",
    "WR": "TE",
    "TE": "WR",
    **dict.fromkeys(("LT", "RT"), "T OL G"),
    **dict.fromkeys(("LG", "RG"), "G OL T"),
    "C": "OL G",
    "DE": "DL DT",
    "DT": "DL DE",
    "LB": "DE S",
    "CB": "DB S",
    **dict.fromkeys(("SS", "FS"), "S DB CB"),
    "K": "P",
    "P": "K",
    "KR": "WR RB CB",
    "ST": "LB S SS FS DB CB TE FB RB WR",
}
_BACKUPS = 2


class Starter(Model):
    slot: int  # counted from 0, in the unit's order
    position: str
    number: int
    name: str
    in_place_of: int | None = None  # who is out


def depth_chart(team: Team) -> dict[UnitName, tuple[Slot, ...]]:
    return {
        unit: team.units.get(unit) or _drawn_up(team.players, usual.split()) for unit, usual in _USUAL_SLOTS.items()
    }


def line_up(team: Team, slots: Sequence[Slot], out: Collection[int] = ()) -> tuple[Starter, ...]:
    """Nobody leaves his own slot to stand in for another. When its depth runs out, any player who fits will do."""
    taken = {*out, *(slot.depth[0] for slot in slots if slot.depth)}
    starters = []
    for index, slot in enumerate(slots):
        if not slot.depth:
            continue
        number: int | None = slot.depth[0]
        if number in out:
            number = next((n for n in (*slot.depth, *_fitting(team.players, slot.position)) if n not in taken), None)
        if number is not None:
            taken.add(number)
            missing = slot.depth[0] if number != slot.depth[0] else None
            name = team.name_of(number)
            starters.append(Starter(slot=index, position=slot.position, number=number, name=name, in_place_of=missing))
    return tuple(starters)


def _drawn_up(players: Sequence[Player], positions: list[str]) -> tuple[Slot, ...]:
    """The roster's order is taken as the coach's preference. Each player's own position is filled first."""
    starters: dict[int, int] = {}
    for others_too in (False, True):
        for index, position in enumerate(positions):
            free = (n for n in _fitting(players, position, others_too) if n not in starters.values())
            if index not in starters and (number := next(free, None)) is not None:
                starters[index] = number

    def depth(index: int, position: str) -> tuple[int, ...]:
        fitting = _fitting(players, position)
        backups = [number for number in fitting if number not in starters.values()][:_BACKUPS]
        doubling_up = fitting[:1] if position in ("K", "P") else []
        return (starters[index], *backups) if index in starters else tuple(doubling_up)

    return tuple(Slot(position=position, depth=depth(index, position)) for index, position in enumerate(positions))


def _fitting(players: Sequence[Player], position: str, others_too: bool = True) -> list[int]:
    wanted = [position, *(_WHO_ELSE_PLAYS.get(position, "").split() if others_too else ())]
    return list(dict.fromkeys(player.number for each in wanted for player in players if each in positions_of(player)))
