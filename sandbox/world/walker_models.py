"""Four ways to walk one leg of a route. To add one, write it here and name it in `WALKER_MODELS`."""

import math

from sandbox.coroutines import Behaviour, race, wait_till
from sandbox.motion.plans import Stretch
from sandbox.motion.runs import State, plan_run, ramp
from sandbox.world.walker import Walker


def planned(walker: Walker) -> Behaviour:
    """Plan the leg once, and again only if a door surprises him. Frames play no part."""
    while not walker.place.arrived:
        yield race(carry_out(walker, walker.plan_leg()), walker.replanned)


def carry_out(walker: Walker, plan: list[Stretch]) -> Behaviour:
    """Speed up, cruise, brake: lay each stretch down, and sleep until it ends."""
    for stretch in plan:
        walker.lay(stretch)
        yield wait_till(stretch.end)


def planned_per_frame(walker: Walker) -> Behaviour:
    """The same plan, made anew in each frame: the form for an engine's Update()."""
    limits = walker.limits
    dt = walker.leftover  # what the last leg left of its frame
    while True:
        goal = walker.goal()
        run = plan_run(
            goal.distance,
            speed=walker.place.speed,
            end_speed=goal.speed,
            top_speed=limits.top_speed,
            accel=limits.accel,
            brake=goal.brake,
        )
        walker.run_for(dt, run, goal)
        if walker.place.arrived:
            return
        dt = yield


def arrive(walker: Walker) -> Behaviour:
    """Near a stop, a speed proportional to the distance. He would never get there without a radius."""
    limits = walker.limits
    slowing_radius = max(ramp(0, limits.top_speed, limits.brake), limits.accept_radius)
    while True:
        dt = yield
        place, to_line = walker.place, _to_stop_line(walker)
        to_stop = min(
            to_line if to_line > limits.accept_radius else 0, math.inf if place.leg.due else place.left
        )
        speed = limits.top_speed * min(to_stop / slowing_radius, 1)
        state = State.BRAKING if speed < limits.top_speed else State.CRUISING
        walker.step(min(speed * dt, place.left, to_line), dt, state)
        if walker.place.left <= limits.accept_radius:
            return walker.accept_waypoint()


def naive(walker: Walker) -> Behaviour:
    """Move toward the waypoint at a constant speed, until it is near enough."""
    limits = walker.limits
    while True:
        dt = yield
        walker.step(min(limits.top_speed * dt, walker.place.left, _to_stop_line(walker)), dt, State.CRUISING)
        if walker.place.left <= limits.accept_radius:
            return walker.accept_waypoint()


def _to_stop_line(walker: Walker) -> float:
    distance = walker.lookout.door_at - walker.limits.door_gap - walker.place.odometer
    return distance if distance > 1e-9 else 0.0
