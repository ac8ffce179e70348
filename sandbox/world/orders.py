"""Orders from a click, a cue or a script, which replace the route that a walker is on."""

from sandbox.coroutines import Behaviour
from sandbox.motion.geometry import Point
from sandbox.motion.plans import join_at_once, join_from_rest, past_leading_points
from sandbox.motion.routes import RouteLeg, Waypoint, halting_from, lead_in, link_route, turning_into
from sandbox.world.navigator import Navigator
from sandbox.world.walking import walk_leg, walk_route


def order(navigator: Navigator, walk: Behaviour) -> None:
    _end_walk(navigator)
    navigator.walker.mover = navigator.walker.start(walk)


def send(navigator: Navigator, point: Point) -> None:
    order(navigator, head_for(navigator, link_route([Waypoint(point)], navigator.handling)))


def teleport(navigator: Navigator, point: Point) -> None:
    navigator.catch_up()
    place = navigator.place
    onward = navigator.destination.last or (None if place.leg.halting else place.upcoming_leg)
    _end_walk(navigator)
    end, following = (onward.end, onward.following) if onward else (Waypoint(point), None)
    navigator.put_on(lead_in(point, end, following, navigator.handling, place.facing))
    order(navigator, walk_route(navigator))


def head_for(navigator: Navigator, route: RouteLeg) -> Behaviour:
    """Put a walker on a new route with no jump in speed: at once if he can turn, or else after braking to rest."""
    place = navigator.place if navigator.plans else navigator.place._replace(speed=0.0)
    route = past_leading_points(place, route)
    if not (way := join_at_once(place, route, navigator.handling, navigator.corner_distance)):
        navigator.destination.add(navigator.clock.now, route)
        yield from brake_to_rest(navigator)
        navigator.destination.add(navigator.clock.now, None)
        place = navigator.place
        way = join_from_rest(place.position, place.leg.heading, route, navigator.handling, on_the_spot=True)
    navigator.set_course(way)
    yield from walk_route(navigator)


def turn_on_the_spot(navigator: Navigator, heading: float) -> Behaviour:
    if _has_to_brake(navigator):
        yield from brake_to_rest(navigator)
    here, facing = navigator.place.position, navigator.place.facing
    navigator.set_course(
        turning_into(RouteLeg(here, Waypoint(here), heading), facing, navigator.handling, True)
    )
    yield from walk_route(navigator)


def stand_still(navigator: Navigator) -> Behaviour:
    if _has_to_brake(navigator):
        yield from brake_to_rest(navigator)
    else:
        here = navigator.place.position
        navigator.set_course(RouteLeg(here, Waypoint(here), navigator.place.facing))
    yield from walk_route(navigator)


def brake_to_rest(navigator: Navigator) -> Behaviour:
    place = navigator.place
    navigator.set_course(halting_from(place.position, place.heading, place.ground_speed, navigator.handling))
    yield from walk_leg(navigator)


def _has_to_brake(navigator: Navigator) -> bool:
    return navigator.plans and navigator.place.speed > 0


def _end_walk(navigator: Navigator) -> None:
    navigator.catch_up()
    if navigator.walker.mover:
        navigator.walker.mover.cancel()
    if navigator.destination.last:
        navigator.destination.add(navigator.clock.now, None)
