import json
import subprocess

import pytest

from config.errors import UserError
from controller.storage.results_sheet import read_results
from tests.running import BUMPBOARD
from tests.storage.workbooks import workbook

PLAIN = "home,away,home_score,away_score\nOwls,Élans,21,14\nÉlans,Bears,0,7\nBears,Owls,,\n"
READ = ["Bears", "Élans", "Owls"], [("Owls", "Élans", 21, 14), ("Élans", "Bears", 0, 7)]


@pytest.mark.parametrize(
    "saved",
    [
        *(PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        PLAIN.replace(",", ";"),
        PLAIN.replace(",", " \t "),
        PLAIN.replace("\nÉlans", "\nWeek 2\n\n ELANS"),
        PLAIN.replace("Bears,Owls", "Bears.,Owls."),
        PLAIN.replace(",,", ",-,-") + "Owls,BYE,,\n",
        PLAIN.replace("21", "21.0").replace("14", "\uff11\uff14"),
        "Our league\n\n" + PLAIN.replace("home,away,home_score,away_score", "Home Team,Visitors,Home Pts,AwayScore"),
        "Week,Away,Score,Home,Score\n1,Élans,14,Owls,21\n2,Bears,7,Élans,0\n3,Owls,,Bears\n",
        workbook(Results=[["Home", "Away", "Home score", "Away score"], *READ[1], ["Bears", "Owls"]]),
    ],
    ids=range(12),
)
def test_results_read_the_same_however_they_were_saved(saved):
    assert read_results(saved if isinstance(saved, bytes) else saved.encode(), "results.csv") == READ


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Owls,Bears,7,", "only one score"),
        ("Owls,Bears,7,W", '"W" is not a score'),
        ("Owls,Bears,-7,3", '"-7" is not a score'),
        ("Owls,Bears,7.5,3", '"7.5" is not a score'),
        ("Owls,owls,7,3", "cannot play itself"),
        ("Total,,21,21", "not two teams"),
        ("Owls, Jr.,Bears,7,3", "more cells than there are headings"),
    ],
)
def test_a_doubtful_line_is_named(line, cause):
    with pytest.raises(UserError, match=f"results.csv, line 5: .*{cause}"):
        read_results((PLAIN + line).encode(), "results.csv")


def test_the_commands_keep_their_contract(tmp_path):
    def league(*words):
        return json.loads(subprocess.check_output([BUMPBOARD, "league", *words, "--json"]))

    (tmp_path / "results.csv").write_text(PLAIN, encoding="utf-8")
    ranked = [
        (row["team"], row["wins"], row["losses"], row["ties"]) for row in league("standings", tmp_path / "results.csv")
    ]
    assert ranked == [("Owls", 1, 0, 0), ("Bears", 1, 0, 0), ("Élans", 0, 2, 0)]
    assert league("schedule", "Owls", "Elks") == [[{"home": "Owls", "away": "Elks"}]]
