"""A case as a trace to match, and as the orders that a game would give in the same frames."""

import csv
import io
import math
from itertools import groupby, pairwise
from pathlib import Path

from sandbox.export.trace import write_trace
from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import LaneSpec
from sandbox.scene.load import Source
from sandbox.scene.rates import parse_rate
from sandbox.scripts.script import Script

BEHAVIOUR = """
from sandbox import race, wait

def rerouted(me):
    walk = me.follow_route()
    for time, points, loop in {routes}:
        yield race(walk, wait(time - me.now))
        walk = me.follow_route(points, loop) if points else wait(0)
    yield walk
"""


def actors_of(name, case):
    """Under names of their own, so that all cases fit in one scene."""
    pets = {f"{name}_{n}": each | {"follows": name} for n, each in enumerate(case.followers)}
    return {name: case.data["walker"]["hero"]}, pets


def spec_of(case, fps):
    """Followers are left out at the rates at which nothing is promised of them."""
    followers = case.followers if fps == 60 or case.steady else []
    hero = case.data["walker"]["hero"] | ({"behaviour": "rerouted"} if case.routes else {})
    data = case.data | {"walker": {"hero": hero}, "pet": {str(n): each for n, each in enumerate(followers)}}
    script = Script(Path("rerouted.py"), BEHAVIOUR.format(routes=case.routes)) if case.routes else None
    return LaneSpec(Source(data).scene, parse_rate(fps), script=script)


def trace_of(spec, seconds):
    """For each frame, the hero's row and then his followers'."""
    write_trace(spec, seconds, text := io.StringIO())
    rows = csv.DictReader(text.getvalue().splitlines())
    return [list(frame) for _, frame in groupby(rows, lambda row: row["t"])]


def orders_for(name, case, spec, times):
    """An event splits the hero's frame, since a game's own would fall between two."""
    table, steered = "metres" if case.scale == 1 else "pixels", spec.scene.walker["hero"].model == "player"
    yield ["player" if steered else "walker", table, name]
    yield from (["follower", table, f"{name}_{n}"] for n in spec.scene.pet)
    yield ["look"]
    events, stick = sorted(_events(case, spec), key=lambda event: event[0]), [0, 0]
    for start, end in pairwise(times):
        now = start
        while events and events[0][0] <= end:
            time, order = events.pop(0)
            yield ["steer", *stick, time - now] if steered else ["walk", time - now]
            now = time
            if order[0] == "teleport":
                yield ["follow", now - start]
                start = now
            if order[0] == "stick":
                stick = order[1:]
            else:
                yield order
        yield ["steer", *stick, end - now] if steered else ["walk", end - now]
        yield from (["follow", end - start], ["look"])


def _events(case, spec):
    def scaled(*points):
        return [each * case.scale for point in points for each in point]

    def to_door(time):
        world = Lane(spec, animated=False, measured=False).world
        world.clock.frame(time)
        navigator = world.navigators["hero"]
        distance = (navigator.doors.next_closed - navigator.place.odometer) * case.scale
        return time, ["stop", distance] if distance < math.inf else ["lift"]

    for time, points, loop in case.routes:
        yield time, ["route", int(loop), *scaled(*points)]
    for cue in spec.scene.cue:
        for time, stick, _ in cue.take.pushes if cue.take else ():
            yield time, ["stick", stick.real, stick.imag]
    if spec.scene.door:
        yield to_door(0)
    lane = Lane(spec, animated=False, measured=False, memory=math.inf)
    lane.advance_to(case.seconds)
    for time, cue in lane.world.happenings:
        if cue.send:
            yield time, ["route", 0, *scaled(cue.to)]
        elif cue.teleport:
            yield time, ["teleport", *scaled(cue.to)]
        else:
            yield to_door(time)
