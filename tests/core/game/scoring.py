"""A scorekeeper on a fake clock, spoken to in the game's own words."""

import json
from functools import cache
from typing import Annotated

from pydantic import Field, TypeAdapter

from controller.core.game.book import Book
from controller.core.game.entries import Entry
from controller.core.game.keeper import keep, tick
from controller.core.game.scoreboard import show
from controller.core.game.state import Setup
from controller.core.game.teams import Player, Team
from controller.core.model import Pair
from controller.storage.rule_sets import load_rules

ENTRY = TypeAdapter(Annotated[Entry, Field(discriminator="do")])
HOME = Team(name="Home", players=(Player(number=7, name="Åke Öst"), Player(number=22, name="Ray Dash")))
TEAMS = Pair[Team](home=HOME, away=Team(name="Away"))


@cache
def _rules(name, overrides):
    return load_rules(name, json.loads(overrides))


def new_book(rules="fat8", **overrides):
    return Book.new(Setup(id=1, teams=TEAMS, rules=_rules(rules, json.dumps(overrides))))


class Game:
    """Away receives first. `save` is handed each record."""

    def __init__(self, book=None, save=None, **overrides):
        self.book = book or new_book(**overrides)
        self.now_s = 1000.0
        self.events = []
        self._save = save

    def do(self, do, **fields):
        return self._take(keep(self.book, ENTRY.validate_python({"do": do, **fields}), self.now_s))

    def play(self, kind, end=None, **fields):
        return self.do("play", kind=kind, end=end, **fields)

    def flag(self, foul, on, **fields):
        return self.do("flag", foul=foul, on=on, **fields)

    def choose(self, option):
        return self.do("choose", option=option)

    def snap(self, runs_s=0):
        return self.do("whistle", ball="live").wait(runs_s)

    def wait(self, seconds):
        self.now_s += seconds
        while self.book.due_s is not None and self.book.due_s <= self.now_s:
            self._take(tick(self.book, self.now_s))
        return self

    def _take(self, kept):
        self.book = kept.book
        self.events += kept.events
        if kept.record and self._save:
            self._save(kept.record)
        return self

    @property
    def state(self):
        return self.book.state

    @property
    def view(self):
        return show(self.book, self.now_s)

    @property
    def score(self):
        return self.state.score.home, self.state.score.away

    @property
    def next(self):
        """Such as "home 2&6 at 34" or "away kickoff at 35", from that team's own goal line."""
        now = self.state.situation
        what = f"{now.down}&{now.distance}" if now.phase == "scrimmage" else now.phase
        return "final" if now.phase == "final" else f"{now.possession} {what} at {now.ball_on}"

    @property
    def options(self):
        return {option.key: option.outcome for choice in self.state.choices for option in choice.options}


def at(ball_on, down=1, distance=10, rules=None, **edits):
    """A game in which Home has the ball."""
    edits = {"phase": "scrimmage", "possession": "home", "down": down, "distance": distance, **edits}
    return Game(**rules or {}).do("edit", ball_on=ball_on, **edits)


def kicking(phase="kickoff", rules=None, **edits):
    """A game in which Home is about to kick off, or to make a try."""
    return Game(**rules or {}).do("edit", phase=phase, possession="home", **edits)
