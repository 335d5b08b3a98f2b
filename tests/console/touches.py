"""Counts the touches of the screen in a game through the console. A third of its plays are passes.

    uv run python -m tests.console.touches simulator|none [PLAYS] [SEED]

With no camera the coach has the firmware's two pedals, in simavr, and a number pad. On the simulated board he has the
space bar alone; his throws are the board's own command, since on a real board they are no touch.
"""

import math
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.console.browser import SETTLED_MS, Console, chromium
from tests.firmware.rig import Rig
from tests.mosquitto import wait_until
from tests.running import running

TWO_PEDALS = """
[table]
bumps = {snap_s = 0.2, read_s = 0.2, kickoff_run_up_s = 0.2}
[[pedals]]
source = "firmware"
pin = 2
[[pedals]]
source = "firmware"
pin = 3
role = "answer"
"""
LONGEST_RUN_S = 12
SEEN_WITHIN_S = 5


class Coach:
    def __init__(self, console, seed):
        self.console, self.board, self.luck = console, console.board, random.Random(seed)
        self.touches, self.plays, self.throws = Counter(), Counter(), 0

    def play(self, plays):
        rules = {"timing": {"mode": "none", "play_clock": False}}
        assert self.board.command(do="new_game", overrides=rules)["ok"]
        self.console.shows("#scorebug", "Home")
        for number in range(1, plays + 1):
            self.ready()
            game = self.console.game
            if game["phase"] == "scrimmage" and game["down"] == 4:
                self.choose("Field goal" if game["spot"] > 65 else "Punt")
            self.down(throws=game["phase"] == "scrimmage" and game["down"] < 4 and 3 * self.throws < number + 3)
            wait_until(lambda number=number: (self.console.game["last_down"] or {}).get("number") == number)
            assert not self.console.game["last_play"]["pending"]
            self.plays[self.console.game["last_down"]["entry"]["kind"]] += 1
        return self

    def ready(self):
        return self.board.wait_for(lambda state: state["ready"], timeout_s=240)

    def choose(self, label):
        self.touches[label] += 1
        self.console.tap(label)
        self.console.page.wait_for_timeout(SETTLED_MS)


class OnFoot(Coach):
    def __init__(self, console, seed, rig):
        super().__init__(console, seed)
        self.rig = rig

    def choose(self, label):
        if label not in (answers := self.ready()["answers"]):
            return super().choose(label)
        for _ in range(answers.index(label) + 1):
            self.rig.tap(3)
        self.console.shows("#pedal", label)
        return self.board.wait_for(lambda state: not state["answering"])

    def bump(self):
        edges, run = len(self.rig.chip.edges), self.ready()["next"] == "run"
        while len(self.rig.chip.edges) == edges:
            self.ready()
            self.rig.tap()
            time.sleep(0.1)
        if run and self.rig.chip.relay:
            self.rig.tap()
        self.rig.wait_relay(False)
        state = self.ready()
        return self.bump() if state["moment"] == "interrupted" else state

    def type(self, number, last_key):
        replies = len(self.console.replies)
        self.console.page.wait_for_timeout(SETTLED_MS)
        for key in (*("NumpadSubtract" if each == "-" else f"Numpad{each}" for each in str(number)), last_key):
            self.console.page.keyboard.press(key)
        assert wait_until(lambda: self.console.replies[replies:])[0]["ok"]

    def down(self, throws):
        luck, spot, state = self.luck, self.console.game["spot"], self.bump()
        if state["play"] == "field_goal":
            return self.choose(luck.choice(("Good", "Good", "Missed")))
        if state["moment"] == "kick" or throws:
            self.throws += throws
            ways = ("Caught",) * 6 + ("Incomplete",) * 3 + ("Intercepted",) if throws else ("Caught", "Touchback")
            self.choose(luck.choice(ways))
        while (state := self.ready())["moment"] != "dead":
            self.bump()
        if state["tap"] == "yard":
            from_goal = state["pad"]["gain_from"] == "goal"
            yards = luck.randint(10, 45) if from_goal else max(1 - spot, min(100 - spot, luck.randint(-4, 14)))
            self.type(yards, "NumpadEnter")
            now_on = 100 - yards if from_goal else spot + yards
            assert self.console.game["last_down"]["entry"]["end"] == now_on
            self.type(22, "NumpadMultiply")
        return None


