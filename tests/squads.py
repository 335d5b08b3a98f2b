"""Full rosters for tests and benchmarks."""

from controller.core.game.teams import Player, Team

_SQUAD = {
    "QB": (12, 7),
    "RB": (22, 28),
    "FB": (44,),
    "WR": (80, 81, 84),
    "TE": (88,),
    "OL": (70, 66, 55, 61, 77, 63),
    "DE": (91, 95),
    "DT": (97, 99),
    "LB": (52, 54, 58, 50),
    "CB": (21, 24, 29),
    "S": (31, 33),
    "K": (3,),
    "P": (9,),
}


def squad(name):
    players = (
        Player(number=number, name=f"{name[:3]} {position}-{number}", position=position)
        for position, numbers in _SQUAD.items()
        for number in numbers
    )
    return Team(name=name, players=tuple(players))
