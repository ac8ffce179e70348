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
        velocity = self.move.velocity(self.time) if self.move.curved and not self.move.tangent else 0j
        return math.degrees(cmath.phase(velocity)) if abs(velocity) > 1e-6 else self.move.heading(self.time)

    def later(self, time: float) -> Sample:
        """Return a later sample in the same move. This sample must be at the start of its move."""
        move = self.move
        return Sample(clamp(time, move.start, move.end), move, self.odometer + move.covered(time))


class Forecast:
    """A walker's future moves. They are worked out only as far as they are read, so there may be no end to them."""

    def __init__(self, moves: Iterator[Move], origin: tuple[object, ...] = ()) -> None:
        """`origin` is everything that the moves are worked out from. Its first item must be hashable.

        Forecasts of equal origins are equal, so that lanes can share the footsteps and marks that are made from them.
        """
        self.source, self._origin = moves, origin or (object(),)
        self._hash = hash(self._origin[0])
        self._starts: list[Sample] = []
        self._times: list[float] = []
        self._forgotten = 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Forecast) and self._origin == other._origin

    def __hash__(self) -> int:
        return self._hash

    def __iter__(self) -> Iterator[Move]:
        return (start.move for start in self.after(-math.inf))

    def after(self, time: float) -> Iterator[Sample]:
        """Yield a sample at the start of the move under way at `time`, and of each later move."""
        starts, index = self._starts, self._forgotten + self._find(time)
        while index - self._forgotten < len(starts) or self._extend():
            yield starts[max(index - self._forgotten, 0)]
            index += 1

    def at(self, time: float) -> Sample:
        return self._starts[self._find(time)].later(time)

    def reaching(self, odometer: float, after: float) -> Sample | None:
        """Return the sample at which the walker has first covered the distance `odometer`, if he ever does."""
        starts, index = self._starts, self._find(after)
        while index < len(starts) or self._extend():
            start, index = starts[index], index + 1
            if start.odometer + start.move.length >= odometer - NO_DISTANCE:
                return start.later(max(start.move.time_at(odometer - start.odometer), after))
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
        count = max(bisect_right(self._times, time) - 1, 0)
        del self._starts[:count], self._times[:count]
        self._forgotten += count

    def _find(self, time: float) -> int:
        """Work the moves out as far as `time`, and return the index of the one that is under way then."""
        starts = self._starts
        while (not starts or starts[-1].move.end <= time) and self._extend():
            pass
        return bisect_right(self._times, time, 1) - 1

    def _extend(self) -> bool:
        last = self._starts[-1] if self._starts else None
        if move := None if last and last.move.end == math.inf else next(self.source, None):
            self._starts.append(Sample(move.start, move, last.odometer + last.move.length if last else 0.0))
            self._times.append(move.start)
        return move is not None
