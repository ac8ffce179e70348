"""How long a scene lasts when nobody says."""

import math
from collections.abc import Generator, Iterator

from sandbox.coroutines import SAME_INSTANT
from sandbox.files.limits import MAX_SECONDS
from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.runs import State
from sandbox.scene.rates import Rate
from sandbox.world.actor import AnyActor
from sandbox.world.pet import Pet
from sandbox.world.walker import Walker
from sandbox.world.world import MEMORY, World

AT_REST = 1e-3
"""A pet never quite arrives; this near, it has come to rest."""
ENDLESS_SCRIPT = 30.0
"""The length of a scene in which a behaviour is still running by then."""
HOPELESS_AFTER = 10.0
"""A model that gets no nearer for this long is not waited for."""
RUNS_ON = 5.0
"""How long a player is watched whose stick is never let go."""
_PROBE_RATE = Rate(20)


def natural_length(spec: LaneSpec) -> float:
    """The scene's `seconds`; or else until all has come to rest, and each loop has gone round once."""
    if spec.scene.seconds is not None:
        return spec.scene.seconds
    return [*run_to_rest(probe(spec, _PROBE_RATE))][-1]


def length_in_slices(spec: LaneSpec, at_most: float) -> Generator[None, None, float]:
    length = spec.scene.seconds or 0.0
    for length in run_to_rest(probe(spec, _PROBE_RATE)) if spec.scene.seconds is None else ():
        if length >= at_most:
            break
        yield
    return min(length, at_most)


def probe(spec: LaneSpec, rate: Rate, memory: float = MEMORY) -> Lane:
    """A cheap run, for looking ahead. It keeps the lane's own frame rate only if that makes a difference."""
    lane = Lane(spec, animated=False, measured=False, memory=memory)
    if lane.world.ignores_frames:
        lane.fix_rate(rate)
    return lane


def run_to_rest(lane: Lane) -> Iterator[float]:
    """Step the lane, and give the time of each frame. The last value given is the scene's length."""
    lapped: dict[str, float] = {}
    pets_rested: dict[str, float] = {}
    gaps: dict[str, float] = {}
    while (time := lane.time) < MAX_SECONDS:
        for name, walker in lane.world.walkers.items():
            if name not in lane.world.navigators:
                if (
                    walker.model.steered
                    and not lane.world.pending_cues
                    and walker.track.last.state is State.CRUISING
                ):
                    lapped.setdefault(name, walker.track.last.start + RUNS_ON)
                continue
            laps = lane.world.navigators[name].laps
            if laps.last and walker.settings.loop and not walker.script and name not in lapped:
                lapped[name] = laps.ended(laps.history()[0][0], time)
        end = _walkers_done(lane.world, lapped, time)
        for pet in lane.world.pets.values():
            before, gaps[pet.name] = (
                gaps.get(pet.name, 0.0),
                math.dist(pet.position_at(time), pet.target_at(time)),
            )
            hopeless = end is not None and time > end + HOPELESS_AFTER and gaps[pet.name] >= before
            if pet.walker.name in lapped:
                pets_rested.pop(pet.name, None)
            elif pet.model.plays_a_log:
                pets_rested[pet.name] = (pet.settings.log or [[0.0]])[-1][0]
            elif max(gaps[pet.name], pet.model.exact * _swinging(pet, time)) > AT_REST and not (
                pet.failure or hopeless
            ):
                pets_rested[pet.name] = lane.upcoming
        if end is not None and (end := max([end, *pets_rested.values()])) <= time + SAME_INSTANT:
            yield end
            return
        if time >= ENDLESS_SCRIPT and any(_scripted(actor) for actor in lane.world.actors.values()):
            yield time
            return
        yield time
        lane.step(math.inf)
    yield MAX_SECONDS


def _swinging(pet: Pet, time: float) -> float:
    """How far it will go on, if it is only passing through its target."""
    return pet.speed_at(time) / pet.damped_spring.wzr[0] if "spring" in pet.model.names_used else 0.0


def _scripted(actor: AnyActor) -> bool:
    return actor.script is not None and not actor.script.done


def _stuck(walker: Walker, time: float) -> bool:
    """His model runs in each frame, and gets him nowhere."""
    if walker.model.plans or time < HOPELESS_AFTER or walker.track.last.end > time + SAME_INSTANT:
        return False
    moves = (walker.track.at(time - ago) for ago in range(round(HOPELESS_AFTER) + 1))
    return all(move.end - move.start <= 1 and abs(move.velocity(time)) < AT_REST for move in moves)


def _walkers_done(world: World, lapped: dict[str, float], time: float) -> float | None:
    end = max(lapped.values(), default=0.0)
    for name, walker in world.walkers.items():
        if name not in lapped:
            resting = walker.track.last.state in (State.RESTING, State.BLOCKED) or _stuck(walker, time)
            if not resting or world.pending_cues or _scripted(walker):
                return None
            last_cue = world.happenings[-1].time if world.happenings else 0.0
            end = max(end, walker.track.last.start, last_cue, walker.script.ran_at if walker.script else 0.0)
    return end
