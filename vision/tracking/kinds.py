from enum import IntEnum


class Kind(IntEnum):
    """What the networks can tell apart, in the order of their outputs."""

    NOTHING = 0
    STANDING = 1
    FALLEN = 2
    BALL_BASE = 3
    FELT_BALL = 4
    HAND = 5
