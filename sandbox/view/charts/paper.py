"""A scrolling plot's cache: the past is drawn once into strips, which then slide to the left."""

import math
from collections import deque
from collections.abc import Callable, Hashable

import pygame
from pygame import Rect, Surface

from sandbox.view.charts.chart import Chart

_LEAST_STRIP = 24
"""The narrowest strip worth caching, in pixels."""


class Paper:
    def __init__(self) -> None:
        self._look: Hashable = None
        self._strips: deque[tuple[int, Surface]] = deque()
        """The cached strips, each with its left edge in pixels from time 0."""
        self._start = self._end = 0

    def draw(self, chart: Chart, settled: float, paint: Callable[[Chart, float, float], None]) -> None:
        """Draw the plot's curves. `paint` draws those between two times, and what lies before `settled` is cached."""
        rim = chart.style.px(4)
        view = chart.area.inflate(rim, 2 * rim).move(rim // 2, 0)
        zero = round(chart.x_of(0))
        look = chart.style, chart.values, view.size, round(chart.pixels_per_second, 6)
        if look != self._look or not self._start <= view.left - zero <= self._end:
            self._look = look
            self._end = view.left - zero
            self._strips.clear()
        self._start = view.left - zero
        while self._strips and self._strips[0][0] + self._strips[0][1].width <= self._start:
            self._strips.popleft()

        def paint_in(rect: Rect, onto: Chart) -> None:
            paint(onto, chart.time_at(rect.left - rim), chart.time_at(rect.right + rim))

        end = math.floor(chart.x_of(min(max(settled, chart.times[0]), chart.times[1]))) - rim - zero
        if end - self._end >= _LEAST_STRIP:
            # Paint with a margin, because anti-aliased lines are rougher where they are clipped.
            rect = view.move_to(left=zero + self._end, width=end - self._end)
            wider = Surface(rect.inflate(2 * rim, 0).size)
            wider.fill(chart.style.theme.panel)
            paint_in(rect, chart.moved_to(wider, (rim - rect.left, -rect.top)))
            strip = wider.subsurface((rim, 0), rect.size).copy()
            strip.set_colorkey(chart.style.theme.panel, pygame.RLEACCEL)
            self._strips.append((self._end, strip))
            self._end = end

        surface = chart.surface
        fresh = view.clip(view.move_to(left=zero + self._end))
        surface.set_clip(view)
        surface.fblits([(strip, (zero + left, view.top)) for left, strip in self._strips])
        surface.set_clip(fresh)
        paint_in(fresh, chart)
        surface.set_clip(None)
