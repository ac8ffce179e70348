"""When a `when` cue fires."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from sandbox.coroutines import Behaviour, race, wait_till
from sandbox.motion.doors import Doorway
from sandbox.motion.plans import Place
from sandbox.motion.runs import NO_DISTANCE
from sandbox.world.doors import REACHED
from sandbox.world.navigator import Navigator


@dataclass(eq=False)
class Approach:
    order: int
    door: Doorway
    distance: float
    fire: Callable[[], None]
    passed: float = -math.inf
    """The odometer when he last went through."""


def watch_approaches(navigator: Navigator, approaches: list[Approach]) -> Behaviour:
    """Fire each as he comes within its distance of its door, and not again until he is through or has gone away."""
    at_door, furthest = defaultdict(list), max(each.distance for each in approaches)
    for approach in approaches:
        at_door[approach.door].append(approach)
    fired: set[Approach] = set()
    while True:
        place = place_now(navigator)
        here, course, horizon = place.odometer, navigator.doors.course(place), navigator.horizon
        marks: dict[
            Approach, float
        ] = {}  # the odometer at which each is next due: to fire, or else to be passed
        for approach in list(fired):
            crossing = course.next_at(
                approach.door,
                max(here + NO_DISTANCE, approach.passed + REACHED),
                here + approach.distance + REACHED,
            )
            if crossing and crossing.odometer - here <= approach.distance + REACHED:
                marks[approach] = crossing.odometer
            else:
                fired.remove(approach)
        for crossing in course.after(here + NO_DISTANCE, horizon + furthest):
            if crossing.odometer - furthest > min(marks.values(), default=math.inf):
                break
            for approach in at_door.get(crossing.door, ()):
                if crossing.odometer > approach.passed + REACHED:
                    marks.setdefault(approach, max(crossing.odometer - approach.distance, here))
        mark = min(marks.values(), default=math.inf)
        if (yield from reach(navigator, mark)):
            for approach in sorted(
                (each for each in marks if marks[each] == mark), key=lambda each: each.order
            ):
                if approach in fired:
                    approach.passed = mark
                    fired.remove(approach)
                else:
                    fired.add(approach)
                    approach.fire()  # which may itself change his course


def place_now(navigator: Navigator) -> Place:
    """Also between the frames of a per-frame planner."""
    now = navigator.clock.now
    if navigator.plans and navigator.stretches.last.end < now:
        return next(stretch for stretch in navigator.plan() if stretch.end > now).place_at(now)
    return navigator.place


def reach(navigator: Navigator, odometer: float) -> Behaviour:
    """Wait until his odometer reads that much, or his plan changes. The result says whether he got there."""
    replanned = navigator.walker.replanned
    if odometer == math.inf:
        yield replanned
        return False
    if navigator.walker.forecasts.last:
        there = (
            each for each in navigator.plan() if each.place.leg_end - each.end_left >= odometer - NO_DISTANCE
        )
        time = next((each.start if each.standing else each.time_at(odometer) for each in there), math.inf)
        yield race(wait_till(time), replanned)
        return navigator.clock.now >= time
    yield race(watch_odometer(navigator, odometer), replanned)
    return navigator.place.odometer >= odometer


def watch_odometer(navigator: Navigator, odometer: float) -> Behaviour:
    while navigator.place.odometer < odometer:
        yield
