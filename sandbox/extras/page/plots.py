"""The page's plots: each lane's curve as an SVG path, on axes that all of a step's combinations share."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sandbox.lanes.readings import SPAN, STATES, Column, Rows
from sandbox.record.shots import Shot
from sandbox.view.cast import Cast
from sandbox.view.charts.chart import round_up, turning_points
from sandbox.view.charts.kinds import PLOTS, value_range
from sandbox.view.charts.marks import marks_of
from sandbox.view.charts.painting import states_legend
from sandbox.view.charts.plots import WINDOW
from sandbox.view.charts.series import Series, Span, is_by_state, series_of, title_of
from sandbox.view.style import RGB, Theme

WIDTH = 1000
HEIGHT = 300
"""The size of a plot's drawing, which the page stretches."""
_LEAST_DOT_GAP = 12
_MOST_SQUASH = 20


class Stroke(NamedTuple):
    path: str
    colour: RGB
    width: float


class PagePlot(NamedTuple):
    """One plot. Each label comes with its place along its axis, from 0 to 1."""

    title: str
    strokes: list[Stroke]
    times: list[tuple[float, str]]
    values: list[tuple[float, str]]
    marks: list[tuple[float, str, RGB]]
    legend: list[tuple[str, RGB]]


def time_axis(shots: Sequence[Shot]) -> Span:
    """Return the times that a step's plots cover. As in the window, a short step shows what led up to it."""
    start = shots[0].start
    end = max(shot.end for shot in shots)
    if shots[0].source.scene.slow_motion == 1 or end == start:
        start = max(min(start, end - WINDOW), 0.0)
    return start, max(end, start + 0.1)


class PlotLog:
    """Collects one plot's rows while a shot runs, because a lane keeps only its last few seconds."""

    def __init__(self, kind: str, casts: Sequence[Cast], times: Span, theme: Theme) -> None:
        self._quantity = PLOTS[kind].for_scene(casts[0].lane.spec.scene)
        self._times = times
        self._theme = theme
        self._collected = -math.inf
        self._series = [series_of(cast, self._quantity, times) for cast in casts]
        self._series = [Series(cast, curve.copy(), frames.copy()) for cast, curve, frames in self._series]
        self._top_speed = max(cast.walker.handling.top_speed for cast in casts)
        self._marks: dict[tuple[float, str, RGB], None] = {}

    def collect(self, now: float, is_last: bool) -> None:
        if is_last or now > self._collected + SPAN / 4:
            for index, (cast, curve, frames) in enumerate(self._series):
                new = series_of(cast, self._quantity, self._times)
                self._series[index] = Series(cast, _joined(curve, new.curve), _joined(frames, new.frames))
            self._marks |= dict.fromkeys(marks_of(self._series, self._theme, self._times[0]))
            self._collected = now

    def readouts(self, times: Sequence[float]) -> list[tuple[str, RGB | None, str]]:
        """Return each lane's name, colour and value at its own time. A lone lane has no name and no colour."""
        quantity = self._quantity
        rows = []
        for cast, _, _ in self._series:
            seen = cast.readings
            time = times[cast.index]
            value = seen.at(time)[quantity.column] * quantity.factor
            text = f"{value:z.2f}" if abs(value) < 1e6 else f"{value:.3g}"
            name, colour = (
                (cast.title(time), self._theme.of_lane(cast.index)) if self._series[1:] else ("", None)
            )
            rows.append((name, colour, f"{text} {cast.words(quantity.unit)}"))
        return rows

    def plot(self, others: Sequence["PlotLog"]) -> PagePlot:
        """Return the plot. It shares its value axis with the others, except those that would squash it flat."""
        own = self._values()
        start, end = self._times
        theme = self._theme
        ranges = [each for log in others if (each := log._values())[1] <= _MOST_SQUASH * own[1]]
        low, high = min(each for each, _ in ranges), max(each for _, each in ranges)
        step = round_up((end - start) / 5, (1, 2, 5, 10))
        ticks = [n * step for n in range(math.ceil(start / step - 1e-9), math.floor(end / step + 1e-9) + 1)]
        words = self._series[0].cast.words
        legend = []
        if self._quantity.column is Column.ANIMATION:
            legend = [(words("ground speed"), theme.faint)]
        if is_by_state(self._quantity, self._series):
            legend = states_legend(self._series[0].curve[:, Column.STATE], theme, words)
        return PagePlot(
            title_of(self._quantity, self._series),
            list(self._strokes(low, high)),
            [((time - start) / (end - start), f"{time:g} {words('s')}") for time in ticks],
            [((value - low) / (high - low), f"{value:g}") for value in (low, 0 if low else high / 2, high)],
            [((time - start) / (end - start), label, ink) for time, label, ink in self._marks if time <= end],
            legend,
        )

    def _values(self) -> tuple[float, float]:
        return value_range(self._quantity, [each.curve for each in self._series], self._top_speed)

    def _strokes(self, low: float, high: float) -> Iterator[Stroke]:
        quantity = self._quantity
        theme = self._theme
        alone = len(self._series) == 1

        def points(rows: Rows, column: Column = quantity.column) -> Rows:
            x = np.interp(rows[:, Column.TIME], self._times, (0, WIDTH))
            return np.column_stack(
                [x, np.interp(rows[:, column] * quantity.factor, (low, high), (HEIGHT, 0))]
            )

        curves = [(each.cast, rows) for each in self._series for rows in quantity.stretches(each.curve)]
        for cast, curve in curves:
            if quantity.column is Column.ANIMATION:
                yield Stroke(_line(points(curve, Column.SPEED)), theme.faint, 6)
            if is_by_state(quantity, self._series):
                states = curve[:, Column.STATE].astype(int)
                cuts = [0, *(np.flatnonzero(np.diff(states)) + 1), len(curve)] if len(curve) else []
                for first, last in pairwise(cuts):
                    colour = theme.of_state(STATES[states[first]])
                    yield Stroke(_line(points(curve[first : last + 1])), colour, 2.5)
            else:  # the first lane's line is wider, so that it still shows under identical later ones
                yield Stroke(
                    _line(points(curve)), theme.of_lane(cast.index), 2.5 if alone or cast.index else 5
                )
        for cast, _, frames in self._series:  # a dot for each frame, where the frames are far enough apart
            dots = points(quantity.in_level(frames))
            gaps = np.diff(dots[:, 0], prepend=-math.inf)[1:]
            for chosen, width in (
                (gaps >= _LEAST_DOT_GAP, 6.5),
                (alone & (gaps < _LEAST_DOT_GAP) & (gaps > 1.5), 1.5),
            ):
                path = "".join(f"M{x:.1f} {y:.1f}h.01" for x, y in dots[1:][chosen])
                if path:
                    yield Stroke(path, theme.text if alone else theme.of_lane(cast.index), width)


def _joined(old: Rows, new: Rows) -> Rows:
    return np.concatenate([old, new[new[:, Column.TIME] > (old[-1, Column.TIME] if len(old) else -1)]])


def _line(points: Rows) -> str:
    return "".join(
        f"{'L' if n else 'M'}{x:.1f} {y:.1f}" for n, (x, y) in enumerate(points[turning_points(points)])
    )
