import pytest

from tests.console.browser import LAPTOP, PHONE, Console, chromium
from tests.running import running

QUICK_BUMPS = "[table]\nbumps = {snap_s = 0.1, read_s = 0.1, kickoff_run_up_s = 0.1}\n"


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running, so it must be gone before another module's asyncio tests."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def shared_board(tmp_path_factory):
    with running(tmp_path_factory.mktemp("board"), "--camera", "none", settings=QUICK_BUMPS) as board:
        yield board


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    with running(tmp_path_factory.mktemp("simulated")) as board:
        board.wait_for(lambda state: state["ready"] and state["carrier"] is not None, timeout_s=240)
        yield board


@pytest.fixture
def board(shared_board):
    """A board without a camera, at the start of a practice down."""
    for command in ({"do": "stop"}, {"do": "set_pedal", "mode": "timed"}, {"do": "close_game"}):
        assert shared_board.command(**command)["ok"]
    return shared_board


@pytest.fixture
def in_game(board):
    """The Bulldogs, at home, have first and ten on their 25, going right. No clock runs."""
    timing = {"mode": "none", "play_clock": False}
    for command in (
        {"do": "new_game", "home": "Bulldogs", "away": "Tigers", "overrides": {"timing": timing}},
        {"do": "toss", "receives": "home"},
        {"do": "play", "kind": "kickoff", "touchback": True},
    ):
        assert board.command(**command)["ok"]


@pytest.fixture(params=[LAPTOP, PHONE], ids=["laptop", "phone"])
def screen(request):
    return request.param


@pytest.fixture
def console(browser, board):
    with Console(browser, board) as console:
        yield console.open()


@pytest.fixture
def any_console(browser, board, screen):
    """The console on a laptop with its keyboard, and then on a phone by touch."""
    with Console(browser, board, screen) as console:
        yield console.open()
