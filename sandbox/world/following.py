"""Running a follower's model, whose input is a target."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from sandbox.coroutines import Behaviour
from sandbox.files.errors import BadInput
from sandbox.motion.pieces import Motion, Piece
from sandbox.motion.solver import Pursuit
from sandbox.motion.springs import EndlessSpring, smooth_time_for
from sandbox.world.actor import AnyActor, FrameOrder
from sandbox.world.bodies import PositionBody
from sandbox.world.declarations import Input
from sandbox.world.drivers import AnyPiece, run_exact, run_per_frame
from sandbox.world.feeds import Inbox, Sighting
from sandbox.world.inputs import LoggedPath
from sandbox.world.pet import Pet

if TYPE_CHECKING:
    from sandbox.world.vectors import Vector


def start_following(pet: Pet) -> None:
    solves = pet.model.exact and pet.model.input is Input.TARGET
    # A per-frame model only samples its target, so another task must keep it up.
    if pet.targets and not solves:
        pet.start(watch_leader(pet, pet.targets_behind, lambda target: None))
    pet.mover = pet.start(follow(pet))


def subscribe(leader: AnyActor) -> Inbox:
    """Return an inbox that receives the leader's motion as it is shown."""
    if not leader.smooth and not leader.feed.inboxes:
        report = report_ticks if leader.ticks else report_frames
        leader.start(report(leader), leader.frames(FrameOrder.WATCHING))
    return leader.feed.subscribe()


def follow(pet: Pet) -> Behaviour:
    try:
        if not pet.model.exact:
            yield from run_per_frame(pet, FollowBody(pet), FrameOrder.FOLLOWING)
        elif pet.model.input is Input.LOG:
            rows = [(time, complex(x, y)) for time, x, y in pet.settings.log or ()]
            yield from run_exact(pet.model(LoggedPath(rows, pet.metre), pet.settings), pet.append)
        else:
            yield from watch_leader(pet, partial(solutions, pet), pet.append)
    finally:
        pet.append(Piece(pet.clock.now, math.inf, (pet.track.last.position(pet.clock.now),)))


def watch_leader(
    pet: Pet, answer: Callable[[Sighting], Iterator[AnyPiece]], append: Callable[[AnyPiece], None]
) -> Behaviour:
    """Play the follower's response to its leader's latest motion, and start again whenever that motion changes."""
    inbox = subscribe(pet.leader)
    while True:
        yield from run_exact(answer(inbox.take()), append, inbox.wait_till)
        yield inbox.wait_till(math.inf)


def solutions(pet: Pet, sighting: Sighting) -> Iterator[Motion]:
    """Run the exact model behind each piece of the target in turn."""
    for target in pet.targets_behind(sighting):
        start = Pursuit(pet.solved.position(target.start), pet.solved.velocity(target.start), target)
        yield from pet.model(start, pet.settings)


def report_frames(leader: AnyActor) -> Behaviour:
    """Tell the followers of a per-frame leader that he moved at a constant velocity through each frame."""
    while True:
        before = leader.clock.now, complex(*leader.position_at(leader.clock.now))
        yield
        now = leader.clock.now
        leader.feed.publish(Piece.steady(*before, now, complex(*leader.position_at(now))))


def report_ticks(leader: AnyActor) -> Behaviour:
    """Tell the followers of a leader on a fixed step how he is shown until his next tick."""
    ticks = leader.ticks
    while ticks:
        start, end = ((ticks.count(leader.clock.now) + n) / ticks.rate for n in (0, 1))
        shown, last = complex(*leader.position_at(start)), leader.track.at(start)
        if ticks.interpolate:
            leader.feed.publish(Piece.steady(start, shown, end, last.position(start)))
        else:
            leader.feed.publish(Piece(start, end, (shown,)), (last.velocity(start),))
        yield


def one_rate_only(model: str) -> str:
    return f"time is a pair, but the model {model} has one rate for both axes; give one number, or use spring"


class FollowBody(PositionBody):
    def __init__(self, pet: Pet) -> None:
        super().__init__(pet)
        self._pet, self._frame_began = pet, (self._frame, self._position)

    @property
    def target(self) -> Vector:
        return self._vector(self._pet.target_at(self._pet.clock.now))

    @property
    def rate(self) -> float:
        """The rate of the endless spring that the scene's `time` and `threshold` describe."""
        return self._spring.rate

    @property
    def smooth_time(self) -> float:
        """The smooth time of a critically damped spring that arrives together with that endless spring."""
        return max(smooth_time_for(self._spring.time, self._spring.threshold), 1e-100)

    @property
    def _spring(self) -> EndlessSpring:
        self._reads("time", "threshold")
        settings = self._pet.settings
        if isinstance(settings.time, tuple):
            raise BadInput(one_rate_only(settings.model))
        return EndlessSpring(settings.time, settings.threshold)

    def _move_to(self, position: complex) -> None:
        now, limits = self._pet.clock.now, self._pet.settings.limits
        if now > self._frame:
            self._frame_began = self._frame, self._position
        self._frame, self._position = now, limits.clamp(position) if limits else position
        self._pet.append(Piece.steady(*self._frame_began, now, self._position))
