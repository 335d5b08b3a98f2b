"""Carries out a coach's moves on the simulated board, and says what came of each."""

import math
import random

from config.playbook.plays import TEAM_SIZE
from simulator.board import Board
from simulator.commands import DropBall, Kick, Move, Pass, Pivot, Point, RemoveBall, SetZoneBall
from vision.errors import VisionError

SCATTER = {"pass": 0.04, "kick": 0.07}  # one standard deviation, as a share of the distance
FIGURE_RADIUS_MM = 14.0


def make(board: Board, move: object, chance: random.Random) -> str:
    match move:
        case Move(to=to):
            board.place(_piece_at(board, move), to.x_mm, to.y_mm)
            return "Moved."
        case Pivot(heading_deg=heading_deg):
            board.place(_piece_at(board, move), heading_deg=heading_deg)
            return "Pivoted."
        case Pass() | Kick():
            return _throw(board, move, chance)
        case DropBall():
            board.throw((move.x_mm, move.y_mm))
            return "The ball is loose."
        case SetZoneBall():
            board.set_pass(move.x_mm, move.y_mm, move.heading_deg)
            return "The zone-passing ball is set."
        case RemoveBall():
            board.remove_ball()
            return "The ball is off the field."
    raise TypeError(move)


def _throw(board: Board, throw: Pass | Kick, chance: random.Random) -> str:
    start, aim = (throw.x_mm, throw.y_mm), (throw.to.x_mm, throw.to.y_mm)
    scatter_mm = SCATTER[throw.do] * math.dist(start, aim)
    landing = chance.gauss(aim[0], scatter_mm), chance.gauss(aim[1], scatter_mm)
    board.remove_ball()
    hit = min(board.world().pieces, key=lambda figure: math.dist((figure.x_mm, figure.y_mm), landing))
    intended = board.piece_at(*aim)
    board.throw(landing, start)
    if math.dist((hit.x_mm, hit.y_mm), landing) > FIGURE_RADIUS_MM:
        return f"The {throw.do} hit nobody."
    if hit.id == intended:
        return f"The {throw.do} hit the figure that you aimed at."
    return f"The {throw.do} hit {'an attacker' if hit.id < TEAM_SIZE else 'a defender'} near where you aimed."


def _piece_at(board: Board, point: Point) -> int:
    piece = board.piece_at(point.x_mm, point.y_mm)
    if piece is None:
        raise VisionError("There is no figure there. Start on a base.")
    return piece
