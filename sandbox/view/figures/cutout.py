"""A rigid picture of outlined polygons, which is painted once and then only copied."""

import math
from functools import cached_property
from typing import NamedTuple

from pygame import SRCALPHA, Surface

from sandbox.motion.geometry import Point
from sandbox.view import shapes
from sandbox.view.figures.puppet import INK
from sandbox.view.style import RGB

_MOST_PIXELS = 250_000
"""A larger cutout is drawn afresh each time, as its image would take too much memory."""
_MARGIN = 2
"""The room in pixels for the soft edge of an outline."""


class Patch(NamedTuple):
    """An outlined polygon, in pixels."""

    colour: RGB
    points: list[Point]
    outline: RGB = INK


class Cutout:
    def __init__(self, parts: list[Patch]) -> None:
        self._parts = parts
        points = [point for part in parts for point in part.points]
        xs, ys = zip(*points, strict=True)
        self._left = math.floor(min(xs)) - _MARGIN
        self._top = math.floor(min(ys)) - _MARGIN
        self._width = math.ceil(max(xs)) + _MARGIN - self._left
        self._height = math.ceil(max(ys)) + _MARGIN - self._top

    def draw(self, surface: Surface, origin: Point) -> None:
        """Draw it with its point (0, 0) on the pixel nearest to `origin`."""
        left = round(origin[0]) + self._left
        top = round(origin[1]) + self._top
        in_view = -self._width < left < surface.width and -self._height < top < surface.height
        if not in_view:
            return
        if self._width * self._height > _MOST_PIXELS:
            self._paint(surface, left, top)
        else:
            surface.blit(self._image, (left, top))

    @cached_property
    def _image(self) -> Surface:
        image = Surface((self._width, self._height), SRCALPHA)
        image.fill((*INK, 0))
        self._paint(image, 0, 0)
        return image

    def _paint(self, surface: Surface, left: int, top: int) -> None:
        across = left - self._left
        down = top - self._top
        for colour, points, outline in self._parts:
            moved = [(x + across, y + down) for x, y in points]
            shapes.polygon(surface, colour, moved, outline)
