"""What walkers and pets have in common: a track of motion, and the tasks that append to it."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, Generic, NamedTuple, TypeVar

from sandbox.coroutines import Behaviour, Clock, Task
from sandbox.coroutines.task import NextFrame, NextTick
from sandbox.motion.geometry import Point
from sandbox.motion.pieces import Motion, Piece
from sandbox.motion.polynomials import Terms
from sandbox.motion.tracks import Track
from sandbox.scene.actors import ActorSettings
from sandbox.world.declarations import Model
from sandbox.world.failures import Failure

AnyMotion = TypeVar("AnyMotion", bound=Motion)


class FrameOrder(IntEnum):
    """The order in which things run within a frame or a tick."""

    WALKING = 0
    """Walkers' and players' models."""
    WATCHING = 1
    """Whatever reads where the walkers have got to: their feet, `when` cues, and their followers' targets."""
    FOLLOWING = 2
    """Followers' models."""


class Surroundings(NamedTuple):
    """What all the actors of one world share."""

    clock: Clock
    failures: list[Failure]
    metre: float
    """The length of a metre in the scene's unit: 1, or its `pixels_per_metre`."""
    side_view: bool


class ShownMotion(NamedTuple):
    """An actor's motion as it is on screen, which is what its followers follow."""

    motion: Motion
    velocity: Terms = ()
    """The actor's true velocity, if `motion` holds it still between two ticks."""


