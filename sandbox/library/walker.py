"""A route walker for a game's own loop, on the planner that the stage uses."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from sandbox.coroutines import SAME_INSTANT
from sandbox.library.located import Located, point
from sandbox.motion.geometry import Point, as_point, offset_from, short_way
from sandbox.motion.plans import (
    Place,
    Stretch,
    instant,
    join_at_once,
    join_from_rest,
    plan_route,
    stop_for_door,
)
from sandbox.motion.routes import Leg, Waypoint, link_route
from sandbox.motion.runs import NO_DISTANCE, State, ramp
from sandbox.motion.springs import check_dt
from sandbox.tuning.walkers import RouteTuning, WaypointTuning

Route: TypeAlias = Iterable[Sequence[float] | Mapping[str, Any]]


@dataclass(kw_only=True, eq=False)
class _Tuning(RouteTuning):
    route: Route
    loop: bool = False

    def waypoints(self, route: Route) -> list[Waypoint]:
        def waypoint(at: Any, **extras: Any) -> Waypoint:
            limited = {key: each for key, each in extras.items() if (key, each) != ("speed", math.inf)}
            return WaypointTuning.from_dict(limited).waypoint(as_point(point("a waypoint", at)), self)

        return [waypoint(**each if isinstance(each, Mapping) else {"at": each}) for each in route]


class Walker(Located):
    """Walks a route as fast as his limits allow, the same at any frame rate."""

    _stretch: Stretch

    def __init__(self, tuning: Mapping[str, Any]) -> None:
        self._tuning = settings = _Tuning.from_dict(tuning)
        self._handling, self._now = settings.handling, 0.0
        self._door_at = math.inf
        """What his odometer will read at the stop ahead."""
        if not (waypoints := settings.waypoints(settings.route)):
            raise ValueError("route needs at least one waypoint, on which he starts")
        self._plan_from(instant(Place.starting(link_route(waypoints, self._handling, settings.loop))))

    @property
    def position(self) -> Point:
        return self._place.position

    @property
    def speed(self) -> float:
        return self._place.ground_speed

    @property
    def heading(self) -> float:
        """The way that he faces, in degrees from +x toward +y."""
        return short_way(0.0, self._place.facing)

    @property
    def arrived(self) -> bool:
        return self._stretch.state is State.RESTING

    def step(self, dt: float) -> None:
        check_dt(dt)
        self._now += dt
        while self._stretch.end <= self._now + SAME_INSTANT:
            self._stretch = next(self._plan)
        self._place = self._stretch.place_at(self._now)._replace(time=self._now)

    def set_route(self, route: Route, loop: bool = False) -> None:
        """Head for a new route, with no jump in speed. An empty one halts him. It lifts the stop ahead."""
        place, handling = self._place, self._handling
        waypoints = self._tuning.waypoints(route)
        linked = link_route(waypoints, handling, loop) if waypoints else None
        way = linked and join_at_once(place, linked, handling, self._tuning.corner_distance)
        self._set_course(place.onto(way or self._halt_before(linked))._replace(speed=place.ground_speed))

    def stop_ahead(self, distance: float) -> None:
        """Tell him that a door has closed this far along his route. One that he is on or past changes nothing."""
        if math.isnan(distance):
            raise ValueError("distance must be a number, not nan")
        if distance > NO_DISTANCE:
            self._door_at = self._place.odometer + distance
            self._plan_from(self._stretch)

    def lift_stop(self) -> None:
        self.stop_ahead(math.inf)

    def teleport(self, x: float, y: float) -> None:
        """Put him at rest there, with no route."""
        there = as_point(point("x, y", (x, y)))
        self._set_course(self._place.onto(Leg(there, Waypoint(there), self.heading))._replace(speed=0.0))

    def _halt_before(self, route: Leg | None) -> Leg:
        """Return a leg on which he brakes to rest in a straight line, and then turns onto the route."""
        place, handling, speed = self._place, self._handling, self.speed
        for_door, _ = stop_for_door(speed, max(self._door_at - place.odometer, 0.0), handling)
        heading = place.heading if speed else place.facing
        rest = offset_from(place.position, heading, min(ramp(0.0, speed, handling.brake), for_door))
        halt = Leg(place.position, Waypoint(rest), heading)
        if route:
            halt.next = join_from_rest(rest, heading, route, handling, on_the_spot=True)
        return halt

    def _set_course(self, place: Place) -> None:
        self._door_at = math.inf
        self._plan_from(instant(place))

    def _plan_from(self, stretch: Stretch) -> None:
        self._plan = plan_route(stretch, self._now, self._door_at, self._handling)
        self._stretch = next(self._plan)
        self.step(0.0)
