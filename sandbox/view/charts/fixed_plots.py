"""A recording's plots, which show its whole span from the first frame."""

from collections.abc import Sequence

import numpy as np
from pygame import Rect, Surface

from sandbox.lanes.readings import Column, Rows
from sandbox.view.cast import Cast
from sandbox.view.charts.chart import Chart
from sandbox.view.charts.kinds import PLOTS
from sandbox.view.charts.painting import (
    chart_for,
    clear_for_plots,
    draw_legend,
    paint_series,
)
from sandbox.view.charts.series import Series, Span, series_of
from sandbox.view.style import Style
from sandbox.view.surfaces import blank, copy_of

_LEAST_LEAP = 0.1
"""A follower that is within this many metres of its leader may pass him between two samples."""
_UNCOVERING_STEP = 7
"""A recording's curves gain colour this many pixels at a time, so that most of a GIF's frames leave the plot out."""
_TO_COME = 0.3
"""The opacity of the part of a recording's curves that is still to come."""


class FixedPlots:
    """A recording's plots, whose axes never move. They are painted once, from lanes that have run the whole span.

    The curves are there from the first frame, faintly, so that any frame shows what differs. Each frame brings them to
    full colour up to its time. In a loop they all have full colour, and a cursor moves along them.
    """

    def __init__(self, kinds: Sequence[str], casts: Sequence[Cast], span: Span, loops: bool) -> None:
        self._kinds = kinds
        self._casts = casts
        self._span = span
        self._loops = loops
        self._painted: dict[object, tuple[Surface, Surface, list[Chart]]] = {}

    def draw(self, surface: Surface, style: Style, area: Rect, count: int, now: float) -> None:
        key = (style, area.size, count)
        if key not in self._painted:
            self._painted[key] = self._paint(*key)
        faint, whole, charts = self._painted[key]
        surface.blit(whole if self._loops else faint, area)
        for chart in charts:
            x = round(chart.x_of(now))
            if self._loops:
                surface.fill(style.theme.text, chart.area.move_to(x=x, width=style.px(1)).move(area.topleft))
            else:
                step = style.px(_UNCOVERING_STEP)
                edge = (x // step + 1) * step
                past = chart.rect.move_to(width=edge - chart.rect.x).clip(chart.rect)
                surface.blit(whole, past.move(area.topleft), past)

    def _paint(self, style: Style, size: tuple[int, int], count: int) -> tuple[Surface, Surface, list[Chart]]:
        axes = blank(size)
        plotted = []
        origin = self._span[0] if self._loops else 0.0
        for kind, rect in zip(
            self._kinds, clear_for_plots(axes, style, axes.get_rect(), count), strict=False
        ):
            quantity = PLOTS[kind].for_scene(self._casts[0].lane.spec.scene)
            series = [series_of(cast, quantity, self._span) for cast in self._casts]
            if quantity.column is Column.GAP and any(map(_changes_sides, series)):
                direction, series = _along_the_screen(series)
                quantity = quantity._replace(direction=direction)
            chart = chart_for(axes, style, rect, quantity, series, self._span, origin, is_whole=True)
            draw_legend(chart, quantity, series)
            plotted.append((quantity, series, chart))
        whole = copy_of(axes, axes.get_rect())
        for quantity, series, chart in plotted:
            paint_series(quantity, series, chart.moved_to(whole, (0, 0)), *self._span)
        faint = copy_of(whole, whole.get_rect())
        axes.set_alpha(round(255 * (1 - _TO_COME)))
        faint.blit(axes)
        return faint, whole, [chart for _, _, chart in plotted]


def _changes_sides(series: Series) -> bool:
    """Whether a follower goes from behind its leader to in front without passing him, as it does when he turns.

    A signed distance then leaps, though nothing on the stage does.
    """
    gaps = series.curve[:, Column.GAP]
    before = gaps[:-1]
    after = gaps[1:]
    nearer = np.minimum(abs(before), abs(after))
    is_mirrored = abs(before + after) < nearer / 2
    return bool((is_mirrored & (nearer > _LEAST_LEAP * series.cast.metre)).any())


def _along_the_screen(series: Sequence[Series]) -> tuple[str, list[Series]]:
    """Return the screen's direction in which the followers stray most, and their distances measured that way."""

    def offsets(rows: Rows) -> dict[str, Rows]:
        return {
            "right of": rows[:, Column.PET_X] - rows[:, Column.X],
            "above": rows[:, Column.Y] - rows[:, Column.PET_Y],  # y runs down
        }

    def measured(rows: Rows) -> Rows:
        rows = rows.copy()
        rows[:, Column.GAP] = offsets(rows)[direction]
        return rows

    strays = offsets(np.concatenate([each.curve for each in series]))
    direction = max(strays, key=lambda way: np.ptp(strays[way]))
    return direction, [Series(cast, measured(curve), measured(frames)) for cast, curve, frames in series]
