from dataclasses import replace

import pytest

from config.errors import UserError
from controller.core.reports.report import report
from tests.core.table.board import BACK, DEFENDER, QUARTERBACK, RECEIVER, Board
from tests.squads import squad


def with_rosters(**rules):
    return Board(rules).new_game(squad, ball_on=30)


def named(board):
    play = board.table.book.downs[-1].entry
    return play.model_dump(include={"passer", "carrier", "kicker", "tackler"}, exclude_none=True)


def on_field(board, side):
    return {each.position: each.number for each in board.state.line_ups[side].starters}


def test_the_starters_pass_and_kick_and_a_row_of_jerseys_asks_for_the_rest():
    board = with_rosters().bump().do("possess", side="offense").run().do("spot", yard=45)
    assert (named(board), [each.number for each in board.state.credit.jerseys][:3]) == ({"passer": 12}, [80, 81, 88])
    board.do("credit", role="carrier", number=81)
    assert (board.state.credit.role, board.state.credit.team) == ("tackler", "away")
    board.do("credit", role="tackler", number=52).do("spot", yard=47)
    assert (named(board), board.state.credit) == ({"passer": 12, "carrier": 81, "tackler": 52}, None)
    whole = report(board.table.book)
    assert [(each.number, each.receiving_yards) for each in whole.players if each.receptions] == [(81, 17)]
    assert not any("Named" in text for text in whole.corrections)
    board.do("set_play", play="punt").bump().do("kicked", result="touchback")
    assert named(board) == {"kicker": 9}


def test_the_row_may_be_ignored():
    board = with_rosters().scrimmage_down().do("spot", yard=33)
    assert board.state.credit.jerseys[0].number == 22
    assert board.bump().state.credit is None


def test_a_player_who_is_out_is_replaced_and_naming_him_draws_a_warning():
    board = with_rosters(solitaire={"injuries": "basic"}).do("sit_out", team="home", number=12, length=2, unit="plays")
    assert (on_field(board, "home")["QB"], board.state.line_ups.home.starters[0].in_place_of) == (7, 12)
    board.bump().do("incomplete")
    assert (named(board), board.state.warning) == ({"passer": 7}, None)
    board.do("play", kind="run", end=32, carrier=12)
    assert ("#12" in board.state.warning, on_field(board, "home")["QB"]) == (True, 12)


def numbered():
    board = with_rosters().add_camera()
    for figure, number in {QUARTERBACK: 12, BACK: 22, RECEIVER: 80, 0: 77, 4: 70}.items():
        board.do("tag", figure=figure, number=number, unit=board.state.line_ups.home.key)
    return board


def set_again(board, change=lambda figure: figure):
    """All are lifted, so the camera knows none of them."""
    board.figures = {id: change(replace(f, id=f.id + 30, x_mm=f.x_mm + 40)) for id, f in board.figures.items()}
    return board.wait(1)


def test_a_unit_gets_its_numbers_back_when_it_stands_as_it_did():
    assert set_again(numbered()).state.tags == {35: 12, 36: 22, 37: 80, 30: 77, 34: 70}


def test_in_the_mirrored_formation_the_left_tackle_stays_on_the_left():
    board = set_again(numbered(), lambda figure: replace(figure, y_mm=500 - figure.y_mm))
    assert board.state.tags == {35: 12, 36: 22, 37: 80, 34: 77, 30: 70}


def test_another_formation_gets_no_numbers():
    board = set_again(numbered(), lambda figure: replace(figure, y_mm=1.5 * figure.y_mm - 60))
    assert not board.state.tags.keys() & {figure.id for figure in board.figures.values()}


def test_a_units_numbers_are_worn_only_while_it_is_on_the_field():
    board = numbered()
    with pytest.raises(UserError, match="not of #12's unit"):
        board.do("tag", figure=DEFENDER, number=12, unit=board.state.line_ups.home.key)
    assert board.do("set_play", play="punt").state.tags == {}
    assert board.do("set_play", play="scrimmage").state.tags[QUARTERBACK] == 12
