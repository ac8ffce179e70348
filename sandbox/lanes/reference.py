"""The reference run: a second run of a lane's scene, which shows where each actor should be.

Drift is the distance between an actor in the lane and the same actor in the reference run.
"""

import math

from sandbox.coroutines import SAME_INSTANT
from sandbox.lanes.frames import frame_times
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.rates import FASTEST, Rate


class Reference:
    """A run of a lane's scene at the scene's `reference` frame rate. The lane tells it how far to run."""

    def __init__(self, spec: LaneSpec, memory: float) -> None:
        self.spec = spec
        self.world = spec.world(animated=False, memory=memory, scene=spec.against, with_cues=True)
        self.rate = spec.scene.reference
        self._is_continuous = self.rate == Rate(FASTEST)
        """The fastest rate stands for continuous time, so such a run also has a frame at each of the lane's."""
        self._schedule = frame_times(self.rate, start=0.0, last_frame=0.0, seed=spec.seed)
        self._last_frame = 0.0
        self._next_frame = next(self._schedule)

    def serves(self, spec: LaneSpec) -> bool:
        """Whether this run can be the reference of that lane too."""
        if self._is_continuous:
            return False  # each lane adds its own frames
        own = self.spec
        return (
            (spec.against or spec.scene) is self.world.scene
            and (spec.script, spec.seed, spec.played) == (own.script, own.seed, own.played)
            and self.rate == spec.scene.reference
        )

    def reach(self, time: float) -> None:
        """Run until every actor's position at `time` is known."""
        if self._is_continuous:
            self._reach_with_extra_frame(time)
        else:
            self._reach_on_schedule(time)

    def cut_frame_short(self, time: float) -> None:
        """End the current frame early, at `time`, unless the run is past that already."""
        if self.world.clock.now < time:
            self._last_frame = time
            self.world.clock.frame(time)

    def _reach_on_schedule(self, time: float) -> None:
        """Run the frames up to `time`, and the next one too if a per-frame model is waiting for it.

        Such a model's position at `time` is known only when that frame ends. Without one the run stays level
        with the lane, because live input has to be delayed by as much as the run is ahead.
        """
        clock = self.world.clock
        while self._last_frame < time - SAME_INSTANT:
            if self._next_frame > time + SAME_INSTANT:
                if clock.next_due() <= time + SAME_INSTANT:
                    clock.run_until(time + SAME_INSTANT)
                if not clock.wants_frames():
                    break
            self._last_frame = self._next_frame
            self._next_frame = next(self._schedule)
            clock.frame(self._last_frame)

    def _reach_with_extra_frame(self, time: float) -> None:
        """Run at the fastest rate, with an extra frame at `time`."""
        clock = self.world.clock
        frame_number = math.floor((self._last_frame + SAME_INSTANT) * FASTEST) + 1
        while True:
            if not clock.wants_frames():  # skip the frames that no model is waiting for
                idle_until = min(clock.next_due(), time)
                frame_number = max(frame_number, math.floor(idle_until * FASTEST))
            frame_time = frame_number / FASTEST
            if frame_time >= time - SAME_INSTANT:
                break
            clock.frame(frame_time)
            frame_number += 1
        self._last_frame = time
        clock.frame(time)
