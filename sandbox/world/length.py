"""How long a scene lasts when nobody says."""

from __future__ import annotations

import math
from collections.abc import Iterator

from sandbox.coroutines import SAME_INSTANT
from sandbox.motion.runs import State
from sandbox.scene.fields import MAX_SECONDS
from sandbox.scene.rates import Rate
from sandbox.world.actor import Actor
from sandbox.world.lane import Lane, LaneSpec
from sandbox.world.world import MEMORY, World

AT_REST = 1e-3
"""A pet never quite arrives; this near, it has come to rest."""
ENDLESS_SCRIPT = 30.0
"""The length of a scene in which a behaviour is still running by then."""
_PROBE_RATE = Rate(20)


def natural_length(spec: LaneSpec) -> float:
    """The scene's `seconds`; or else until all has come to rest, and each loop has gone round once."""
    if spec.scene.seconds is not None:
        return spec.scene.seconds
    return [*run_to_rest(probe(spec, _PROBE_RATE))][-1]


def probe(spec: LaneSpec, rate: Rate, memory: float = MEMORY) -> Lane:
    """A cheap run, for looking ahead. It keeps the lane's own frame rate only if that makes a difference."""
    lane = Lane(spec, animated=False, measured=False, memory=memory)
    if not lane.world.scheduler.wants_frames():
        lane.fix_rate(rate)
    return lane


def run_to_rest(lane: Lane) -> Iterator[float]:
    """Step the lane, and give the time of each frame. The last value given is the scene's length."""
    lapped: dict[str, float] = {}
    pets_rested: dict[str, float] = {}
    while (time := lane.time) < MAX_SECONDS:
        for name, walker in lane.world.walkers.items():
            if walker.laps.last and walker.settings.loop and not walker.script and name not in lapped:
                lapped[name] = walker.laps.ended(walker.laps.history()[0][0], time)
        for pet in lane.world.pets.values():
            if pet.walker.name in lapped:
                pets_rested.pop(pet.name, None)
            elif math.dist(pet.position_at(time), pet.target_at(time)) > AT_REST:
                pets_rested[pet.name] = lane.upcoming
        end = _walkers_done(lane.world, lapped)
        if end is not None and (end := max([end, *pets_rested.values()])) <= time + SAME_INSTANT:
            yield end
            return
        if time >= ENDLESS_SCRIPT and any(_scripted(actor) for actor in lane.world.actors.values()):
            yield time
            return
        yield time
        lane.step(math.inf)
    yield MAX_SECONDS


def _scripted(actor: Actor) -> bool:
    return actor.script is not None and not actor.script.done


def _walkers_done(world: World, lapped: dict[str, float]) -> float | None:
    end = max(lapped.values(), default=0.0)
    for name, walker in world.walkers.items():
        if name not in lapped:
            resting = walker.track.last.state in (State.RESTING, State.BLOCKED)
            if not resting or world.pending_cues or _scripted(walker):
                return None
            last_cue = world.happenings[-1].time if world.happenings else 0.0
            end = max(end, walker.track.last.start, last_cue, walker.script.ran_at if walker.script else 0.0)
    return end
