"""Commands as a program written against format 1 sends them. They are fixed: `reported.json` holds what they gave."""


def play(kind, end=None, **fields):
    return {"do": "play", "kind": kind, **({} if end is None else {"end": end}), **fields}


def do(verb, **fields):
    return {"do": verb, **fields}


HOME_7, HOME_22 = {"team": "home", "number": 7}, {"team": "home", "number": 22}
ELKS = {"name": "Elks", "abbreviation": "ELK", "colour": "#9e1b32", "players": [{"number": 12, "name": "José Ortiz"}]}
CHARTS = (
    "penalty_chart", "fumble_chart", "priority_chart", "timing_chart", "squib_kicks", "onside_kicks",
    "trainer", "flagrant_fouls", "leadership", "rattled_players", "home_field",
)  # fmt: skip

TYPED = [
    do("new_game", home="Bulldogs", away=ELKS, rules="fat8", overrides={"timing": {"mode": "plays"}}),
    do("toss", winner="home", deferred=True, receives="away", direction="left"),
    play("kickoff", 72, changed_at=95, result="returned", kicker=3, returner=1, tackler=22),
    play("run", 34, carrier=30, tackler=55, out_of_bounds=True, across_yd=0),
    play("sack", 27, passer=12, tackler=55),
    do("flag", foul="false_start", on="offense", player=70),
    play("incomplete", passer=12),
    play("punt", 60, changed_at=70, result="returned", kicker=9, returner=22),
    play("run", 70, carrier=22),
    do("flag", foul="holding", on="offense", player=55),
    do("choose", option="decline"),
    play("pass", 80, passer=7, carrier=22),
    do("challenge", team="away", change={"end": 75}),
    play("run", 77, carrier=7),
    do("undo"),
    do("redo"),
    do("undo"),
    play("fumble", 78, fumbled_at=77, carrier=22),
    play("spike", passer=7),
    do("overrule", change={"end": 76}, number=8),
    play("pass", 100, passer=7, carrier=22, flags=[{"foul": "offside", "on": "defense"}]),
    play("field_goal", good=True, kicker=3),
    do("end_period"),
    play("kickoff", touchback=True, kicker=3),
    play("interception", 20, changed_at=40, passer=12, returner=21),
    do("timeout", team="home"),
    play("field_goal", good=True, kicker=3),
    do("end_game", how="suspended"),
    do("resume_game"),
    do("end_period"),
    do("toss", receives="home"),
    play("kickoff", 95, result="fair_catch"),
    play("fumble_lost", 0, fumbled_at=28, changed_at=29, carrier=22, returner=55),
    play("run", 100, carrier=30),
    play("kickoff", 46, result="downed", recovered_by="offense"),
    do("edit", down=3, ball_on=2, distance=10, score={"home": 14}, note="The scoreboard was wrong"),
    play("sack", -1, passer=12, tackler=55),
    play("kickoff", 60, changed_at=75, result="returned"),
    play("kneel", 39),
    do("timeout", team="away", injury=True),
    do("end_game", how="final"),
]

DICE = [
    do("new_game", home="Bulldogs", away="Owls", rules="fat8",
       overrides={"solitaire": {**dict.fromkeys(CHARTS, True), "injuries": "advanced", "seed": 8}}),
    do("set_bench", team="home", captains=[55], penalty_defense="F"),
    do("onside_kick", rolls=[13]),
    do("undo"),
    do("squib_kick", rolls=[19]),
    do("chart_answer", yards=5),
    do("loudness_test", rolls=[12]),
    do("penalty_chart", play="pass", rolls=[43, 66]),
    do("priority_chart", offense="9", defense="-2"),
    do("challenge", team="home"),
    do("coach_reaction", team="home", rolls=[6]),
    do("fumble_chart", rolls=[66, 22]),
    do("injury_roll", **HOME_7, rolls=[6, 3, 6]),
    do("see_trainer", **HOME_7, rolls=[8]),
    do("reinstate", **HOME_7),
    do("player_mistake", **HOME_22, mistake="fumble", rolls=[7]),
    do("captain_talk", **HOME_22, rolls=[8]),
    do("keep_player", **HOME_22, by="check", rolls=[2]),
    do("judge_player", **HOME_22, played="well"),
    do("edit", score={"away": 14}),
    do("home_morale_test", rolls=[12]),
    do("end_period"),
    do("end_period"),
    do("rally_squad", team="home"),
    do("new_season", team="away"),
    do("sit_out", **HOME_22, unit="season"),
    do("flagrant_roll", **HOME_7, rolls=[1]),
    do("injury_roll", team="away", number=3),  # Bumpboard's own dice, from the seed
]  # fmt: skip

BUMP = [do("press")]
PEDAL = [
    do("new_game", home="Home", away="Tigers", rules="club"),
    do("toss", receives="home", direction="right"),
    *BUMP, do("kicked", result="touchback"),
    *BUMP, do("down_over"), do("spot", yard=29.6), do("spot", yard=31.2),
    *BUMP, do("incomplete"),
    *BUMP, do("flag", foul="offside", on="defense"), do("spot", yard=32),
    *BUMP, do("down_over"), do("spot", yard=40), do("undo"),
    *BUMP, do("down_over"), do("rule", result="out_of_bounds", yard=52),
    *BUMP, do("down_over"),  # nobody gives its spot, so it stays pending
    *BUMP, do("spot", yard=58),
]  # fmt: skip

SCRIPTS = (TYPED, DICE, PEDAL)  # games 2, 3 and 4 of the saved folder


def send(board, script):
    """Each command once the one before is done: a press waits for the pedal, and for its bump to end."""
    for command in script:
        if command["do"] == "press":
            command = {**command, "seen": board.wait_for(lambda state: state["ready"])["number"]}
        reply = board.command(**command)
        assert reply["ok"], (command, reply)
        if command["do"] == "press":
            board.wait_for(lambda state: not state["running"])
