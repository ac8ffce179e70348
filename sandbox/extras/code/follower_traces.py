"""Watches followers frame by frame, for comparison with the engines' own.

Each job yields often, so that the window can run a little of it in each frame."""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from sandbox.files.limits import MAX_COORDINATE
from sandbox.lanes.length import length_in_slices
from sandbox.lanes.sampling import sample_run
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.geometry import Point
from sandbox.scene.actors import WalkerSettings

LONGEST_RUN = 60.0
MOST_FRAMES = 4000
_PLAIN_ROUTE = [[0, 0], [6, 0], [6, 4], [0, 4]]
_SETTLED_AFTER = 20.0
_STILL = 1e-3


@dataclass
class FollowerTrace:
    """A follower and its target at each frame."""

    times: list[float] = field(default_factory=list)
    targets: list[Point] = field(default_factory=list)
    positions: list[Point] = field(default_factory=list)
    on_stage: bool = True
    """Whether this is the scene's own run. If the target never moves there, a plain walk is used instead."""

    @property
    def target_moves(self) -> bool:
        return any(math.dist(self.targets[0], each) > _STILL for each in self.targets)


Watching: TypeAlias = Generator[None, None, dict[str, FollowerTrace]]


def follower_traces(spec: LaneSpec, followers: Sequence[str]) -> Watching:
    found = yield from _watch_to_rest(spec, followers)
    idle = [name for name in followers if not found[name].target_moves]
    if idle:
        plain = yield from _watch_to_rest(_with_walk(spec, route=_PLAIN_ROUTE), idle)
        found |= {name: replace(each, on_stage=False) for name, each in plain.items()}
    return found


def trails(spec: LaneSpec, followers: Sequence[str]) -> Generator[None, None, dict[str, float]]:
    """Return how far each follower settles behind its target at its walker's top speed."""
    long_run = _with_walk(spec, route=[[0, 0], [MAX_COORDINATE, 0]], accel=1000)
    found = yield from _watch(long_run, followers, _SETTLED_AFTER if followers else 0)
    return {name: each.targets[-1][0] - each.positions[-1][0] for name, each in found.items()}


def _with_walk(spec: LaneSpec, **settings: object) -> LaneSpec:
    """Return the lane with every walker on a plain test walk at his own top speed, and with no doors or cues."""
    walkers = {
        name: WalkerSettings.model_validate({"top_speed": each.top_speed, **settings})
        for name, each in spec.scene.walker.items()
    }
    scene = spec.scene.model_copy(update={"walker": walkers, "door": {}, "cue": [], "seconds": None})
    return replace(spec, scene=scene, played=())


def _watch_to_rest(spec: LaneSpec, followers: Sequence[str]) -> Watching:
    seconds = yield from length_in_slices(spec, LONGEST_RUN)
    return (yield from _watch(spec, followers, seconds, MOST_FRAMES))


def _watch(spec: LaneSpec, followers: Sequence[str], seconds: float, frames: float = math.inf) -> Watching:
    """Run the lane and record its followers.

    Only whole frames run, as a short one misjudges a model that ignores dt.
    """
    lane = sample_run(spec)
    found = {name: FollowerTrace() for name in followers}
    lane.fix_rate(spec.rate)
    for frame, time in enumerate(lane.run(math.inf)):
        for name, trace in found.items():
            trace.times.append(time)
            trace.targets.append(lane.world.pets[name].target_at(time))
            trace.positions.append(lane.world.pets[name].position_at(time))
        if time >= seconds or frame >= frames:
            break
        yield
    return found
