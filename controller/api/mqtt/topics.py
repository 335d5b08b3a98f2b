"""Where a board's messages go."""

MAX_PACKET_BYTES = 2_000_000
RETAINED = ("availability", "state", "game", "standings")


def topic(board: str, name: str) -> str:
    return f"bumpboard/{board}/{name}"
