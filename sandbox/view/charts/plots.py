"""The plots under the stage, shared by the lanes."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface

from sandbox.lanes.readings import SPAN, STATES, Column, Rows
from sandbox.motion.geometry import Point, clamp
from sandbox.view import shapes
from sandbox.view.cast import Cast
from sandbox.view.charts.chart import Chart, round_up, turning_points
from sandbox.view.style import RGB, Style, mix

WINDOW = SPAN - 0.5


class Quantity(NamedTuple):
    title: str
    unit: str
    column: Column
    least_top: float
    factor: float = 1.0


PLOTS = {
    "speed": Quantity("Speed", "m/s", Column.SPEED, 1),
    "acceleration": Quantity("Acceleration", "m/s²", Column.ACCEL, 5),
    "sideways": Quantity("Sideways acceleration", "m/s²", Column.SIDEWAYS, 5),
    "animation": Quantity("Animation speed", "m/s", Column.ANIMATION, 1),
    "distance": Quantity("Follower's distance", "m", Column.GAP, 0.5),
    "drift": Quantity("Drift", "cm", Column.DRIFT, 1, 100),
}
STATE_NAMES = {
    "accelerating": "speeding up",
    "cruising": "cruising",
    "braking": "braking",
    "braking_hard": "harder",
    "emergency": "last instant",
}


def plot_rects(area: Rect, count: int, gap: int) -> list[Rect]:
    width = (area.width + gap) // max(count, 1)
    return [Rect(area.x + n * width, area.y, width - gap, area.height) for n in range(count)]


def value_range(quantity: Quantity, columns: Sequence[Rows], top_speed: float) -> tuple[float, float]:
    values = np.concatenate([*columns, [0.0]])
    least_top = top_speed if quantity.unit == "m/s" else quantity.least_top
    high = round_up(min(max(values.max(), least_top), 1e12))
    return (
        -round_up(min(max(-values.min(), least_top), 1e12))
        if quantity.column in (Column.ACCEL, Column.SIDEWAYS)
        else 0.0
    ), high


def draw_by_state(chart: Chart, points: Rows, states: Rows) -> None:
    keep = turning_points(points)
    keep[1:] |= states[1:] != states[:-1]
    for ends, state in zip(pairwise(points[keep].tolist()), states[keep].tolist(), strict=False):
        shapes.curve(chart.surface, chart.style.theme.of_state(STATES[int(state)]), ends, chart.style.px(2))


def draw_plots(
    surface: Surface,
    style: Style,
    area: Rect,
    kinds: Sequence[str],
    casts: Sequence[Cast],
    now: float,
    pointer: Point | None = None,
    span: tuple[float, float] = (0.0, math.inf),
) -> None:
    """The last seconds, up to `now`: each lane's motion as a line, and a dot for each of its frames.

    The time axis keeps within `span`, as far as `now` does.
    """
    start = span[0] if span[0] <= now else 0.0
    times = max(now - WINDOW, start), max(now, start + clamp(span[1] - start, 0.1, WINDOW))
    callouts = []
    for kind, rect in zip(kinds, plot_rects(area, len(kinds), style.px(5)), strict=True):
        chart, series = _draw_plot(surface, style, rect, PLOTS[kind], casts, times)
        if pointer and chart.area.collidepoint(pointer):
            callouts.append((chart, PLOTS[kind], series, chart.time_at(pointer[0])))
    for chart, quantity, series, time in callouts:
        lines = [
            (
                f"{cast.title(time)}:  {np.interp(time, rows[:, 0], rows[:, 1]):.3f} {quantity.unit}",
                style.theme.of_lane(cast.index),
            )
            for cast, rows in zip(casts, series, strict=True)
            if len(rows) and time <= rows[-1, 0]
        ]
        chart.callout(time, lines)


def _draw_plot(
    surface: Surface,
    style: Style,
    rect: Rect,
    quantity: Quantity,
    casts: Sequence[Cast],
    times: tuple[float, float],
) -> tuple[Chart, list[Rows]]:
    theme, alone = style.theme, len(casts) == 1
    frames = [cast.readings.frames(*times) for cast in casts]
    # Drift is measured at frames only.
    curves = frames if quantity.column is Column.DRIFT else [cast.readings.curve(*times) for cast in casts]
    if times[1] - times[0] < 1:  # this close, quick frames are finer than the curve
        curves = [max(each, key=len) for each in zip(curves, frames, strict=True)]
    series = [rows[:, (Column.TIME, quantity.column)] * (1, quantity.factor) for rows in curves]
    top_speed = max(cast.walker.limits.top_speed for cast in casts)
    values = value_range(quantity, [rows[:, 1] for rows in series], top_speed)
    reference = casts[0].lane.reference if quantity.column is Column.DRIFT else None
    title = (
        f"Drift from {reference.rate.label}" if reference and rect.width > style.px(380) else quantity.title
    )
    marks = [
        (
            time,
            f"{cue.lane}: {cue.label}" if cue.lane and not alone else cue.label,
            theme.accent if cue.fps else theme.text,
        )
        for time, cue in casts[0].lane.world.happenings
        if times[0] <= time <= casts[0].lane.time + 0.3 and not cue.steer
    ]
    origin = times[1] if casts[0].lap < math.inf else 0.0  # counting back from now, a loop has no seam
    chart = Chart(surface, style, rect, f"{title}, {quantity.unit}", times, values, marks, origin)
    for rows in curves if quantity.column is Column.ANIMATION else ():
        chart.curve(theme.faint, chart.points(rows[:, Column.TIME], rows[:, Column.SPEED]), 5)
    by_state = alone and quantity.column in (Column.SPEED, Column.ACCEL)
    for cast, rows, line in zip(casts, curves, series, strict=True):
        if by_state:
            draw_by_state(chart, chart.points(line[:, 0], line[:, 1]), rows[:, Column.STATE])
        else:
            # The first is wider, so that it shows as a rim where later lanes lie exactly on it.
            chart.curve(
                theme.of_lane(cast.index),
                chart.points(line[:, 0], line[:, 1]),
                2 if alone or cast.index else 4,
            )
    for cast, rows in sorted(zip(casts, frames, strict=True), key=lambda each: -len(each[1])):
        points = chart.points(rows[:, Column.TIME], rows[:, quantity.column] * quantity.factor)
        colour = mix(theme.panel, theme.text, 0.85) if alone else theme.of_lane(cast.index)
        _draw_dots(chart, colour, points, hairline=alone)

    if by_state:
        seen = {STATES[state] for state in curves[0][:, Column.STATE].astype(int).tolist()}
        chart.legend((name, theme.of_state(state)) for state, name in STATE_NAMES.items() if state in seen)
    else:
        _draw_legend(chart, casts, [("ground speed", theme.faint)] * (quantity.column is Column.ANIMATION))
    return chart, series


def _draw_legend(chart: Chart, casts: Sequence[Cast], more: list[tuple[str, RGB]]) -> None:
    """With the first names that fit and tell the lanes apart."""
    for names in (
        [cast.label for cast in casts],
        [cast.lane.rates.at(cast.lane.time).label for cast in casts],
        [cast.title(cast.lane.time) for cast in casts],
        [str(cast.index + 1) for cast in casts],
    ):
        lanes = [(name, chart.style.theme.of_lane(n)) for n, name in enumerate(names) if len(casts) > 1]
        if len(set(names) - {""}) == len(names) and chart.legend(lanes + more):
            return


def _draw_dots(chart: Chart, colour: RGB, points: Rows, hairline: bool) -> None:
    """Each frame's dot is sized by the room that it has, so a switch of rate shows."""
    spacing = (points[1:, 0] - points[:-1, 0]) / chart.style.scale
    points, crowded, roomy = points[1:], spacing < 3.5, spacing >= 7
    if hairline:  # otherwise the line has their colour, and crowded dots would vanish in it
        chart.dots(colour, points[crowded][:: len(points) // 900 + 1], 0.7)
    chart.dots(colour, points[~crowded & ~roomy], 1.0 if hairline else 1.7)
    chart.dots(colour, points[roomy], 2.6)
