"""Tells a finished down in the scorekeeper's terms."""

from collections.abc import Mapping
from typing import cast

from controller.core.down.state import Down, Place
from controller.core.game import entries
from controller.core.game.entries import FIELD_WIDTH_YD, Play
from controller.core.game.field import spot_at
from controller.core.game.state import GameState
from vision.poses import Field, Unit


def kind_of(down: Down) -> entries.PlayKind:
    assert down.ending
    if down.ending.result == "incomplete":
        return "incomplete"
    if down.play != "scrimmage":
        return down.play
    if down.intercepted or (down.side == "defense" and not down.fumbled):
        return "interception"
    if down.fumbled:
        return "fumble_lost" if down.changed_hands else "fumble"
    if down.thrown:
        return "pass"
    quarterback = down.carrier is not None and not down.named
    behind_line = down.ending.place and down.scrimmage_yd and not down.has_reached(down.ending.place, down.scrimmage_yd)
    return "sack" if quarterback and behind_line and not down.must_run and down.ending.result == "tackle" else "run"


def play_of(down: Down, game: GameState, tags: Mapping[int, int], field: Field | None) -> Play:
    ending, kind = down.ending, kind_of(down)
    assert ending

    def spot(place: Place | None, holder: Unit) -> int | None:
        return spot_at(game, place.yd, holder) if place else None

    def jersey(figure: int | None) -> int | None:
        return None if figure is None else tags.get(figure)

    if kind == "incomplete":
        return Play(kind=kind, passer=jersey(down.passer), carrier=jersey(down.receiver))
    kick = down.play != "scrimmage"
    changed_hands = kick or kind in ("interception", "fumble_lost")
    advanced = kind == "fumble" and not down.loose and ending.result != "recovery"
    fumble = kind in ("fumble", "fumble_lost")
    y_mm = ending.place.y_mm if ending.place else None
    return Play(
        kind=kind,
        end=None if ending.result in ("good", "missed", "touchback") else spot(ending.place, down.holder),
        across_yd=min(max(y_mm / field.width_mm, 0), 1) * FIELD_WIDTH_YD if field and y_mm is not None else None,
        out_of_bounds=ending.result in ("out_of_bounds", "out"),
        touchback=ending.result == "touchback",
        good=ending.result == "good" if kind == "field_goal" else None,
        result=_kick_result(down) if kick else None,
        recovered_by="offense" if changed_hands and down.holder == "offense" else None,
        changed_at=spot(down.changed_at, "defense") if changed_hands else None,
        fumbled_at=spot(down.fumbled_at, "offense") if down.fumbled and not (kick or advanced) else None,
        passer=jersey(down.carrier if kind == "sack" else down.passer),
        carrier=jersey(down.fumbler if fumble else None if changed_hands else down.carrier),
        returner=jersey(down.carrier) if (changed_hands or fumble) and not down.loose else None,
        tackler=jersey(ending.tackler),
    )


def _kick_result(down: Down) -> entries.KickResult | None:
    assert down.ending
    if down.ending.result in ("good", "missed", "touchback", "out"):
        return None
    if down.changed_hands and down.side == "offense":
        return "returned"
    if down.kick in ("blocked", "fair_catch", "short"):
        return cast(entries.KickResult, down.kick)
    if down.play == "kickoff" and down.side == "offense":
        return None
    return "downed" if down.ending.result == "downed" else "returned"
