"""How long a scene lasts when nobody says."""

from __future__ import annotations

import math
from dataclasses import replace

from sandbox.coroutines import SAME_INSTANT
from sandbox.motion.runs import State
from sandbox.scene.fields import MAX_SECONDS
from sandbox.scene.rates import Rate
from sandbox.world.lane import Lane, LaneSpec
from sandbox.world.world import World

AT_REST = 1e-3
"""A pet never quite arrives; this near, it has come to rest."""
_PROBE_RATE = Rate(20)


def natural_length(spec: LaneSpec, at_most: float = MAX_SECONDS) -> float:
    """The scene's `seconds`; or else until all has come to rest, and each loop has gone round once."""
    if spec.scene.seconds is not None:
        return spec.scene.seconds
    lane = Lane(spec, animated=False, measured=False)
    if not lane.world.scheduler.wants_frames():  # then the answer must not depend on the rate
        lane = Lane(replace(spec, rate=_PROBE_RATE), animated=False, measured=False)
    lapped: dict[str, float] = {}
    pets_rested: dict[str, float] = {}
    for time in lane.run(at_most):
        for name, walker in lane.world.walkers.items():
            if walker.laps.last and name not in lapped:
                lapped[name] = walker.laps.began(time)
        for pet in lane.world.pets.values():
            if pet.walker.name in lapped:
                pets_rested.pop(pet.name, None)
            elif math.dist(pet.position_at(time), pet.target_at(time)) > AT_REST:
                pets_rested[pet.name] = lane.upcoming
        end = _walkers_done(lane.world, lapped)
        if end is not None and (end := max([end, *pets_rested.values()])) <= time + SAME_INSTANT:
            return end
    return at_most


def _walkers_done(world: World, lapped: dict[str, float]) -> float | None:
    end = max(lapped.values(), default=0.0)
    for name, walker in world.walkers.items():
        if name not in lapped:
            if walker.track.last.state not in (State.RESTING, State.BLOCKED) or world.pending_cues:
                return None
            last_cue = world.happenings[-1].time if world.happenings else 0.0
            end = max(end, walker.track.last.start, last_cue)
    return end
