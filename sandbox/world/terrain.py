"""The floors and walls near a walker in side view, for placing his feet and posing his figure."""

import math
from functools import lru_cache

from sandbox.motion.barriers import Wall
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import clamp, lerp, smoothstep
from sandbox.scene.walls import Walls

FIGURE_HEIGHT = 1.6
"""The normal height of a figure, in metres. In side view it is scaled from this to the height of the walker's box."""
_NEAR = 2.0
"""A wall that is further off than this many metres can't touch the figure, so it is not looked for."""
_BELOW = 0.1
"""Walls are looked for this many metres below the feet, which is enough to find the floor."""
_TOUCHING = 1e-5
"""Edges that are this near count as touching, since scaling to the figure rounds them."""
_CLEAR_LIFT = 0.05
"""A foot that is lifted this many metres is free to pass over a gap."""
_MISS_WEIGHT = 8
"""A wall counts as this many metres further off for each metre by which it is too high or too low to touch."""
_CELLS_KEPT = 16
"""The walls near this many one-metre squares are cached. A walker is in only a few of them at a time."""


class Terrain:
    """Finds floors and walls near a walker. Its lengths are in metres, as if his figure were of normal size."""

    def __init__(self, walls: Walls, box: Bounds) -> None:
        """`box` is the walker's collision box, relative to his position and in the scene's unit."""
        self.metre = -box.top / FIGURE_HEIGHT
        """The length in the scene's unit of one metre of the walker's figure, which is scaled to fit his box."""
        self.half_width = box.right / self.metre
        self._walls = walls
        self._near_cell = lru_cache(maxsize=_CELLS_KEPT)(self._search)
        # Both feet ask about the same place, one after the other.
        self.floors_at = lru_cache(maxsize=1)(self._floors_at)
        self.room_beside = lru_cache(maxsize=1)(self._room_beside)

    def _floors_at(self, position: complex) -> list[tuple[float, float]]:
        """Return the ends of the floor under a walker, and of the floors beyond gaps too narrow for him to fall into.

        Seams between walls don't end a floor. With no wall under him, the floor is endless.
        """
        x = position.real
        overhang = self.half_width + _TOUCHING  # how far past an edge he can stand
        level_walls = [wall for wall in self._near(position) if abs(wall.top - position.imag) < _TOUCHING]

        floors: list[tuple[float, float]] = []
        for wall in sorted(level_walls):  # from left to right
            if floors:
                last_left, last_right = floors[-1]
                if wall.left <= last_right + _TOUCHING:  # a seam, so the last floor goes on
                    floors[-1] = (last_left, max(wall.right, last_right))
                    continue
                if wall.left >= last_right + 2 * overhang:  # a gap that he could fall into
                    if x <= last_right + overhang:
                        break
                    floors = []  # he is beyond it
            floors.append((wall.left, wall.right))

        if floors:
            left_end, _ = floors[0]
            _, right_end = floors[-1]
            if left_end - overhang <= x <= right_end + overhang:
                return floors
        return [(-math.inf, math.inf)]

    def foothold(self, position: complex, x: float, lift: float, inset: tuple[float, float]) -> float:
        """Return the nearest place to `x` for a foot, `inset` from a floor's ends. A lifted foot crosses gaps."""
        left_inset, right_inset = inset
        spots = []
        for left, right in self.floors_at(position):
            fit = min((right - left) / (left_inset + right_inset), 1)  # the insets shrink on a narrow floor
            spots.append(clamp(x, left + left_inset * fit, right - right_inset * fit))
        if len(spots) == 1:
            return spots[0]
        planted = min(spots, key=lambda spot: abs(spot - x))
        lifted = clamp(x, spots[0], spots[-1])
        return lerp(planted, lifted, smoothstep(lift / _CLEAR_LIFT))

    def _room_beside(self, position: complex, height: float) -> tuple[float, float]:
        """Return the distances to the walls on a walker's left and right, at a height above his feet.

        A wall that just misses that height counts as further off, so that neither distance jumps as he rises.
        """
        x = position.real
        y = position.imag - height
        left = _NEAR
        right = _NEAR
        for wall in self._near(position):
            if wall.one_way:
                continue
            if wall.left > x:
                right = min(right, wall.left - x + _further_for_missing(wall, y))
            elif wall.right < x:
                left = min(left, x - wall.right + _further_for_missing(wall, y))
        return left, right

    def on_floor(self, position: complex) -> bool:
        left_end, _ = self.floors_at(position)[0]
        return left_end > -math.inf

    def wall_beside(self, position: complex) -> int:
        """Return 1 if a walker's box touches a wall on his right, -1 if it touches one on his left, or else 0."""
        x = position.real
        for wall in self._near(position):
            alongside = wall.top < position.imag and wall.bottom > position.imag - FIGURE_HEIGHT
            if wall.one_way or not alongside:
                continue
            if abs(wall.left - x - self.half_width) < _TOUCHING:
                return 1
            if abs(x - wall.right - self.half_width) < _TOUCHING:
                return -1
        return 0

    def under_ceiling(self, position: complex) -> bool:
        """Whether the head of a walker at that position touches a wall."""
        x = position.real
        head_y = position.imag - FIGURE_HEIGHT
        for wall in self._near(position):
            at_head_height = abs(wall.bottom - head_y) < _TOUCHING
            overhead = wall.left - self.half_width < x < wall.right + self.half_width
            if at_head_height and overhead and not wall.one_way:
                return True
        return False

    def _near(self, position: complex) -> list[Wall]:
        return self._near_cell(position.real // 1, position.imag // 1)

    def _search(self, x: float, y: float) -> list[Wall]:
        """Return the walls near any point of the one-metre square whose top left corner is given."""
        metre = self.metre
        reach = _NEAR + self.half_width
        depth = 1 + _BELOW
        box = Bounds((x - reach) * metre, (x + 1 + reach) * metre, (y - _NEAR) * metre, (y + depth) * metre)
        return [
            Wall(wall.left / metre, wall.top / metre, wall.right / metre, wall.bottom / metre, wall.one_way)
            for wall in self._walls.within(box)
        ]


def _further_for_missing(wall: Wall, y: float) -> float:
    """Return how much further off a wall counts for being above or below `y`."""
    if y < wall.top:
        return _MISS_WEIGHT * (wall.top - y)
    if y > wall.bottom:
        return _MISS_WEIGHT * (y - wall.bottom)
    return 0.0
