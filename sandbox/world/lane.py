"""A world that is stepped at a frame rate, beside the reference run that its drift is measured from."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sandbox.coroutines import SAME_INSTANT
from sandbox.motion.tracks import Track
from sandbox.scene.errors import BadInput
from sandbox.scene.model import Cue, Scene
from sandbox.scene.rates import Rate
from sandbox.world.frames import frame_times
from sandbox.world.scripts import Script
from sandbox.world.world import MEMORY, World

if TYPE_CHECKING:
    from sandbox.world.readings import Readings

REFERENCE_FPS = 1000


@dataclass(frozen=True)
class LaneSpec:
    """All that it takes to run a lane again, to the same motion."""

    scene: Scene
    rate: Rate
    label: str = ""
    number: int = 0
    """From 1. A cue for one lane passes by a run whose number is 0."""
    seed: int = 0
    script: Script | None = None
    played: tuple[Cue, ...] = ()
    """What the user did, as cues."""


class Lane:
    def __init__(
        self, spec: LaneSpec, animated: bool = True, measured: bool = True, memory: float = MEMORY
    ) -> None:
        self.spec = spec
        self.rates = Track(spec.rate)
        self.frames = [0.0]
        """The times of its recent frames. The last is the picture that is held."""
        self.readings: dict[str | None, Readings] = {}
        self._memory = memory
        self._rate_is_fixed = False
        self._schedule = frame_times(spec.rate, 0.0, 0.0, spec.seed)
        self.upcoming = next(self._schedule)
        self.world = World(spec.scene, spec.script, spec.seed, animated, memory, self._switch_rate)
        self.reference = World(spec.scene, spec.script, spec.seed, False, memory) if measured else None
        self._reference_frame = 0
        self.add_cues(spec.played)

    @property
    def time(self) -> float:
        return self.frames[-1]

    def add_cues(self, cues: Sequence[Cue]) -> None:
        for world in filter(None, (self.world, self.reference)):
            world.add_cues(cues)

    def fix_rate(self, rate: Rate) -> None:
        """Keep to this rate from here on, whatever the cues say."""
        self._schedule = frame_times(rate, self.time, self.time, self.spec.seed)
        self.upcoming, self._rate_is_fixed = next(self._schedule), True

    def step(self, clock: float) -> bool:
        """Make the next frame, if it falls by `clock`. Either way, run the events up to it."""
        scheduler = self.world.scheduler
        while (due := scheduler.next_due()) < self.upcoming and due <= clock:
            scheduler.run_until(due)  # a switch of rate among them moves `upcoming`
        if self.upcoming > clock + SAME_INSTANT:
            return False
        time, self.upcoming = self.upcoming, next(self._schedule)
        self._frame(time)
        return True

    def advance_to(self, clock: float) -> None:
        while self.step(clock):
            pass

    def run(self, seconds: float) -> Iterator[float]:
        """Give the time of each frame from 0, with a last short one on `seconds`. A failure ends it."""
        while True:
            if self.world.failures:
                raise BadInput(self.world.failures[0])
            yield self.time
            if not self.step(seconds):
                if self.time >= seconds - SAME_INSTANT:
                    return
                self._frame(seconds)

    def drift(self, name: str, time: float) -> float:
        assert self.reference, "this lane is not measured"
        return math.dist(
            self.world.actors[name].position_at(time), self.reference.actors[name].position_at(time)
        )

    def frame_at(self, time: float) -> float:
        """The frame whose picture is held at that time."""
        return self.frames[max(bisect_right(self.frames, time + SAME_INSTANT) - 1, 0)]

    def measured_rate(self) -> float | None:
        """Frames made in a second of scene time, over the last second since the rate was switched."""
        since = max(self.time - 1, self.rates.began(self.time))
        recent = self.frames[bisect_right(self.frames, since - SAME_INSTANT) :]
        return (len(recent) - 1) / (recent[-1] - recent[0]) if len(recent) > 1 else None

    def _frame(self, time: float) -> None:
        self.frames.append(time)
        if self.frames[0] < time - 1.25 * self._memory:
            del self.frames[: bisect_right(self.frames, time - self._memory)]
            self.rates.forget_before(time - self._memory)
        self.world.scheduler.advance_to(time)
        if self.reference:
            self._step_reference(self.reference, time)

    def _step_reference(self, reference: World, time: float) -> None:
        scheduler, frame = reference.scheduler, self._reference_frame + 1
        while True:
            if not scheduler.wants_frames():  # frames that nobody waits for would change nothing
                frame = max(frame, math.floor(min(scheduler.next_due(), time) * REFERENCE_FPS))
            if frame / REFERENCE_FPS >= time - SAME_INSTANT:
                break
            scheduler.advance_to(frame / REFERENCE_FPS)
            frame += 1
        scheduler.advance_to(time)
        self._reference_frame = math.floor((time + SAME_INSTANT) * REFERENCE_FPS)

    def _switch_rate(self, cue: Cue, now: float) -> None:
        if cue.fps and cue.lane in (None, self.spec.number) and not self._rate_is_fixed:
            self.rates.add(now, cue.fps)
            self._schedule = frame_times(cue.fps, now, self.time, self.spec.seed)
            self.upcoming = next(self._schedule)
