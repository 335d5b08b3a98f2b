"""Every command that the service takes, and every event that it publishes."""

from typing import Literal

from controller.app.table_settings import SetRules
from controller.core.game.entries import NewGame, OpenGame
from controller.core.game.events import ScorebookEvent
from controller.core.table.commands import Command
from controller.core.table.events import TableEvent
from controller.core.table.inputs import AskedCommand
from simulator.commands import BoardCommand


class CloseGame(Command):
    """Put the game away with its clocks stopped, and go back to practice."""

    do: Literal["close_game"] = "close_game"


AnyCommand = AskedCommand | NewGame | OpenGame | CloseGame | SetRules | BoardCommand
AnyEvent = TableEvent | ScorebookEvent
