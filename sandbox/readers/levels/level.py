"""A level as the rest of the program sees it, whichever editor made it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point

if TYPE_CHECKING:
    from PIL.Image import Image

Boxes = NDArray[np.float64]
"""Rows of left, top, right and bottom."""
Colour = tuple[int, int, int, int]
WHITE = (255, 255, 255, 255)
FLIP_DIAGONAL, FLIP_Y, FLIP_X = 1, 2, 4


class Sprite(NamedTuple):
    """The look of a tile. A part of an image is flipped, stretched to `size`, turned and tinted, in that order."""

    size: Point
    centre: Point
    """Where its centre lies, from the place at which a layer puts it."""
    image: Image | None = None
    """Without an image, it is a plain block of the colour `tint`."""
    crop: tuple[int, int, int, int] = (0, 0, 0, 0)
    """The part of the image, as left, top, width and height."""
    flips: int = 0
    """The diagonal flip, which swaps x and y, comes before the others."""
    angle: float = 0.0
    """Degrees, clockwise."""
    tint: Colour = WHITE

    def place(self, x: float, y: float) -> Point:
        """Return where a point of the unflipped tile ends up, given as shares of its width and height."""
        x, y = (y, x) if self.flips & FLIP_DIAGONAL else (x, y)
        x = (0.5 - x if self.flips & FLIP_X else x - 0.5) * self.size[0]
        y = (0.5 - y if self.flips & FLIP_Y else y - 0.5) * self.size[1]
        x, y = turned((x, y), self.angle)
        return self.centre[0] + x, self.centre[1] + y


def turned(point: Point, degrees: float) -> Point:
    cos, sin = (round(part(math.radians(degrees)), 15) for part in (math.cos, math.sin))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


class TileLayer:
    """Sprites at places, in drawing order. They are indexed by y, so a search costs little in a large level."""

    def __init__(self, places: ArrayLike, kinds: ArrayLike, sprites: Mapping[int, Sprite]) -> None:
        """`kinds` holds a key of `sprites` for each place."""
        self.sprites = sprites
        self._x, y = np.asarray(places, np.float32).reshape(-1, 2).T
        self._kinds = np.asarray(kinds, np.uint32)
        self._by_y = np.argsort(y, kind="stable").astype(np.int32)
        self._y, self._sorted_y = y, y[self._by_y]
        self._reach = max(
            (math.hypot(*each.centre) + math.hypot(*each.size) / 2 for each in sprites.values()), default=0.0
        )

    def near(self, box: Bounds) -> Iterator[tuple[float, float, int]]:
        """Yield the x, y and kind of every sprite that may reach into a box, in drawing order."""
        ends = np.array([box.top - self._reach, box.bottom + self._reach], np.float32)
        first, last = np.searchsorted(self._sorted_y, ends)
        band = self._by_y[first:last]
        x = self._x[band]
        found = np.sort(band[(x >= box.left - self._reach) & (x <= box.right + self._reach)])
        return zip(self._x[found].tolist(), self._y[found].tolist(), self._kinds[found].tolist(), strict=True)


class Start(NamedTuple):
    """The object on which the player starts."""

    name: str
    box: Bounds
    """It has no size if the object is a point."""


@dataclass(frozen=True, eq=False)
class Level:
    """A map's picture and walls. Every length is in the map's pixels."""

    bounds: Bounds
    tile_size: float | None
    """A plain image has none."""
    background: Colour | None
    layers: list[TileLayer]
    """The visible layers, from back to front."""
    walls: Boxes
    one_way: NDArray[np.bool_]
    start: Start | None
    side_on: bool
    """Whether it has something that only a side view has, such as ladders or one-way platforms."""
    files: list[Path]
    """The map, and every file that it refers to, even a missing one."""
    summary: str
    """What was read, what is solid, and what was left out."""
