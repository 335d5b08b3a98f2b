import re
from pathlib import Path

import pytest

from config.errors import UserError
from controller.core.rules.rule_set import RuleSet
from controller.storage.rule_sets import load_rules


def own(tmp_path, text):
    path = tmp_path / "Club night.toml"
    path.write_text(text)
    return path


def test_the_house_set_is_any_touch_and_otherwise_fat8():
    fat8, house = load_rules("FAT8"), load_rules("house")
    assert (fat8.contact.tackle, house.contact.tackle, house.fouls) == ("front", "any_touch", fat8.fouls)


def test_a_coachs_file_changes_single_values(tmp_path):
    rules = load_rules(own(tmp_path, 'based_on = "house"\n[bumps]\nsnap_s = 2\n[fouls.holding]\nyards = 5'))
    assert (rules.name, rules.bumps.snap_s, rules.bumps.read_s, rules.timing.mode) == ("Club night", 2, 1.5, "plays")
    assert rules.fouls["holding"] == load_rules().fouls["holding"].but(yards=5)


def test_a_file_in_the_rules_folder_has_a_name_and_overrides_have_the_last_word(tmp_path):
    own(tmp_path, "bumps.snap_s = 2\nbumps.read_s = 2")
    bumps = load_rules("club night", {"bumps": {"snap_s": 3}}, tmp_path).bumps
    assert (bumps.snap_s, bumps.read_s) == (3, 2)


def test_a_coachs_own_fat8_is_laid_over_the_one_that_ships(tmp_path):
    (tmp_path / "FAT8.toml").write_text("bumps.snap_s = 2")
    assert load_rules("fat8", folder=tmp_path).bumps == load_rules().bumps.but(snap_s=2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[bumps]\nsnap = 2", "Did you mean snap_s"),
        ("[bumps]\nsnap_s = 99", "bumps.snap_s = 99"),
        ("[bumps]\nsnap_s = nan", "bumps.snap_s"),
        ('[contact]\ntackle = "side"', "'front' or 'any_touch'"),
        ("[fouls.taunting]\nyards = 15", "fouls.taunting.name is missing"),
        ('based_on = "nfl"', "Use one of: fat8, house"),
        ('based_on = "club night"', "cannot be based_on"),
        ("format = 2", "reads format 1"),
    ],
)
def test_a_fault_names_the_file_and_the_remedy(tmp_path, text, message):
    with pytest.raises(UserError, match=f"Club night.toml.*{message}"):
        load_rules(own(tmp_path, text), folder=tmp_path)


def test_an_unknown_name_lists_the_known():
    with pytest.raises(UserError, match="Use fat8, house"):
        load_rules("nfl")


def test_the_manual_names_every_setting_and_foul():
    manual, rules = (Path(__file__).parents[2] / "docs/rules.md").read_text(), load_rules()
    sections = set(RuleSet.model_fields) - {"name", "solitaire"}
    keys = {key for section in sections for key in dict(getattr(rules, section))}
    assert keys - set(re.findall(r"`(?:\w+\.)?(\w+)`", manual)) == set()
