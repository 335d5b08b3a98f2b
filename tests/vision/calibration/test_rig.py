import json

import pytest

from config.errors import UserError
from vision.calibration.rig import Rig, load_rig, save_rig
from vision.clips.play_file import PlayFile
from vision.poses import BaseShape, Field

RIG = {
    "empty": "leeres Feld ä.mp4",
    "goal_to_goal_mm": 750,
    "width_mm": 420.5,
    "camera_height_mm": 900,
    "base_mm": {"length": 30, "width": 19, "height": 6, "front_radius": 7, "rear_radius": 3},
    "corners": [[80, 640], [1200, 630], [1190, 100], [90, 110]],
}
MEANING = Rig(Field(750, 420.5), BaseShape(30, 19, 6, 7, 3), 900, ((80, 640), (1200, 630), (1190, 100), (90, 110)))
PLAY = {"offense_runs": "left", "scrimmage": 42, "watch": "carrier", "motor": [[0.5, 1.8], [4.2, None]]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_rig_reads_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "rig.json"
    path.write_bytes(json.dumps(RIG, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding))
    assert load_rig(path) == (MEANING, tmp_path / "leeres Feld ä.mp4")


def test_a_saved_rig_reads_back(tmp_path):
    save_rig(tmp_path / "rig.json", MEANING, "empty.png")
    assert load_rig(tmp_path / "rig.json") == (MEANING, tmp_path / "empty.png")
    assert json.loads((tmp_path / "rig.json").read_text())["format"] == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1, column 1: not valid JSON"),
        ("[]", "keys and values"),
        ("[" * 100_000, "rig.json"),
        (" " * 1_000_001, "larger than 1000 kB"),
        ('{"width_mm": 400, "width_mm": 410}', "width_mm is given twice"),
        (json.dumps(RIG).replace("width_mm", "widht_mm"), "unknown key widht_mm. Did you mean width_mm"),
        (json.dumps(RIG | {"goal_to_goal_mm": 29.5}), "goal_to_goal_mm = 29.5: .* 300"),
        (json.dumps(RIG | {"camera_height_mm": float("nan")}), "camera_height_mm"),
        (json.dumps(RIG | {"corners": RIG["corners"][::-1]}), "corners.*: give them in the order"),
        (json.dumps(RIG | {"corners": RIG["corners"][:3]}), "corners.*: .* 4"),
        (json.dumps(RIG | {"base_mm": RIG["base_mm"] | {"front_radius": 12}}), "half of the width"),
        (json.dumps(RIG | {"format": 2, "lens": "new"}), "newer Bumpboard"),
    ],
    ids=lambda value: value[:25],
)
def test_a_wrong_rig_gets_one_line_naming_file_and_cause(tmp_path, text, cause):
    path = tmp_path / "rig.json"
    path.write_text(text)
    with pytest.raises(UserError, match=cause) as refusal:
        load_rig(path)
    assert str(refusal.value).startswith(str(path))
    assert "\n" not in str(refusal.value)


def test_a_play_knows_which_bump_runs():
    play = PlayFile.model_validate(PLAY)
    assert [play.bump_at(time_s) for time_s in (0, 0.5, 1.79, 1.8, 4.2, 99)] == [None, 0, 0, None, 1, 1]


@pytest.mark.parametrize("motor", [[], [[2, 1]], [[1, None], [2, None]], [[1, 3], [2, None]]])
def test_bumps_must_follow_each_other(tmp_path, motor):
    (tmp_path / "play.json").write_text(json.dumps(PLAY | {"motor": motor}))
    with pytest.raises(UserError, match=r"play\.json: motor"):
        PlayFile.read(tmp_path / "play.json")
