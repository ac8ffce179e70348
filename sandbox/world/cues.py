"""Schedules a list of cues, and carries out each one's action."""

from collections.abc import Sequence
from functools import partial

from sandbox.coroutines import Behaviour, Task, wait, wait_till
from sandbox.scene.cues import Cue, Detour
from sandbox.scene.takes import Push
from sandbox.world import orders
from sandbox.world.actor import FrameOrder
from sandbox.world.approaches import DoorCue, watch_approaches, watch_nearness
from sandbox.world.controller import Controller
from sandbox.world.detours import take_detour
from sandbox.world.pad import Author
from sandbox.world.world import Happening, World


class CueSheet:
    """A list of cues in one world. A cue fires `at` a time, `after` the cue above it, or `when` a door is near."""

    def __init__(self, world: World, cues: Sequence[Cue], author: Author = Author.SCENE) -> None:
        """`author` is the source of any player's input in the cues."""
        self._world = world
        self._cues = cues
        self._author = author

    def start(self) -> None:
        """Schedule the cues in the scene's order, which decides what happens first at one instant."""
        world = self._world
        watched: set[str] = set()
        for index, cue in enumerate(self._cues):
            if cue.at is not None:
                Task.start(world.clock, self._fire_after(wait_till(cue.at), index))
            elif cue.when:
                name = world.scene.walker_named(cue.when.walker)
                if name not in watched:
                    watched.add(name)
                    self._watch_walker(name)

    def _watch_walker(self, name: str) -> None:
        """Start the one task that fires all of a walker's `when` cues."""
        world = self._world
        door_cues = []
        for index, cue in enumerate(self._cues):
            if cue.when and world.scene.walker_named(cue.when.walker) == name:
                doorway = world.doors[cue.when.before].way
                door_cues.append(DoorCue(index, doorway, cue.when.distance, partial(self._fire, index)))

        walker = world.walkers[name]
        if name in world.navigators:
            watch = watch_approaches(world.navigators[name], door_cues)
        else:
            watch = watch_nearness(walker, door_cues)
        walker.start(watch, walker.frames(FrameOrder.WATCHING))

    def _fire_after(self, pause: object, index: int) -> Behaviour:
        self._world.pending_cues += 1
        yield pause
        self._fire(index)
        self._world.pending_cues -= 1

    def _fire(self, index: int) -> None:
        """Carry out a cue's action, and schedule the next cue if that comes `after` this one."""
        world = self._world
        cue = self._cues[index]
        if isinstance(cue, Detour):
            take_detour(world, cue)
            return
        if cue.steer is None:  # a player's input is recorded by his pad instead
            world.happenings.append(Happening(world.clock.now, cue))

        if cue.close is not None:
            world.set_door(world.doors[cue.close], closed=True)
        elif cue.open is not None:
            world.set_door(world.doors[cue.open], closed=False)
        elif cue.send in world.navigators and cue.to:
            orders.send(world.navigators[cue.send], cue.to)
        elif cue.teleport is not None and cue.to:
            world.teleport(cue.teleport, cue.to)
        elif cue.steer in world.controllers:
            self._steer(world.controllers[cue.steer], cue)
        elif cue.fps:
            for switch_rate in world.on_rate_cue:
                switch_rate(cue)

        following = index + 1
        if following < len(self._cues):
            delay = self._cues[following].after
            if delay is not None:
                Task.start(world.clock, self._fire_after(wait(delay), following))

    def _steer(self, controller: Controller, cue: Cue) -> None:
        if cue.take:
            Task.start(self._world.clock, self._play_take(controller, cue.take.pushes))
            return
        stick = None
        if cue.stick:
            stick = complex(*cue.stick)
        controller.push(self._author, stick, cue.jump, cue.action)

    def _play_take(self, controller: Controller, pushes: Sequence[Push]) -> Behaviour:
        """Play recorded input, whose times count from now."""
        world = self._world
        start = world.clock.now
        # A scene's take that never presses a button leaves that button to the scene's other cues.
        has_jump = self._author > Author.SCENE or any(push.jump for push in pushes)
        has_action = self._author > Author.SCENE or any(push.action for push in pushes)
        world.pending_cues += 1
        for push in pushes:
            yield wait_till(start + push.time)
            jump = push.jump if has_jump else None
            action = push.action if has_action else None
            controller.push(self._author, push.stick, jump, action)
        world.pending_cues -= 1
