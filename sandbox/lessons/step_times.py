"""When a lesson's step starts and ends. An end that is an event is found by running the step's lanes ahead."""

import math
from collections.abc import Callable, Iterator, Sequence

from sandbox.coroutines import Behaviour, Signal, Task
from sandbox.files.errors import BadInput, unknown, within
from sandbox.lanes.lane import Lane
from sandbox.lanes.length import AT_REST
from sandbox.lanes.sampling import sample_run
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.geometry import as_pair
from sandbox.motion.runs import State
from sandbox.scene.lessons import LONGEST_WAIT, LessonStep, StepEnd
from sandbox.scene.load import Source
from sandbox.world.pet import Pet
from sandbox.world.walker import WalkerActor

_MOST_LISTED = 20
"""An error lists at most this many signals, so that it stays readable."""
_ROUNDING = 1e-9
"""A follower that is within this share of its threshold has reached it."""


def start_of(source: Source, index: int, lanes_of: Callable[[Source], Sequence[LaneSpec]]) -> float:
    """Return a step's own `start`, or else the time at which the steps before it have left the playhead."""
    steps = source.scene.step
    first = max((n for n in range(index + 1) if steps[n].start is not None), default=0)
    time = steps[first].start or 0.0
    for n in range(first, index):
        if not steps[n].is_open_ended:
            time = max(time, end_of(steps[n], lanes_of(source.at_step(n)), time))
    return time


def end_of(step: LessonStep, specs: Sequence[LaneSpec], start: float) -> float:
    """Return the time at which a lesson's step ends and waits, or infinity for a step that has no end.

    For an event, that is when every lane has shown it. `BadInput` is raised if one never does.
    """
    if isinstance(step.until, StepEnd):
        with within("until"):
            latest = max(_time_of(step.until, spec, start) for spec in specs)
        return latest + step.until.after
    if step.card:
        return start
    if step.until is None:
        return math.inf
    return step.until


def _time_of(event: StepEnd, spec: LaneSpec, start: float) -> float:
    """Return the time of the first frame from `start` on that shows the event."""
    lane = sample_run(spec)
    lane.advance_to(start)
    for has_happened in _watch_for(event, lane):
        if lane.time > start + LONGEST_WAIT:
            break
        if has_happened:
            return lane.time
        lane.next_frame()
    for _, text in lane.failures():  # a failed behaviour is the likelier cause, so it is reported instead
        raise BadInput(text)
    raise BadInput(_never_happens(event, lane, start))


def _watch_for(event: StepEnd, lane: Lane) -> Iterator[bool]:
    """Return an iterator that says, at each request, whether the lane shows the event now."""
    world = lane.world
    if event.signal is not None:
        signal = world.signals.setdefault(event.signal, Signal(event.signal))
        return _firings(lane, signal)
    if event.arrives in world.pets:
        return _catching_up(lane, world.pets[event.arrives])
    if event.arrives in world.walkers:
        return _coming_to_rest(lane, world.walkers[event.arrives])
    raise unknown("actor", event.arrives, world.actors)


def _never_happens(event: StepEnd, lane: Lane, start: float) -> str:
    """Return the message for an event that a lane has not shown in time."""
    if event.arrives:
        message = f"{event.arrives} does not arrive"
    else:
        message = f"nothing fires the signal '{event.signal}'"
    message += f" within {LONGEST_WAIT:g} s of the step's start at {start:g} s"
    if lane.spec.scene.lane:
        message += f", in lane {lane.spec.number}"
    others = [name for name in lane.world.signals if name != event.signal]
    if event.signal is not None and others:
        message += f"; the behaviours use {', '.join(others[:_MOST_LISTED])}"
    return message


def _firings(lane: Lane, signal: Signal) -> Iterator[bool]:
    """Yield, at each request, whether the signal has fired since the previous request."""
    fired: list[object] = []

    def listen() -> Behaviour:
        while True:
            fired.append((yield signal))

    Task.start(lane.world.clock, listen())
    while True:
        has_fired = bool(fired)
        fired.clear()
        yield has_fired


def _coming_to_rest(lane: Lane, walker: WalkerActor) -> Iterator[bool]:
    """Yield whether a walker has moved and then come to rest."""
    navigator = lane.world.navigators.get(walker.name)
    # A behaviour may send him on at the instant that he arrives, so that no frame shows him at rest.
    arrival = navigator.arrived if navigator else Signal()
    first = walker.position_at(lane.time)
    has_left = False
    for arrived in _firings(lane, arrival):
        has_left = has_left or math.dist(walker.position_at(lane.time), first) > AT_REST * walker.metre
        yield has_left and (arrived or walker.state_at(lane.time) in (State.RESTING, State.BLOCKED))


def _catching_up(lane: Lane, pet: Pet) -> Iterator[bool]:
    """Yield whether a follower has caught up: it has closed the fraction `threshold` of its widest gap so far."""
    share_left = 1 - pet.settings.spring.threshold
    stop_distance = max(as_pair(pet.settings.stop_distance or 0))
    widest = 0.0
    while True:
        gap = math.dist(pet.position_at(lane.time), pet.target_at(lane.time)) - stop_distance
        widest = max(widest, gap)
        has_fallen_behind = widest > AT_REST * pet.metre
        yield has_fallen_behind and gap <= widest * (share_left + _ROUNDING)
