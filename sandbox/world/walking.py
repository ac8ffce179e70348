"""Walking a route: the model walks each leg, and the planner says what comes at its end."""

import itertools
import math

from sandbox.coroutines import Behaviour, race, wait, wait_till
from sandbox.coroutines.task import UseFrames
from sandbox.files.errors import BadInput
from sandbox.motion.plans import instant, leave_waypoint, stand
from sandbox.motion.routes import Leg, Waypoint, lead_in
from sandbox.motion.runs import State
from sandbox.world.actor import Phase
from sandbox.world.bodies import ModelFrames
from sandbox.world.navigator import Navigator
from sandbox.world.walk_bodies import ExactBody, PlannerBody, StepperBody

MOST_LEGS_A_SECOND = 1000


def walk_route(navigator: Navigator) -> Behaviour:
    since = navigator.clock.now
    for legs in itertools.count(1):
        yield from walk_leg(navigator)
        place = navigator.place
        if legs % MOST_LEGS_A_SECOND == 0:
            if place.time - since < 1 and place.leg.lap < place.speed:
                give_up(navigator)
                raise BadInput(
                    f"his loop is so small that he passes over {MOST_LEGS_A_SECOND:,} waypoints a second"
                )
            since = place.time
        if place.leg.end.number == 0 and place.leg.passes_waypoint and place.leg is not navigator.route:
            navigator.laps.add(place.time, navigator.laps.last + 1)
        for stretch in leave_waypoint(place, navigator.stretches.last.state):
            navigator.lay(stretch)
            if stretch.state is State.RESTING:
                return navigator.arrived.fire()
            yield wait_till(stretch.end)
        if not navigator.plans:
            navigator.look_for_doors()


def walk_leg(navigator: Navigator) -> Behaviour:
    """The model starts anew when a door changes his way."""
    try:
        while not navigator.place.arrived:
            yield race(run_model(navigator), navigator.interrupted)
    except navigator.clock.task_errors:
        give_up(navigator)
        raise


def give_up(navigator: Navigator) -> None:
    here = navigator.place._replace(speed=0.0)
    navigator.lay(stand(here.onto(Leg(here.position, Waypoint(here.position), here.facing)), State.RESTING))
    navigator.replan()


def run_model(navigator: Navigator) -> Behaviour:
    model, settings = navigator.walker.model, navigator.walker.settings
    body = (ExactBody if model.exact else PlannerBody if model.plans else StepperBody)(navigator)
    yield UseFrames(ModelFrames(body._end_frame, navigator.walker.frames(Phase.WALKING)))
    yield model.start(body, settings.params)

    if isinstance(body, StepperBody):
        body._end_frame()
        if body.near_enough or body.left == navigator.place.left:
            return accept_waypoint(navigator)
    elif navigator.place.arrived:
        return None
    elif body.left and not model.exact:
        raise ValueError("a model that plans must go on until `body.left` is 0")
    navigator.lay(stand(navigator.place, State.BLOCKED))
    yield wait(math.inf)


def accept_waypoint(navigator: Navigator) -> None:
    """Count the waypoint as reached from here, and head for the next one from here too."""
    place = navigator.place
    reached = Leg(place.position, place.leg.end._replace(at=place.position), place.leg.heading)
    reached.turn_time = place.leg.turn_time
    if following := place.leg.next:
        reached.next = lead_in(place.position, following.end, following.next, navigator.limits)
    state = navigator.stretches.last.state
    navigator.lay(instant(place.onto(reached), State.CRUISING if state is State.WAITING else state))
    navigator.look_for_doors()


def split_frames_at_rest(navigator: Navigator) -> Behaviour:
    """What a per-frame planner does next after coming to rest must not start a frame late."""
    while True:
        yield race(catch_up_at_rest(navigator), navigator.walker.replanned)


def catch_up_at_rest(navigator: Navigator) -> Behaviour:
    while navigator.stretches.last.state is not State.RESTING:
        for stretch in navigator.plan():
            if stretch.state is not State.RESTING:
                yield wait_till(stretch.end)
        navigator.catch_up()
        yield wait(0)
    yield wait(math.inf)
