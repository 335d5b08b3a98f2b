"""Set-up's dialogue as the page shows it. Set-up's own thread asks and waits; the server's loop answers."""

import itertools
import queue
from collections.abc import Mapping
from typing import Literal

from config.errors import UserError
from controller.cli.setting_up.dialogue import MAY_RUN, Choice
from controller.core.model import Model

RUN_THE_MOTOR = "Run the motor for one second"

Kind = Literal["heading", "said", "answered", "ok", "note", "FAULT"]

_NUMBERS = itertools.count(1)  # never used twice, so that a late answer fits no other question


class Line(Model):
    kind: Kind
    text: str


class Question(Model):
    number: int
    text: str
    choices: tuple[str, ...]


class DialogueView(Model):
    title: str
    lines: tuple[Line, ...]
    question: Question | None
    ended: bool


class WalkedAway(Exception):
    pass


class PageDialogue:
    def __init__(self, title: str) -> None:
        self._title = title
        self.lines: list[Line] = []
        self._question: Question | None = None
        self._answers = queue.SimpleQueue[str]()
        self._ended = self._motor_may_run = False

    @property
    def view(self) -> DialogueView:
        return DialogueView(title=self._title, lines=tuple(self.lines), question=self._question, ended=self._ended)

    def answer(self, number: int, choice: int) -> None:
        asked = self._question
        if asked is None or asked.number != number or not 0 <= choice < len(asked.choices):
            raise UserError("That question is no longer being asked.")
        self._question, self._motor_may_run = None, asked.choices[choice] == RUN_THE_MOTOR
        self._answers.put(asked.choices[choice])

    def end(self) -> None:
        self._question, self._ended = None, True
        self._answers.put("")

    def stop_motor(self) -> None:
        if self._motor_may_run and self._question is None:
            self.end()

    def go_on(self) -> None:
        if self._ended:
            raise WalkedAway

    def heading(self, text: str) -> None:
        self.say(text, "heading")

    def say(self, text: str, kind: Kind = "said") -> None:
        self.go_on()
        self.lines.append(Line(kind=kind, text=text))

    def choose(self, question: str, choices: Mapping[str, Choice]) -> Choice:
        self.go_on()
        self._question = Question(number=next(_NUMBERS), text=question, choices=tuple(choices))
        answer = self._answers.get()
        self.say(f"{question} {answer}", "answered")
        return choices[answer]

    def confirm(self, question: str, default: bool | None = False) -> bool:
        return self.choose(question, {"Yes": True, "No": False})

    def number(self, question: str, among: range, default: int) -> int:
        return self.choose(question, {str(each): each for each in (default, *among)})

    def when_done(self, instruction: str) -> None:
        self.choose(instruction, {"Done": None})

    def may_run_motor(self) -> bool:
        # Not first, where the last question had its Yes.
        return self.choose(MAY_RUN, {"Not now": False, RUN_THE_MOTOR: True})
