"""One run of a scene."""

import math
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from sandbox.coroutines import Behaviour, Clock, Signal, Task, wait, wait_till
from sandbox.motion.geometry import Point
from sandbox.motion.plans import Place, instant
from sandbox.motion.routes import lay_route
from sandbox.scene.actors import PetSettings
from sandbox.scene.model import CAMERA, Cue, Scene
from sandbox.scene.takes import Push
from sandbox.world import feet, flying, free_bodies, orders, walking
from sandbox.world.actor import AnyActor, Phase
from sandbox.world.approaches import Approach, watch_approaches
from sandbox.world.declarations import Model
from sandbox.world.doors import Door, Doors
from sandbox.world.failures import Failure
from sandbox.world.feeds import join_frames, pass_on_ticks
from sandbox.world.following import follow
from sandbox.world.free_bodies import FreeBody
from sandbox.world.navigator import Navigator
from sandbox.world.nearness import watch_nearness
from sandbox.world.pet import Pet
from sandbox.world.walker import Walker

MEMORY = 12.0
"""Seconds of the past that can still be looked at: enough for the plots and the trails."""


class Author(IntEnum):
    """Who pushes a stick. Once a higher one has, a lower one's pushes no longer count."""

    SCENE = 0
    TAKE = 1
    HAND = 2


class Happening(NamedTuple):
    time: float
    cue: Cue


