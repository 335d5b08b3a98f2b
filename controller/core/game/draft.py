"""One entry being worked out: the state so far, and the lines that it has written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from controller.core.game import clocks
from controller.core.game.entries import Question
from controller.core.game.events import Line, Notice, NoticeEvent, ScoreEvent
from controller.core.game.state import Choice, GameState, Option, Scored, Setup
from controller.core.model import SIDES, FieldOf, Pair, Side
from controller.core.rules.rule_set import RuleSet


@dataclass(slots=True)
class Draft:
    setup: Setup
    state: GameState
    lines: list[Line] = field(default_factory=list)

    @property
    def rules(self) -> RuleSet:
        return self.setup.rules

    def name(self, team: Side) -> str:
        return self.setup.teams[team].name

    def set(self, **changes: FieldOf[GameState]) -> None:
        self.state = self.state.but(**changes)

    def notice(self, kind: Notice, text: str, team: Side | None = None) -> None:
        state = self.state
        clock_s = clocks.reading(state, self.rules)
        self.lines.append(
            NoticeEvent(
                type=kind,
                game=self.setup.id,
                text=text,
                score=state.score,
                period=state.period,
                clock_s=clock_s,
                team=team,
            )
        )

    def score(self, scored: Scored) -> None:
        self.set(score=with_points(self.state.score, scored))
        text = f"{scored.how.replace('_', ' ').capitalize()}: {self.name(scored.team)} {scored.points:+}."
        self.lines.append(ScoreEvent(game=self.setup.id, text=text, score=self.state.score, **dict(scored)))

    def score_to(self, score: Pair[int], how: Literal["forfeit", "correction"]) -> None:
        for team in SIDES:
            if points := score[team] - self.state.score[team]:
                self.score(Scored(team=team, points=points, how=how))

    def offer(
        self, question: Question, team: Side, text: str, options: list[Option], answers: Mapping[Question, str]
    ) -> str:
        """Puts a choice before a team, and returns the key of its answer, or else of the first option."""
        keys = [option.key for option in options]
        answered = answers.get(question) in keys
        chosen = answers[question] if answered else keys[0]
        if len(options) > 1:
            choice = Choice(
                question=question, team=team, text=text, options=tuple(options), chosen=chosen, answered=answered
            )
            self.set(choices=(*self.state.choices, choice))
        return chosen


def with_points(score: Pair[int], scored: Scored | None) -> Pair[int]:
    return score.put(scored.team, score[scored.team] + scored.points) if scored else score
