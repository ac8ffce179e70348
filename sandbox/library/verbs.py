"""The verbs that move a walker, written once for a script's `me` and for the library's `Walker`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from types import GeneratorType
from typing import Any

from sandbox.coroutines import Behaviour, CoroutineError, Signal
from sandbox.coroutines.forgotten import MUST_BE_YIELDED
from sandbox.coroutines.task import Awaitable, Outcome, Task
from sandbox.library.maths import bearing, clamp

# A walk costs far more than a resume, so the scheduler's own guard would take seconds to stop an endless loop.
MOST_WALKS_AT_ONCE = 500
# Walks that are ordered within this many seconds count as ordered at once.
AT_ONCE = 1e-3
# A walk's speed is kept between this and its inverse, so that its square fits in a float.
FASTEST_WALK = 1e30


class WalkingVerbs(ABC):
    """Checks an order, gives it when it is yielded, and waits until the walker has carried it out."""

    def __init__(self) -> None:
        self._walks_ordered = 0
        self._burst_began = 0.0
        self._walks_in_burst = 0  # how many walks have been ordered at once, at the time `_burst_began`

    def walk_to(self, where: Any, *mistake: object, speed: float | None = None) -> Behaviour:
        """Walk to a place, and stop there. `speed` replaces `top_speed` for this walk."""
        check_one_place("walk_to", where, *mistake)
        return _named("walk_to", self.follow_route([where], speed=speed))

    def follow_route(
        self, points: Iterable[Any] | None = None, loop: bool = False, *, speed: float | None = None
    ) -> Behaviour:
        """Walk through the places, by default his own route, and then stop or loop.

        `speed` replaces `top_speed` for this walk.
        """
        if loop not in (True, False):
            raise TypeError(f"loop is True or False, not {loop!r:.40}. For a speed, write `speed=`.")
        if speed is not None:
            speed = _read_speed(speed)
        if points is not None:
            points = [self._read_place(where) for where in points]
            if not points:
                raise ValueError("follow_route() needs at least one point")
        walk = self._walk(lambda: self._order_route(points, loop, speed))
        return _named("follow_route", walk)

    def turn_to(self, toward: Any, *mistake: object) -> Behaviour:
        """Turn on the spot, to a heading in degrees or toward a place."""
        check_one_place("turn_to", toward, *mistake)
        if _is_number(toward):
            heading = float(toward)
        else:
            way = complex(*self._read_place(toward)) - complex(*self.position)
            heading = bearing(way)
        if not math.isfinite(heading):
            raise ValueError(f"a heading must be a finite number of degrees, not {heading}")
        turn = self._walk(lambda: self._order_turn(heading))
        return _named("turn_to", turn)

    def _walk(self, give_order: Callable[[], None]) -> Behaviour:
        """Give an order, and wait until the walker has come to rest. If this is cancelled, he brakes to a stop."""
        task = yield _OwnTask()
        self._count_walk()
        this_walk = self._walks_ordered
        give_order()
        arrival = self._coming_arrival()
        if arrival is None:
            return
        try:
            yield arrival
        finally:
            # Python runs this block for a discarded game too, which must not be set going again.
            is_cancelled = task.done
            has_new_order = self._walks_ordered != this_walk
            if is_cancelled and not has_new_order:
                self._order_stop()

    def _count_walk(self) -> None:
        """Count an order to walk, and stop a behaviour that gives them without ever letting time pass."""
        self._walks_ordered += 1
        if self.now - self._burst_began >= AT_ONCE:
            self._burst_began = self.now
            self._walks_in_burst = 0
        if self._walks_in_burst >= MOST_WALKS_AT_ONCE:
            raise CoroutineError(
                f"{MOST_WALKS_AT_ONCE:,} walks in no time: a walk to where he already is ends at once. "
                "Let time pass in this loop, with `yield wait(0.1)`."
            )
        self._walks_in_burst += 1

    def _read_place(self, where: Any) -> tuple[float, float]:
        """Return a place as two floats."""
        try:
            x, y = where
            is_point = _is_number(x) and _is_number(y)
        except (TypeError, ValueError):
            is_point = False
        if not is_point:
            raise TypeError(f"a place is a point such as (3, 1.5), not {where!r}")
        if not (math.isfinite(x) and math.isfinite(y)):
            raise ValueError(f"coordinates must be finite, not {where!r}")
        return float(x), float(y)

    # What each kind of walker supplies

    @property
    @abstractmethod
    def now(self) -> float:
        """The time in seconds."""

    @property
    @abstractmethod
    def position(self) -> tuple[float, float]:
        """Where he is at this instant."""

    @abstractmethod
    def _order_route(
        self, points: Iterable[tuple[float, float]] | None, loop: bool, speed: float | None
    ) -> None:
        """Send him through the points. None stands for his own route, or for his own top speed."""

    @abstractmethod
    def _order_turn(self, heading: float) -> None:
        """Make him stop, and then turn on the spot."""

    @abstractmethod
    def _order_stop(self) -> None:
        """Make him brake to a stop, if he is on his way."""

    @abstractmethod
    def _coming_arrival(self) -> Signal | None:
        """Return the signal that fires when he has carried out his order, or None if he has already."""


MUST_BE_YIELDED.extend([WalkingVerbs.walk_to, WalkingVerbs.follow_route, WalkingVerbs.turn_to])


class _OwnTask(Awaitable):
    """Yielding this takes no time, and gives the task that yields it."""

    def suspend(self, task: Task) -> Outcome:
        return task, None


def check_one_place(verb: str, *given: object) -> None:
    """Explain the common mistakes of writing `walk_to(3, 1)` for `walk_to((3, 1))`, and of leaving out `speed=`."""
    if len(given) == 1:
        return
    if verb == "walk_to" and not _is_number(given[0]):
        raise TypeError(f"walk_to takes one place. For a speed, write `me.walk_to({given[0]!r}, speed=2)`.")
    raise TypeError(f"a place is one argument: write `me.{verb}({given})`.")


def _is_number(value: object) -> bool:
    """Whether it is a number of any kind, such as NumPy's. An array has a length, and is not one."""
    return hasattr(value, "__float__") and not hasattr(value, "__len__")


def _read_speed(speed: float) -> float:
    if not _is_number(speed) or not 0 < speed < math.inf:
        raise ValueError(f"speed must be a finite number above 0, not {speed!r}")
    return clamp(float(speed), 1 / FASTEST_WALK, FASTEST_WALK)


def _named(verb: str, behaviour: Behaviour) -> Behaviour:
    """Rename a generator after the verb that made it, which is the name that an inspector shows."""
    assert isinstance(behaviour, GeneratorType)
    behaviour.__name__ = verb
    return behaviour
