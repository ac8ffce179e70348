"""When cues fire."""

import math
from collections.abc import Callable

from sandbox.coroutines import Behaviour, race, wait, wait_till
from sandbox.world.door import REACHED, Door
from sandbox.world.walker import Walker


def at_time(time: float, fire: Callable[[], None]) -> Behaviour:
    yield wait_till(time)
    fire()


def after_delay(seconds: float, fire: Callable[[], None]) -> Behaviour:
    yield wait(seconds)
    fire()


def on_every_approach(walker: Walker, door: Door, distance: float, fire: Callable[[], None]) -> Behaviour:
    """Fire as he comes within `distance` of the door, and not again until he is through or has gone away."""

    def next_crossing() -> float:
        crossings = door.way.crossings(walker.expected_place, within=walker.horizon + distance)
        return next((each.odometer for each in crossings if each.odometer > passed + REACHED), math.inf)

    passed = -math.inf
    while True:
        crossing = next_crossing()
        if not (yield from reach(walker, crossing - distance)):
            continue
        fire()  # which may itself change his course
        while (crossing := next_crossing()) - walker.expected_place.odometer <= distance + REACHED:
            if (yield from reach(walker, crossing)):
                passed = crossing
                break


def reach(walker: Walker, odometer: float) -> Behaviour:
    """Wait until his odometer reads that much, or his plan changes. The result says whether he got there."""
    if odometer == math.inf:
        yield walker.replanned
        return False
    if walker.plans:
        there = walker.forecasts.last.reaching(odometer, walker.scheduler.now)
        time = there.time if there else math.inf
        yield race(wait_till(time), walker.replanned)
        return walker.scheduler.now >= time
    yield race(watch_odometer(walker, odometer), walker.replanned)
    return walker.place.odometer >= odometer


def watch_odometer(walker: Walker, odometer: float) -> Behaviour:
    while walker.place.odometer < odometer:
        yield
