"""The simulated camera: a world goes in, and only pixels come out."""

import cv2
import numpy as np

from simulator.looks import Look
from simulator.render.pixels import Array, compiled
from simulator.render.props import Props
from simulator.render.stage import Stage
from simulator.world import World
from vision.calibration.lens import Picture, field_corners_mm
from vision.calibration.rig import Rig


class SimulatedCamera:
    def __init__(self, look: Look, seed: int = 0) -> None:
        self.look, self.lens = look, look.lens
        self.props, self.stage = Props(look), Stage(look)
        self._rng = np.random.default_rng([look.seed, seed])
        width, height = look.size
        # Each picture takes its noise from a random place in one long strip.
        self._noise = self._rng.standard_normal(width * height * 3 + 100_000, np.float32) * look.sensor.noise
        across, down = (1 - look.sensor.vignette * np.linspace(-1, 1, n) ** 2 * n / width for n in (width, height))
        self._column_gain = (across[:, None] * look.sensor.tint).astype(np.float32).ravel()
        self._row_gain = down
        self._still: tuple[World, Picture] | None = None
        self.rig = self._measured_rig()

    def empty(self) -> Picture:
        """The empty field, with as little noise as the average of a second's pictures has."""
        return self._exposed(self._drawn(World()), np.ones(1), noise=0.25)

    def picture(self, world: World, time_s: float, motor_on: bool = False) -> Picture:
        sensor, picture = self.look.sensor, self._drawn(world)
        if motor_on and sensor.shake_px:
            right, down = self._rng.normal(0, sensor.shake_px, 2)
            shake = np.array([[1, 0, right], [0, 1, down]])
            picture = cv2.warpAffine(picture, shake, self.look.size, borderMode=cv2.BORDER_REPLICATE)
        # A rolling shutter turns a lamp's flicker into bands that crawl.
        bands = sensor.flicker * np.sin(np.linspace(0, 19, len(picture)) + 628.3 * time_s)
        return self._exposed(picture, 1 + bands + sensor.drift * np.sin(0.9 * time_s + self.look.seed))

    def _drawn(self, world: World) -> Picture:
        if self._still is None or self._still[0] != world:
            props = [self.props.piece(piece) for piece in world.pieces]
            props += [self.props.hand(hand, number) for number, hand in enumerate(world.hands)]
            self._still = world, cv2.GaussianBlur(self.stage.draw(props), (5, 5), self.look.sensor.blur_px)
        return self._still[1]

    def _exposed(self, picture: Picture, gain: Array, noise: float = 1.0) -> Picture:
        rows = picture.reshape(len(picture), -1)
        strip = self._noise[self._rng.integers(100_000) :][: rows.size].reshape(rows.shape)
        row_gain = (self._row_gain * gain).astype(np.float32)
        return _expose(rows, row_gain, self._column_gain, strip, np.float32(noise)).reshape(picture.shape)

    def _measured_rig(self) -> Rig:
        """As a coach would give it: corners tapped a few pixels off, and the height to 2%."""
        field = self.look.field
        corners = self.lens.to_pixels(field_corners_mm(field.goal_to_goal_mm, field.width_mm))
        tapped = np.rint(corners + self._rng.uniform(-3, 3, corners.shape))
        height_mm = round(self.lens.position_mm[2] * self._rng.uniform(0.98, 1.02))
        return Rig(field, self.look.base, height_mm, tuple((x, y) for x, y in tapped.tolist()))


@compiled
def _expose(rows: Array, row_gain: Array, column_gain: Array, strip: Array, noise: np.float32) -> Array:
    exposed = np.empty_like(rows)
    for y in range(rows.shape[0]):
        for x in range(rows.shape[1]):
            level = rows[y, x] * row_gain[y] * column_gain[x] + strip[y, x] * noise + np.float32(0.5)
            exposed[y, x] = np.int32(min(np.float32(255), max(np.float32(0), level)))
    return exposed
