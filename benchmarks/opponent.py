"""Bumpboard against itself, beside what real offenses called.

python -m benchmarks.opponent [GAMES [CALLS.csv.gz]]
"""

import sys
from collections import Counter
from collections.abc import Sequence

from benchmarks.fit_odds import read_calls
from controller.core.opponent.odds import CALLS, Position
from tests.core.opponent.self_play import play_game


def report(name: str, calls: Sequence[tuple[Position, str]]) -> None:
    counts = Counter((at.down, call) for at, call in calls)
    passes = (f"{counts[down, 'pass'] / (counts[down, 'pass'] + counts[down, 'run']):.0%}" for down in (1, 2, 3, 4))
    fourths = sum(counts[4, call] for call in CALLS)
    choices = (f"{call} {counts[4, call] / fourths:.0%}" for call in CALLS)
    print(f"{name}, {len(calls):,} calls. Passes by down: {', '.join(passes)}. Fourth down: {', '.join(choices)}.")


def main() -> None:
    games = [play_game(seed) for seed in range(int(sys.argv[1]) if sys.argv[1:] else 200)]
    faults = Counter(fault for game in games for fault in game.faults)
    print(f"{len(games)} games: {dict(Counter(game.board.game.ending for game in games))}. Faults: {dict(faults)}.")
    report("Bumpboard", [call for game in games for call in game.calls])
    if sys.argv[2:]:
        report("Real", read_calls(sys.argv[2]))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
