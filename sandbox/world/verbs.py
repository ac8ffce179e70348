"""What a behaviour can do. `Me` is public: it is the one argument of every script's behaviour."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from types import GeneratorType
from typing import TYPE_CHECKING, TypeAlias

from sandbox.coroutines import Behaviour, CoroutineError, Signal, Task, until, wait
from sandbox.motion.geometry import Point, bearing
from sandbox.motion.routes import Waypoint, lay_route
from sandbox.scene.errors import unknown
from sandbox.scene.fields import MAX_COORDINATE
from sandbox.world import walking
from sandbox.world.actor import Actor
from sandbox.world.walker import Walker

if TYPE_CHECKING:
    from sandbox.world.world import World

MOST_ORDERS_AT_ONCE = 500
"""A walk costs far more than a resume, so the scheduler's own guard would take seconds to stop such a loop."""

Where: TypeAlias = str | Sequence[float]
"""A point, or the name of an actor for where that one is now."""


class Me:
    """An actor, as its own behaviour sees it. What takes time is yielded; the rest is just called."""

    def __init__(self, actor: Actor, world: World, seed: int) -> None:
        self._actor, self._world = actor, world
        self._speaking: Task | None = None
        self._orders = 0.0, 0
        """When the latest burst of walks began, and how many it has had."""
        self.name = actor.name
        self.random = random.Random(f"{seed} {actor.name}")
        """Seeded, so that every lane and every replay draws the same numbers."""

    @property
    def now(self) -> float:
        return self._world.scheduler.now

    @property
    def position(self) -> Point:
        return self._actor.position_at(self.now)

    @property
    def facing(self) -> float:
        return self._actor.facing_at(self.now)

    @property
    def route(self) -> list[Point]:
        """The points of his route in the scene."""
        return [point.at for point in self._walker.settings.route]

    def position_of(self, where: Where) -> Point:
        if isinstance(where, str):
            if where not in self._world.actors:
                raise unknown("actor", where, self._world.actors)
            return self._world.actors[where].position_at(self.now)
        try:
            x, y = map(float, where)
        except (TypeError, ValueError):
            raise TypeError(
                f"a place is a point such as (3, 1.5) or an actor's name, not {where!r}"
            ) from None
        if not (abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE):
            raise ValueError(f"coordinates must be within ±{MAX_COORDINATE // 1000} km, not {where!r}")
        return x, y

    def walk_to(self, where: Where) -> Behaviour:
        """Walk there and stop."""
        return _named("walk_to", self.follow_route([where]))

    def follow_route(self, points: Iterable[Where] | None = None, loop: bool = False) -> Behaviour:
        """Walk through the points, by default those of his own route, and stop at the last or loop."""
        walker = self._walker
        waypoints = (
            walker.settings.waypoints if points is None else [Waypoint(self.position_of(p)) for p in points]
        )
        if not waypoints:
            raise ValueError("follow_route() needs at least one point")
        route = lay_route(waypoints, walker.limits, loop)
        return _named("follow_route", self._walk(walking.head_for(walker, route)))

    def turn_to(self, toward: float | Where) -> Behaviour:
        """Turn on the spot, to a heading in degrees or toward a place."""
        walker = self._walker
        heading = (
            toward if isinstance(toward, int | float) else bearing(self.position, self.position_of(toward))
        )
        if not math.isfinite(heading):
            raise ValueError(f"a heading must be a finite number of degrees, not {heading}")
        return _named("turn_to", self._walk(walking.turn_on_the_spot(walker, heading)))

    def near(self, where: Where, distance: float = 1.0) -> Behaviour:
        """Wait until an actor or a point is within `distance`. It is tested every 0.01 s of scene time."""
        self.position_of(where)
        return until(lambda: math.dist(self.position, self.position_of(where)) <= distance)

    def teleport(self, where: Where) -> None:
        walking.teleport(self._walker, self.position_of(where))

    def say(self, text: object, seconds: float = 1.5) -> None:
        """Show a speech bubble. It takes no time."""
        pause, speech = wait(seconds), self._actor.speech
        speech.add(self.now, str(text))
        if self._speaking:
            self._speaking.cancel()

        def fall_silent() -> Behaviour:
            yield pause
            speech.add(self.now, "")

        self._speaking = self._world.scheduler.start(fall_silent())

    def open(self, door: str) -> None:
        self._set_door(door, False)

    def close(self, door: str) -> None:
        self._set_door(door, True)

    def signal(self, name: str) -> Signal:
        """The signal of that name, which all the scene's actors share."""
        return self._world.signals.setdefault(name, Signal(name))

    @property
    def _walker(self) -> Walker:
        if not isinstance(self._actor, Walker):
            raise TypeError(f"{self.name} is a pet, which its model moves; only a walker can do this")
        return self._actor

    def _set_door(self, name: str, closed: bool) -> None:
        if name not in self._world.doors:
            raise unknown("door", name, self._world.doors)
        self._world.set_door(self._world.doors[name], closed)

    def _walk(self, legs: Behaviour) -> Behaviour:
        """Give the order, and wait until he has come to rest. If this is cancelled, he brakes to a stop."""
        walker, (instant, count) = self._walker, self._orders
        self._orders = mine = (instant, count + 1) if self.now - instant < 1e-3 else (self.now, 1)
        if count >= MOST_ORDERS_AT_ONCE:
            raise CoroutineError(
                f"{count:,} walks in no time: a walk to where he already is ends at once. "
                "Let time pass in this loop, with `yield wait(0.1)`."
            )
        walking.order(walker, legs)
        try:
            if walker.walk and not walker.walk.done:
                yield walker.arrived
        finally:
            if self._orders is mine and walker.walk and not walker.walk.done:
                walking.order(walker, walking.stand_still(walker))


def _named(verb: str, behaviour: Behaviour) -> Behaviour:
    """So that the inspector shows what the script called."""
    assert isinstance(behaviour, GeneratorType)
    behaviour.__name__ = verb
    return behaviour
