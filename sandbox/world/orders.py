"""Orders from a click, a cue or a script, which replace the route that a walker is on."""

import math

from sandbox.coroutines import Behaviour
from sandbox.motion.geometry import Point, nearest_on_segment, short_way
from sandbox.motion.plans import join_at_once, join_from_rest, past_leading_points
from sandbox.motion.routes import (
    SAME_ANGLE,
    Handling,
    RouteLeg,
    Waypoint,
    halting_from,
    lead_in,
    link_route,
    turning_into,
)
from sandbox.world.navigator import Navigator
from sandbox.world.walking import walk_leg, walk_route

_NO_SPEED = 1e-9
"""An order that comes just as he stops or sets out finds this much speed, by rounding. It counts as rest."""


def order(navigator: Navigator, walk: Behaviour) -> None:
    """Cancel what a walker is doing, and run `walk` in its place."""
    _end_walk(navigator)
    navigator.walker.mover = navigator.walker.start(walk)


def send(navigator: Navigator, point: Point) -> None:
    """Replace the rest of a walker's route by one point."""
    handling = navigator.walker.handling
    route = link_route([Waypoint(point)], handling)
    order(navigator, head_for(navigator, route, handling))


def teleport(navigator: Navigator, point: Point) -> None:
    """Put a walker at a point. From there he walks on to the waypoint that he was heading for, if any."""
    navigator.catch_up()
    place = navigator.place
    onward = navigator.destination.last
    if not onward and not place.leg.halting:
        onward = place.upcoming_leg
    _set_out_from(navigator, point, onward)


def rejoin_route(navigator: Navigator, point: Point) -> None:
    """Put a walker at a point. From there he walks to the end of the nearest leg of his written route, and on."""
    settings = navigator.walker.settings
    navigator.handling = settings.handling_for(navigator.plans)
    route = link_route(settings.waypoints(navigator.plans), navigator.handling, settings.loop)
    legs: list[RouteLeg] = []
    leg = route.following
    while leg and len(legs) < len(settings.route):  # a loop's legs never end
        legs.append(leg)
        leg = leg.following

    def distance(leg: RouteLeg) -> float:
        return math.dist(point, nearest_on_segment(point, leg.start, leg.end.at))

    _set_out_from(navigator, point, min(legs, key=distance, default=None))


def _set_out_from(navigator: Navigator, point: Point, onward: RouteLeg | None) -> None:
    _end_walk(navigator)
    place = navigator.place
    if onward:
        leg = lead_in(point, onward.end, onward.following, navigator.handling, place.facing)
    else:
        leg = lead_in(point, Waypoint(point), None, navigator.handling, place.facing)
    navigator.teleport_onto(leg)
    order(navigator, walk_route(navigator))


def head_for(navigator: Navigator, route: RouteLeg, handling: Handling) -> Behaviour:
    """Put a walker on a new route with no jump in speed: at once if he can turn, or else after braking to rest."""
    navigator.handling = handling
    place = navigator.place
    if not _has_to_brake(navigator):  # he has no momentum to respect
        place = place._replace(speed=0.0)
    route = past_leading_points(place, route)
    leg = join_at_once(place, route, handling, navigator.corner_distance)
    if not leg:
        navigator.destination.add(navigator.clock.now, route)
        yield from brake_to_rest(navigator)
        navigator.destination.add(navigator.clock.now, None)
        place = navigator.place
        leg = join_from_rest(place.position, place.leg.heading, route, handling, on_the_spot=True)
    navigator.start_leg(leg)
    yield from walk_route(navigator)


def turn_on_the_spot(navigator: Navigator, heading: float) -> Behaviour:
    """Stop, and then turn to a heading in degrees."""
    if _has_to_brake(navigator):
        yield from brake_to_rest(navigator)
    place = navigator.place
    faces_that_way = abs(short_way(place.facing, heading)) <= SAME_ANGLE
    if faces_that_way:  # so that the turn takes no time, however his facing has rounded
        heading = place.facing
    turned = RouteLeg(place.position, Waypoint(place.position), heading)  # a leg of no length
    navigator.start_leg(turning_into(turned, place.facing, navigator.handling, on_the_spot=True))
    yield from walk_route(navigator)


def stand_still(navigator: Navigator) -> Behaviour:
    """Stop, and stay there."""
    if _has_to_brake(navigator):
        yield from brake_to_rest(navigator)
    else:
        place = navigator.place
        navigator.start_leg(RouteLeg(place.position, Waypoint(place.position), place.facing))
    yield from walk_route(navigator)


def brake_to_rest(navigator: Navigator) -> Behaviour:
    """Leave the route, and brake in a straight line."""
    place = navigator.place
    straight_on = halting_from(place.position, place.heading, place.ground_speed, navigator.handling)
    navigator.start_leg(straight_on)
    yield from walk_leg(navigator)


def _has_to_brake(navigator: Navigator) -> bool:
    """Whether stopping takes time. A model that doesn't plan stops dead."""
    return navigator.plans and navigator.place.speed > _NO_SPEED


def _end_walk(navigator: Navigator) -> None:
    navigator.catch_up()
    if navigator.walker.mover:
        navigator.walker.mover.cancel()
    if navigator.destination.last:
        navigator.destination.add(navigator.clock.now, None)
