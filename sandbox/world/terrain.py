"""The walls round a walker in side view, as his figure meets them."""

import math
from typing import NamedTuple

from sandbox.motion.barriers import Wall
from sandbox.motion.bounds import Bounds
from sandbox.scene.walls import Walls

FIGURE_HEIGHT = 1.6
"""Metres. In side view his figure is scaled from this height to that of his box."""
_NEAR, _TOUCHING = 2.0, 1e-5


class Terrain(NamedTuple):
    """Its methods take and give lengths in his figure's metres."""

    walls: Walls
    box: Bounds
    """His box round his position, in the scene's unit."""

    @property
    def metre(self) -> float:
        """The length of one of his figure's metres, in the scene's unit."""
        return -self.box.top / FIGURE_HEIGHT

    @property
    def half_width(self) -> float:
        return self.box.right / self.metre

    def floor_at(self, position: complex) -> tuple[float, float]:
        """Return the ends of the floor that he stands on, or infinities if there is none. Seams don't end it."""
        tops = sorted(wall for wall in self._near(position) if abs(wall.top - position.imag) < _TOUCHING)
        floors: list[tuple[float, float]] = []
        for left, _, right, *_ in tops:
            if floors and left <= floors[-1][1] + _TOUCHING:
                left, right = floors[-1][0], max(right, floors.pop()[1])
            floors.append((left, right))
        x, half = position.real, self.half_width + _TOUCHING
        under = [(left, right) for left, right in floors if left - half <= x <= right + half]
        return (under[0][0], under[-1][1]) if under else (-math.inf, math.inf)

    def room_beside(self, position: complex, height: float) -> tuple[float, float]:
        """Return the distances to the walls on his left and right, at a height above his feet.

        A wall that just misses that height counts as further off, so that neither distance jumps as he rises.
        """
        x, y, left, right = position.real, position.imag - height, _NEAR, _NEAR
        for wall in self._near(position):
            if not wall.one_way:
                missed = 8 * max(wall.top - y, y - wall.bottom, 0.0)
                if wall.left > x:
                    right = min(right, wall.left - x + missed)
                elif wall.right < x:
                    left = min(left, x - wall.right + missed)
        return left, right

    def under_ceiling(self, position: complex) -> bool:
        x, y, half = position.real, position.imag - FIGURE_HEIGHT, self.half_width
        return any(
            abs(wall.bottom - y) < _TOUCHING and wall.left - half < x < wall.right + half and not wall.one_way
            for wall in self._near(position)
        )

    def _near(self, position: complex) -> list[Wall]:
        metre, reach = self.metre, _NEAR + self.half_width
        x, y = position.real, position.imag
        box = Bounds((x - reach) * metre, (x + reach) * metre, (y - _NEAR) * metre, (y + 0.1) * metre)
        return [
            Wall(left / metre, top / metre, right / metre, bottom / metre, one_way)
            for left, top, right, bottom, one_way in self.walls.within(box)
        ]
