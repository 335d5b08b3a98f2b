"""A solitaire game on a fake clock, entered as the table enters it."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from controller.core.game.entries import Entry
from controller.core.game.keeper import keep
from controller.core.rules.solitaire_options import SWITCHES
from controller.core.solitaire import solitaire
from controller.core.solitaire.commands import SolitaireCommand, SolitaireCommands
from controller.storage.dice_charts import load_charts
from tests.core.game.scoring import Game, new_book

CHARTS = load_charts()
EVERYTHING = dict.fromkeys(SWITCHES, True) | {"injuries": "advanced"}
COMMAND = TypeAdapter(Annotated[Entry | SolitaireCommands, Field(discriminator="do")])


class SoloGame(Game):
    falls = ()

    def do(self, do, *rolls, **fields):
        entry = COMMAND.validate_python({"do": do, **fields, **({"rolls": rolls} if rolls else {})})
        if isinstance(entry, SolitaireCommand):
            entry = solitaire.entry_for(entry, self.book, CHARTS, self.now_s)
        return self._take(keep(self.book, solitaire.amended(entry, self.book, CHARTS, self.now_s), self.now_s))

    def player(self, do, *rolls, number=7, **fields):
        return self.do(do, *rolls, team="home", number=number, **fields)

    def mistake(self, mistake, *rolls):
        return self.player("player_mistake", *rolls, mistake=mistake)

    def punt(self):
        return self.play("punt", touchback=True)

    @property
    def shown(self):
        return solitaire.show(self.book, CHARTS, self.falls)

    @property
    def offered(self):
        return [offer.command["do"] for offer in self.shown.offers]

    @property
    def out(self):
        return {player.number: player.until for player in self.shown.home.out}

    @property
    def leadership(self):
        return self.shown.home.leadership["head"], self.shown.away.leadership["head"]

    @property
    def clock_s(self):
        return self.state.clocks.game_s


def kicking(timing=None, **options):
    """Home is about to kick off from its 35. Every option is on, unless it is named."""
    timing = {"mode": "clock", "quarter_minutes": 15} | (timing or {})
    return SoloGame(new_book(solitaire=EVERYTHING | options, timing=timing))


def at(ball_on=30, timing=None, **options):
    """Home has first and ten."""
    situation = {"phase": "scrimmage", "possession": "home", "ball_on": ball_on, "down": 1, "distance": 10}
    return kicking(timing, **options).do("toss", receives="away").do("edit", **situation)
