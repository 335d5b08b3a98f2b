"""A short game with something of everything. Home wins 10 to 8."""


def play_sample(game):
    game.do("toss", winner="home", deferred=True, receives="away")
    game.snap(1).snap(5).play("kickoff", 72, changed_at=95, result="returned", kicker=3, returner=1, tackler=22)
    game.snap(4).play("run", 34, carrier=30, tackler=50).wait(20)
    game.snap(3).play("sack", 27, passer=12, tackler=50).wait(20)
    game.snap(3).play("incomplete", passer=12).wait(20)
    game.snap(7).play("punt", 60, changed_at=70, result="returned", kicker=9, returner=22)
    game.snap(5).play("run", 70, carrier=22).flag("holding", "offense", player=66).choose("accept")
    game.snap(6).play("pass", 80, passer=7, carrier=22).do("challenge", team="away", change={"end": 75})
    game.snap(2).play("run", 77, carrier=7).do("undo").do("redo").do("undo")
    game.snap(5).play("pass", 100, passer=7, carrier=22).play("field_goal", good=True, kicker=3)
    game.do("end_period").play("kickoff", touchback=True, kicker=3)
    game.snap(4).play("interception", 20, changed_at=40, passer=12, returner=21).do("timeout", team="home")
    game.snap(4).play("field_goal", good=True, kicker=3).do("end_period")
    game.do("toss", receives="home").play("kickoff", 95, result="fair_catch")
    game.snap(4).play("fumble_lost", 0, fumbled_at=28, changed_at=29, carrier=22, returner=55)
    return game.play("run", 100, carrier=30).do("end_period").do("end_period")
