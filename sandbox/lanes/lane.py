"""A lane: one run of a scene, stepped frame by frame at a frame rate that may switch at any moment.

The world knows nothing of frame rates. The lane holds a schedule of frame times, and `Lane.step` runs the world's
clock up to the next of them. So a switch of frame rate, in `Lane._switch_rate`, only replaces that schedule.
No actor is told, and none is restarted.
"""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sandbox.coroutines import SAME_INSTANT
from sandbox.files.errors import BadInput
from sandbox.lanes.frames import frame_times
from sandbox.lanes.reference import Reference
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.geometry import Point
from sandbox.motion.tracks import Track
from sandbox.scene.cues import Cue
from sandbox.scene.rates import Rate
from sandbox.world.cues import CueSheet
from sandbox.world.failures import Failure
from sandbox.world.pad import Author
from sandbox.world.world import MEMORY, World

VISIBLE_DRIFT = 0.005
"""Drift above this many metres is marked on the stage and shown in red."""
FORGET_AFTER = 1.25
"""Old frames are dropped once they span this many times the lane's memory, so that it is done in batches."""


class Lane:
    """A world, the times of its frames, and a reference run to measure its drift from."""

    def __init__(
        self,
        spec: LaneSpec,
        animated: bool = True,
        measured: bool = True,
        memory: float = MEMORY,
        beside: Sequence["Lane"] = (),
        world: World | None = None,
    ) -> None:
        """`animated` adds footsteps and wing beats, and `measured` adds the reference run.

        `memory` is how many seconds of the past are kept. `beside` lists the lanes that are played together with
        this one, which may share its reference run. The lane makes its own world, unless it is given one that is
        at time 0 and has its cues.
        """
        self.spec = spec
        self.origin = 0.0
        """The lane's time at which the playhead reads 0. A new take starts the playhead again, and the lane runs on."""
        self.memory = memory
        self.animated = animated
        self.readings: dict[str | None, Any] = {}
        """A cache in which `Readings` keeps this lane's tables, by the name of the actor in focus."""

        self.rates = Track(spec.rate)
        """The frame rate at each recent time."""
        self.frames = [0.0]
        """The times of the lane's recent frames. The last one is the frame on screen."""
        self._schedule = frame_times(spec.rate, start=0.0, last_frame=0.0, seed=spec.seed)
        self.upcoming = next(self._schedule)
        """The time of the next frame."""
        self._rate_is_fixed = False

        self.world = world or spec.world(animated, memory, with_cues=True)
        self.world.on_rate_cue.append(self._switch_rate)
        for _, cue in self.world.happenings:  # cues at time 0 fired before this lane was listening
            self._switch_rate(cue)

        self.reference: Reference | None = None
        self.worlds: list[World] = [self.world]
        """The lane's world, and then that of its reference run if it has one."""
        if measured:
            shared = (lane.reference for lane in beside if lane.reference and lane.reference.serves(spec))
            self.reference = next(shared, None) or Reference(spec, memory)
            self.worlds.append(self.reference.world)

    @property
    def time(self) -> float:
        """The time of the frame on screen."""
        return self.frames[-1]

    def _switch_rate(self, cue: Cue) -> None:
        """Switch the frame rate, at the instant of an `fps` cue. The window's rate buttons send such cues too."""
        is_for_this_lane = cue.lane in (None, self.spec.number)
        if not cue.fps or not is_for_this_lane or self._rate_is_fixed:
            return
        now = self.world.clock.now
        self.rates.add(now, cue.fps)
        self._schedule = frame_times(cue.fps, start=now, last_frame=self.time, seed=self.spec.seed)
        self.upcoming = next(self._schedule)

    def drop_reference(self) -> None:
        self.reference = None
        self.worlds = [self.world]

    def fix_rate(self, rate: Rate) -> None:
        """Run at this rate from now on, and ignore any cue that switches the rate."""
        self._schedule = frame_times(rate, start=self.time, last_frame=self.time, seed=self.spec.seed)
        self.upcoming = next(self._schedule)
        self._rate_is_fixed = True

    def step(self, until: float) -> bool:
        """Run the events due by `until`, and the next frame if it is due too. Return whether a frame was run."""
        clock = self.world.clock
        # Events are run one instant at a time, because any of them may switch the rate, which moves `upcoming`.
        due = clock.next_due()
        while due < self.upcoming and due <= until:
            clock.run_until(due)
            due = clock.next_due()

        if self.upcoming > until + SAME_INSTANT:
            return False
        time = self.upcoming
        self.upcoming = next(self._schedule)
        self._run_frame(time)
        return True

    def _run_frame(self, time: float) -> None:
        self.frames.append(time)
        if self.frames[0] < time - FORGET_AFTER * self.memory:
            self._forget_old_frames()
        self.world.clock.frame(time)
        if self.reference:
            self.reference.reach(time)

    def _forget_old_frames(self) -> None:
        oldest = self.time - self.memory
        self.rates.forget_before(oldest)
        del self.frames[: bisect_right(self.frames, oldest)]

    def next_frame(self) -> None:
        self.step(math.inf)

    def frames_until(self, time: float) -> Iterator[None]:
        """Run whole frames until one is at or past `time`, and yield after each."""
        while self.time < time:
            self.next_frame()
            yield

    def advance_to(self, time: float) -> None:
        """Run every frame and every event that is due by `time`."""
        while self.step(time):
            pass

    def run(self, seconds: float, survives_blow_ups: bool = False) -> Iterator[float]:
        """Run the lane and yield each frame's time, from 0 to `seconds`. The last frame is cut short to end there.

        A model's failure raises `BadInput`, unless it is a blow-up and `survives_blow_ups` is set.
        """
        while True:
            if self.world.failures or self.worlds[-1].failures:
                self._raise_failure(survives_blow_ups)
            yield self.time
            if self.step(seconds):
                continue
            if self.time >= seconds - SAME_INSTANT:
                return
            # The next frame would pass the end, so a shorter one is run.
            if self.reference and self.reference.rate == self.rates.last:
                self.reference.cut_frame_short(seconds)  # a short frame in one run alone would be drift
            self._run_frame(seconds)

    def _raise_failure(self, survives_blow_ups: bool) -> None:
        for failure, text in self.failures():
            if not (survives_blow_ups and failure.blew_up):
                raise BadInput(text)

    def failures(self) -> list[tuple[Failure, str]]:
        """Return each failure of a model or a behaviour, with its message.

        One in the reference run counts only if the lane's own actor survives.
        """
        found = []
        for failure in self.world.failures:
            rate = self.rates.at(failure.time)
            found.append((failure, failure.text(rate.label)))
        if self.reference:
            for failure in self.reference.world.failures:
                survives_here = not self.world.actors[failure.actor].failure
                if survives_here and failure.time <= self.time:
                    text = failure.text(self.reference.rate.label)
                    found.append((failure, f"In the run that drift is measured from, {text}"))
        return found

    def should_be(self, name: str, time: float) -> Point:
        """Return an actor's position in the reference run, or its own if the lane is not measured."""
        return self.worlds[-1].actors[name].position_at(time)

    def drift(self, name: str, time: float) -> float:
        """Return how far an actor is from where it should be."""
        return math.dist(self.world.actors[name].position_at(time), self.should_be(name, time))

    def is_reference(self, name: str, time: float) -> bool:
        """Whether an actor's drift is 0 only because this lane repeats the reference run.

        Such a 0 proves nothing about a per-frame model, so it is shown as "reference".
        """
        if not self.reference or self.spec.against or self.rates.at(time) != self.reference.rate:
            return False
        if not self.world.actors[name].depends_on_frames:
            return False
        return self.drift(name, time) < VISIBLE_DRIFT * self.world.scene.metre

    def frame_at(self, time: float) -> float:
        """Return the time of the frame that is on screen at `time`."""
        frames_shown = bisect_right(self.frames, time + SAME_INSTANT)
        return self.frames[max(frames_shown - 1, 0)]

    def measured_rate(self) -> float | None:
        """Return the frames per second of scene time, over the last second or since the last rate switch."""
        since = max(self.time - 1, self.rates.began(self.time))
        first = bisect_right(self.frames, since - SAME_INSTANT)
        recent = self.frames[first:]
        if len(recent) < 2:
            return None
        return (len(recent) - 1) / (recent[-1] - recent[0])


def side_by_side(specs: Iterable[LaneSpec], measured: bool = True) -> Iterator[Lane]:
    """Make lanes that will be played together. Each is a run of its own, but equal reference runs are made once."""
    lanes: list[Lane] = []
    for spec in specs:
        lane = Lane(spec, measured=measured, beside=lanes)
        lanes.append(lane)
        yield lane


def add_cue(lanes: Iterable[Lane], cue: Cue, author: Author = Author.TAKE) -> None:
    """Schedule a cue in lanes that are running, and in their reference runs."""
    worlds = [world for lane in lanes for world in lane.worlds]
    for world in dict.fromkeys(worlds):  # a world that lanes share gets the cue once
        CueSheet(world, [cue], author).start()


def shared_instant(lanes: Sequence[Lane]) -> float:
    """Return the time at which to compare lanes: the slowest lane's latest frame that all lanes have reached."""
    reached = min(lane.time for lane in lanes)
    has_uneven_rate = any(isinstance(lane.rates.last.value, str) for lane in lanes)
    if has_uneven_rate:
        return reached
    slowest = max(lanes, key=lambda lane: lane.upcoming - lane.time)
    return slowest.frame_at(reached)
