"""Running a player's model, whose input is a stick."""

from __future__ import annotations

import math
from collections.abc import Iterator
from enum import IntEnum
from typing import TYPE_CHECKING

from sandbox.coroutines import Behaviour
from sandbox.motion.doors import Doorway
from sandbox.motion.geometry import Point, as_point, tamed
from sandbox.motion.moves import Move, Turn
from sandbox.motion.replays import steady_move
from sandbox.motion.runs import State
from sandbox.motion.steering import Command, DoorsNear, Kinetics, clamp_stick, contacts, slide
from sandbox.motion.tracks import Track
from sandbox.world.actor import FrameOrder
from sandbox.world.bodies import PositionBody
from sandbox.world.doors import Doors
from sandbox.world.drivers import run_exact, run_per_frame
from sandbox.world.inputs import Steering
from sandbox.world.walker import Walker

if TYPE_CHECKING:
    from sandbox.world.vectors import Vector

_AT_REST = 1e-3
"""m/s. A per-frame player who is slower than this is at rest."""


class Author(IntEnum):
    """Who pushes a stick. Once a higher one has pushed it, a lower one's pushes no longer count."""

    SCENE = 0
    TAKE = 1
    HAND = 2


class Controller:
    """Holds a player's stick, and passes pushes, doors and teleports on to his model.

    Each of them takes effect before its call returns, so none is lost when several fall on one instant.
    """

    def __init__(self, walker: Walker, doors: Doors) -> None:
        self.walker, self._doors = walker, doors
        self.sticks = Track(0j)
        walker.histories.append(self.sticks)
        self._author, self._command = Author.SCENE, Command()
        self._start_model()

    def push(self, stick: complex, author: Author) -> None:
        if author >= self._author:
            walker, stick, self._author = self.walker, clamp_stick(stick), author
            self.sticks.add(walker.clock.now, stick)
            wanted = stick * tamed(walker.settings.top_speed)
            self._command = self._command.changed_to(wanted, self._now().velocity)
            self.replan()

    def teleport(self, point: Point) -> None:
        """Put him there at rest. A per-frame model starts again, so that it forgets its velocity too."""
        self._stop_model()
        self._stand(complex(*point), self.walker.clock.now)
        self.walker.has_teleported()
        self._command = Command().changed_to(self._command.wanted, 0j)
        self._start_model()

    def replan(self) -> None:
        """Start an exact model again from this instant. A per-frame model reads its input at its next frame."""
        if self.walker.model.exact:
            self._stop_model()
            self._start_model()

    def closed_doors(self) -> DoorsNear:
        closed = frozenset(self._doors.closed)

        def near(*points: Point) -> Iterator[Doorway]:
            return (door for door in self._doors.ways.near(*points) if door in closed)

        return near

    def _now(self) -> Kinetics:
        move, now = self.walker.track.last, self.walker.clock.now
        return Kinetics(now, move.position(now), move.velocity(now), move.facing(now))

    def _start_model(self) -> None:
        walker = self.walker
        if walker.model.exact:
            steering = Steering(self._now(), self._command, self.closed_doors(), walker.metre)
            forecast = walker.foresee(walker.model(steering, walker.settings))
            walker.mover = walker.start(run_exact(forecast, walker.append))
        else:
            walker.mover = walker.start(self.step())

    def _stop_model(self) -> None:
        if self.walker.mover:
            self.walker.mover.cancel()

    def _stand(self, position: complex, until: float) -> None:
        now, _, _, facing = self._now()
        self.walker.append(
            Move((now, until), (position,), position, State.RESTING, Turn(now, facing, facing))
        )

    def step(self) -> Behaviour:
        """Run a per-frame model. If it ends or fails, he stays where he is."""
        try:
            yield from run_per_frame(self.walker, PlayerBody(self), FrameOrder.WALKING)
        finally:
            self._stand(self._now().position, math.inf)


class PlayerBody(PositionBody):
    _TO_MOVE = "Move him with `body.position = ...`"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller.walker)
        self._controller, self._walker = controller, controller.walker
        self._before = self._walker.track.last
        """The move that this frame's motion follows."""
        self._normals: list[complex] = []

    @property
    def stick(self) -> Vector:
        """The stick as it was at the start of this frame."""
        start = self._frame if self._walker.clock.now > self._frame else self._before.end
        return self._vector(as_point(self._controller.sticks.at(start)))

    @property
    def top_speed(self) -> float:
        self._reads("top_speed")
        return self._walker.settings.top_speed

    @property
    def on_wall(self) -> bool:
        return bool(self._normals)

    def _move_to(self, position: complex) -> None:
        walker, now, doors_near = self._walker, self._walker.clock.now, self._controller.closed_doors()
        if now > self._frame:
            self._frame, self._before = now, walker.track.last
        before = self._before
        if any(doors_near(as_point(self._position), as_point(position))):
            position = slide(self._position, position - self._position, doors_near)
        self._position, self._normals = position, list(contacts(position, doors_near).values())
        if now > before.end:
            move = steady_move(before, before.destination, now, position, walker.metre)
        else:
            move = Move((now, now), (position,), position, before.state, before.turn)
        if abs(move.velocity(now)) < _AT_REST * walker.metre:
            move.state = State.BLOCKED if self._normals and self.stick else State.RESTING
        walker.append(move)
