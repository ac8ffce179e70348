"""One run of a scene."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from sandbox.coroutines import Behaviour, Scheduler, Signal, wait
from sandbox.scene.errors import unknown
from sandbox.scene.model import Cue, Scene
from sandbox.world import cues, feet, flying, pet_models, walking
from sandbox.world.actor import Actor
from sandbox.world.door import Door
from sandbox.world.pet import Pet
from sandbox.world.scripts import SCRIPT_ERRORS, Script, behaviours_of, perform
from sandbox.world.verbs import Me
from sandbox.world.walker import Walker

MEMORY = 12.0
"""Seconds of the past that can still be looked at: enough for the plots and the trails."""


class Happening(NamedTuple):
    time: float
    cue: Cue


class World:
    def __init__(
        self,
        scene: Scene,
        script: Script | None = None,
        seed: int = 0,
        animated: bool = True,
        memory: float = MEMORY,
        on_rate_cue: Callable[[Cue, float], None] = lambda cue, now: None,
    ) -> None:
        """Without `animated`, only positions are worked out: no footsteps and no wing beats."""
        self.scene = scene
        self.scheduler = scheduler = Scheduler()
        scheduler.task_errors = SCRIPT_ERRORS
        self.failures: list[str] = []
        self.happenings: deque[Happening] = deque()
        self.pending_cues = 0
        self._on_rate_cue = on_rate_cue

        self.doors = {name: Door(name, settings) for name, settings in scene.door.items()}
        self.walkers = {
            name: Walker(name, settings, self.doors.values(), scheduler, self.failures)
            for name, settings in scene.walker.items()
        }
        self.pets = {
            name: Pet(
                name, settings, self.walkers[scene.walker_named(settings.follows)], scheduler, self.failures
            )
            for name, settings in scene.pet.items()
        }
        self.actors: dict[str, Actor] = {**self.walkers, **self.pets}

        for walker in self.walkers.values():
            walking.order(
                walker, (walking.stand_still if walker.settings.behaviour else walking.walk_route)(walker)
            )
            if animated:
                walker.start(
                    feet.footsteps(walker) if walker.plans else feet.play_walk_clip(walker), late=True
                )
        for pet in self.pets.values():
            pet.start(getattr(pet_models, pet.settings.model)(pet), late=True)
            if animated:
                pet.start(flying.flap(pet))
                pet.start(flying.look_ahead(pet))
        self.signals: dict[str, Signal] = {}
        self._start_behaviours(script, seed)
        self.add_cues(scene.cue)
        if memory < math.inf:
            scheduler.start(self._forget(memory))

    def add_cues(self, sheet: Sequence[Cue]) -> None:
        for index, cue in enumerate(sheet):
            fire = partial(self._fire, sheet, index)
            if cue.at is not None:
                self._start_timer(cues.at_time(cue.at, fire))
            elif cue.when:
                walker = self.walkers[self.scene.walker_named(cue.when.walker)]
                door = self.doors[cue.when.before]
                walker.start(cues.on_every_approach(walker, door, cue.when.distance, fire), late=True)

    def set_door(self, door: Door, closed: bool) -> None:
        if door.closed == closed:
            return
        for walker in self.walkers.values():
            walker.catch_up()
        door.history.add(self.scheduler.now, closed)
        for walker in self.walkers.values():
            walker.notice(door)

    def _start_behaviours(self, script: Script | None, seed: int) -> None:
        wanted = {name: each.behaviour for name, each in self.scene.actors.items() if each.behaviour}
        available = behaviours_of(script) if wanted else {}
        for name, behaviour in wanted.items():
            if behaviour not in available:
                raise unknown("behaviour", behaviour, available)
            actor = self.actors[name]
            actor.script = actor.start(perform(available[behaviour], Me(actor, self, seed)), late=True)

    def _fire(self, sheet: Sequence[Cue], index: int) -> None:
        cue = sheet[index]
        self.happenings.append(Happening(self.scheduler.now, cue))
        if cue.close is not None:
            self.set_door(self.doors[cue.close], True)
        elif cue.open is not None:
            self.set_door(self.doors[cue.open], False)
        elif cue.send is not None and cue.to:
            walking.send(self.walkers[cue.send], cue.to)
        elif cue.teleport is not None and cue.to:
            walking.teleport(self.walkers[cue.teleport], cue.to)
        else:
            self._on_rate_cue(cue, self.scheduler.now)
        if index + 1 < len(sheet) and (delay := sheet[index + 1].after) is not None:
            self._start_timer(cues.after_delay(delay, partial(self._fire, sheet, index + 1)))

    def _start_timer(self, timer: Behaviour) -> None:
        def counted() -> Behaviour:
            self.pending_cues += 1
            yield from timer
            self.pending_cues -= 1

        self.scheduler.start(counted())

    def _forget(self, memory: float) -> Behaviour:
        while True:
            yield wait(memory / 4)
            past = self.scheduler.now - memory
            for actor in self.actors.values():
                actor.forget_before(past)
            for door in self.doors.values():
                door.history.forget_before(past)
            while self.happenings and self.happenings[0].time < past:
                self.happenings.popleft()
