"""Paints series as a chart, with its curves, its dots for frames and its legend."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from pygame import Rect, Surface

from sandbox.lanes.readings import STATES, Column, Rows
from sandbox.scene.words import Words
from sandbox.view import shapes
from sandbox.view.charts.chart import Chart, turning_points
from sandbox.view.charts.kinds import PlotKind, value_range
from sandbox.view.charts.marks import marks_of, press_marks
from sandbox.view.charts.series import Series, Span, is_by_state, title_of
from sandbox.view.style import RGB, Style, Theme, mix
from sandbox.view.surfaces import fill_around

STATE_NAMES = {
    "accelerating": "speeding up",
    "cruising": "cruising",
    "braking": "braking",
    "braking_hard": "harder",
    "emergency": "last instant",
    "turning": "turning",
    "rising": "rising",
    "falling": "falling",
}
_SMALL_LEGEND = 8.5
"""The text size of a legend of states that would not fit otherwise, as in a language with long words."""
_CROWDED = 3.5
"""Dots for frames that are fewer than this many pixels apart run together."""


def clear_for_plots(surface: Surface, style: Style, area: Rect, count: int) -> list[Rect]:
    gap = style.px(5)
    width = (area.width + gap) // max(count, 1)
    rects = [Rect(area.x + n * width, area.y, width - gap, area.height) for n in range(count)]
    fill_around(surface, style.theme.window, area, rects)
    return rects


def chart_for(
    surface: Surface,
    style: Style,
    rect: Rect,
    quantity: PlotKind,
    series: Sequence[Series],
    times: Span,
    origin: float = 0.0,
    also: Sequence[Rows] = (),
    is_whole: bool = False,
) -> Chart:
    """Return a chart whose axes fit the series, and `also` those rows. `is_whole` means no more will come."""
    # A live plot keeps room for the top speed, so that its axis doesn't grow as he speeds up.
    top_speed = 0.0
    if not is_whole:
        top_speed = max(each.cast.walker.handling.top_speed for each in series)
    values = value_range(quantity, [*(each.curve for each in series), *also], top_speed)
    marks = [mark for mark in marks_of(series, style.theme, times[0]) if mark[0] <= times[1]]
    if is_whole and not series[0].cast.in_lesson:
        marks += press_marks(series, style.theme, times)
    return Chart(surface, style, rect, title_of(quantity, series), times, values, marks, origin)


def paint_series(
    quantity: PlotKind, series: Sequence[Series], chart: Chart, start: float, end: float
) -> None:
    theme = chart.style.theme
    alone = len(series) == 1

    def covering(rows: Rows) -> Rows:
        first, last = rows[:, Column.TIME].searchsorted((start, end)).tolist()
        return rows[max(first - 1, 0) : last + 1]

    def points(rows: Rows, column: Column = quantity.column) -> Rows:
        return chart.points(rows[:, Column.TIME], rows[:, column] * quantity.factor)

    if quantity.column is Column.ANIMATION:
        for each in series:
            chart.curve(theme.faint, points(covering(each.curve), Column.SPEED), 5)
    for cast, curve, _ in series:
        for rows in quantity.stretches(covering(curve)):
            if is_by_state(quantity, series):
                draw_by_state(chart, points(rows), rows[:, Column.STATE])
            else:  # the first lane's line is wider, so that it still shows under identical later ones
                chart.curve(theme.of_lane(cast.index), points(rows), 2 if alone or cast.index else 4)
    for cast, _, frames in sorted(series, key=lambda each: -len(each.frames)):
        colour = mix(theme.panel, theme.text, 0.85) if alone else theme.of_lane(cast.index)
        _draw_dots(chart, colour, points(quantity.in_level(covering(frames))), hairline=alone)


def draw_by_state(chart: Chart, points: Rows, states: Rows) -> None:
    keep = turning_points(points)
    keep[1:] |= states[1:] != states[:-1]
    for ends, state in zip(pairwise(points[keep].tolist()), states[keep].tolist(), strict=False):
        shapes.curve(chart.surface, chart.style.theme.of_state(STATES[int(state)]), ends, chart.style.px(2))


def _draw_dots(chart: Chart, colour: RGB, points: Rows, hairline: bool) -> None:
    """Draw a dot for each frame, sized by the gap to the previous one, so that a change of frame rate shows."""
    sized: dict[float, list[list[float]]] = {}
    for (before, _), point in pairwise(points.tolist()):
        spacing = (point[0] - before) / chart.style.scale
        if spacing >= _CROWDED or hairline:  # crowded dots would vanish in a line of their own colour
            sized.setdefault(_dot_radius(spacing, hairline), []).append(point)
    for radius, centres in sized.items():
        chart.dots(colour, np.array(centres), radius)


def _dot_radius(spacing: float, hairline: bool) -> float:
    if spacing >= 2 * _CROWDED:
        return 2.6
    if spacing < _CROWDED:
        return 0.7
    return 1.0 if hairline else 1.7


def draw_legend(
    chart: Chart, quantity: PlotKind, series: Sequence[Series], extra: Sequence[tuple[str, RGB]] = ()
) -> None:
    """Draw a legend of the walker's states, or else of the first kind of lane name that fits and is distinct."""
    theme = chart.style.theme
    casts = [each.cast for each in series]
    words = casts[0].words
    if is_by_state(quantity, series):
        states = states_legend(series[0].curve[:, Column.STATE], theme, words)
        entries = [*states, *extra]
        if not (chart.legend(entries) or chart.legend(entries, _SMALL_LEGEND)):
            chart.legend(extra)
        return
    more = []
    if quantity.column is Column.ANIMATION:
        more.append((words("ground speed"), theme.faint))
        if len(casts) == 1:
            more.insert(0, (words("animation"), theme.of_lane(0)))
    namings = [
        [cast.label for cast in casts],
        [cast.lane.rates.at(cast.lane.time).label_in(words) for cast in casts],
        [cast.title(cast.lane.time) for cast in casts],
    ]
    if not casts[0].simple:  # a recording's lanes have no numbers, and their labels are in their colours
        namings.append([str(cast.index + 1) for cast in casts])
    for names in namings:
        lanes = ((name, theme.of_lane(n)) for n, name in enumerate(names) if len(casts) > 1)
        if len(set(names) - {""}) == len(names) and chart.legend([*lanes, *more, *extra]):
            return
    chart.legend(extra)


def states_legend(states: Rows, theme: Theme, words: Words) -> list[tuple[str, RGB]]:
    """Return the name and the colour of each state that a column of readings holds."""
    words.expect(*STATE_NAMES.values())
    seen = {STATES[state] for state in np.bincount(states.astype(int)).nonzero()[0]}
    return [(words(name), theme.of_state(state)) for state, name in STATE_NAMES.items() if state in seen]
