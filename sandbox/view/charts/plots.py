"""The window's plots under the stage, which scroll as time passes."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface

from sandbox.lanes.in_step import RunInStep
from sandbox.lanes.preview import Preview
from sandbox.lanes.readings import SPAN, Column, Rows
from sandbox.motion.geometry import Point, clamp
from sandbox.view.cast import Cast
from sandbox.view.charts.chart import Chart
from sandbox.view.charts.kinds import PLOTS, PlotKind
from sandbox.view.charts.painting import (
    chart_for,
    clear_for_plots,
    draw_legend,
    paint_series,
)
from sandbox.view.charts.paper import Paper
from sandbox.view.charts.series import Series, Span, series_of
from sandbox.view.style import RGB, Style, Theme, mix

WINDOW = SPAN - 0.5
_REST_SHOWN = 1.0
"""A plot stops scrolling this many seconds after everything has come to rest."""


class OtherTuning(NamedTuple):
    """A run under the tuning that a flip would put on."""

    name: str
    run: RunInStep
    preview: Preview | None = None
    """Its whole run, once that has been worked out."""


def grey(theme: Theme) -> RGB:
    """Return the colour of a curve that is there for comparison."""
    return mix(theme.panel, theme.faint, 0.6)


def _other_curves(other: OtherTuning | None, quantity: PlotKind, times: Span) -> list[Rows]:
    """Return the other tuning's rows for each lap. Its run measures no drift or animation."""
    if not other or quantity.column in (Column.DRIFT, Column.ANIMATION):
        return []
    return [stretch for rows in other.run.curves(*times) for stretch in quantity.stretches(rows)]


class Plots:
    """Plots of the last few seconds, with a line for each lane's motion and a dot for each of its frames."""

    def __init__(self, kinds: Sequence[str], casts: Sequence[Cast]) -> None:
        self._casts = casts
        self._papers = [(PLOTS[kind].for_scene(casts[0].lane.spec.scene), Paper()) for kind in kinds]

    def draw(
        self,
        surface: Surface,
        style: Style,
        area: Rect,
        count: int,
        now: float,
        pointer: Point | None,
        span: Span,
        other: OtherTuning | None = None,
    ) -> None:
        """Draw the first `count` plots. The time axis stays within `span` for as long as `now` does."""
        start = span[0] if span[0] <= now else 0.0
        moved = max(cast.readings.last_moved() for cast in self._casts)
        read_from = max(cast.readings.unbroken_from() for cast in self._casts)
        end = min(now, max(moved + _REST_SHOWN, read_from + WINDOW))
        times = max(end - WINDOW, start), max(end, start + clamp(span[1] - start, 0.1, WINDOW))
        origin = self._casts[0].lane.origin
        rects = clear_for_plots(surface, style, area, count)
        pointed_at = None
        for rect, (quantity, paper) in zip(rects, self._papers, strict=False):
            series = [series_of(cast, quantity, times) for cast in self._casts]
            compared = _other_curves(other, quantity, times)
            chart = chart_for(surface, style, rect, quantity, series, times, origin, compared)
            for rows in compared:
                chart.curve(grey(style.theme), chart.points(rows[:, Column.TIME], rows[:, quantity.column]))
            named = []
            if other and compared:
                named = [(other.name, grey(style.theme))]
            settled = min(each.settled for each in series)
            paper.draw(chart, settled, partial(paint_series, quantity, series))
            draw_legend(chart, quantity, series, named)
            if pointer and chart.area.collidepoint(pointer):
                pointed_at = partial(_draw_callout, chart, quantity, series, chart.time_at(pointer[0]))
        if pointed_at:
            pointed_at()


def _draw_callout(chart: Chart, quantity: PlotKind, series: Sequence[Series], time: float) -> None:
    lines = []
    for cast, rows, _ in series:
        if len(rows) and time <= rows[-1, Column.TIME]:
            value = np.interp(time, rows[:, Column.TIME], rows[:, quantity.column]) * quantity.factor
            text = f"{cast.title(time)}:  {value:.3f} {cast.words(quantity.unit)}"
            lines.append((text, chart.style.theme.of_lane(cast.index)))
    chart.callout(time, lines)
