"""Puts the models where the world says, and paints them."""

import numpy as np

from simulator.looks import BLACK, WHITE, Colour, Look
from simulator.render import models
from simulator.render.mesh import Mesh, Paint, about, joined
from simulator.world import Hand, Piece
from vision.calibration.lens import Floats

Prop = tuple[Mesh, Floats]  # a mesh, and its palette: blue, green, red and opacity for each Paint

_DARK_SKIN, _LIGHT_SKIN = np.array([32, 50, 84]), np.array([170, 196, 240])


class Props:
    def __init__(self, look: Look) -> None:
        self._look = look
        self._bases = [models.base(look.base, look.seed + n, kit.plate is not None) for n, kit in enumerate(look.kits)]
        self._made: dict[tuple[int, str, int, bool], Prop] = {}

    def piece(self, piece: Piece) -> Prop:
        key = piece.id, piece.kind, piece.kit, piece.on_felt
        if key not in self._made:
            self._made[key] = self._model(piece), self.palette(piece)
        mesh, palette = self._made[key]
        return mesh.moved(*self.placement(piece)), palette

    def hand(self, hand: Hand, number: int) -> Prop:
        mesh = models.hand((self._look.seed + number) % 64)
        palette = self.palette(Piece(number, "figure", 0, 0, 0, kit=number % len(self._look.kits)))
        return mesh.moved(about(2, hand.heading_deg), (hand.x_mm, hand.y_mm, hand.height_mm)), palette

    def placement(self, piece: Piece) -> tuple[Floats, Floats]:
        """The rotation and offset that take the piece's model to the field."""
        turn, roll = about(2, piece.heading_deg), about(0, -piece.tilt_deg)
        edge = np.array([0, np.sign(piece.tilt_deg) * self._look.base.width_mm / 2, 0])
        lift_mm = piece.lift_mm + models.FELT_PAD_MM * piece.on_felt
        return turn @ roll, turn @ (edge - roll @ edge) + (piece.x_mm, piece.y_mm, lift_mm)

    def palette(self, piece: Piece) -> Floats:
        rng = np.random.default_rng([self._look.seed, piece.id])
        kit = self._look.kits[piece.kit]
        base = kit.bases[piece.id % len(kit.bases)]
        leather = np.array([30, 62, 125]) * rng.uniform(0.65, 1.35) + rng.normal(0, 6, 3)
        colours: dict[Paint, Colour | Floats] = {
            Paint.BASE: base,
            Paint.PLATE: kit.plate or base,
            Paint.SHOE: BLACK if rng.random() < 0.75 else WHITE,
            Paint.PANTS: kit.pants,
            Paint.JERSEY: kit.jersey,
            Paint.HELMET: kit.helmet,
            Paint.TRIM: kit.trim,
            Paint.SKIN: _DARK_SKIN + (_LIGHT_SKIN - _DARK_SKIN) * rng.random(),
            Paint.BALL: WHITE if rng.random() < (0.4 if piece.kind == "felt_ball" else 0.15) else leather,
            Paint.FELT: np.multiply(self._look.print.turf, rng.uniform(0.6, 1.3)),
        }
        return np.array([(*colours[paint], kit.base_opacity if paint == Paint.BASE else 1) for paint in Paint])

    def _model(self, piece: Piece) -> Mesh:
        shape, base, seed = self._look.base, self._bases[piece.kit], self._look.seed * 37 + piece.id
        if piece.kind == "felt_ball":
            return models.football()
        mesh = (models.figure if piece.kind == "figure" else models.ball_on_base)(shape, base, seed)
        return joined([mesh, models.felt_pad(shape)]) if piece.on_felt else mesh
