"""Advice on figures at rest, from the last scene that the referee saw. None of it stops the motor."""

import itertools
import math
from collections.abc import Collection, Iterable

from controller.core.referee.calls import Advice, AdviceKind, Zone
from controller.core.referee.geometry import FELT_BALL, Outline, apart_mm, turn_deg
from controller.core.referee.ground import END_ZONE_YD, Ground
from controller.core.referee.referee import Referee
from controller.core.referee.tracks import find
from vision.poses import BaseShape, Figure, Unit

TEAM_SIZE = 11
MOST_BACKS = 4
STACKING_YD = 5.0
NEUTRAL_ZONE_YD = 11 / 36  # the length of a football
RESTRAINING_YD = 10.0
SHORT_PASS_YD = 13.0

_INCH_MM = 25.4
_BENEFIT_MM = 1.0  # of the doubt, for the camera's error
_SIGHT_DEG = 135.0  # front, front corners and sides: only the back of a base is blind
_ASTRAY_YD, _MOST_ASTRAY = 2.0, 2
_MOST_OFFSIDE = 4  # astray, in a line-up that still has a quarterback to ring
_TEAMS: tuple[Unit, ...] = ("offense", "defense")


def default_carrier(referee: Referee) -> int | None:
    """The back nearest behind the centre, unless another is about as near."""
    linemen, backs = _linemen_and_backs(referee)
    own_line_yd = referee.line_up(referee.offense_runs, None).scrimmage_yd
    if not linemen or not backs or own_line_yd is None or _astray(referee, own_line_yd) > _MOST_OFFSIDE:
        return None
    base = referee.base
    centre = _centre(linemen)
    behind = [back for back in backs if abs(back.y_mm - centre.y_mm) < 2 * base.length_mm]
    ranked = sorted((apart_mm(back, centre), back.id) for back in behind)
    if not ranked or (len(ranked) > 1 and ranked[1][0] - ranked[0][0] < base.width_mm / 4):
        return None
    return ranked[0][1]


def before_snap(referee: Referee) -> tuple[Advice, ...]:
    line_yd = referee.scrimmage_yd
    if line_yd is None or _astray(referee, line_yd) > _MOST_ASTRAY:
        return ()
    return formation_faults(referee)


def formation_faults(referee: Referee) -> tuple[Advice, ...]:
    ground, line_yd = referee.ground, referee.scrimmage_yd
    assert line_yd is not None
    linemen, backs = _linemen_and_backs(referee)
    snapper = _centre(linemen) if linemen else None
    encroaching = [figure for figure in _beyond(referee, "offense", line_yd, 0) if figure is not snapper]
    interior = sorted(linemen, key=lambda figure: figure.y_mm)[1:-1]
    tight = [
        pair
        for pair in itertools.pairwise(interior)
        if pair[1].y_mm - pair[0].y_mm < 2 * ground.base.width_mm - _BENEFIT_MM
    ]
    stacked = [
        pair
        for team in _TEAMS
        for pair in itertools.combinations(standing(referee, team), 2)
        if _stacked(ground, *pair)
    ]
    return (
        *_about("offside", "Offside: in the neutral zone.", _beyond(referee, "defense", line_yd, NEUTRAL_ZONE_YD)),
        *_about("encroachment", "Encroachment: over the line of scrimmage.", encroaching),
        *_too_many(referee),
        *_about("backs", f"{len(backs)} backs: the most is {MOST_BACKS}.", backs if len(backs) > MOST_BACKS else ()),
        *_about("stacking", "Stacking: less than 5 yards behind a teammate.", itertools.chain(*stacked)),
        *_about("spacing", "Interior linemen need a base's width between them.", itertools.chain(*tight)),
    )


def snapper_mm(referee: Referee) -> float | None:
    """From the bottom sideline."""
    linemen, _ = _linemen_and_backs(referee)
    return _centre(linemen).y_mm if linemen else None


def at_kickoff(referee: Referee) -> tuple[Advice, ...]:
    """Before or after the run-up. The offense kicks, from the line of scrimmage."""
    line_yd = referee.scrimmage_yd
    if line_yd is None:
        return ()
    kickers, receivers = _beyond(referee, "offense", line_yd, 0), _beyond(referee, "defense", line_yd, RESTRAINING_YD)
    return (
        *_about("offside", "Offside: the kicking team is over its line.", kickers),
        *_about("offside", "Offside: the receiving team is within 10 yards of the ball.", receivers),
        *_too_many(referee),
    )


