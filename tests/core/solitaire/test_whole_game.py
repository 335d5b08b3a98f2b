"""Seeded games with every option on, through the table and the journal."""

import random
from collections import Counter
from typing import get_args

import pytest

from controller.core.game.entries import NewGame
from controller.core.game.keeper import Kept
from controller.core.game.sideline_terms import Mistake
from controller.core.solitaire import season
from controller.core.solitaire.commands import SolitaireCommands
from controller.core.table.inputs import Opened
from controller.storage.game_store import GameStore
from tests.core.solitaire.solo import EVERYTHING
from tests.core.table.board import Board

OFFENSE = [
    "3", "6", "12*", "25", "-2", "(8)", "NC", "INC", "B", "QR", "QT", "TD", "INT 15", "F 2", "SOP", "OFF 5", "PI 9",
]  # fmt: skip
DEFENSE = ["NC", "NC", "2", "-1", "(4)", "(-3)", "[6]", "QR", "QT", "INC", "INT 9"]
SIDES = ["home", "away"]


def play_a_game(store, seed):
    """A coach who takes most of what is offered. His own choices come from `seed`, as do the dice."""
    rng, board, done = random.Random(seed), Board(), Counter()
    overrides = {"solitaire": EVERYTHING | {"seed": seed}, "timing": {"mode": "clock", "quarter_minutes": 15}}
    book = store.new_game(
        NewGame(overrides=overrides), lambda teams, rules: season.opening(teams, rules, store.latest_of, seed=0)
    )
    board.put(Opened(book))

    def do(do, **fields):
        board.do(do, **fields)
        done[do] += 1

    for team in SIDES:
        do("set_bench", team=team, captains=[1], penalty_offense=rng.choice("ABCDF"))
    while not board.game.ending:
        assert done.total() < 3000
        do(**next_command(rng, board))
    for effect in board.effects:
        if isinstance(effect, Kept) and effect.record:
            store.append(effect.record)
    return board, done


def next_command(rng, board):
    game, shown, team = board.game, board.state.solitaire, rng.choice(SIDES)
    player = {"team": team, "number": rng.randint(1, 30)}
    if shown.offers and rng.random() < 0.95:
        offer = rng.choice(shown.offers)
        answers = {"number": player["number"], "yards": rng.randint(-5, 20), "ball_to": team}
        return offer.command | {need: answers[need] for need in offer.needs}
    for side in SIDES:
        bench = getattr(shown, side)
        if "rally_squad" in shown.commands and not bench.rallied:
            return {"do": "rally_squad", "team": side}
        if trusted := [player.number for player in bench.players if player.trusted]:
            return {"do": "judge_player", "team": side, "number": trusted[0], "played": rng.choice(["well", "poorly"])}
    if "squib_kick" in shown.commands:
        return {"do": rng.choice(["squib_kick", "squib_kick", "onside_kick"])}
    if game.situation.phase == "try" and game.overtime:  # where a kick may score nothing
        return {"do": "play", "kind": "run", "end": rng.choice([98, 100])}
    if game.situation.phase == "try":
        return {"do": "play", "kind": "field_goal", "good": rng.random() < 0.8}
    bench = getattr(shown, team)
    may_challenge = game.plays > game.reviewed and bench.leadership["head"] >= 2 and not bench.ejected
    commands = [
        (50, {"do": "priority_chart", "offense": rng.choice(OFFENSE), "defense": rng.choice(DEFENSE)}),
        (6, {"do": "penalty_chart", "play": rng.choice(["pass", "run"])}),
        (4, {"do": "fumble_chart", "play": "gain", "yards": 4}),
        (12, {"do": "injury_roll", "injured": rng.random() < 0.5, **player}),
        (5, {"do": "player_mistake", "mistake": rng.choice(get_args(Mistake)), **player}),
        (2 * may_challenge, {"do": "challenge", "team": team}),
        (bool(game.timeouts[team]), {"do": "timeout", "team": team}),
        (2, {"do": "undo"}),
    ]
    return rng.choices([command for _, command in commands], [weight for weight, _ in commands])[0]


@pytest.mark.long
def test_a_seeded_game_plays_to_the_end_and_reopens_the_same(tmp_path):
    with GameStore(tmp_path / "first") as store:
        board, done = play_a_game(store, seed=7)
    with GameStore(tmp_path / "first") as store:
        reopened = Board().put(Opened(store.resume()))
    with GameStore(tmp_path / "second") as store:
        again, _ = play_a_game(store, seed=7)

    assert board.game.ending == "played"
    assert done.total() > 200
    assert reopened.game == again.game == board.game
    assert reopened.table.book.steps == board.table.book.steps
    assert reopened.state.solitaire == board.state.solitaire
    for _ in range(20):
        reopened.do("undo")
    for _ in range(20):
        reopened.do("redo")
    assert reopened.game == board.game


@pytest.mark.long
def test_a_season_uses_every_roll_and_carries_its_injuries(tmp_path):
    used, lost = Counter(), set()
    with GameStore(tmp_path) as store:
        for seed in range(8):
            board, done = play_a_game(store, seed)
            now = {absence.number for absence in board.game.sideline.home.absences if absence.season}
            assert now >= lost
            used, lost = used + done, now
    by_hand = {"sit_out", "reinstate", "new_season"}
    assert lost
    assert {command.model_fields["do"].default for command in get_args(SolitaireCommands)} - set(used) == by_hand
