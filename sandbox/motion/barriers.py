"""What stops a player: closed doors and walls. The player is a point here, so each wall is grown by his box."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from sandbox.motion.doors import Doorway
from sandbox.motion.geometry import Point, as_point, dot
from sandbox.motion.polynomials import Terms, along, derivative, roots, value

SKIN = 1e-7
"""A player is kept this far from a door, so that rounding never leaves his side of it in doubt."""
_EDGE = 1e-9
"""A wall's face ends this far short of its corners, so that a player never catches on a seam between walls."""


class DoorBarrier(NamedTuple):
    door: Doorway

    def touch(self, position: complex) -> complex:
        """Return the direction from the door to a player who is against it, or else 0. Exactly on it, he is through."""
        across, lengthwise = self.door.local(as_point(position))
        against = SKIN / 1000 < abs(across) < 2 * SKIN and self._spans(lengthwise)
        return self._normal * math.copysign(1, across) if against else 0j

    def snap(self, position: complex) -> complex:
        return position

    def hits(self, path: Terms, duration: float, still: float) -> Iterator[float]:
        """Yield the times at which a path meets the door.

        A second, inner line catches a path that came round its end.
        """
        across = along(path, self._normal, complex(*self.door.a))
        for level in (SKIN, -SKIN, SKIN / 100, -SKIN / 100):
            for t in roots(across, duration, level):
                nearing = value(derivative(across), t) * level < -still * abs(level)
                if nearing and self._spans(self.door.local(as_point(value(path, t)))[1]):
                    yield t

    def runs_off(self, path: Terms, duration: float, normal: complex) -> list[float]:
        """Return the times at which a path slides past an end of the door."""
        lengthwise = along(path, complex(*self.door.direction), complex(*self.door.a))
        return [
            t for end in (-4 * SKIN, self.door.width + 4 * SKIN) for t in roots(lengthwise, duration, end)
        ]

    @property
    def _normal(self) -> complex:
        return complex(*self.door.direction) * -1j

    def _spans(self, lengthwise: float) -> bool:
        return -2 * SKIN <= lengthwise <= self.door.width + 2 * SKIN


class Wall(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    one_way: bool = False
    """Whether the wall stops a player only from above."""

    def holds(self, position: complex) -> bool:
        """Whether a point is inside the wall. Nothing is inside a one-way wall."""
        return not self.one_way and all(
            dot(position, normal) < level - 3 * _EDGE for normal, level in self.faces()
        )

    def touch(self, position: complex) -> complex:
        """Return the normal of the wall's face that a position touches, or else 0."""
        return self._face_at(position)[0]

    def snap(self, position: complex) -> complex:
        """Put a point that is against a face exactly on it."""
        normal, level = self._face_at(position)
        if normal.real:
            return complex(level * normal.real, position.imag)
        return complex(position.real, level * normal.imag) if normal else position

    def hits(self, path: Terms, duration: float, still: float) -> Iterator[float]:
        """Yield the times at which a path meets a face.

        A second, inner line catches a path that came round a corner.
        """
        for normal, level in self.faces():
            across = along(path, normal)
            for t in (*roots(across, duration, level), *roots(across, duration, level - 2 * _EDGE)):
                if value(derivative(across), t) < 0 and self._spans(value(path, t), normal):
                    yield t

    def runs_off(self, path: Terms, duration: float, normal: complex) -> list[float]:
        """Return the times at which a path slides past an end of the face with that normal."""
        axis, ends = (1j, (self.top, self.bottom)) if normal.real else (1, (self.left, self.right))
        return [t for end in ends for t in roots(along(path, axis), duration, end)]

    def faces(self) -> tuple[tuple[complex, float], ...]:
        """Return each face's outward normal, and `dot(point, normal)` for a point on it."""
        top = -1j, -self.top
        return (
            (top,) if self.one_way else (top, (1j, self.bottom), (-1 + 0j, -self.left), (1 + 0j, self.right))
        )

    def _face_at(self, position: complex) -> tuple[complex, float]:
        for normal, level in self.faces():
            if abs(dot(position, normal) - level) <= 3 * _EDGE and self._spans(position, normal):
                return normal, level
        return 0j, 0.0

    def _spans(self, position: complex, normal: complex) -> bool:
        if normal.real:
            return self.top + _EDGE < position.imag < self.bottom - _EDGE
        return self.left + _EDGE < position.real < self.right - _EDGE


Barrier: TypeAlias = DoorBarrier | Wall


def contacts(barriers: Iterable[Barrier], position: complex) -> dict[Barrier, complex]:
    """Return the barriers that a position touches, each with the normal that points from it to the position."""
    return {each: normal for each in barriers if (normal := each.touch(position))}


def snapped(barriers: Iterable[Barrier], position: complex) -> complex:
    for barrier in barriers:
        position = barrier.snap(position)
    return position


class Barriers(NamedTuple):
    near: Callable[..., Iterable[Barrier]] = lambda *points: ()
    """A function that returns the barriers that may touch the bounding box of some points."""
    look_ahead: float = math.inf
    """The longest move, in seconds. Among many walls, short moves keep each search small."""

    def touching(self, position: complex) -> dict[Barrier, complex]:
        return contacts(self.near(as_point(position)), position)

    def wall_round(self, position: complex) -> Wall | None:
        walls = (each for each in self.near(as_point(position)) if isinstance(each, Wall))
        return next((wall for wall in walls if wall.holds(position)), None)

    def nearest_free(self, point: Point) -> complex:
        """Return the nearest point outside every wall that lies straight up, down, left or right of `point`."""

        def pushed_out(face: int) -> complex:
            position = complex(*point)
            while wall := self.wall_round(position):
                normal, level = wall.faces()[face]
                position += normal * (level - dot(position, normal))
            return position

        return min(map(pushed_out, range(4)), key=lambda free: abs(free - complex(*point)))
