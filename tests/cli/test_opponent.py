import json
import subprocess

import pytest

from tests.running import BUMPBOARD

FOURTH_AND_LONG = {"id": 7, "down": 4, "distance": 12, "ball_on": 20, "lead": 0, "period": 1, "clock_s": 600}


def test_odds_answers_each_line_and_names_a_fault():
    lines = [FOURTH_AND_LONG | {"note": "ignored"}, FOURTH_AND_LONG | {"down": 5}]
    done = subprocess.run(
        [BUMPBOARD, "opponent", "odds"], input="\n".join(map(json.dumps, lines)), text=True, capture_output=True
    )
    good, bad = map(json.loads, done.stdout.splitlines())
    assert (good.pop("id"), sum(good.values())) == (7, pytest.approx(1, abs=1e-4))
    assert good["punt"] > 0.95
    assert (done.returncode, bad["error"][:12]) == (1, "line 2: down")
