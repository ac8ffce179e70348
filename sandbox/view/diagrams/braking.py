"""The area under a walker's speed while he brakes. For a steady stop it is a triangle, of area v² / 2b."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sandbox.lanes.units import unit_text
from sandbox.lessons.quantities import Moment, latest_spell
from sandbox.motion.geometry import Point
from sandbox.motion.runs import State
from sandbox.view.cast import Cast
from sandbox.view.diagrams.graph import (
    Area,
    Axis,
    Callout,
    Dot,
    Graph,
    Note,
    Part,
    Polyline,
    axis_end,
    number_tick,
    time_tick,
)
from sandbox.view.instants import time_shown

_BRAKING = State.BRAKING, State.BRAKING_HARD, State.EMERGENCY
_AREA = "area: {distance}"
_MOST_TILES_ACROSS = 5
_TOLERANCE = 1e-4
"""Speeds and times that differ by less than this share count as equal."""


class Braking(NamedTuple):
    """One lane's present or latest braking, as far as it has been shown."""

    curve: list[Point]
    """The time since it began, and his speed."""
    colour: str

    @property
    def speed(self) -> float:
        return self.curve[0][1]

    @property
    def duration(self) -> float:
        return self.curve[-1][0]

    @property
    def distance(self) -> float:
        return sum((t1 - t0) * (v0 + v1) / 2 for (t0, v0), (t1, v1) in pairwise(self.curve))

    @property
    def is_triangle(self) -> bool:
        """Whether his speed has fallen evenly, all the way to 0."""
        errors = (speed - self.speed * (1 - time / self.duration) for time, speed in self.curve)
        return all(abs(error) <= _TOLERANCE * self.speed for error in errors)


def braking_area(cast: Cast, casts: Sequence[Cast]) -> list[Graph]:
    """Each lane's braking, from the instant that it begins. The area fills as he covers that distance."""
    brakings = list(filter(None, (_braking_of(each, casts) for each in casts)))
    largest_first = sorted(brakings, key=lambda braking: -braking.distance)
    parts: list[Part] = []
    for braking in largest_first:
        parts.append(Area([(0, 0), *braking.curve, (braking.duration, 0)], braking.colour))
        parts.append(Polyline(braking.curve, braking.colour))
    if len(brakings) == 2:
        parts += _tiles(*largest_first)
    if len(casts) == 1:
        height = cast.words("height: v")
        base = cast.words("base: v / b")
        if brakings and brakings[0].is_triangle:
            parts.append(Callout(height, (0, brakings[0].speed * 0.4), "text", "midleft"))
            parts.append(Callout(base, (brakings[0].duration / 2, 0), "text", "midbottom"))

    cast.words.expect(_AREA, unit_text("m", cast.pixels_per_metre))
    notes = []
    time_ticks = []
    speed_ticks = []
    for braking in brakings:
        area = cast.amount(braking.distance, ".2f", "m")
        notes.append(Note(cast.words(_AREA, distance=area), braking.colour))
        parts.append(Dot(braking.curve[-1], braking.colour))
        time_ticks.append(time_tick(cast.words, braking.duration, braking.colour))
        speed_ticks.append(number_tick(braking.speed, braking.colour))

    # The axes have room for a usual stop from top speed, so that they stay still while it is drawn.
    limits = [each.walker.handling for each in casts]
    durations = [each.top_speed / each.brake for each in limits] + [each.duration for each in brakings]
    speeds = [each.top_speed for each in limits] + [each.speed for each in brakings]
    time_axis = Axis(axis_end(max(durations)), [*time_ticks, time_tick(cast.words, 0)])
    speed_axis = Axis(axis_end(max(speeds)), [*speed_ticks, number_tick(0)])
    title = cast.words("Speed while he brakes, {unit}", unit=cast.unit("m/s"))
    return [Graph(title, time_axis, speed_axis, parts, notes)]


def _braking_of(cast: Cast, casts: Sequence[Cast]) -> Braking | None:
    now = time_shown(cast, casts)
    moves = latest_spell(Moment(cast.lane, cast.walker, now), _BRAKING)
    if not moves or now <= moves[0].start:
        return None
    curve = []
    for move in moves:
        curve += [(time - moves[0].start, abs(move.velocity(time))) for time in (move.start, move.end)]
    if len(casts) == 1:
        return Braking(curve, "braking")
    return Braking(curve, f"lane{cast.index + 1}")


def _tiles(large: Braking, small: Braking) -> Iterator[Part]:
    """Cut a triangle into copies of a smaller one, if a whole number of them fills it."""
    if not (large.is_triangle and small.is_triangle):
        return
    width = small.duration
    height = small.speed
    count = round(min(large.duration / width, _MOST_TILES_ACROSS))
    for whole, part in ((large.duration, width), (large.speed, height)):
        if not math.isclose(whole, count * part, rel_tol=_TOLERANCE):
            return
    for n in range(1, count):
        rest = count - n
        yield Polyline([(n * width, 0), (n * width, rest * height)], large.colour, 1)
        yield Polyline([(0, n * height), (rest * width, n * height)], large.colour, 1)
        if n > 1:  # the first of these is the small triangle's own slope
            yield Polyline([(0, n * height), (n * width, 0)], large.colour, 1)
