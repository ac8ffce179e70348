"""Plots of the whole run, shown during tuning, with the previous tuning in grey."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from pygame import Rect, Surface

from sandbox.lanes.preview import Preview
from sandbox.lanes.readings import STATES, Column, Rows, shown_state
from sandbox.motion.geometry import lerp
from sandbox.motion.moves import Move
from sandbox.motion.polynomials import Terms
from sandbox.view.charts.chart import Chart
from sandbox.view.charts.kinds import PLOTS, value_range
from sandbox.view.charts.painting import clear_for_plots, draw_by_state, states_legend
from sandbox.view.charts.plots import OtherTuning, grey
from sandbox.view.style import Style
from sandbox.view.surfaces import blank

_POINTS_ACROSS = 500


def draw_future_plots(
    surface: Surface,
    style: Style,
    area: Rect,
    kinds: Sequence[str],
    preview: Preview,
    previous_run: Preview | None,
    now: float,
    other: OtherTuning | None = None,
) -> None:
    """The grey curve is that of the `other` tuning if there is one, and else that of the previous run."""
    grey_name = style.words("before")
    if other and other.preview:
        previous_run = other.preview
        grey_name = other.name
    image, charts = _painted(style, area.size, tuple(kinds), preview, previous_run, grey_name)
    surface.blit(image, area)
    for chart in charts:
        if now <= chart.times[1]:
            surface.fill(style.theme.text, chart.area.move_to(x=chart.x_of(now), width=1).move(area.topleft))


@lru_cache(maxsize=1)
def _painted(
    style: Style,
    size: tuple[int, int],
    wanted: Sequence[str],
    preview: Preview,
    previous_run: Preview | None,
    grey_name: str,
) -> tuple[Surface, list[Chart]]:
    theme = style.theme
    surface = blank(size)
    charts = []
    # A preview measures neither drift nor animation speed.
    kinds = [kind for kind in wanted if kind not in ("drift", "animation")] or ["speed"]
    if previous_run and "distance" not in kinds and _only_the_pet_differs(preview, previous_run):
        kinds[0] = "distance"
    span = 0.0, max(preview.length, previous_run.length if previous_run else 0.0)
    for kind, rect in zip(
        kinds, clear_for_plots(surface, style, surface.get_rect(), len(kinds)), strict=True
    ):
        quantity = PLOTS[kind].for_scene(preview.scene)
        rows = _rows(preview, quantity.column)
        old = _rows(previous_run or preview, quantity.column)
        values = value_range(quantity, [rows, old])
        plotted = style.words(f"{quantity.title}, {quantity.unit}")
        title = style.words("{title}: the whole run", title=plotted)
        chart = Chart(surface, style, rect, title, span, values)
        if previous_run:
            for stretch in quantity.stretches(old):
                chart.curve(grey(theme), _points(chart, stretch, quantity.column))
        if quantity.column is Column.GAP:
            chart.curve(theme.accent, _points(chart, rows, quantity.column))
            legend = [(style.words("now"), theme.accent)]
        else:
            for stretch in quantity.stretches(rows):
                draw_by_state(chart, _points(chart, stretch, quantity.column), stretch[:, Column.STATE])
            legend = states_legend(rows[:, Column.STATE], theme, style.words)
        chart.legend(legend + ([(grey_name, theme.faint)] if previous_run else []))
        charts.append(chart)
    return surface, charts


def _points(chart: Chart, rows: Rows, column: Column) -> Rows:
    return chart.points(rows[:, Column.TIME], rows[:, column])


def _only_the_pet_differs(preview: Preview, previous_run: Preview) -> bool:
    walks_alike = _walk_of(preview) == _walk_of(previous_run)
    return walks_alike and not np.array_equal(preview.rows[:, Column.GAP], previous_run.rows[:, Column.GAP])


def _walk_of(preview: Preview) -> list[tuple[float, Terms]]:
    return [(move.start, move.terms) for move in preview.moves if not move.standing]


@lru_cache(maxsize=4)
def _rows(preview: Preview, column: Column) -> Rows:
    """Return the rows to plot a column from. Speed and acceleration are read from the moves, to keep corners sharp."""
    if column not in (Column.SPEED, Column.ACCEL) or not 0 < len(preview.moves) <= 1000:
        return preview.rows
    samples = [
        (time, _value(move, time, column), STATES.index(shown_state(move, time)))
        for move in preview.moves
        for time in _sample_times(move, preview.length / _POINTS_ACROSS)
    ]
    rows = np.zeros((len(samples), len(Column)))
    rows[:, (Column.TIME, column, Column.STATE)] = samples
    return rows


def _value(move: Move, time: float, column: Column) -> float:
    if column is Column.SPEED:
        return abs(move.velocity(time))
    return move.acceleration_felt(time).real


def _sample_times(move: Move, spacing: float) -> list[float]:
    count = min(int((move.end - move.start) / spacing) + 1, 8) if move.curved or len(move.terms) > 3 else 1
    return [lerp(move.start, move.end, n / count) for n in range(count + 1)]
