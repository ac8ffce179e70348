"""Where a route crosses a door."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from sandbox.motion.geometry import Point, nearest_on_segment
from sandbox.motion.plans import Place
from sandbox.motion.runs import NO_DISTANCE


class Crossing(NamedTuple):
    odometer: float
    side: int
    """The side of the door that he comes from: 1 or -1."""


class Doorway:
    """A door's line segment."""

    __slots__ = ("_direction", "_width", "a", "b")

    def __init__(self, a: Point, b: Point) -> None:
        self.a, self.b = a, b
        self._width = math.dist(a, b)
        self._direction = (b[0] - a[0]) / self._width, (b[1] - a[1]) / self._width

    def distance_to(self, point: Point) -> float:
        return math.dist(point, nearest_on_segment(point, self.a, self.b))

    def crossings(self, place: Place, held_on: int = 0, within: float = math.inf) -> Iterator[Crossing]:
        """Where the route from `place` crosses or touches the door; running along it is neither.

        Someone who is on the door is through it, unless he is `held_on` one side of it.
        """
        start, odometer = place.position, place.odometer
        for leg in place.leg.onward():
            length = math.dist(start, leg.end.at)
            (across, along), (end_across, end_along) = self._local(start), self._local(leg.end.at)
            side = 1 if across > 0 else -1
            if abs(across) <= NO_DISTANCE:
                if held_on * end_across < -NO_DISTANCE and self._spans(along):
                    yield Crossing(odometer, held_on)
            elif side * end_across <= NO_DISTANCE:
                share = min(across / (across - end_across), 1.0)
                if self._spans(along + (end_along - along) * share):
                    yield Crossing(odometer + length * share, side)
            if abs(end_across) > NO_DISTANCE:
                held_on = 0
            start, odometer = leg.end.at, odometer + length
            if odometer - place.odometer > within:
                return

    def _local(self, point: Point) -> tuple[float, float]:
        """How far a point is to one side of the door's line, and how far along it."""
        x, y = point[0] - self.a[0], point[1] - self.a[1]
        dx, dy = self._direction
        return x * dy - y * dx, x * dx + y * dy

    def _spans(self, along: float) -> bool:
        return -NO_DISTANCE <= along <= self._width + NO_DISTANCE
