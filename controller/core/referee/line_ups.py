"""What is wrong with how the teams have lined up for a snap or a kickoff."""

import itertools
from collections.abc import Iterable, Mapping

from config.playbook.plays import TEAM_SIZE
from config.playbook.stances import NEUTRAL_ZONE_YD, STACKING_YD
from controller.core.referee.calls import Advice, about
from controller.core.referee.eligibility import LINEMEN_NUMBERS
from controller.core.referee.formation import Formation, on_field
from controller.core.referee.geometry import Outline
from controller.core.referee.ground import BENEFIT_MM, Ground
from vision.poses import UNITS, Figure, Unit

MOST_BACKS = 4
FEWEST_NUMBERED_LINEMEN = 5
FEWEST_BESIDE_KICKER = 4
RESTRAINING_YD = 10.0
RUN_UP_YD = 5.0

_HASH_SHARE = 0.375  # of the field's width, from each sideline
_ASTRAY_YD = 2.0

Figures = tuple[Figure, ...]


def at_snap(ground: Ground, figures: Figures, line_yd: float, jerseys: Mapping[int, int]) -> tuple[Advice, ...]:
    formation = Formation.of(ground, figures)
    snapper, interior, backs = (formation.snapper, formation.interior, formation.backs) if formation else (None, (), ())
    encroaching = [figure for figure in _beyond(ground, figures, "offense", line_yd, 0) if figure is not snapper]
    tight = [
        pair
        for pair in itertools.pairwise(interior)
        if pair[1].y_mm - pair[0].y_mm < 2 * ground.base.width_mm - BENEFIT_MM
    ]
    stacked = [
        pair
        for team in UNITS
        for pair in itertools.combinations(on_field(ground, figures, team), 2)
        if _stacked(ground, *pair)
    ]
    offside = _beyond(ground, figures, "defense", line_yd, NEUTRAL_ZONE_YD)
    return (
        *about("offside", "Offside: in the neutral zone.", offside),
        *about("encroachment", "Encroachment: over the line of scrimmage.", encroaching),
        *_too_many(ground, figures),
        *about("backs", f"{len(backs)} backs: the most is {MOST_BACKS}.", backs if len(backs) > MOST_BACKS else ()),
        *about("stacking", "Stacking: less than 5 yards behind a teammate.", itertools.chain(*stacked)),
        *about("spacing", "Interior linemen need a base's width between them.", itertools.chain(*tight)),
        *(_numbering(formation, jerseys) if formation else ()),
    )


def at_kickoff(ground: Ground, figures: Figures, line_yd: float) -> tuple[Advice, ...]:
    """The offense kicks, from the line of scrimmage."""
    over = _beyond(ground, figures, "offense", line_yd, 0)
    too_near = _beyond(ground, figures, "defense", line_yd, RESTRAINING_YD)
    return (
        *about("offside", "Offside: the kicking team is over its line.", over),
        *about("offside", "Offside: the receiving team is within 10 yards of the ball.", too_near),
        *_too_many(ground, figures),
        *(() if astray(ground, figures, line_yd) else _kickoff_formation(ground, figures, line_yd)),
    )


def astray(ground: Ground, figures: Figures, line_yd: float) -> int:
    """Figures well over the line: with many, they lie as the last play left them, or are still being set."""
    return sum(len(_beyond(ground, figures, team, line_yd, -_ASTRAY_YD)) for team in UNITS)


def _numbering(formation: Formation, jerseys: Mapping[int, int]) -> tuple[Advice, ...]:
    """A figure without a number may wear any."""
    if len(formation.linemen) + len(formation.backs) != TEAM_SIZE or len(formation.backs) > MOST_BACKS:
        return ()
    others = [f for f in formation.linemen if f.id in jerseys and jerseys[f.id] not in LINEMEN_NUMBERS]
    covered = [figure for figure in others if figure in formation.interior]
    if len(formation.linemen) - len(others) < FEWEST_NUMBERED_LINEMEN:
        return about("numbering", "Five linemen must wear 50 to 79.", covered)
    numbers = " and ".join(f"#{jerseys[figure.id]}" for figure in covered)
    return about("ineligible", f"Inside the end of the line, {numbers} may not catch a pass.", covered)


def _kickoff_formation(ground: Ground, figures: Figures, line_yd: float) -> tuple[Advice, ...]:
    """Nobody is named as the kicker, so he is whoever between the hash marks makes the least fault."""
    kickers, width_mm = on_field(ground, figures, "offense"), ground.field.width_mm
    if len(kickers) != TEAM_SIZE:
        return ()
    least_mm = ground.line_mm(line_yd, "offense") - RUN_UP_YD * ground.field.yard_mm - BENEFIT_MM
    deep = [figure for figure in kickers if ground.progress_mm(figure, "offense") < least_mm]
    middle_mm = (0.5 - _HASH_SHARE) * width_mm + ground.base.width_mm / 2
    in_middle = [figure for figure in kickers if abs(figure.y_mm - width_mm / 2) < middle_mm]

    def fewer_side(kicker: Figure) -> list[Figure]:
        return min(([f for f in kickers if way * (f.y_mm - kicker.y_mm) > 0] for way in (1, -1)), key=len)

    kicker = max(in_middle, key=lambda figure: (figure in deep, len(fewer_side(figure))), default=None)
    if kicker is None:
        return about("kickoff_formation", "The kicker must stand between the hash marks.", kickers)
    lopsided = len(fewer_side(kicker)) < FEWEST_BESIDE_KICKER
    too_deep = [figure for figure in deep if figure is not kicker]
    out = [f for team in UNITS for f in on_field(ground, figures, team) if _is_over_a_line(ground, f)]
    return (
        *about("kickoff_formation", "At least four must be on each side of the kicker.", [kicker] if lopsided else ()),
        *about("kickoff_formation", "Only the kicker may be more than 5 yards behind the ball.", too_deep),
        *about("kickoff_formation", "Everyone must be in bounds for a kickoff.", out),
    )


def _is_over_a_line(ground: Ground, figure: Figure) -> bool:
    return ground.in_bounds_mm(figure, ground.base) < -BENEFIT_MM


def _beyond(ground: Ground, figures: Iterable[Figure], team: Unit, line_yd: float, short_yd: float) -> list[Figure]:
    limit_mm = ground.line_mm(line_yd, team) - short_yd * ground.field.yard_mm + BENEFIT_MM
    return [figure for figure in on_field(ground, figures, team) if ground.progress_mm(figure, team) > limit_mm]


def _too_many(ground: Ground, figures: Figures) -> list[Advice]:
    return [
        advice
        for team in UNITS
        if len(playing := on_field(ground, figures, team)) > TEAM_SIZE
        for advice in about("too_many", f"The {team} has {len(playing)} figures on the field.", playing)
    ]


def _stacked(ground: Ground, a: Figure, b: Figure) -> bool:
    in_file = abs(a.y_mm - b.y_mm) < ground.base.width_mm / 2
    least_mm = STACKING_YD * ground.field.yard_mm - BENEFIT_MM
    return in_file and Outline(a, ground.base).gap(Outline(b, ground.base)).mm < least_mm
