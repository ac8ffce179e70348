"""Finds a walker's place on his lap in another run, so that he doesn't jump when he is tuned."""

from collections.abc import Generator
from typing import NamedTuple

from sandbox.lanes.preview import LOOK_RATE
from sandbox.lanes.sampling import sample_run
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.route_moves import RouteMove
from sandbox.motion.routes import Bend
from sandbox.world.world import World

LONG_REPLAY = 60.0
"""After this many seconds, the same place on the second lap is used, which is far quicker to replay up to."""
PATIENCE = 30
"""The search for a place gives up once the new run has taken this many times as long as the old one."""


class LapPlace(NamedTuple):
    walker: str
    lap: int
    waypoint: int
    """The index of the waypoint that the walker is heading for."""
    in_bend: bool
    share_left: float
    """The fraction of the leg that is left."""
    stood: float
    """For how many seconds the walker has been standing at this place."""
    waypoints: int
    """How many waypoints the route has. On a route with another number, the place can't be found."""
    time: float


def lap_place(world: World, name: str, time: float) -> LapPlace | None:
    """Return where on his lap a walker is, or None unless he is going round a loop by a planned route."""
    navigator = world.navigators.get(name)
    if not navigator:
        return None
    walker = navigator.walker
    if not walker.settings.loop or not navigator.plans or walker.script:
        return None
    move = navigator.moves.at(time)
    leg = move.place.leg
    if (
        not leg.length or leg.end.number < 0
    ):  # a negative number marks a point that is not on the written route
        return None

    lap = navigator.laps.at(time)
    if leg.end.number == 0 and move.place.left == 0 and leg.passes_waypoint:
        lap -= 1  # he stands at the end of a lap that has been counted already
    if time > LONG_REPLAY:
        lap = min(lap, 1)
    stood = 0.0
    if move.standing:
        stood = time - move.start
    return LapPlace(
        walker=walker.name,
        lap=lap,
        waypoint=leg.end.number,
        in_bend=isinstance(leg, Bend),
        share_left=move.progress(time)[0] / leg.length,
        stood=stood,
        waypoints=len(walker.settings.route),
        time=time,
    )


def time_of(place: LapPlace, spec: LaneSpec) -> Generator[None, None, float]:
    """Return when the walker reaches that place on the lap in another run, or the old time if he never does."""
    settings = spec.scene.walker.get(place.walker)
    if not settings or len(settings.route) != place.waypoints or not settings.loop:
        return place.time
    lane = sample_run(spec, look_rate=LOOK_RATE)
    navigator = lane.world.navigators.get(place.walker)
    if not navigator:
        return place.time

    def is_there(move: RouteMove) -> bool:
        leg = move.place.leg
        return (
            leg.end.number == place.waypoint
            and (isinstance(leg, Bend) == place.in_bend or (place.in_bend and leg.passes_waypoint))
            and navigator.laps.at(move.start) == place.lap
            and move.end_left <= place.share_left * leg.length + 1e-9
            and not move.standing
        )

    give_up_at = PATIENCE * place.time + PATIENCE
    while lane.time < give_up_at and navigator.laps.last <= place.lap:
        before = lane.time
        lane.next_frame()
        yield
        for move in filter(is_there, navigator.moves.between(before, lane.time)):
            leg = move.place.leg
            arrives = move.time_at_odometer(move.place.leg_end - place.share_left * leg.length)
            if place.share_left:
                return arrives + place.stood
            return arrives + min(place.stood, leg.stay)  # his wait at the waypoint may be shorter now
    return place.time
