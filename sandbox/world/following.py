"""Running a follow model, and the `body` that it is given."""

from __future__ import annotations

import math
import reprlib
from typing import TYPE_CHECKING, Any, ClassVar

from sandbox.coroutines import SAME_INSTANT, Behaviour
from sandbox.coroutines.task import UseFrames
from sandbox.files.limits import MAX_COORDINATE
from sandbox.motion.damped import DampedSpring
from sandbox.motion.pieces import Piece
from sandbox.motion.springs import smooth_time_for
from sandbox.world.actor import Phase
from sandbox.world.bodies import Body, ModelFrames
from sandbox.world.failures import BlewUp
from sandbox.world.pet import Pet

if TYPE_CHECKING:
    from sandbox.world.vectors import Vector

_FURTHEST = 2 * MAX_COORDINATE
"""A target is a position plus an offset, each within the limit."""


class FollowBody(Body):
    _SETTINGS: ClassVar = {
        "rate": ("time", "threshold"),
        "smooth_time": ("time", "threshold"),
        "spring": ("frequency", "damping", "response"),
    }

    def __init__(self, pet: Pet) -> None:
        self._pet = pet

    @property
    def rate(self) -> float:
        """Of the endless spring that the scene's `time` and `threshold` describe."""
        return self._pet.spring.rate

    @property
    def smooth_time(self) -> float:
        """Of the critically damped spring that arrives together with it."""
        return max(smooth_time_for(self._pet.spring.time, self._pet.spring.threshold), 1e-100)


class ExactFollowBody(FollowBody):
    def __init__(self, pet: Pet) -> None:
        super().__init__(pet)
        self._seen: Piece | None = None
        self._solved, self._time = pet.track.last, 0.0

    @property
    def spring(self) -> DampedSpring:
        return self._pet.damped_spring

    @property
    def log(self) -> list[tuple[float, complex]]:
        return [(time, complex(x, y)) for time, x, y in self._pet.settings.log or ()]

    @property
    def position(self) -> complex:
        """As the target's piece begins."""
        return self._solved.position(self._time)

    @property
    def velocity(self) -> complex:
        return self._solved.velocity(self._time)

    def next_piece(self) -> Behaviour:
        """Wait for the target's next piece of motion."""
        feed = self._pet.feed
        while self._seen is feed.piece:
            yield feed.changed
        self._seen, self._time = feed.piece, feed.piece.start
        return feed.piece.moved_by(complex(*self._pet.settings.offset))

    def lay(self, piece: Piece) -> None:
        """What is learnt only at a frame is shown as that frame's one step."""
        self._solved, start = piece, piece.start
        if start < self._pet.clock.now - SAME_INSTANT:
            piece = Piece.steady(start, piece.position(start), piece.end, piece.destination)
        self._pet.lay(piece)


class SteppedFollowBody(FollowBody):
    _ASSIGNABLE = ("position",)
    _TO_MOVE = "Move it with `body.position = ...`"

    def __init__(self, pet: Pet) -> None:
        from sandbox.world.vectors import Vector  # pygame is slow to import, and exact scenes do without it

        super().__init__(pet)
        self._vector = Vector
        self._from = self._to = pet.clock.now, pet.track.last.destination

    @property
    def target(self) -> Vector:
        return self._vector(self._pet.target_at(self._pet.clock.now))

    @property
    def position(self) -> Vector:
        """A new vector each time, so `before = body.position` stays put. `body.position.x += 1` still moves it."""
        return self._vector.watched(self._to[1], self._assign)

    @position.setter
    def position(self, value: Any) -> None:
        self._assign(value)

    def _assign(self, value: Any) -> None:
        try:
            x, y = value
            position = complex(x + 0.0, y + 0.0)
        except (TypeError, ValueError):
            raise TypeError(f"body.position takes a vector or (x, y), not {reprlib.repr(value)}") from None
        self._move_to(position)

    def _end_frame(self) -> None:
        if self._pet.clock.now > self._to[0]:
            self._move_to(self._to[1])

    def _move_to(self, position: complex) -> None:
        if not (abs(position.real) <= _FURTHEST and abs(position.imag) <= _FURTHEST):
            raise BlewUp(f"its position is ({position.real:.3g}, {position.imag:.3g})")
        now = self._pet.clock.now
        if now > self._to[0]:
            self._from = self._to
        self._to = now, position
        self._pet.lay(Piece.steady(*self._from, *self._to))


def follow(pet: Pet) -> Behaviour:
    try:
        if pet.model.exact:
            yield pet.model.start(ExactFollowBody(pet), pet.settings.params)
        else:
            body = SteppedFollowBody(pet)
            yield UseFrames(ModelFrames(body._end_frame, pet.frames(Phase.FOLLOWING)))
            yield pet.model.start(body, pet.settings.params)
    finally:
        pet.lay(Piece(pet.clock.now, math.inf, (pet.track.last.position(pet.clock.now),)))
