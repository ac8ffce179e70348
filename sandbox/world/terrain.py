"""The floors and walls near a walker in side view, for placing his feet and posing his figure."""

import math
from functools import lru_cache

from sandbox.motion.barriers import Wall
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import clamp, lerp, smoothstep
from sandbox.scene.walls import Walls

FIGURE_HEIGHT = 1.6
"""The normal height of a figure, in metres. In side view it is scaled from this to the height of the walker's box."""
_NEAR, _TOUCHING = 2.0, 1e-5


class Terrain:
    """Finds floors and walls near a walker. Its lengths are in metres, as if his figure were of normal size."""

    def __init__(self, walls: Walls, box: Bounds) -> None:
        """`box` is the walker's collision box, relative to his position and in the scene's unit."""
        self.metre = -box.top / FIGURE_HEIGHT
        """The length in the scene's unit of one metre of the walker's figure, which is scaled to fit his box."""
        self.half_width, self._walls = box.right / self.metre, walls
        self._near_cell = lru_cache(maxsize=16)(self._search)

    def floors_at(self, position: complex) -> list[tuple[float, float]]:
        """Return the ends of the floor under a walker, and of the floors beyond gaps too narrow for him to fall into.

        Seams between walls don't end a floor. With no wall under him, the floor is endless.
        """
        tops = sorted(wall for wall in self._near(position) if abs(wall.top - position.imag) < _TOUCHING)
        floors: list[tuple[float, float]] = []
        x, half = position.real, self.half_width + _TOUCHING
        for left, _, right, *_ in tops:
            if floors and left <= floors[-1][1] + _TOUCHING:
                left, right = floors[-1][0], max(right, floors.pop()[1])
            elif floors and left >= floors[-1][1] + 2 * half:
                if x <= floors[-1][1] + half:
                    break
                floors = []
            floors.append((left, right))
        return (
            floors if floors and floors[0][0] - half <= x <= floors[-1][1] + half else [(-math.inf, math.inf)]
        )

    def foothold(self, position: complex, x: float, lift: float, inset: tuple[float, float]) -> float:
        """Return the nearest place to `x` for a foot, `inset` from a floor's ends. A lifted foot crosses gaps."""
        spots = [
            clamp(x, left + inset[0] * fit, right - inset[1] * fit)
            for left, right in self.floors_at(position)
            for fit in [min((right - left) / sum(inset), 1)]
        ]
        nearest = min(spots, key=lambda spot: abs(spot - x))
        return lerp(nearest, clamp(x, spots[0], spots[-1]), smoothstep(lift / 0.05))

    def room_beside(self, position: complex, height: float) -> tuple[float, float]:
        """Return the distances to the walls on a walker's left and right, at a height above his feet.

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
        return self._near_cell(position.real // 1, position.imag // 1)

    def _search(self, x: float, y: float) -> list[Wall]:
        """Return the walls near any point of the one-metre square whose top left corner is given."""
        metre, reach = self.metre, _NEAR + self.half_width
        box = Bounds((x - reach) * metre, (x + 1 + reach) * metre, (y - _NEAR) * metre, (y + 1.1) * metre)
        return [
            Wall(left / metre, top / metre, right / metre, bottom / metre, one_way)
            for left, top, right, bottom, one_way in self._walls.within(box)
        ]
