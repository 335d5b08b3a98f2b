"""A round robin in which home games are shared as evenly as they can be."""

from collections.abc import Sequence

from config.errors import UserError
from controller.core.game.teams import folded

MAX_TEAMS = 64

Pairing = tuple[str, str]  # home and away


def check_names(names: Sequence[str]) -> None:
    if not 2 <= len(names) <= MAX_TEAMS:
        raise UserError(f"A league has 2 to {MAX_TEAMS} teams, not {len(names)}.")
    seen = [folded(name) for name in names]
    if twice := next((name for index, name in enumerate(names) if seen[index] in seen[:index]), None):
        raise UserError(f'"{twice}" is named twice. Name each team once.')


def rounds(teams: Sequence[str], meetings: int = 1) -> list[list[Pairing]]:
    """The circle method. With an odd number, each team rests once. A second meeting is at the other's home."""
    circle = len(teams) - 1 + len(teams) % 2
    once = []
    for turn in range(circle):
        pairs = [(teams[turn], teams[-1])] if circle < len(teams) else []
        pairs += [(teams[(turn + step) % circle], teams[(turn - step) % circle]) for step in range(1, circle // 2 + 1)]
        turned = [turn % 2] * (circle < len(teams)) + [step % 2 for step in range(1, circle // 2 + 1)]
        once.append([(b, a) if swap else (a, b) for (a, b), swap in zip(pairs, turned, strict=True)])
    return [[(b, a) if meeting % 2 else (a, b) for a, b in pairs] for meeting in range(meetings) for pairs in once]
