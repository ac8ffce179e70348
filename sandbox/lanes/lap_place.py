"""Finds the same place on a lap under another tuning, so that a walker doesn't jump while a slider is dragged."""

import math
from collections.abc import Generator
from typing import NamedTuple

from sandbox.lanes.length import probe
from sandbox.lanes.preview import LOOK_RATE
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.plans import Stretch
from sandbox.motion.routes import Bend
from sandbox.world.world import World

LONG_REPLAY = 60.0
"""After this many seconds, the same place on the second lap is used, which is far quicker to replay up to."""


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
    time: float


def lap_place(world: World, name: str, time: float) -> LapPlace | None:
    if not (navigator := world.navigators.get(name)):
        return None
    walker, stretch = navigator.walker, navigator.stretches.at(time)
    leg = stretch.place.leg
    if not (walker.settings.loop and navigator.plans and leg.length and leg.end.number >= 0) or walker.script:
        return None
    lap = navigator.laps.at(time) - (leg.end.number == 0 and stretch.place.left == 0 and leg.passes_waypoint)
    share_left = stretch.progress(time)[0] / leg.length
    stood = time - stretch.start if stretch.standing else 0.0
    lap = min(lap, 1) if time > LONG_REPLAY else lap
    return LapPlace(
        walker.name,
        lap,
        leg.end.number,
        isinstance(leg, Bend),
        share_left,
        stood,
        len(walker.settings.route),
        time,
    )


def time_of(place: LapPlace, spec: LaneSpec) -> Generator[None, None, float]:
    """Return when the walker reaches that place on the lap in another run, or the old time if he never does."""
    settings = spec.scene.walker.get(place.walker)
    if not settings or len(settings.route) != place.waypoints or not settings.loop:
        return place.time
    lane = probe(spec, LOOK_RATE)
    if not (navigator := lane.world.navigators.get(place.walker)):
        return place.time

    def is_there(stretch: Stretch) -> bool:
        leg = stretch.place.leg
        return (
            leg.end.number == place.waypoint
            and (isinstance(leg, Bend) == place.in_bend or (place.in_bend and leg.passes_waypoint))
            and navigator.laps.at(stretch.start) == place.lap
            and stretch.end_left <= place.share_left * leg.length + 1e-9
            and not stretch.standing
        )

    while lane.time < 30 * place.time + 30 and navigator.laps.last <= place.lap:
        before = lane.time
        lane.step(math.inf)
        yield
        for stretch in filter(is_there, navigator.stretches.between(before, lane.time)):
            arrives = stretch.time_at(stretch.place.leg_end - place.share_left * stretch.place.leg.length)
            return arrives + (place.stood if place.share_left else min(place.stood, stretch.place.leg.stay))
    return place.time
