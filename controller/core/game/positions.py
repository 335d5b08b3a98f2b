"""The positions that rosters name, however they spell them."""

import functools
import re

from controller.core.game.teams import Player

_SPELLINGS = {
    "QB": "QUARTERBACK",
    "RB": "HB TB RUNNINGBACK HALFBACK TAILBACK",
    "FB": "FULLBACK",
    "WR": "SE FL WIDERECEIVER RECEIVER",
    "TE": "TIGHTEND",
    "C": "OC CENTER CENTRE",
    "G": "OG GUARD",
    "T": "OT TACKLE",
    "OL": "OFFENSIVELINE OFFENSIVELINEMAN",
    "DE": "EDGE LDE RDE DEFENSIVEEND",
    "DT": "NT NG LDT RDT DEFENSIVETACKLE NOSETACKLE",
    "DL": "DEFENSIVELINE DEFENSIVELINEMAN",
    "LB": "ILB OLB MLB LOLB ROLB LINEBACKER",
    "CB": "LCB RCB CORNERBACK",
    "S": "SAF SAFETY",
    "SS": "STRONGSAFETY",
    "FS": "FREESAFETY",
    "DB": "DEFENSIVEBACK",
    "K": "PK KICKER PLACEKICKER",
    "P": "PUNTER",
    "KR": "PR RETURNER",
}
_POSITION = {spelling: position for position, spellings in _SPELLINGS.items() for spelling in spellings.split()}
OFFENSIVE_LINE = frozenset({"OL", "C", "G", "T", "LG", "RG", "LT", "RT"})


@functools.lru_cache(1024)
def positions_in(text: str) -> frozenset[str]:
    """A player may be listed as "WR/CB"."""
    words = (re.sub(r"[^A-Z]", "", part) for part in re.split(r"[/,;&]", text.upper()))
    return frozenset(_POSITION.get(word, word) for word in words)


def positions_of(player: Player) -> frozenset[str]:
    return positions_in(player.position)
