"""What a pedal's driver reports, besides its edges."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PedalLink:
    """A pedal on a USB port or a Pi pin was found or lost. `detail` gives the cause and a remedy."""

    pedal: str
    up: bool
    detail: str = ""
