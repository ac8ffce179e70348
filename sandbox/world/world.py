"""One run of a scene."""

import math
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from sandbox.coroutines import Behaviour, Clock, Signal, Task, wait, wait_till
from sandbox.motion.plans import Place, instant
from sandbox.motion.routes import lay_route
from sandbox.scene.model import Cue, Scene
from sandbox.world import feet, flying, orders, walking
from sandbox.world.actor import AnyActor
from sandbox.world.approaches import Approach, watch_approaches
from sandbox.world.declarations import Model
from sandbox.world.doors import Door, Doors
from sandbox.world.failures import Failure
from sandbox.world.following import follow
from sandbox.world.navigator import Navigator
from sandbox.world.pet import Pet
from sandbox.world.walker import Walker, join_frames

MEMORY = 12.0
"""Seconds of the past that can still be looked at: enough for the plots and the trails."""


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
        self.navigators = {name: self._add_walker(name, models[name], animated) for name in scene.walker}
        self.walkers = {name: each.walker for name, each in self.navigators.items()}
        for name in dict.fromkeys(scene.walker_named(pet.follows) for pet in scene.pet.values()):
            if not models[name].exact:
                self.walkers[name].start(join_frames(self.walkers[name]), late=True)
        self.pets = {name: self._add_pet(name, models[name], animated) for name in scene.pet}
        self.actors: dict[str, AnyActor] = {**self.walkers, **self.pets}
        if memory < math.inf:
            Task.start(clock, self._forget(memory))

    def add_cues(self, sheet: Sequence[Cue]) -> None:
        approaches: dict[str, list[Approach]] = {}
        for index, cue in enumerate(sheet):
            if cue.when:
                approach = Approach(
                    index,
                    self.doors[cue.when.before].way,
                    cue.when.distance,
                    partial(self._fire, sheet, index),
                )
                approaches.setdefault(self.scene.walker_named(cue.when.walker), []).append(approach)
        for index, cue in enumerate(sheet):  # in the sheet's order, which settles what is due at one instant
            if cue.at is not None:
                Task.start(self.clock, self._after(wait_till(cue.at), partial(self._fire, sheet, index)))
            elif cue.when and (his := approaches.pop(name := self.scene.walker_named(cue.when.walker), None)):
                self.walkers[name].start(watch_approaches(self.navigators[name], his), late=True)

    def set_door(self, door: Door, closed: bool) -> None:
        if door.closed == closed:
            return
        for navigator in self.navigators.values():
            navigator.catch_up()
        self._doors.set(door, closed, self.clock.now)
        for navigator in self.navigators.values():
            navigator.notice(door)

    def _add_walker(self, name: str, model: Model, animated: bool) -> Navigator:
        settings = self.scene.walker[name]
        route = lay_route(settings.waypoints, settings.limits, settings.loop)
        walker = Walker(name, settings, model, instant(Place.starting(route)).move, self.clock, self.failures)
        navigator = Navigator(walker, route, self._doors)
        orders.order(navigator, (orders.stand_still if settings.behaviour else walking.walk_route)(navigator))
        if model.plans and not model.exact:
            walker.start(walking.split_frames_at_rest(navigator))
        if animated:
            walker.start(feet.footsteps(walker) if model.plans else feet.play_walk_clip(walker), late=True)
        return navigator

    def _add_pet(self, name: str, model: Model, animated: bool) -> Pet:
        settings = self.scene.pet[name]
        pet = Pet(
            name, settings, model, self.walkers[self.scene.walker_named(settings.follows)], self.failures
        )
        pet.mover = pet.start(follow(pet), late=True)
        if animated:
            pet.start(flying.flap(pet))
            pet.start(flying.face_target(pet))
        return pet

    def _fire(self, sheet: Sequence[Cue], index: int) -> None:
        cue = sheet[index]
        self.happenings.append(Happening(self.clock.now, cue))
        if cue.close is not None:
            self.set_door(self.doors[cue.close], True)
        elif cue.open is not None:
            self.set_door(self.doors[cue.open], False)
        elif cue.send is not None and cue.to:
            orders.send(self.navigators[cue.send], cue.to)
        elif cue.teleport is not None and cue.to:
            orders.teleport(self.navigators[cue.teleport], cue.to)
        else:
            self.on_rate_cue(cue)
        if index + 1 < len(sheet) and (delay := sheet[index + 1].after) is not None:
            Task.start(self.clock, self._after(wait(delay), partial(self._fire, sheet, index + 1)))

    def _after(self, pause: object, fire: Callable[[], None]) -> Behaviour:
        self.pending_cues += 1
        yield pause
        fire()
        self.pending_cues -= 1

    def _forget(self, memory: float) -> Behaviour:
        while True:
            yield wait(memory / 4)
            past = self.clock.now - memory
            for actor in self.actors.values():
                actor.forget_before(past)
            for door in self.doors.values():
                door.history.forget_before(past)
            while self.happenings and self.happenings[0].time < past:
                self.happenings.popleft()