class World:
    def __init__(
        self, scene: Scene, models: Mapping[str, Model], clock: Clock, animated: bool, memory: float
    ) -> None:
        """`models` has each actor's. Without `animated`, there are no footsteps and no wing beats."""
        self.scene, self.clock = scene, clock
        self.failures: list[Failure] = []
        self.happenings: deque[Happening] = deque()
        self.pending_cues = 0
        self.signals: dict[str, Signal] = {}
        self.on_rate_cue: Callable[[Cue], None] = lambda cue: None
        self._doors = Doors(scene.door)
        self.doors = self._doors.by_name
        self.navigators: dict[str, Navigator] = {}
        self.free_bodies: dict[str, FreeBody] = {}
        """Each walker is moved by one of these two."""
        self._followed: set[Walker] = set()
        self.walkers = {name: self._add_walker(name, models[name], animated) for name in scene.walker}
        self.pets = {
            name: self.add_follower(name, settings, models[name], animated and name in scene.pet)
            for name, settings in scene.followers.items()
        }
        """With the scene's camera, if it has one."""
        self.camera = self.pets[CAMERA] if scene.has_camera else None
        self.actors: dict[str, AnyActor] = {**self.walkers, **self.pets}
        if memory < math.inf:
            Task.start(clock, self._forget(memory))

    @property
    def ignores_frames(self) -> bool:
        """The frame rate makes no difference to it."""
        return not self.clock.wants_frames() and all(actor.model.exact for actor in self.actors.values())

    def add_cues(self, sheet: Sequence[Cue], author: Author = Author.SCENE) -> None:
        approaches: dict[str, list[Approach]] = {}
        for index, cue in enumerate(sheet):
            if cue.when:
                fire, door = partial(self._fire, sheet, index, author), self.doors[cue.when.before].way
                his = approaches.setdefault(self.scene.walker_named(cue.when.walker), [])
                his.append(Approach(index, door, cue.when.distance, fire))
        for index, cue in enumerate(sheet):  # in the sheet's order, which settles what is due at one instant
            if cue.at is not None:
                Task.start(
                    self.clock, self._after(wait_till(cue.at), partial(self._fire, sheet, index, author))
                )
            elif cue.when and (name := self.scene.walker_named(cue.when.walker)) in approaches:
                walker, navigator, his = self.walkers[name], self.navigators.get(name), approaches.pop(name)
                watch = watch_approaches(navigator, his) if navigator else watch_nearness(walker, his)
                walker.start(watch, walker.frames(Phase.WATCHING))

    def add_follower(self, name: str, settings: PetSettings, model: Model, animated: bool = False) -> Pet:
        walker = self.walkers[self.scene.walker_named(settings.follows)]
        if not walker.smooth and walker not in self._followed:
            self._followed.add(walker)
            walker.start(
                (pass_on_ticks if walker.ticks else join_frames)(walker, walker.feed),
                walker.frames(Phase.WATCHING),
            )
        pet = Pet(name, settings, model, walker, self.failures)
        pet.mover = pet.start(follow(pet))
        if animated:
            pet.start(flying.flap(pet))
            pet.start(flying.face_target(pet))
        return pet

    def set_door(self, door: Door, closed: bool) -> None:
        if door.closed == closed:
            return
        for navigator in self.navigators.values():
            navigator.catch_up()
        self._doors.set(door, closed, self.clock.now)
        for navigator in self.navigators.values():
            navigator.notice(door)
        for body in self.free_bodies.values():
            free_bodies.notice_door(body)

    def teleport(self, name: str, point: Point) -> None:
        """A replayed log takes no orders."""
        if name in self.navigators:
            orders.teleport(self.navigators[name], point)
        elif self.walkers[name].model.steered:
            free_bodies.put_at(self.free_bodies[name], point)

    def _add_walker(self, name: str, model: Model, animated: bool) -> Walker:
        settings = self.scene.walker[name]
        route = lay_route(
            settings.waypoints(model.plans)[: 2 if model.free else None], settings.limits, settings.loop
        )
        walker = Walker(name, settings, model, instant(Place.starting(route)).move, self.clock, self.failures)
        if model.free:
            self.free_bodies[name] = body = FreeBody(walker, self._doors)
            walker.mover = walker.start(model.start(body, settings.params))
        else:
            self.navigators[name] = navigator = Navigator(walker, route, self._doors)
            orders.order(
                navigator, (orders.stand_still if settings.behaviour else walking.walk_route)(navigator)
            )
            if model.plans and not model.exact:
                walker.start(walking.split_frames_at_rest(navigator))
        if animated:
            walker.start(
                feet.footsteps(walker) if model.plans else feet.play_walk_clip(walker),
                walker.frames(Phase.WATCHING),
            )
        return walker

    def _fire(self, sheet: Sequence[Cue], index: int, author: Author) -> None:
        cue = sheet[index]
        if cue.steer is None:
            self.happenings.append(Happening(self.clock.now, cue))
        if cue.close is not None:
            self.set_door(self.doors[cue.close], True)
        elif cue.open is not None:
            self.set_door(self.doors[cue.open], False)
        elif cue.send in self.navigators and cue.to:
            orders.send(self.navigators[cue.send], cue.to)
        elif cue.teleport is not None and cue.to:
            self.teleport(cue.teleport, cue.to)
        elif cue.steer in self.free_bodies:
            pushes = cue.take.pushes if cue.take else [Push(0.0, complex(*cue.stick or (0, 0)))]
            Task.start(self.clock, self._steer(self.free_bodies[cue.steer], pushes, author))
        elif cue.fps:
            self.on_rate_cue(cue)
        if index + 1 < len(sheet) and (delay := sheet[index + 1].after) is not None:
            Task.start(self.clock, self._after(wait(delay), partial(self._fire, sheet, index + 1, author)))

    def _steer(self, body: FreeBody, pushes: Sequence[Push], author: Author) -> Behaviour:
        start = self.clock.now
        for time, stick in pushes:
            yield from self._after(wait_till(start + time), partial(free_bodies.push, body, stick, author))

    def _after(self, pause: object, fire: Callable[[], None]) -> Behaviour:
        self.pending_cues += 1
        yield pause
        fire()
        self.pending_cues -= 1

    def _forget(self, memory: float) -> Behaviour:
        while True:
            yield wait(memory / 4)
            past = self.clock.now - memory
            for actor in {*self.actors.values(), *filter(None, [self.camera])}:
                actor.forget_before(past)
            for door in self.doors.values():
                door.history.forget_before(past)
            while self.happenings and self.happenings[0].time < past:
                self.happenings.popleft()
