"""A route walker for a game's own loop, on the planner that the stage uses."""

import math
from collections.abc import Mapping
from typing import Any

from sandbox.coroutines import SAME_INSTANT
from sandbox.library.located import Located
from sandbox.library.tunings import Route, WalkerTuning, point
from sandbox.motion.geometry import Point, offset_from, short_way
from sandbox.motion.plans import Place, Stretch, instant, plan_route, stop_for_door, swerve
from sandbox.motion.routes import Leg, Waypoint, lay_route, lead_in, turning_into
from sandbox.motion.runs import NO_DISTANCE, State, ramp
from sandbox.motion.springs import check_dt


class Walker(Located):
    """Walks a route as fast as his limits allow, the same at any frame rate."""

    _stretch: Stretch

    def __init__(self, tuning: Mapping[str, Any]) -> None:
        self._tuning = settings = WalkerTuning(**tuning)
        self._limits, self._now = settings.limits, 0.0
        self._door_at = math.inf
        """What his odometer will read at the stop ahead."""
        if not (waypoints := settings.waypoints(settings.route)):
            raise ValueError("route needs at least one waypoint, on which he starts")
        self._plan_from(instant(Place.starting(lay_route(waypoints, self._limits, settings.loop))))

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
        place, limits = self._place, self._limits
        waypoints = self._tuning.waypoints(route)
        laid = lay_route(waypoints, limits, loop) if waypoints else None
        way = swerve(place, laid, limits, self._tuning.corner_distance) if laid and place.speed else None
        self._set_course(place.onto(way or self._halt_before(laid))._replace(speed=place.ground_speed))

    def stop_ahead(self, distance: float) -> None:
        """A door has closed this far along his route. One that he is on or past changes nothing."""
        if math.isnan(distance):
            raise ValueError("distance must be a number, not nan")
        if distance > NO_DISTANCE:
            self._door_at = self._place.odometer + distance
            self._plan_from(self._stretch)

    def lift_stop(self) -> None:
        self.stop_ahead(math.inf)

    def teleport(self, x: float, y: float) -> None:
        """Put him at rest there, with no route."""
        there = point("x, y", (x, y))
        self._set_course(self._place.onto(Leg(there, Waypoint(there), self.heading))._replace(speed=0.0))

    def _halt_before(self, route: Leg | None) -> Leg:
        """He brakes to rest along his line, and turns there."""
        place, limits, speed = self._place, self._limits, self.speed
        for_door, _ = stop_for_door(speed, max(self._door_at - place.odometer, 0.0), limits)
        heading = place.heading if speed else place.facing
        rest = offset_from(place.position, heading, min(ramp(0.0, speed, limits.brake), for_door))
        halt = Leg(place.position, Waypoint(rest), heading)
        if route:
            onward = lead_in(rest, route.end, route.following, limits, heading)
            halt.next = turning_into(onward, heading, limits, on_the_spot=speed > 0)
        return halt

    def _set_course(self, place: Place) -> None:
        self._door_at = math.inf
        self._plan_from(instant(place))

    def _plan_from(self, stretch: Stretch) -> None:
        self._plan = plan_route(stretch, self._now, self._door_at, self._limits)
        self._stretch = next(self._plan)
        self.step(0.0)