def at_stoppage(referee: Referee, carrier: int | None, waited: Collection[int] = ()) -> tuple[Advice, ...]:
    """Those who `waited` at the stoppage before may now be turned."""
    if not referee.scene:
        return ()
    ground, figures = referee.ground, referee.scene.figures
    runner = find(referee.scene, carrier)
    playing = in_play(referee)
    free = [figure for figure in playing if figure is runner or not ground.engaged(figure, figures)]
    blind = [figure for figure in free if runner and figure is not runner and not _sees(figure, runner)]
    blind = [figure for figure in blind if figure.id not in waited]
    beside = [f for f in ground.touching(runner, playing) if f.team == runner.team] if runner else []
    # A figure that the snap has not moved, with nobody in its way, is standing on a felt.
    still = [f for f in free if f.id in referee.unmoved and not ground.touching(f, figures)]
    return (
        *_about("may_pivot", "May be pivoted.", [figure for figure in free if figure not in blind]),
        *_about("must_wait", "Cannot see the carrier: waits one stoppage.", blind),
        *_about("lift_felts", "Lift stationary players off their felts. A shotgun quarterback may stay.", still),
        *_about("hand_off", "Touching the carrier: tap him to hand off.", beside),
    )


def zone(referee: Referee, receiver: int) -> Zone | None:
    scene, line_yd, ground = referee.scene, referee.scrimmage_yd, referee.ground
    if not scene or line_yd is None or not (figure := find(scene, receiver)):
        return None
    downfield_mm = ground.progress_mm(figure, figure.team) - ground.line_mm(line_yd, figure.team)
    short = downfield_mm <= SHORT_PASS_YD * ground.field.yard_mm
    radius_mm = (3 if short else 5) * _INCH_MM / 2
    ring = Outline(figure, BaseShape(2 * radius_mm, 2 * radius_mm, 0, radius_mm, radius_mm))
    ball = Outline(scene.ball, ground.base if scene.ball.on_base else FELT_BALL) if scene.ball else None
    inside = ball is not None and ring.gap(ball).mm < -_BENEFIT_MM
    return Zone(figure.x_mm, figure.y_mm, 3 if short else 5, radius_mm, inside)


def _about(kind: AdviceKind, text: str, figures: Iterable[Figure]) -> tuple[Advice, ...]:
    ids = tuple(sorted({figure.id for figure in figures}))
    return (Advice(kind, text, ids),) if ids else ()


def standing(referee: Referee, team: Unit) -> list[Figure]:
    """A team's figures on the field, which leaves out its bench."""
    field = referee.field
    return [
        figure
        for figure in (referee.scene.figures if referee.scene else ())
        if figure.team == team
        and not (figure.fallen or figure.hidden)
        and 0 < figure.y_mm < field.width_mm
        and abs(figure.x_mm / field.yard_mm - 50) < 50 + END_ZONE_YD
    ]


def in_play(referee: Referee) -> list[Figure]:
    return [figure for team in _TEAMS for figure in standing(referee, team) if figure.id not in referee.been_out]


def _beyond(referee: Referee, team: Unit, line_yd: float, short_yd: float) -> list[Figure]:
    ground = referee.ground
    limit_mm = ground.line_mm(line_yd, team) - short_yd * ground.field.yard_mm + _BENEFIT_MM
    return [figure for figure in standing(referee, team) if ground.progress_mm(figure, team) > limit_mm]


def _astray(referee: Referee, line_yd: float) -> int:
    """Figures well over the line: with many, they lie as the last play left them, or are still being set."""
    return sum(len(_beyond(referee, team, line_yd, -_ASTRAY_YD)) for team in _TEAMS)


def _too_many(referee: Referee) -> list[Advice]:
    return [
        advice
        for team in _TEAMS
        if len(figures := standing(referee, team)) > TEAM_SIZE
        for advice in _about("too_many", f"The {team} has {len(figures)} figures on the field.", figures)
    ]


def _linemen_and_backs(referee: Referee) -> tuple[list[Figure], list[Figure]]:
    """A lineman's front reaches the middle of the bases at the head of the formation."""
    ground, offense = referee.ground, standing(referee, "offense")
    if not offense:
        return [], []
    fronts_mm = {figure.id: ground.progress_mm(figure, "offense") for figure in offense}
    waist_mm = sorted(fronts_mm.values())[-3:][0] - ground.base.length_mm / 2
    return [f for f in offense if fronts_mm[f.id] >= waist_mm], [f for f in offense if fronts_mm[f.id] < waist_mm]


def _centre(linemen: list[Figure]) -> Figure:
    """The middle one of the line: three stand on each side of him, however far out its ends are split."""
    return sorted(linemen, key=lambda figure: figure.y_mm)[len(linemen) // 2]


def _stacked(ground: Ground, a: Figure, b: Figure) -> bool:
    in_file = abs(a.y_mm - b.y_mm) < ground.base.width_mm / 2
    least_mm = STACKING_YD * ground.field.yard_mm - _BENEFIT_MM
    return in_file and Outline(a, ground.base).gap(Outline(b, ground.base)).mm < least_mm


def _sees(figure: Figure, other: Figure) -> bool:
    toward_deg = math.degrees(math.atan2(other.y_mm - figure.y_mm, other.x_mm - figure.x_mm))
    return abs(turn_deg(figure.heading_deg, toward_deg)) <= _SIGHT_DEG
