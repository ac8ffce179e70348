"""Diagrams of a walker's present run, in which each distance is an area under his speed."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sandbox.lanes.units import amount_text, unit_text
from sandbox.lessons.quantities import Moment, PresentRun, present_run
from sandbox.motion.routes import Handling
from sandbox.motion.runs import Phase, Run, State, solve_run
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
    Tick,
    axis_end,
    number_tick,
    phrase,
    time_tick,
)
from sandbox.view.instants import time_shown

_MOST_TILES_ACROSS = 5


class Plan(NamedTuple):
    """The leg that a lane's walker is on, and the limits within which he plans it."""

    leg: PresentRun
    handling: Handling

    @classmethod
    def of(cls, cast: Cast, casts: Sequence[Cast]) -> "Plan":
        walker = cast.walker
        leg = present_run(Moment(cast.lane, walker, time_shown(cast, casts)))
        navigator = cast.lane.world.navigators.get(walker.name)
        if navigator:  # the walk that he is on may have its own speed
            return cls(leg, navigator.handling)
        return cls(leg, walker.handling)

    def solved(self) -> Run:
        leg, limits = self
        return solve_run(leg.distance, leg.speed, leg.end_speed, limits.top_speed, limits.accel, limits.brake)


def triangle(cast: Cast, casts: Sequence[Cast]) -> list[Graph]:
    """The whole run, with the distance of each phase written in its area."""
    plan = Plan.of(cast, casts)
    run = plan.solved()
    end = axis_end(max(run.duration, 1))
    top = axis_end(plan.handling.top_speed)
    parts: list[Part] = []
    time_ticks = [time_tick(0), time_tick(end)]
    speed_ticks = [number_tick(0), number_tick(top)]
    start = 0.0
    for phase in run.phases:
        parts += _slope(phase, start, phase.duration)
        middle = start + phase.duration / 2, (phase.speed + phase.end_speed) / 2
        if phase.state is State.ACCELERATING:
            parts.append(Callout("a", middle, phase.state, "bottomright"))
            time_ticks.insert(0, Tick(phase.duration, "t", phase.state))
        elif phase.state is State.BRAKING:
            parts.append(Callout("b", middle, phase.state, "bottomleft"))
        distance = amount_text(phase.distance, ".2f", "m", cast.pixels_per_metre)
        parts.append(Callout(distance, (start + _centroid(phase), 0), phase.state, "midbottom"))
        start += phase.duration
    if plan.leg.speed:
        speed_ticks.insert(0, Tick(plan.leg.speed, "v₀", "text"))
    if plan.leg.end_speed:
        parts.append(Callout("v₁", (run.duration, plan.leg.end_speed), "text", "midleft"))
    speed_ticks.insert(0, Tick(run.peak_speed, f"{round(run.peak_speed, 2):.4g}", "text"))

    now = min(max(plan.leg.elapsed, 0.0), run.duration, end)
    parts.append(Dot((now, run.at(now)[1]), "text"))
    title = phrase("Speed, {unit}: the area is s", unit=unit_text("m/s", cast.pixels_per_metre))
    return [Graph(title, Axis(end, time_ticks), Axis(top, speed_ticks), parts)]


class Stop(NamedTuple):
    """One lane's braking, of which `elapsed` seconds are over."""

    phase: Phase
    elapsed: float
    colour: str


def braking_area(cast: Cast, casts: Sequence[Cast]) -> list[Graph]:
    """Each lane's braking, from the instant that it begins. The area fills as he covers that distance."""
    stops = []
    for each in casts:
        plan = Plan.of(each, casts)
        run = plan.solved()
        colour = f"lane{each.index + 1}"
        if len(casts) == 1:
            colour = "braking"
        if run.brake:
            before_braking = run.duration - run.brake.duration
            stops.append(Stop(run.brake, min(plan.leg.elapsed - before_braking, run.brake.duration), colour))
    end = axis_end(max((stop.phase.duration for stop in stops), default=1))
    top = axis_end(max((stop.phase.speed for stop in stops), default=1))

    begun = [stop for stop in stops if stop.elapsed > 0]
    largest_first = sorted(begun, key=lambda stop: -stop.phase.distance)
    parts: list[Part] = []
    for phase, elapsed, colour in largest_first:
        parts += _slope(phase, 0, elapsed, colour)
    if len(begun) == 2:
        parts += _tiles(*largest_first)
    notes = []
    for phase, elapsed, colour in begun:
        covered, speed = Run(phase.distance, brake=phase).at(elapsed)
        area = amount_text(covered, ".2f", "m", cast.pixels_per_metre)
        parts.append(Dot((elapsed, speed), colour))
        notes.append(Note(phrase("area: {distance}", distance=area), colour))

    time_ticks = [time_tick(stop.phase.duration, stop.colour) for stop in begun]
    speed_ticks = [number_tick(stop.phase.speed, stop.colour) for stop in begun]
    if len(stops) == 1 and begun and not begun[0].phase.end_speed:
        parts += _sides(begun[0].phase)
    title = phrase("Speed while he brakes, {unit}", unit=unit_text("m/s", cast.pixels_per_metre))
    time_axis = Axis(end, [*time_ticks, time_tick(0)])
    speed_axis = Axis(top, [*speed_ticks, number_tick(0)])
    return [Graph(title, time_axis, speed_axis, parts, notes)]


def _slope(phase: Phase, start: float, filled: float, colour: str = "") -> list[Part]:
    """Return a phase's line, and the area under its first `filled` seconds."""
    colour = colour or phase.state
    first = start, phase.speed
    last = start + phase.duration, phase.end_speed
    reached = last
    if filled < phase.duration:
        reached = start + filled, phase.speed + (phase.end_speed - phase.speed) * filled / phase.duration
    return [Area([(start, 0), first, reached, (reached[0], 0)], colour), Polyline([first, last], colour)]


def _centroid(phase: Phase) -> float:
    """Return how many seconds into a phase the middle of its area is."""
    sum_of_speeds = phase.speed + phase.end_speed
    if not sum_of_speeds:
        return 0.0
    return phase.duration * (phase.speed + 2 * phase.end_speed) / (3 * sum_of_speeds)


def _sides(stop: Phase) -> list[Part]:
    """Return the names of the triangle's height and base."""
    return [
        Callout(phrase("height: v"), (0, stop.speed * 0.4), "text", "midleft"),
        Callout(phrase("base: v / b"), (stop.duration / 2, 0), "text", "midbottom"),
    ]


def _tiles(large: Stop, small: Stop) -> Iterator[Part]:
    """Cut a finished stop's triangle into copies of a smaller one, if a whole number of them fills it."""
    width = small.phase.duration
    height = small.phase.speed
    if large.elapsed < large.phase.duration or large.phase.end_speed or small.phase.end_speed or not width:
        return
    across = large.phase.duration / width
    count = round(min(across, _MOST_TILES_ACROSS))
    if not (math.isclose(across, count) and math.isclose(large.phase.speed, count * height)):
        return
    for n in range(1, count):
        rest = count - n
        yield Polyline([(n * width, 0), (n * width, rest * height)], large.colour, 1)
        yield Polyline([(0, n * height), (rest * width, n * height)], large.colour, 1)
        if n > 1:  # the first of these is the small triangle's own slope
            yield Polyline([(0, n * height), (n * width, 0)], large.colour, 1)
