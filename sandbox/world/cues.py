"""Schedules a list of cues, and carries out each one's action."""

from collections.abc import Callable, Sequence
from functools import partial

from sandbox.coroutines import Behaviour, Task, wait, wait_till
from sandbox.scene.cues import Cue
from sandbox.scene.takes import Push
from sandbox.world import orders
from sandbox.world.actor import FrameOrder
from sandbox.world.approaches import DoorCue, watch_approaches
from sandbox.world.controller import Controller
from sandbox.world.nearness import watch_nearness
from sandbox.world.pad import Author
from sandbox.world.world import Happening, World


class CueSheet:
    def __init__(self, world: World, cues: Sequence[Cue], author: Author = Author.SCENE) -> None:
        self._world, self._cues, self._author = world, cues, author

    def start(self) -> None:
        """Schedule the cues in the scene's order, which decides what happens first at one instant."""
        world, door_cues = self._world, dict[str, list[DoorCue]]()
        for index, cue in enumerate(self._cues):
            if cue.when:
                fire, door = partial(self._fire, index), world.doors[cue.when.before].way
                his = door_cues.setdefault(world.scene.walker_named(cue.when.walker), [])
                his.append(DoorCue(index, door, cue.when.distance, fire))
        for index, cue in enumerate(self._cues):
            if cue.at is not None:
                Task.start(world.clock, self._after(wait_till(cue.at), partial(self._fire, index)))
            elif cue.when and (name := world.scene.walker_named(cue.when.walker)) in door_cues:
                walker, navigator, his = world.walkers[name], world.navigators.get(name), door_cues.pop(name)
                watch = watch_approaches(navigator, his) if navigator else watch_nearness(walker, his)
                walker.start(watch, walker.frames(FrameOrder.WATCHING))

    def _fire(self, index: int) -> None:
        world, cue = self._world, self._cues[index]
        if cue.steer is None:
            world.happenings.append(Happening(world.clock.now, cue))
        if cue.close is not None:
            world.set_door(world.doors[cue.close], True)
        elif cue.open is not None:
            world.set_door(world.doors[cue.open], False)
        elif cue.send in world.navigators and cue.to:
            orders.send(world.navigators[cue.send], cue.to)
        elif cue.teleport is not None and cue.to:
            world.teleport(cue.teleport, cue.to)
        elif cue.steer in world.controllers:
            controller = world.controllers[cue.steer]
            if cue.take:
                Task.start(world.clock, self._play_take(controller, cue.take.pushes))
            else:
                controller.push(complex(*cue.stick) if cue.stick else None, cue.jump, self._author)
        elif cue.fps:
            for switch_rate in world.on_rate_cue:
                switch_rate(cue)
        if index + 1 < len(self._cues) and (delay := self._cues[index + 1].after) is not None:
            Task.start(world.clock, self._after(wait(delay), partial(self._fire, index + 1)))

    def _play_take(self, controller: Controller, pushes: Sequence[Push]) -> Behaviour:
        start = self._world.clock.now
        # A scene's take that never jumps leaves the button to the scene's other cues.
        has_button = self._author > Author.SCENE or any(each.jump for each in pushes)
        for time, stick, jump in pushes:
            push = partial(controller.push, stick, jump if has_button else None, self._author)
            yield from self._after(wait_till(start + time), push)

    def _after(self, pause: object, fire: Callable[[], None]) -> Behaviour:
        self._world.pending_cues += 1
        yield pause
        fire()
        self._world.pending_cues -= 1
