"""What a behaviour can do. `Me` is public: it is the one argument of every script's behaviour."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from types import GeneratorType
from typing import TYPE_CHECKING, Any, TypeAlias

from sandbox.coroutines import Behaviour, CoroutineError, Signal, Task, until, wait
from sandbox.files.limits import MAX_COORDINATE
from sandbox.motion.geometry import Point, bearing
from sandbox.motion.routes import Waypoint, link_route
from sandbox.scene.fields import known_name
from sandbox.world import orders
from sandbox.world.actor import AnyActor
from sandbox.world.failures import no_such_member
from sandbox.world.navigator import Navigator
from sandbox.world.walker import WalkerActor
from sandbox.world.world import World

MOST_ORDERS_AT_ONCE = 500
"""A walk costs far more than a resume, so the scheduler's own guard would take seconds to stop such a loop."""

Where: TypeAlias = str | Sequence[float]
"""A place: a point, or the name of an actor, which stands for where that actor is now."""


class Me:
    """An actor, as its own behaviour sees it. Yield the methods that take time, and just call the others."""

    def __init__(self, actor: AnyActor, world: World, seed: int) -> None:
        self._actor, self._world = actor, world
        self._speaking: Task | None = None
        self._orders = 0.0, 0
        """When the latest burst of walks began, and how many it has had."""
        self.name = actor.name
        self.random = random.Random(f"{seed} {actor.name}")
        """A seeded random generator, so that every lane and every replay draws the same numbers."""

    @property
    def now(self) -> float:
        return self._world.clock.now

    @property
    def position(self) -> Point:
        return self._actor.pose_now()[0]

    @position.setter
    def position(self, _: object) -> None:
        raise AttributeError(
            "me.position can't be set. Write `me.teleport(place)` or `yield me.walk_to(place)`."
        )

    @property
    def facing(self) -> float:
        return self._actor.pose_now()[1]

    @facing.setter
    def facing(self, _: object) -> None:
        raise AttributeError("me.facing can't be set. Write `yield me.turn_to(degrees)`.")

    @property
    def route(self) -> list[Point]:
        """The points of the actor's route in the scene."""
        return [point.at for point in self._walker.settings.route]

    def position_of(self, where: Where) -> Point:
        if isinstance(where, str):
            return self._world.actors[known_name("actor", where, self._world.actors)].pose_now()[0]
        try:
            x, y = map(float, where)
        except (TypeError, ValueError):
            raise TypeError(
                f"a place is a point such as (3, 1.5) or an actor's name, not {where!r}"
            ) from None
        if not (abs(x) <= (furthest := MAX_COORDINATE * self._actor.metre) and abs(y) <= furthest):
            raise ValueError(f"coordinates must be within ±{MAX_COORDINATE // 1000} km, not {where!r}")
        return x, y

    def walk_to(self, where: Where, *slip: object) -> Behaviour:
        """Walk to a point or an actor, and stop there."""
        _one_place("walk_to", where, *slip)
        return _named("walk_to", self.follow_route([where]))

    def follow_route(self, points: Iterable[Where] | None = None, loop: bool = False) -> Behaviour:
        """Walk through the points, by default the walker's own route, and then stop or loop."""
        settings, rounded = self._walker.settings, self._walker.model.plans
        waypoints = (
            settings.waypoints(rounded)
            if points is None
            else [
                Waypoint(self.position_of(point), corner_distance=rounded * settings.corner_distance)
                for point in points
            ]
        )
        if not waypoints:
            raise ValueError("follow_route() needs at least one point")
        route = link_route(waypoints, settings.handling_for(rounded), loop)
        return _named("follow_route", self._walk(partial(orders.head_for, route=route)))

    def turn_to(self, toward: float | Where, *slip: object) -> Behaviour:
        """Turn on the spot, to a heading in degrees or toward a place."""
        _one_place("turn_to", toward, *slip)
        heading = (
            toward if isinstance(toward, int | float) else bearing(self.position, self.position_of(toward))
        )
        if not math.isfinite(heading):
            raise ValueError(f"a heading must be a finite number of degrees, not {heading}")
        return _named("turn_to", self._walk(partial(orders.turn_on_the_spot, heading=heading)))

    def near(self, where: Where, distance: float | None = None) -> Behaviour:
        """Wait until an actor or a point is within `distance`, by default a metre. It is tested every 0.01 s."""
        self.position_of(where)
        reach = self._actor.metre if distance is None else distance
        return until(lambda: math.dist(self.position, self.position_of(where)) <= reach)

    def teleport(self, where: Where, *slip: object) -> None:
        _one_place("teleport", where, *slip)
        self._world.teleport(self._walker.name, self.position_of(where))

    def say(self, text: object, seconds: float = 1.5) -> None:
        """Show a speech bubble. It takes no time."""
        pause, speech = wait(seconds), self._actor.speech
        speech.add(self.now, str(text))
        if self._speaking:
            self._speaking.cancel()

        def fall_silent() -> Behaviour:
            yield pause
            speech.add(self.now, "")

        self._speaking = Task.start(self._world.clock, fall_silent())

    def open(self, door: str) -> None:
        self._set_door(door, False)

    def close(self, door: str) -> None:
        self._set_door(door, True)

    def signal(self, name: str) -> Signal:
        """Return the signal of that name, which all the scene's actors share."""
        return self._world.signals.setdefault(name, Signal(name))

    if not TYPE_CHECKING:  # hidden from the type checker, which would otherwise accept any member

        def __getattr__(self, name: str) -> Any:
            raise no_such_member("me", name, dir(self))

    @property
    def _walker(self) -> WalkerActor:
        if not isinstance(self._actor, WalkerActor):
            raise TypeError(f"{self.name} is a pet, which its model moves; only a walker can do this")
        return self._actor

    def _set_door(self, name: str, closed: bool) -> None:
        self._world.set_door(self._world.doors[known_name("door", name, self._world.doors)], closed)

    def _walk(self, walk: Callable[[Navigator], Behaviour]) -> Behaviour:
        """Order a walk, and wait until the walker has come to rest. If this is cancelled, he brakes to a stop."""
        while not (navigator := self._world.navigators.get(self._walker.name)):
            yield wait(math.inf)  # a player or a replay takes no orders to walk
        actor, (instant, count) = self._actor, self._orders
        self._orders = mine = (instant, count + 1) if self.now - instant < 1e-3 else (self.now, 1)
        if count >= MOST_ORDERS_AT_ONCE:
            raise CoroutineError(
                f"{count:,} walks in no time: a walk to where he already is ends at once. "
                "Let time pass in this loop, with `yield wait(0.1)`."
            )
        orders.order(navigator, walk(navigator))
        try:
            if actor.mover and not (actor.mover.done and not actor.mover.error):
                yield navigator.arrived
        finally:
            if self._orders is mine and actor.mover and not actor.mover.done:
                orders.order(navigator, orders.stand_still(navigator))


def _one_place(verb: str, *given: object) -> None:
    """Explain the common slip of writing `walk_to(3, 1)` for `walk_to((3, 1))`."""
    if len(given) > 1:
        raise TypeError(f"a place is one argument: write `me.{verb}({given})`.")


def _named(verb: str, behaviour: Behaviour) -> Behaviour:
    """Rename a generator, so that the inspector shows the verb that the script called."""
    assert isinstance(behaviour, GeneratorType)
    behaviour.__name__ = verb
    return behaviour
