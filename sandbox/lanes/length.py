"""The default length of a scene, for when neither the scene nor the command gives one."""

import math
from collections.abc import Generator, Iterator, Sequence

from sandbox.coroutines import SAME_INSTANT
from sandbox.files.limits import MAX_SECONDS
from sandbox.lanes.lane import Lane
from sandbox.lanes.sampling import sample_run
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.geometry import capped
from sandbox.motion.runs import State
from sandbox.motion.tracks import JUST_BEFORE
from sandbox.scene.rates import Rate
from sandbox.world.actor import AnyActor
from sandbox.world.declarations import Input
from sandbox.world.pet import Pet
from sandbox.world.walker import WalkerActor
from sandbox.world.world import World

AT_REST = 1e-3
"""A pet never quite arrives, so it counts as at rest with this many metres left to go."""
ENDLESS_SCRIPT = 30.0
"""A scene is cut after this many seconds if a behaviour is still running."""
HOPELESS_AFTER = 10.0
"""A model that gets no nearer to its goal for this many seconds is not waited for."""
RUNS_ON = 5.0
"""A player whose stick is never released is watched for this many seconds at top speed."""
AFTER_FAILURE = 1.0
"""A run lasts at least this many seconds past an actor's failure, so that no command misses the error."""
PROBE_RATE = Rate(20)
"""The frame rate at which a scene is run to find its length, if frames can't change its motion."""


def natural_length(spec: LaneSpec) -> float:
    """Return the scene's `seconds`, or else the time until all has come to rest and each loop has gone round once."""
    return natural_lengths([spec])[0]


def natural_lengths(specs: Sequence[LaneSpec]) -> list[float]:
    """Return each lane's `natural_length`. Lanes that differ only in a frame rate that can't matter are run once."""
    lengths = []
    at_any_rate: list[tuple[LaneSpec, float]] = []
    for spec in specs:
        known = (length for other, length in at_any_rate if spec.has_same_world(other))
        length = next(known, spec.scene.seconds)
        if length is None:
            lane = sample_run(spec, look_rate=PROBE_RATE)
            ignores_frames = lane.world.ignores_frames
            *_, length = run_to_rest(lane)
            if ignores_frames:
                at_any_rate.append((spec, length))
        lengths.append(length)
    return lengths


def length_in_slices(spec: LaneSpec, at_most: float) -> Generator[None, None, float]:
    """Return `natural_length`, or `at_most` if that is less. This yields after each frame."""
    if spec.scene.seconds is not None:
        return min(spec.scene.seconds, at_most)
    lane = sample_run(spec, look_rate=PROBE_RATE)
    length = 0.0
    for length in run_to_rest(lane):
        if length >= at_most:
            return at_most
        yield
    return length


def run_to_rest(lane: Lane) -> Iterator[float]:
    """Step the lane, and yield the time of each frame. The last value is the scene's length."""
    world = lane.world
    endless: dict[str, float] = {}  # for each walker who will never rest, when he has been watched enough
    pets_rested: dict[str, float] = {}  # for each pet, the earliest time at which it can be at rest
    gaps: dict[str, float] = {}  # for each pet, how far it had to go in the last frame
    while lane.time < MAX_SECONDS:
        time = lane.time
        for name in world.walkers.keys() - endless.keys():
            enough = _watched_enough(world, name, time)
            if enough is not None:
                endless[name] = enough
        walkers_done = _walkers_done(world, endless, time)
        waited_long = walkers_done is not None and time > walkers_done + HOPELESS_AFTER

        for name, pet in world.pets.items():
            if pet.walker.name in endless:
                pets_rested.pop(name, None)
                continue
            gap = _left_to_go(pet, time)
            hopeless = waited_long and gap >= gaps.get(name, 0.0)
            gaps[name] = gap
            if pet.model.input is Input.LOG:
                last_row = (pet.settings.log or [[0.0]])[-1]
                pets_rested[name] = _shown_by(pet, last_row[0])
            elif gap > AT_REST * pet.metre and not (pet.failure or hopeless):
                pets_rested[name] = lane.upcoming

        if walkers_done is not None:
            all_done = max([walkers_done, *pets_rested.values()])
            if all_done <= time + SAME_INSTANT:
                yield all_done
                return
        if time >= ENDLESS_SCRIPT and any(_scripted(world, actor) for actor in world.actors.values()):
            yield time
            return
        yield time
        lane.next_frame()
    yield MAX_SECONDS


