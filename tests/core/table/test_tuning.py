import math
from datetime import UTC, datetime

import pytest

from controller.core.tuning import runs
from controller.core.tuning.runs import Runner, Sighting
from controller.core.tuning.sheet import Run, sheet
from tests.core.table.board import Board
from tests.squads import squad
from vision.poses import Figure

RUNNERS = [Runner(team="0000000a", number=number) for number in (22, 80)]


def on_the_bench(test, *figures):
    board = Board().new_game(ball_on=30).add_camera().do("tune", test=test, runners=RUNNERS)
    board.figures = {figure.id: figure for figure in figures}
    return board.wait(0.5)


def test_runners_in_lanes_are_timed_and_the_board_stops_when_the_last_is_there():
    board = on_the_bench("sprint", Figure(1, "offense", 100, 100, 0), Figure(2, "offense", 100, 400, 0))
    before = board.table.book
    board.move(1, 50).move(2, 100).bump()
    times_s = [(each.runner.number, each.sprint.time_s) for each in board.said("tuned")[0].results]
    assert times_s == [(22, pytest.approx(4, abs=0.01)), (80, pytest.approx(8, abs=0.01))]
    assert (8000 <= board.runs_ms[0] < 8100, board.table.book.steps, board.state.moment) == (True, before.steps, "set")
    assert board.do("tune", test=None).state.press == "Snap"


def test_the_pedal_waits_until_only_the_runners_are_on_the_field():
    board = on_the_bench("sprint", Figure(1, "offense", 100, 100, 0))
    assert (board.press().runs_ms, board.running, "sees 1 figure." in board.state.prompt) == ([], None, True)


def test_a_jog_on_the_bench_is_still_a_jog():
    board = on_the_bench("sprint").do("bump", kind="jog").wait(1)
    assert (board.runs_ms, board.said("tuned")) == ([100], [])


def test_a_push_goes_to_the_one_who_drives_the_other_back():
    board = on_the_bench("push", Figure(1, "offense", 500, 200, 0), Figure(2, "defense", 530, 200, 180))
    board.move(1, -10).move(2, 10).bump()
    assert [round(each.push.gain_mm / 10) for each in board.said("tuned")[0].results] == [-4, 4]
    assert "#80 wins" in board.state.prompt


@pytest.mark.parametrize("facing", [1, -1])
def test_drift_is_to_the_runners_own_left(facing):
    radius_mm = 100 / math.radians(5)
    turns = (60 * frame / 30 / radius_mm for frame in range(200))
    seen = [
        Sighting(
            n / 30,
            facing * radius_mm * math.sin(a),
            facing * radius_mm * (1 - math.cos(a)),
            math.degrees(a) + 90 - 90 * facing,
        )
        for n, a in enumerate(turns)
    ]
    measured = runs.sprint(seen, 7.5)
    assert (measured.drift_deg_per_100mm, measured.top_mm_s) == (pytest.approx(5, abs=0.1), pytest.approx(60, abs=0.1))
    assert measured.path[-1][1] > 0


def test_the_sheet_gives_the_latest_sittings_spread_and_its_change():
    def run(day, time_s, left_out=False):
        at, sprint = (
            datetime(2026, 1, day, tzinfo=UTC),
            runs.Sprint(time_s=time_s, top_mm_s=1, drift_deg_per_100mm=0, path=()),
        )
        return Run(number=12, at=at, sitting=at, sprint=sprint, left_out=left_out)

    row = sheet(squad("Owls"), (run(1, 9), run(2, 6), run(3, 4), run(3, 5), run(3, 30, left_out=True)))[0]
    assert (dict(row.time_s), len(row.runs)) == ({"mean": 4.5, "spread": 0.71, "change": -1.5}, 3)
