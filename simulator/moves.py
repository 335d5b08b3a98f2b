"""Carries out a coach's moves on the simulated board, and says what came of each."""

import math
import random

from config.errors import UserError
from config.playbook.plays import TEAM_SIZE
from simulator import thrower
from simulator.board import Board
from simulator.commands import DropBall, Kick, Move, Pass, Pivot, Point, RemoveBall, SetZoneBall
from simulator.flight import RADIUS_MM, Obstacles, Vector, aimed, lofted
from simulator.looks import Look

SCATTER = {"pass": 0.015, "kick": 0.07}  # one standard deviation, as a share of the distance
PASS_SPEEDS_MM_S = 2600.0, 2100.0, 1500.0
KICK_DEG = 52.0
NEAR_MM = 80.0
HAND_STAYS_S = 0.4  # once the ball rests


def make(board: Board, move: object, look: Look, chance: random.Random) -> str:
    board.finish_throw()
    match move:
        case Move(to=to):
            board.place(_piece_at(board, move), to.x_mm, to.y_mm)
            return "Moved."
        case Pivot(heading_deg=heading_deg):
            board.place(_piece_at(board, move), heading_deg=heading_deg)
            return "Pivoted."
        case Pass() | Kick():
            return _throw(board, move, look, chance)
        case DropBall():
            board.drop_ball((move.x_mm, move.y_mm))
            return "The ball is loose."
        case SetZoneBall():
            board.set_zone_ball(move.x_mm, move.y_mm, move.heading_deg)
            return "The zone-passing ball is set."
        case RemoveBall():
            board.remove_ball()
            return "The ball is off the field."
    raise TypeError(move)


def _throw(board: Board, throw: Pass | Kick, look: Look, chance: random.Random) -> str:
    """The figure at the point, if there is one, makes way for the passing figure."""
    board.remove_ball()
    figures, at, aim = board.world().pieces, board.inside_rim(throw.x_mm, throw.y_mm), (throw.to.x_mm, throw.to.y_mm)
    passer, intended = board.piece_at(*at), board.piece_at(*aim)
    obstacles = Obstacles(look, [figure for figure in figures if figure.id != passer])
    intended = None if intended == passer else intended
    target = (*board.inside_rim(*aim), RADIUS_MM) if intended is None else obstacles.chest(intended)
    toward_deg = math.degrees(math.atan2(target[1] - at[1], target[0] - at[0]))
    stand_in = None if passer is None else thrower.standing_in(figures[passer], toward_deg, chance)
    at = (stand_in.x_mm, stand_in.y_mm) if stand_in else at
    start = thrower.release(*at, toward_deg, kick=throw.do == "kick")
    x_mm, y_mm = (chance.gauss(mm, SCATTER[throw.do] * math.dist(at, target[:2])) for mm in target[:2])
    if throw.do == "kick":
        velocity = lofted(start, (x_mm, y_mm, target[2]), KICK_DEG)
    else:
        velocity = aimed(start, (x_mm, y_mm, target[2]), _speed_mm_s(obstacles, start, target, intended, chance))
    arc = obstacles.fly(start, velocity, chance)
    hand = thrower.hand_behind(*at, toward_deg, board.field, chance)
    board.start_throw(thrower.Throw(hand, arc, stand_in, HAND_STAYS_S))
    if (hit := arc.touches[0].figure) is None:
        return f"The {throw.do} hit nobody."
    if hit == intended:
        return f"The {throw.do} hit the figure that you aimed at."
    where = "near" if math.dist((figures[hit].x_mm, figures[hit].y_mm), aim) < NEAR_MM else "away from"
    return f"The {throw.do} hit {'an attacker' if hit < TEAM_SIZE else 'a defender'} {where} where you aimed."


def _speed_mm_s(
    obstacles: Obstacles, start: Vector, target: Vector, intended: int | None, chance: random.Random
) -> float:
    """The hardest throw that, if true, clears those in between."""
    for speed_mm_s in PASS_SPEEDS_MM_S:
        if obstacles.fly(start, aimed(start, target, speed_mm_s), chance).touches[0].figure == intended:
            break
    return speed_mm_s


def _piece_at(board: Board, point: Point) -> int:
    piece = board.piece_at(point.x_mm, point.y_mm)
    if piece is None:
        raise UserError("There is no figure there. Start on a base.")
    return piece
