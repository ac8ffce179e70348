"""When a recording ends, if no length was asked for: soon after the last motion that a reader would notice."""

import math
from typing import NamedTuple

from sandbox.lanes.lane import Lane
from sandbox.lanes.length import AT_REST, PROBE_RATE, run_to_rest
from sandbox.lanes.sampling import sample_run
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.geometry import clamp
from sandbox.view.camera import frame_scenes

NOTICED_SPEED = 10 / 640
"""The least speed that a reader notices, in picture widths a second. It is 10 pixels a second in a blog's GIF."""
_CREEPING = 0.1
"""An actor who was never fast is watched until he is down to this share of his greatest speed."""
SETTLING = 0.9
"""How many seconds a walker takes to straighten up after a stop, and his dust to clear."""
_PET_SETTLING = 0.2
_PICTURE_WIDTHS = 18.0, 30.0
"""A picture is about this many metres wide. A small scene leaves it room to spare, and a larger one is followed."""
_LOOK_EVERY = 0.095
"""Speeds are taken over at least this many seconds, so that a fixed time step's pauses don't count as rest."""


class Ending(NamedTuple):
    settled: float
    """When the picture has settled. For a run that never rests, it is the same as `length`."""
    length: float
    """The run's natural length, which waits for motion that is too slow to see."""
    rests: bool


def ending_of(spec: LaneSpec) -> Ending:
    """Run a lane to its end, and return when that is."""
    lane = sample_run(spec, look_rate=PROBE_RATE)
    watch = _MotionWatch(lane)
    length = 0.0
    for time in run_to_rest(lane):
        length = time
        watch.look()
    while lane.time < length + SETTLING:
        lane.next_frame()
        watch.look()
    if watch.is_moving:
        return Ending(length, length, rests=False)

    # A cue, or a behaviour that speaks or turns, is worth seeing even though no one moves.
    world = lane.world
    events = [happening.time for happening in world.happenings]
    events += [failure.time for failure in world.failures]
    events += [min(actor.script.ran_at, length) for actor in world.actors.values() if actor.script]
    return Ending(max(watch.settled, max(events, default=0.0) + SETTLING), length, rests=True)


class _MotionWatch:
    """Notes the last motion in a lane that a reader would notice."""

    def __init__(self, lane: Lane) -> None:
        scene = lane.spec.scene
        width = clamp(frame_scenes([scene]).width / scene.metre, *_PICTURE_WIDTHS) * scene.metre
        self._lane = lane
        self._at_rest = AT_REST * scene.metre
        self._noticed = NOTICED_SPEED * width
        self._looked_at = 0.0
        self._places = {name: actor.position_at(0.0) for name, actor in lane.world.actors.items()}
        self._top_speeds = dict.fromkeys(self._places, 0.0)
        self.settled = 0.0
        self.is_moving = False

    def look(self) -> None:
        time = self._lane.time
        seconds = time - self._looked_at
        if seconds < _LOOK_EVERY:
            return
        self._looked_at = time
        self.is_moving = False
        for name, actor in self._lane.world.actors.items():
            place = actor.position_at(time)
            speed = math.dist(self._places[name], place) / seconds
            self._places[name] = place
            self._top_speeds[name] = max(self._top_speeds[name], speed)
            least = clamp(self._top_speeds[name] * _CREEPING, self._at_rest, self._noticed)
            settling = _PET_SETTLING if name in self._lane.world.pets else SETTLING
            if speed > least:
                self.is_moving = True
                self.settled = max(self.settled, time + settling)