class WithCamera(Coach):
    def press(self):
        self.console.start()
        with suppress(AssertionError):
            self.board.wait_for(lambda state: not state["running"], timeout_s=LONGEST_RUN_S)
        if self.console.state["running"]:
            self.console.touch_pedal()
        return self.ready()

    def tap_figure(self, why, figure):
        self.touches[why] += 1
        self.console.tap_field(*self.console.figures()[figure][1:])
        self.console.page.wait_for_timeout(SETTLED_MS)

    def throw(self, passer):
        """To whoever is most in the clear, and ahead. The board says whom it really hit, as the coach's eyes would."""
        figures = self.console.figures()
        ahead = 1 if self.console.state["offense_runs"] == "right" else -1
        start = figures[passer][1:]
        mates = [id for id, (team, x_mm, _) in figures.items() if team == "offense" and ahead * (x_mm - start[0]) > 30]
        if not mates:
            return
        target = max(mates, key=lambda id: sorted(math.dist(figures[id][1:], f[1:]) for f in figures.values())[1])
        to = dict(zip(("x_mm", "y_mm"), figures[target][1:], strict=True))
        message = self.board.command(do="pass", x_mm=start[0], y_mm=start[1], to=to)["result"]["message"]
        self.throws += 1
        truth = "Incomplete" if "nobody" in message else "Intercepted" if "defender" in message else "Complete"
        with suppress(AssertionError):
            self.board.wait_for(lambda state: state["suggestion"], timeout_s=SEEN_WITHIN_S)
        seen = self.ready()["suggestion"]
        if seen and seen["words"].startswith(truth) and not seen["doubt"]:
            return
        why = f"throw {'unseen' if not seen else 'in doubt' if seen['doubt'] else 'offered wrongly'}"
        if truth == "Incomplete":
            self.touches[why] += 1
            self.console.tap("Incomplete" if not seen or seen["words"] != "Incomplete" else seen["words"])
            self.console.page.wait_for_timeout(SETTLED_MS)
        else:
            team = "offense" if truth == "Complete" else "defense"
            near = (id for id in figures if figures[id][0] == team and id != passer)
            self.tap_figure(why, min(near, key=lambda id: math.dist(figures[id][1:], figures[target][1:])))

    def give_the_loose_ball(self, state):
        where = "balls => balls.map((ball) => ball.transform.baseVal[0].matrix).map(({ e, f }) => [e, -f])"
        if balls := self.console.page.locator("#live .ball").evaluate_all(where):
            figures = self.console.figures()
            self.tap_figure("loose ball", min(figures, key=lambda id: math.dist(figures[id][1:], balls[0])))
        else:
            self.choose("Offense recovers" if state["play"] == "scrimmage" else "Receivers recover")

    def down(self, throws):
        state = self.press()
        if throws and state["moment"] == "stoppage" and state["carrier"] is not None:
            self.throw(state["carrier"])
        loose_bumps = 0
        while (state := self.ready())["moment"] not in ("set", "dead"):
            loose_bumps += state["moment"] in ("loose", "who_touched")
            if state["suggestion"] and state["suggestion"]["doubt"] and state["offers"][0]["command"]["do"] == "accept":
                self.choose(state["offers"][0]["label"])
            elif loose_bumps > 4 and state["moment"] in ("loose", "who_touched"):
                self.give_the_loose_ball(state)
            else:
                self.press()
        if state["tap"] == "yard":
            self.touches["spot"] += 1
            self.console.tap_yard(50)


@contextmanager
def coach_with(camera, browser, folder, seed):
    if camera == "simulator":
        with running(folder) as board, Console(browser, board) as console:
            yield WithCamera(console.open(), seed)
    else:
        with (
            Rig() as rig,
            running(folder, "--serial", rig.port, "--camera", "none", settings=TWO_PEDALS) as board,
            Console(browser, board) as console,
        ):
            yield OnFoot(console.open(), seed, rig)
    assert "Traceback" not in board.output()


if __name__ == "__main__":
    camera, plays, seed = [*sys.argv[1:], *("simulator", "60", "1")[len(sys.argv) - 1 :]]
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        coach_with(camera, browser, Path(folder), int(seed)) as coach,
    ):
        try:
            coach.play(int(plays))
        finally:
            print(f"{coach.plays.total()} plays, {coach.throws} throws: {dict(coach.plays)}")
            print(f"{coach.touches.total()} touches: {dict(coach.touches)}")
