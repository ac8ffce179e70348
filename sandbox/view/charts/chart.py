"""A chart: a time axis and a value axis, with methods to draw curves, dots and legends on them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

from sandbox.lanes.readings import Rows
from sandbox.view import shapes
from sandbox.view.style import RGB, Style, mix
from sandbox.view.surfaces import blank

_FEW = 16
"""A curve with at most this many points is quicker to draw whole than to simplify."""


def round_up(value: float, steps: Sequence[float] = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)) -> float:
    decade = 10.0 ** math.floor(math.log10(value))
    return next(step * decade for step in steps if step * decade >= value * (1 - 1e-6))


def turning_points(points: Rows) -> NDArray[np.bool_]:
    """Return a mask of the points worth drawing: the ends, and each point where the line has turned a little more."""
    keep = np.ones(len(points), bool)
    if len(points) > 2:
        steps = points[1:] - points[:-1]
        angles = np.arctan2(steps[:, 1], steps[:, 0])
        turned = (np.abs(angles[1:] - angles[:-1]).cumsum() * 45).astype(int)
        keep[1] = turned[0] > 0
        keep[2:-1] = turned[1:] > turned[:-1]
    return keep


def _inside(style: Style, rect: Rect) -> Rect:
    px = style.px
    return Rect(rect.x + px(38), rect.y + px(24), max(rect.width - px(52), 1), max(rect.height - px(42), 1))


def _rule_colour(style: Style) -> RGB:
    return mix(style.theme.panel, style.theme.faint, 0.16)


@lru_cache(maxsize=12)
def _backdrop(
    style: Style, size: tuple[int, int], title: str, low: float, high: float
) -> tuple[Surface, Rect]:
    """Return a chart's background with its title and value axis, and the title's rectangle."""
    surface = blank(size)
    theme = style.theme
    px = style.px
    surface.fill(theme.panel)
    area = _inside(style, surface.get_rect())
    for value in {low, 0 if low else high / 2, high}:
        y = round(area.bottom - (value - low) / (high - low) * area.height)
        surface.fill(_rule_colour(style), (area.x, y, area.width, 1))
        if value in (low, high) or min(y - area.top, area.bottom - y) > px(12):
            style.text(
                surface, f"{value:g}", (area.x - px(5), y), theme.faint, 11, anchor="midright", room=px(33)
            )
    room = size[0] - px(18)
    title_size = style.size_to_fit(title, room, 12, "bold")
    return surface, style.text(surface, title, (px(9), px(10)), theme.text, title_size, "bold", room=room)


@lru_cache(maxsize=32)
def _legend(style: Style, entries: tuple[tuple[str, RGB], ...], size: float) -> Surface:
    px = style.px
    x = 0
    image = blank((sum(style.width(name, size) + px(27) for name, _ in entries), 2 * px(8)))
    image.fill(style.theme.panel)
    for name, colour in entries:
        image.fill(colour, (x, px(8) - px(1), px(11), px(3)))
        x = style.text(image, name, (x + px(15), px(8)), style.theme.faint, size).right + px(12)
    return image


class Chart:
    def __init__(
        self,
        surface: Surface,
        style: Style,
        rect: Rect,
        title: str,
        times: tuple[float, float],
        values: tuple[float, float],
        marks: Iterable[tuple[float, str, RGB]] = (),
        origin: float = 0.0,
    ) -> None:
        """`marks` are instants to label. The time axis counts from `origin`."""
        self._origin = origin
        self.surface = surface
        self.style = style
        self.rect = rect
        self.times = times
        self.values = values
        theme = style.theme
        px = style.px
        self.area = _inside(style, rect)
        self.pixels_per_second = self.area.width / (times[1] - times[0])
        self._scrolled = round(times[1] * self.pixels_per_second) - self.area.width
        backdrop, title_rect = _backdrop(style, rect.size, title, *values)
        surface.blit(backdrop, rect)
        self.title_rect = title_rect.move(rect.topleft)
        rule = _rule_colour(style)
        self._below: list[Rect] = []
        for time, label, colour in marks:
            x = self.x_of(time)
            shapes.dashes(surface, colour, (x, self.area.top - px(3)), (x, self.area.bottom), px(1), px(3))
            self._label_time(x, label, colour)
        step = round_up((times[1] - times[0]) * px(70) / self.area.width, (1, 2, 5, 10))
        for tick in range(
            max(math.ceil((times[0] - origin) / step), 0),  # what came before a new take has no time
            math.floor((self.time_at(self.area.right) - origin) / step + 1e-9) + 1,
        ):
            x = round(self.x_of(origin + tick * step))
            surface.fill(rule, (x, self.area.y, 1, self.area.height))
            self._label_time(x, f"{tick * step:g} {style.words('s')}", theme.faint)

    def moved_to(self, surface: Surface, by: tuple[int, int]) -> Chart:
        """Return a copy of the chart that draws on another surface, shifted by `by`."""
        moved = copy(self)
        moved.surface = surface
        moved.area = self.area.move(by)
        return moved

    def _label_time(self, x: float, text: str, colour: RGB) -> None:
        """Write a label under the time axis, unless it would overlap another."""
        style = self.style
        px = self.style.px
        place = Rect(0, 0, style.width(text, 11) + px(6), 1).move_to(center=(x, self.area.bottom + px(9)))
        place = place.clamp(self.rect)
        if place.collidelist(self._below) < 0:
            self._below.append(place)
            style.text(self.surface, text, place.center, colour, 11, anchor="center", room=self.rect.width)

    def x_of(self, time: float) -> float:
        return self.area.x + time * self.pixels_per_second - self._scrolled

    def y_of(self, value: float) -> float:
        return (
            self.area.bottom - (value - self.values[0]) / (self.values[1] - self.values[0]) * self.area.height
        )

    def time_at(self, x: float) -> float:
        return (x - self.area.x + self._scrolled) / self.pixels_per_second

    def points(self, times: Rows, values: Rows) -> Rows:
        points = np.empty((len(times), 2))
        points[:, 0] = times * self.pixels_per_second + self.x_of(0)
        points[:, 1] = np.interp(values, self.values, (self.area.bottom, self.area.top))
        return points

    def curve(self, colour: RGB, points: Rows, width: float = 2) -> None:
        kept = points[turning_points(points)] if len(points) > _FEW else points
        shapes.curve(self.surface, colour, kept.tolist(), self.style.px(width))

    def dots(self, colour: RGB, points: Rows, radius: float) -> None:
        shapes.dots(self.surface, colour, points, radius * self.style.scale)

    def legend(self, entries: Iterable[tuple[str, RGB]], size: float = 11) -> bool:
        """Draw the legend if all of it fits, and return whether it did."""
        image = _legend(self.style, tuple(entries), size)
        place = image.get_rect(midright=(self.rect.right, self.title_rect.centery))
        fits = place.left > self.title_rect.right + self.style.px(8)
        if fits:
            self.surface.blit(image, place)
        return fits

    def callout(self, time: float, lines: Sequence[tuple[str, RGB]]) -> None:
        style = self.style
        px = self.style.px
        x = round(self.x_of(time))
        self.surface.fill(style.theme.faint, (x, self.area.y, 1, self.area.height))
        lines = [(f"{time - self._origin:.2f} {style.words('s')}", style.theme.faint), *lines]
        plate = Rect(
            0, 0, max(style.width(text, 11) for text, _ in lines) + px(14), len(lines) * px(15) + px(8)
        )
        plate.bottomleft = x + px(8), self.area.bottom
        if plate.right > self.rect.right:
            plate.right = x - px(8)
        plate.clamp_ip(self.surface.get_rect())
        shapes.box(self.surface, style.theme.control, plate, px(5))
        for row, (text, colour) in enumerate(lines):
            style.text(self.surface, text, (plate.x + px(7), plate.y + px(11) + row * px(15)), colour, 11)
