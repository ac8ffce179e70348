"""What walkers and pets have in common: a track of pieces, and the tasks that lay them."""

from enum import IntEnum
from typing import Any, Generic, TypeVar

from sandbox.coroutines import Behaviour, Clock, Task
from sandbox.coroutines.task import NextFrame, NextTick
from sandbox.motion.geometry import Point
from sandbox.motion.pieces import Piece
from sandbox.motion.ticks import Ticks
from sandbox.motion.tracks import Track
from sandbox.world.declarations import Model
from sandbox.world.failures import Failure

Laid = TypeVar("Laid", bound=Piece)


class Phase(IntEnum):
    """The order of things within a frame or a tick."""

    WALKING = 0
    WATCHING = 1
    FOLLOWING = 2


class Actor(Generic[Laid]):
    def __init__(
        self, name: str, model: Model, ticks: Ticks | None, first: Laid, clock: Clock, failures: list[Failure]
    ) -> None:
        self.name, self.model, self.ticks, self.clock = name, model, ticks, clock
        self.track = Track(first)
        self.speech = Track("")
        self.histories: list[Track[Any]] = [self.track, self.speech]
        self.tasks: list[Task] = []
        self.mover: Task | None = None
        """The task that runs its model."""
        self.script: Task | None = None
        self.failure: Failure | None = None
        self._failures = failures

    def position_at(self, time: float) -> Point:
        position = self.ticks.seen(self._position, time) if self.ticks else self.track.at(time).position(time)
        return position.real, position.imag

    def speed_at(self, time: float) -> float:
        time = self.moment(time)
        return abs(self.track.at(time).velocity(time))

    def facing_at(self, time: float) -> float:
        raise NotImplementedError

    def state_at(self, time: float) -> str:
        raise NotImplementedError

    def moment(self, time: float) -> float:
        """The instant of its own motion that is on show at that time."""
        return self.ticks.moment(time) if self.ticks else time

    def frames(self, phase: Phase) -> NextFrame:
        """What a `dt = yield` of its own waits for."""
        return NextTick(self.ticks.rate, phase) if self.ticks else NextFrame(late=phase > Phase.WALKING)

    def pose_now(self) -> tuple[Point, float]:
        """Its position and facing, for a behaviour, which may ask between frames."""
        return self.position_at(self.clock.now), self.facing_at(self.clock.now)

    def lay(self, piece: Laid) -> None:
        self.track.add_since(piece.start, piece, self.clock.now)

    def start(self, behaviour: Behaviour, frames: NextFrame | None = None) -> Task:
        """Run a behaviour of this actor. An error in it is reported, and touches no other actor."""
        task = Task.start(self.clock, behaviour, frames, self._task_ended)
        self.tasks = [each for each in (*self.tasks, task) if not each.done]
        return task

    def forget_before(self, time: float) -> None:
        for history in self.histories:
            history.forget_before(time)

    def _position(self, time: float) -> complex:
        return self.track.at(time).position(time)

    def _task_ended(self, task: Task) -> None:
        if task.error:
            code = self.model.function.__code__
            where = (
                ""
                if self.model.exact or task is self.script
                else f"{code.co_filename}, line {code.co_firstlineno}: "
            )
            self.failure = Failure(self.name, self.clock.now, task.error, where)
            self._failures.append(self.failure)


AnyActor = Actor[Any]
