"""When a `when` cue fires."""

import math
from collections.abc import Callable

from sandbox.coroutines import Behaviour, race, wait_till
from sandbox.motion.plans import Place
from sandbox.motion.runs import NO_DISTANCE
from sandbox.world.doors import REACHED, Door
from sandbox.world.navigator import Navigator


def on_every_approach(
    navigator: Navigator, door: Door, distance: float, fire: Callable[[], None]
) -> Behaviour:
    """Fire as he comes within `distance` of the door, and not again until he is through or has gone away."""

    def next_crossing() -> float:
        crossings = door.way.crossings(place_now(navigator), within=navigator.horizon + distance)
        return next((each.odometer for each in crossings if each.odometer > passed + REACHED), math.inf)

    passed = -math.inf
    while True:
        crossing = next_crossing()
        if not (yield from reach(navigator, crossing - distance)):
            continue
        fire()  # which may itself change his course
        while (crossing := next_crossing()) - place_now(navigator).odometer <= distance + REACHED:
            if (yield from reach(navigator, crossing)):
                passed = crossing
                break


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
