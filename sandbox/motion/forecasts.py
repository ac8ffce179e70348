"""A walker's predicted motion, if no door, order or push changes it. Footsteps and the drawn plan read it."""

from __future__ import annotations

import cmath
import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from sandbox.motion.geometry import Point, as_point, clamp
from sandbox.motion.moves import Move
from sandbox.motion.runs import NO_DISTANCE

_NO_SPEED = 1e-6
"""A velocity this small has no direction to trust."""


@dataclass(slots=True)
class Sample:
    """A walker's predicted state at one instant."""

    time: float
    move: Move
    odometer: float
    """The distance over the ground since the forecast was made."""

    @property
    def position(self) -> Point:
        return as_point(self.move.position(self.time))

    @property
    def speed(self) -> float:
        return abs(self.move.velocity(self.time))

    @property
    def facing(self) -> float:
        return self.move.facing(self.time)

    @property
    def heading(self) -> float:
        """The direction in which the walker is moving, or else the one that he is turning to."""
        steered = self.move.curved and not self.move.tangent  # a player can drift; on a route nobody does
        if steered:
            velocity = self.move.velocity(self.time)
            if abs(velocity) > _NO_SPEED:
                return math.degrees(cmath.phase(velocity))
        return self.move.heading(self.time)

    def later(self, time: float) -> Sample:
        """Return a later sample in the same move. This sample must be at the start of its move."""
        move = self.move
        odometer = self.odometer + move.covered(time)
        return Sample(clamp(time, move.start, move.end), move, odometer)


class Forecast:
    """A walker's future moves. They are worked out only as far as they are read, so there may be no end to them."""

    def __init__(self, moves: Iterator[Move], origin: tuple[object, ...] = ()) -> None:
        """`origin` is everything that the moves are worked out from. Its first item must be hashable.

        Forecasts of equal origins are equal, so that lanes can share the footsteps and marks that are made from them.
        """
        self.source = moves
        self._origin = origin or (object(),)
        self._hash = hash(self._origin[0])
        self._starts: list[Sample] = []
        """A sample at the start of each move that has been worked out."""
        self._times: list[float] = []
        """The times of those samples, for a binary search."""
        self._forgotten = 0
        """How many moves have been dropped from the front of both lists."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Forecast) and self._origin == other._origin

    def __hash__(self) -> int:
        return self._hash

    def __iter__(self) -> Iterator[Move]:
        return (start.move for start in self.after(-math.inf))

    def after(self, time: float) -> Iterator[Sample]:
        """Yield a sample at the start of the move under way at `time`, and of each later move."""
        # Moves are numbered from the very first, since the front of the list may be dropped between two yields.
        number = self._forgotten + self._find(time)
        while number - self._forgotten < len(self._starts) or self._extend():
            index = max(number - self._forgotten, 0)
            yield self._starts[index]
            number += 1

    def at(self, time: float) -> Sample:
        start = self._starts[self._find(time)]
        return start.later(time)

    def position_at(self, time: float) -> Point:
        """Return the position alone, which is far cheaper than a sample with its odometer."""
        move = self._starts[self._find(time)].move
        return as_point(move.position(time))

    def facing_at(self, time: float) -> float:
        move = self._starts[self._find(time)].move
        return move.facing(clamp(time, move.start, move.end))

    def reaching(self, odometer: float, after: float) -> Sample | None:
        """Return the sample at which the walker has first covered the distance `odometer`, if he ever does."""
        index = self._find(after)
        while index < len(self._starts) or self._extend():
            start = self._starts[index]
            if start.odometer + start.move.length >= odometer - NO_DISTANCE:
                time = start.move.time_at(odometer - start.odometer)
                return start.later(max(time, after))
            index += 1
        return None

    def next_halt(self, after: float, up_to_odometer: float) -> Sample | None:
        """Return the start of the move in which the walker next stands, unless it lies beyond `up_to_odometer`."""
        for start in self.after(after):
            if start.odometer > up_to_odometer:
                break
            if start.move.standing and start.move.end > max(after, start.time):
                return start
        return None

    def forget_before(self, time: float) -> None:
        """Drop the moves that were over by `time`, so that an endless walk doesn't fill the memory."""
        count = max(bisect_right(self._times, time) - 1, 0)
        del self._starts[:count]
        del self._times[:count]
        self._forgotten += count

    def _find(self, time: float) -> int:
        """Work the moves out as far as `time`, and return the index of the one that is under way then."""
        while not self._starts or self._starts[-1].move.end <= time:
            if not self._extend():
                break
        return bisect_right(self._times, time, lo=1) - 1

    def _extend(self) -> bool:
        """Work out one more move, and return whether there was one."""
        if self._starts and self._starts[-1].move.end == math.inf:
            return False
        move = next(self.source, None)
        if move is None:
            return False
        odometer = 0.0
        if self._starts:
            last = self._starts[-1]
            odometer = last.odometer + last.move.length
        self._starts.append(Sample(move.start, move, odometer))
        self._times.append(move.start)
        return True
