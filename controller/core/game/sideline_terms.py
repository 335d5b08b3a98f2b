"""The words that the charts share."""

from typing import Literal

Rating = Literal["A", "B", "C", "D", "F"]
Coach = Literal["head", "offense", "defense"]  # the head coach and his two coordinators
Measure = Literal["plays", "possessions", "series", "quarters", "games", "season"]
Mistake = Literal[
    "personal_foul", "holding", "other_foul", "unsportsmanlike",
    "fumble", "interception", "poor_block", "run_over", "burned",
]  # fmt: skip