class Actor(Generic[AnyMotion]):
    """Something that moves. Its model calls `append`, and whatever draws or measures it calls `position_at`."""

    # Python keeps up to 30 attributes in a compact form, and a walker has more. In a crowd, the slower form
    # would not fit in the processor's cache.
    __slots__ = (
        "_failures",
        "clock",
        "depends_on_frames",
        "failure",
        "histories",
        "listeners",
        "metre",
        "model",
        "mover",
        "name",
        "reporter",
        "script",
        "settings",
        "settings_read",
        "shown",
        "side_view",
        "smooth",
        "speech",
        "speech_places",
        "tasks",
        "ticks",
        "track",
    )

    model_order = FrameOrder.WALKING
    """When in a frame the actor's per-frame model runs."""
    depth = 0
    """The actor's place in a line of followers: 0 for a walker, and one more than its leader's for a pet."""

    def __init__(
        self, name: str, settings: ActorSettings, model: Model, first: AnyMotion, surroundings: Surroundings
    ) -> None:
        self.name = name
        self.clock = surroundings.clock
        self.metre = surroundings.metre
        self.side_view = surroundings.side_view
        self._failures = surroundings.failures

        self._take_tuning(settings, model)
        self.track = Track(first)
        """The actor's motion over time, as pieces that each hold until the next begins."""
        self.speech = Track("")
        self.speech_places: Track[Point | None] = Track(None)
        """The place at which the actor's words stay, or None while they go with it."""
        self.histories: list[Track[Any]] = [self.track, self.speech, self.speech_places]
        """Every track that `forget_before` trims."""
        self.shown = ShownMotion(first)
        self.listeners: list[Callable[[ShownMotion], None]] = []
        """A function of each follower, which is called when the shown motion changes."""

        self.tasks: list[Task] = []
        self.mover: Task | None = None
        """The task that runs the actor's model."""
        self.script: Task | None = None
        """The task that runs the actor's behaviour, if the scene gives it one."""
        self.reporter: Task | None = None
        """The task that tells the followers of an actor that is not `smooth` how it is shown."""
        self.failure: Failure | None = None

    def _take_tuning(self, settings: ActorSettings, model: Model) -> None:
        self.settings = settings
        self.model = model
        self.ticks = settings.ticks
        """The actor's fixed time step, if it has one."""
        self.smooth = model.exact and not self.ticks
        """Whether the actor is shown exactly as its model's pieces go, with no frames or ticks in between."""
        self.depends_on_frames = not (model.exact or self.ticks)
        """Whether the frame rate can change the actor's motion, through its own model or a leader's."""
        self.settings_read = set(model.settings)
        """The scene's settings that the actor's model has declared, or has read so far."""

    def retune(self, settings: Any, model: Model) -> None:
        """Stop the actor's model, and take new settings. The caller starts the new model."""
        if self.mover:
            self.mover.cancel()
        self._take_tuning(settings, model)
        if self.listeners:
            self.keep_followers_told()

    def keep_followers_told(self) -> None:
        """A smooth actor publishes each motion as it appends it. Any other needs one task to do that."""
        if self.smooth and self.reporter:
            self.reporter.cancel()
            self.reporter = None
        elif not self.smooth and not self.reporter:
            report = report_ticks if self.ticks else report_frames
            self.reporter = self.start(report(self), self.frames(FrameOrder.WATCHING))

    def position_at(self, time: float) -> Point:
        """Return where the actor is on screen at a time."""
        if self.ticks:
            position = self.ticks.seen(self._position, time)
        else:
            position = self.track.at(time).position(time)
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
        if self.ticks:
            return self.ticks.moment(time)
        return time

    def frames(self, order: FrameOrder) -> NextFrame:
        """Return what a `dt = yield` of this actor waits for: the next frame, or its next tick."""
        if self.ticks:
            # Within one tick, everything of a leader's runs before anything of its followers'.
            rank = order + len(FrameOrder) * self.depth
            return NextTick(self.ticks.rate, rank)
        return NextFrame(late=order > FrameOrder.WALKING)

    def pose_now(self) -> tuple[Point, float]:
        """Return the actor's position and facing for a behaviour, which may ask between frames."""
        return self.position_at(self.clock.now), self.facing_at(self.clock.now)

    def append(self, motion: AnyMotion) -> None:
        """Make this the actor's motion from `motion.start` on."""
        self.track.add_since(motion.start, motion, self.clock.now)
        if self.smooth:
            self.publish(motion)

    def publish(self, motion: Motion, velocity: Terms = ()) -> None:
        """Tell the actor's followers how it is shown from now on."""
        self.shown = ShownMotion(motion, velocity)
        for listener in self.listeners:
            listener(self.shown)

    def start(
        self,
        behaviour: Behaviour,
        frames: NextFrame | None = None,
        then: Callable[[Task], None] | None = None,
    ) -> Task:
        """Run a behaviour of this actor. An error in it is reported, and touches no other actor.

        `then` is called with the task when it returns or fails. A `finally` block won't do for that, since the
        garbage collector runs those too, and would set a discarded world going again.
        """

        def ended(task: Task) -> None:
            if task.error:
                self.fail(task.error, in_model=task is not self.script)
            if then:
                then(task)

        task = Task.start(self.clock, behaviour, frames, ended)
        self.tasks = [each for each in (*self.tasks, task) if not each.done]
        return task

    def fail(self, error: BaseException, in_model: bool = True) -> None:
        """Report an error. If it has no line in the user's code, a per-frame model's first line stands in."""
        where = ""
        if in_model and not self.model.exact:
            code = self.model.function.__code__
            where = f"{code.co_filename}, line {code.co_firstlineno}: "
        self.failure = Failure(self.name, self.clock.now, error, where)
        self._failures.append(self.failure)

    def forget_before(self, time: float) -> None:
        for history in self.histories:
            history.forget_before(time)

    def _position(self, time: float) -> complex:
        """Return where the model has the actor at a time. On a fixed step, the screen shows it there later."""
        return self.track.at(time).position(time)


AnyActor = Actor[Any]


def report_frames(leader: AnyActor) -> Behaviour:
    """Tell the followers of a per-frame leader that he moved at a constant velocity through each frame."""
    while True:
        start = leader.clock.now
        source = complex(*leader.position_at(start))
        yield
        end = leader.clock.now
        destination = complex(*leader.position_at(end))
        leader.publish(Piece.steady(start, source, end, destination))


def report_ticks(leader: AnyActor) -> Behaviour:
    """Tell the followers of a leader on a fixed step how he is shown until his next tick."""
    ticks = leader.ticks
    assert ticks
    while True:
        count = ticks.count(leader.clock.now)
        start = count / ticks.rate
        end = (count + 1) / ticks.rate
        shown_at = complex(*leader.position_at(start))
        motion = leader.track.at(start)
        if ticks.interpolate:
            leader.publish(Piece.steady(start, shown_at, end, motion.position(start)))
        else:
            leader.publish(Piece(start, end, (shown_at,)), (motion.velocity(start),))
        yield
