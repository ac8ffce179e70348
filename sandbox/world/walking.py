"""Walking a route, and the orders that change it."""

from sandbox.coroutines import SAME_INSTANT, Behaviour, race, wait_till
from sandbox.motion.geometry import Point, short_way
from sandbox.motion.plans import stay_at_waypoint
from sandbox.motion.routes import Leg, Waypoint, halting_from, lay_route, lead_in, turning_into
from sandbox.motion.runs import NO_DISTANCE, ramp
from sandbox.world import walker_models
from sandbox.world.walker import Walker


def walk_route(walker: Walker) -> Behaviour:
    """Walk each leg, stay at its waypoint if there is a wait or a sharp turn, and go on."""
    while True:
        yield from walk_leg(walker)
        leg = walker.place.leg
        if leg.end.number == 0 and leg is not walker.route:
            walker.laps.add(walker.place.time, walker.laps.last + 1)
        if leg.stay:
            yield from wait_and_turn(walker)
        if not leg.next:
            return walker.rest()
        walker.go_on(leg.next)


def walk_leg(walker: Walker) -> Behaviour:
    if not walker.place.arrived:
        yield from getattr(walker_models, walker.settings.model)(walker)


def wait_and_turn(walker: Walker) -> Behaviour:
    stay = stay_at_waypoint(walker.place)
    walker.lay(stay)
    yield wait_till(stay.end)


def head_for(walker: Walker, route: Leg) -> Behaviour:
    """Take a new route without a jump in speed: at once if he can, or else after braking to rest."""
    limits = walker.limits

    def way_there() -> Leg:
        return lead_in(walker.place.position, route.end, route.next, limits, walker.place.facing)

    if not (walker.plans and walker.place.speed):
        walker.set_course(turning_into(way_there(), walker.place.facing, limits))
    elif _can_swerve_into(walker, way_there()):
        walker.set_course(way_there())
    else:
        walker.destination.add(walker.scheduler.now, route)
        yield from brake_to_rest(walker)
        walker.destination.add(walker.scheduler.now, None)
        walker.set_course(turning_into(way_there(), walker.place.leg.heading, limits, on_the_spot=True))
    yield from walk_route(walker)


def turn_on_the_spot(walker: Walker, heading: float) -> Behaviour:
    if walker.plans and walker.place.speed:
        yield from brake_to_rest(walker)
    here = walker.place.position
    walker.set_course(
        turning_into(Leg(here, Waypoint(here), heading), walker.place.facing, walker.limits, True)
    )
    yield from walk_route(walker)


def brake_to_rest(walker: Walker) -> Behaviour:
    place = walker.place
    walker.set_course(halting_from(place.position, place.leg.heading, place.speed, walker.limits))
    if walker.per_frame:
        walker.start(split_frame_at_rest(walker, walker.place.leg))
    yield from walk_leg(walker)


def split_frame_at_rest(walker: Walker, halting: Leg) -> Behaviour:
    """His next course may set off a cue, so a per-frame planner must not take it a frame late."""
    while walker.place.leg is halting and (halt := walker.forecasts.last.next_halt(walker.scheduler.now)):
        replanned, _ = yield race(wait_till(halt.start + SAME_INSTANT), walker.replanned)
        if not replanned:
            return walker.catch_up()


def stand_still(walker: Walker) -> Behaviour:
    if walker.plans and walker.place.speed:
        yield from brake_to_rest(walker)
    else:
        here = walker.place.position
        walker.set_course(Leg(here, Waypoint(here), walker.place.facing))
    walker.rest()


def _can_swerve_into(walker: Walker, leg: Leg) -> bool:
    place, limits = walker.place, walker.limits
    makes_the_turn = place.speed <= limits.corner_speed(abs(short_way(place.leg.heading, leg.heading))) + 1e-9
    makes_the_stop = ramp(leg.due, place.speed, limits.brake) <= leg.length + NO_DISTANCE
    return makes_the_turn and makes_the_stop


def order(walker: Walker, walk: Behaviour) -> None:
    """Replace whatever walk he is on."""
    _end_walk(walker)
    walker.walk = walker.start(walk)


def send(walker: Walker, point: Point) -> None:
    order(walker, head_for(walker, lay_route([Waypoint(point)], walker.limits)))


def teleport(walker: Walker, point: Point) -> None:
    walker.catch_up()
    place = walker.place
    onward = walker.destination.last or (None if place.leg.halting else place.upcoming_leg)
    _end_walk(walker)
    end, following = (onward.end, onward.next) if onward else (Waypoint(point), None)
    walker.put_on(lead_in(point, end, following, walker.limits, place.facing))
    order(walker, walk_route(walker))


def _end_walk(walker: Walker) -> None:
    walker.catch_up()
    if walker.walk:
        walker.walk.cancel()
    if walker.destination.last:
        walker.destination.add(walker.scheduler.now, None)
