"""Teams, when figures change places while the board is still."""

import itertools
import math

import pytest

from benchmarks.resumes import second_thought
from simulator.board import Board
from simulator.camera import SimulatedCamera
from simulator.looks import demo_look
from vision.messages import LineUp, Situation
from vision.sources.shot import Shot
from vision.tracking.pipeline import Pipeline


class Filmed:
    def __init__(self):
        look, self.frames = demo_look(), itertools.count()
        self.camera, self.board = SimulatedCamera(look), Board(look.field, look.base, look.margin_mm)
        self.board.line_up("i_form", 40, "right")
        self.pipeline = Pipeline(self.camera.rig, self.camera.empty())

    def teams(self, situation):
        """The team that each of the board's figures is taken for."""
        picture = self.camera.picture(self.board.world(), 0)
        for frame in itertools.islice(self.frames, 8):
            scene = self.pipeline.see(Shot(picture, frame / 5), frame, situation).scene
        places = [figure.pose[:2] for figure in self.board.figures]
        return [min(scene.figures, key=lambda f: math.dist((f.x_mm, f.y_mm), place)).team for place in places]


TRUE_TEAMS = ["offense"] * 11 + ["defense"] * 11


def test_an_opponent_put_almost_in_a_figures_place_keeps_his_own_team():
    filmed = Filmed()
    assert filmed.teams(Situation(LineUp("right", 40))) == filmed.teams(Situation()) == TRUE_TEAMS
    (x, y, heading), (other_x, other_y, other_heading) = (filmed.board.figures[id].pose for id in (10, 21))
    filmed.board.place(10, other_x + 3, other_y, other_heading)
    filmed.board.place(21, x - 3, y, heading)
    assert filmed.teams(Situation()) == TRUE_TEAMS


def test_a_resume_undoes_what_a_formation_facing_the_wrong_way_taught():
    filmed = Filmed()
    filmed.teams(Situation(LineUp("right", 40)))
    filmed.teams(Situation())
    at_whistle = [figure.pose for figure in filmed.board.figures]
    filmed.board.line_up("spread", 70, "right")
    assert filmed.teams(Situation(LineUp("left", 70), offense_runs="left")) == TRUE_TEAMS[::-1]
    for id, pose in enumerate(at_whistle):
        filmed.board.place(id, *pose)
    assert filmed.teams(Situation()) == TRUE_TEAMS


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4), ids=["resume", "fumble", "resume on downs", "fumble on downs"])
def test_the_teams_are_right_after_a_second_thought_at_the_table(seed):
    assert second_thought(demo_look(), seed) == 0
