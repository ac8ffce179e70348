"""What walkers and pets have in common: a track of motion, and the tasks that append to it."""

from enum import IntEnum
from typing import Any, Generic, NamedTuple, TypeVar

from sandbox.coroutines import Behaviour, Clock, Task
from sandbox.coroutines.task import NextFrame, NextTick
from sandbox.motion.geometry import Point
from sandbox.motion.pieces import Motion
from sandbox.motion.tracks import Track
from sandbox.scene.actors import ActorSettings
from sandbox.world.declarations import Model
from sandbox.world.failures import Failure
from sandbox.world.feeds import Feed

AnyMotion = TypeVar("AnyMotion", bound=Motion)


class FrameOrder(IntEnum):
    """The order in which things run within a frame or a tick."""

    WALKING = 0
    WATCHING = 1
    FOLLOWING = 2


class Surroundings(NamedTuple):
    """What all the actors of one world share."""

    clock: Clock
    failures: list[Failure]
    metre: float
    """The length of a metre in the scene's unit: 1, or its `pixels_per_metre`."""
    side_view: bool


class Actor(Generic[AnyMotion]):
    depth = 0
    """The actor's place in a line of followers: 0 for a walker, and one more than its leader's for a pet."""

    def __init__(
        self, name: str, settings: ActorSettings, model: Model, first: AnyMotion, surroundings: Surroundings
    ) -> None:
        self.name, self.settings, self.model, self.ticks = name, settings, model, settings.ticks
        self.clock, self._failures, self.metre, self.side_view = surroundings
        self.track = Track(first)
        self.feed = Feed(first)
        self.speech = Track("")
        self.histories: list[Track[Any]] = [self.track, self.speech]
        self.settings_read = set(model.settings)
        """The scene's settings that the actor's model has declared, or has read so far."""
        self.tasks: list[Task] = []
        self.mover: Task | None = None
        """The task that runs the actor's model."""
        self.script: Task | None = None
        self.failure: Failure | None = None
        self.depends_on_frames = not (model.exact or self.ticks)
        """Whether the frame rate can change the actor's motion, through its own model or a leader's."""

    @property
    def smooth(self) -> bool:
        """Whether the actor is shown exactly as its model's pieces go, with no frames or ticks in between."""
        return self.model.exact and not self.ticks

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
        """Return the time in the actor's motion that is on screen at `time`. On a fixed step, it is earlier."""
        return self.ticks.moment(time) if self.ticks else time

    def frames(self, order: FrameOrder) -> NextFrame:
        """Return what a `dt = yield` of this actor waits for: the next frame, or its next tick."""
        if self.ticks:
            return NextTick(self.ticks.rate, order + len(FrameOrder) * self.depth)
        return NextFrame(late=order > FrameOrder.WALKING)

    def pose_now(self) -> tuple[Point, float]:
        """Return the actor's position and facing for a behaviour, which may ask between frames."""
        return self.position_at(self.clock.now), self.facing_at(self.clock.now)

    def append(self, motion: AnyMotion) -> None:
        """Make this the actor's motion from `motion.start` on."""
        self.track.add_since(motion.start, motion, self.clock.now)
        if self.smooth:
            self.feed.publish(motion)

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
            ours = self.model.exact or task is self.script
            where = "" if ours else f"{code.co_filename}, line {code.co_firstlineno}: "
            self.failure = Failure(self.name, self.clock.now, task.error, where)
            self._failures.append(self.failure)


AnyActor = Actor[Any]
