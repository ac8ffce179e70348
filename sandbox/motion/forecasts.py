"""What a walker will do if nothing surprises him. His feet, the cues and the drawn route all read it."""

from __future__ import annotations

import itertools
import math
from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from sandbox.motion.plans import Place, Stretch, plan_leg, stand, stay_at_waypoint
from sandbox.motion.routes import Limits
from sandbox.motion.runs import NO_DISTANCE, State


def foresee(current: Stretch, now: float, door_at: float, limits: Limits) -> Iterator[Stretch]:
    """Every stretch from `now` on. The last, if there is one, lasts for ever."""
    place = current.place_at(now)
    stay = current if current.state is State.WAITING else None
    for legs in itertools.count(1):
        if legs > 100_000 and place.time - now < legs * 1e-8:  # a loop so quick that time stands still
            yield stand(place, State.RESTING)
            return
        if not place.arrived:
            stretches = plan_leg(place, door_at, limits)
            yield from stretches
            if stretches[-1].end == math.inf:
                return
            place = stretches[-1].place_at(math.inf)
        if place.leg.stay and current.state is not State.RESTING:
            stay = stay or stay_at_waypoint(place)
            yield stay
            place, stay = stay.place_at(stay.end), None
        if not place.leg.next:
            yield stand(place, State.RESTING)
            return
        place = place.onto(place.leg.next)


class Forecast:
    """It is worked out only as far as someone looks, so it can be endless."""

    def __init__(self, stretches: Iterator[Stretch]) -> None:
        self._source = stretches
        self._known: list[Stretch] = []

    def after(self, time: float) -> Iterator[Stretch]:
        """The stretch that holds at `time`, and all later ones."""
        known = self._known
        while (not known or known[-1].end <= time) and self._extend():
            pass
        index = max(bisect_right(known, time, key=attrgetter("start")) - 1, 0)
        while index < len(known) or self._extend():
            yield known[index]
            index += 1

    def place_at(self, time: float) -> Place:
        return next(self.after(time)).place_at(time)

    def reaching(self, odometer: float, after: float) -> Place | None:
        """His place when the odometer first reads that much, if it ever does."""
        for stretch in self.after(after):
            if stretch.place.leg_end - stretch.end_left >= odometer - NO_DISTANCE:
                time = stretch.start if stretch.standing else stretch.time_at(odometer)
                return stretch.place_at(max(time, after))
        return None

    def next_halt(self, after: float, up_to_odometer: float = math.inf) -> Stretch | None:
        """The stretch in which he stands now or next, unless that is further on."""
        for stretch in self.after(after):
            if stretch.place.odometer > up_to_odometer:
                break
            if stretch.standing and stretch.end > max(after, stretch.start):
                return stretch
        return None

    def forget_before(self, time: float) -> None:
        del self._known[: max(bisect_right(self._known, time, key=attrgetter("start")) - 1, 0)]

    def _extend(self) -> bool:
        stretch = next(self._source, None)
        if stretch:
            self._known.append(stretch)
        return stretch is not None
