"""The plan for a walker's present leg, in which each distance is an area under his speed."""

from collections.abc import Sequence
from typing import NamedTuple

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
    Part,
    Polyline,
    Tick,
    axis_end,
    number_tick,
    time_tick,
)
from sandbox.view.instants import time_shown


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
    end = axis_end(run.duration or 1)
    top = axis_end(plan.handling.top_speed)
    parts: list[Part] = []
    time_ticks = [time_tick(cast.words, 0), time_tick(cast.words, end)]
    speed_ticks = [number_tick(0), number_tick(top)]
    start = 0.0
    for phase in run.phases:
        parts += _slope(phase, start)
        middle = start + phase.duration / 2, (phase.speed + phase.end_speed) / 2
        if phase.state is State.ACCELERATING:
            parts.append(Callout("a", middle, phase.state, "bottomright"))
            time_ticks.insert(0, Tick(phase.duration, "t", phase.state))
        elif phase.state is State.BRAKING:
            parts.append(Callout("b", middle, phase.state, "bottomleft"))
        distance = cast.amount(phase.distance, ".2f", "m")
        parts.append(Callout(distance, (start + _centroid(phase), 0), phase.state, "midbottom"))
        start += phase.duration
    if plan.leg.speed:
        speed_ticks.insert(0, Tick(plan.leg.speed, "v₀", "text"))
    if plan.leg.end_speed:
        parts.append(Callout("v₁", (run.duration, plan.leg.end_speed), "text", "midleft"))
    speed_ticks.insert(0, Tick(run.peak_speed, f"{round(run.peak_speed, 2):.4g}", "text"))

    now = min(max(plan.leg.elapsed, 0.0), run.duration, end)
    parts.append(Dot((now, run.at(now)[1]), "text"))
    title = cast.words("Speed, {unit}: the area is s", unit=cast.unit("m/s"))
    return [Graph(title, Axis(end, time_ticks), Axis(top, speed_ticks), parts)]


def _slope(phase: Phase, start: float) -> list[Part]:
    """Return a phase's line, and the area under it."""
    end = start + phase.duration
    line = [(start, phase.speed), (end, phase.end_speed)]
    return [Area([(start, 0), *line, (end, 0)], phase.state), Polyline(line, phase.state)]


def _centroid(phase: Phase) -> float:
    """Return how many seconds into a phase the middle of its area is."""
    sum_of_speeds = phase.speed + phase.end_speed
    if not sum_of_speeds:
        return 0.0
    return phase.duration * (phase.speed + 2 * phase.end_speed) / (3 * sum_of_speeds)