def _watched_enough(world: World, name: str, time: float) -> float | None:
    """If a walker goes on for ever, on a loop or under a held stick, return when the scene should end."""
    walker = world.walkers[name]
    navigator = world.navigators.get(name)
    if navigator:
        laps = navigator.laps
        if laps.last and walker.settings.loop and not walker.script:
            first_lap_began, _ = laps.history()[0]
            return laps.ended(first_lap_began, time)
        return None

    controller = world.controllers.get(name)
    if not controller or world.pending_cues:
        return None
    pad = controller.pad
    move = walker.track.last
    if move.state is State.CRUISING and pad.sticks.last and time > pad.last_touched:
        return move.start + RUNS_ON
    may_never_settle = walker.side_view or not walker.model.exact
    if may_never_settle and not move.standing and time > pad.last_touched + HOPELESS_AFTER:
        return time
    return None


def _left_to_go(pet: Pet, time: float) -> float:
    """Return how far a follower is from where it will come to rest, if its target stays put."""
    settings = pet.settings
    here = complex(*pet.position_at(time))
    gap = complex(*pet.target_at(time)) - here
    goal = here + gap - capped(gap, settings.stop_distance or 0.0)
    if settings.limits:
        goal = settings.limits.clamp(goal)
    left = abs(goal - here)
    if "frequency" in pet.model.settings:  # it may only be swinging through its target
        angular_frequency = min(each.wzr[0] for each in settings.damped_springs)
        swing = pet.speed_at(time) / angular_frequency
        return max(left, swing)
    return left


def _shown_by(actor: AnyActor, time: float) -> float:
    """Return when an actor's state at `time` is on screen. With a fixed time step, that is a little later."""
    if actor.ticks:
        return actor.ticks.shown_by(time)
    return time


def _scripted(world: World, actor: AnyActor) -> bool:
    """Whether a behaviour may yet move the actor. One that waits for a button can't, once the input has ended."""
    controller = world.controllers.get(actor.name)
    if controller and controller.pad.is_awaited:
        return False
    return actor.script is not None and not actor.script.done


def _stuck(walker: WalkerActor, time: float) -> bool:
    """Whether a walker's per-frame model has run for a long time without getting him any nearer to his goal."""
    if walker.model.plans or time < HOPELESS_AFTER or walker.track.last.end > time + SAME_INSTANT:
        return False
    moves = (walker.track.at(time - ago) for ago in range(round(HOPELESS_AFTER) + 1))
    return all(
        move.end - move.start <= 1 and abs(move.velocity(time)) < AT_REST * walker.metre for move in moves
    )


def _walkers_done(world: World, endless: dict[str, float], time: float) -> float | None:
    """Return when the last walker came to rest or the last actor failed, or None if a walker is not at rest."""
    failures_shown = [failure.time + AFTER_FAILURE for failure in world.failures]
    end = max([0.0, *endless.values(), *failures_shown])
    for name, walker in world.walkers.items():
        if name in endless:
            continue
        move = walker.track.last
        resting = move.state in (State.RESTING, State.BLOCKED) or _stuck(walker, time)
        controller = world.controllers.get(name)
        if controller and not walker.model.exact and not walker.failure:
            # A per-frame player answers the last input only in the next whole frame.
            has_answered = move.start >= controller.pad.last_touched and move.end > move.start
            resting = resting and has_answered
        if not resting or world.pending_cues or _scripted(world, walker):
            return None

        last_activity = _rested_since(walker)
        if world.happenings:
            last_activity = max(last_activity, world.happenings[-1].time)
        if walker.script:
            last_activity = max(last_activity, walker.script.ran_at)
        end = max(end, _shown_by(walker, last_activity))
    return end


def _rested_since(walker: WalkerActor) -> float:
    """Return when the walker's present rest began. A player's rest may consist of many moves."""
    move = walker.track.last
    while move.start:
        before = walker.track.at(move.start - JUST_BEFORE)
        if before.start >= move.start or before.state is not move.state:
            break
        move = before
    if walker.model.exact or move.end == math.inf:
        return move.start
    return move.end  # a frame shows its move at its end
