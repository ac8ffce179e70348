"""What a behaviour can do. `Me` is public: it is the one argument of every script's behaviour."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from sandbox.coroutines import Behaviour, Signal, Task, until, wait
from sandbox.files.limits import MAX_COORDINATE
from sandbox.library.verbs import WalkingVerbs, check_one_place
from sandbox.motion.geometry import Point
from sandbox.motion.routes import Waypoint, link_route
from sandbox.scene.fields import known_name
from sandbox.scene.words import ENGLISH, Words
from sandbox.scripts.player_verbs import PlayerVerbs
from sandbox.world import orders
from sandbox.world.actor import AnyActor
from sandbox.world.failures import no_such_member
from sandbox.world.navigator import Navigator
from sandbox.world.walker import WalkerActor
from sandbox.world.world import World

Where: TypeAlias = str | Sequence[float]
"""A place: a point, or the name of an actor, which stands for where that actor is now."""


class Me(WalkingVerbs, PlayerVerbs):
    """An actor, as its own behaviour sees it. Yield the methods that take time, and just call the others."""

    def __init__(self, actor: AnyActor, world: World, seed: int, words: Words = ENGLISH) -> None:
        """`words` translates what it says."""
        super().__init__()
        self._words = words
        self._actor = actor
        self._world = world
        self._speaking: Task | None = None
        """The task that will take the speech bubble away."""
        self.name = actor.name
        self.random = random.Random(f"{seed} {actor.name}")
        """A seeded random generator, so that every lane and every replay draws the same numbers."""

    @property
    def now(self) -> float:
        return self._world.clock.now

    @property
    def position(self) -> Point:
        position, _ = self._actor.pose_now()
        return position

    @position.setter
    def position(self, _: object) -> None:
        raise AttributeError(
            "me.position can't be set. Write `me.teleport(place)` or `yield me.walk_to(place)`."
        )

    @property
    def facing(self) -> float:
        _, facing = self._actor.pose_now()
        return facing

    @facing.setter
    def facing(self, _: object) -> None:
        raise AttributeError("me.facing can't be set. Write `yield me.turn_to(degrees)`.")

    @property
    def route(self) -> list[Point]:
        """The points of the actor's route in the scene."""
        return [point.at for point in self._walker.settings.route]

    def position_of(self, where: Where) -> Point:
        """Return a place as a point."""
        return self._read_place(where)

    def near(self, where: Where, distance: float | None = None) -> Behaviour:
        """Wait until an actor or a point is within `distance`, by default a metre. It is tested every 0.01 s."""
        self.position_of(where)  # a bad place is reported now, at the script's own line
        if distance is None:
            distance = self._actor.metre
        return until(lambda: math.dist(self.position, self.position_of(where)) <= distance)

    def teleport(self, where: Where, *mistake: object) -> None:
        """Put the walker at a place, at rest. It takes no time."""
        check_one_place("teleport", where, *mistake)
        self._world.teleport(self._walker.name, self.position_of(where))

    def say(self, text: object, seconds: float = 1.5, *, at: Where | None = None) -> None:
        """Show a speech bubble. With `at`, it stays at that place and marks it, as for a noise. It takes no time."""
        pause = wait(seconds)  # made here, so that a bad time is reported at the script's own line
        place = None
        if at is not None:
            place = self.position_of(at)
        self._actor.speech_places.add(self.now, place)
        speech = self._actor.speech
        speech.add(self.now, self._words.plain(str(text)))
        if self._speaking:
            self._speaking.cancel()

        def fall_silent() -> Behaviour:
            yield pause
            speech.add(self.now, "")

        self._speaking = Task.start(self._world.clock, fall_silent())

    def open(self, door: str) -> None:
        self._set_door(door, closed=False)

    def close(self, door: str) -> None:
        self._set_door(door, closed=True)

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
        doors = self._world.doors
        door = doors[known_name("door", name, doors)]
        self._world.set_door(door, closed)

    def _read_place(self, where: Where) -> Point:
        """On the stage, a place may be an actor's name too, and has to lie within a scene's bounds."""
        if isinstance(where, str):
            name = known_name("actor", where, self._world.actors)
            position, _ = self._world.actors[name].pose_now()
            return position
        try:
            x, y = super()._read_place(where)
        except TypeError:
            raise TypeError(
                f"a place is a point such as (3, 1.5) or an actor's name, not {where!r}"
            ) from None
        if max(abs(x), abs(y)) > MAX_COORDINATE * self._actor.metre:
            raise ValueError(f"coordinates must be within ±{MAX_COORDINATE // 1000} km, not {where!r}")
        return x, y

    # How the walking verbs move a walker on the stage

    @property
    def _navigator(self) -> Navigator:
        return self._world.navigators[self.name]

    def _walk(self, give_order: Callable[[], None]) -> Behaviour:
        if self._walker.name not in self._world.navigators:
            raise TypeError(
                f"{self.name} takes no orders to walk or turn, since his model is {self._walker.settings.model}. "
                'Give him a model that follows a route, such as "planned", or move a player with `me.velocity`.'
            )
        return super()._walk(give_order)

    def _order_route(self, points: Iterable[Point] | None, loop: bool, speed: float | None) -> None:
        navigator = self._navigator
        if points is None:
            waypoints = self._walker.settings.waypoints(navigator.plans)
        else:
            waypoints = [Waypoint(at, corner_distance=navigator.corner_distance) for at in points]
        handling = self._walker.handling
        if speed is not None:
            handling = replace(handling, top_speed=speed)
        route = link_route(waypoints, handling, loop)
        orders.order(navigator, orders.head_for(navigator, route, handling))

    def _order_turn(self, heading: float) -> None:
        orders.order(self._navigator, orders.turn_on_the_spot(self._navigator, heading))

    def _order_stop(self) -> None:
        mover = self._walker.mover
        if mover and not mover.done:
            orders.order(self._navigator, orders.stand_still(self._navigator))

    def _coming_arrival(self) -> Signal | None:
        mover = self._walker.mover
        if mover and mover.done and not mover.error:
            return None
        return self._navigator.arrived
