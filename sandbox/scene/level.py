"""A level as the rest of the program sees it, whichever editor made it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageChops

from sandbox.files.errors import BadInput
from sandbox.files.limits import MAX_IMAGE_PIXELS
from sandbox.files.text import Stamp, stamp_of
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point

Boxes = NDArray[np.float64]
"""An array of boxes, with a row of left, top, right and bottom for each."""
Colour = tuple[int, int, int, int]
WHITE = (255, 255, 255, 255)
FLIP_DIAGONAL = 1
FLIP_Y = 2
FLIP_X = 4
"""The bits of a sprite's `flips`."""
_FARTHEST = 10_000_000
"""The largest coordinate. Positions are 32-bit floats, which hold whole pixels exactly up to here."""
_FLIPS = {
    FLIP_DIAGONAL: Image.Transpose.TRANSPOSE,
    FLIP_Y: Image.Transpose.FLIP_TOP_BOTTOM,
    FLIP_X: Image.Transpose.FLIP_LEFT_RIGHT,
}


class TileSprite(NamedTuple):
    """The look of a tile. A part of an image is flipped, stretched to `size`, turned and tinted, in that order."""

    size: Point
    centre: Point
    """The offset of the sprite's centre from the position at which a layer puts it."""
    image: Image.Image | None = None
    """The source image. Without one, the sprite is a plain block of the colour `tint`."""
    crop: tuple[int, int, int, int] = (0, 0, 0, 0)
    """The part of the image, as left, top, width and height."""
    flips: int = 0
    """How the sprite is flipped. The diagonal flip, which swaps x and y, is applied first."""
    angle: float = 0.0
    """The sprite's rotation, in degrees clockwise."""
    tint: Colour = WHITE

    @property
    def extent(self) -> Point:
        """The size of the sprite's axis-aligned bounding box."""
        width, height = self.size
        across_x, across_y = turned((width, 0), self.angle)
        down_x, down_y = turned((0, height), self.angle)
        return abs(across_x) + abs(down_x), abs(across_y) + abs(down_y)

    @property
    def pixels(self) -> float:
        """The size of the largest image that is made while drawing the sprite."""
        return max(math.prod(self.extent), math.prod(self.crop[2:]))

    @property
    def divisible(self) -> bool:
        """Whether a part of the sprite can be drawn just by cropping its image."""
        if self.angle:
            return False
        if not self.image:
            return True
        return not self.flips and self.size == self.crop[2:]

    def picture(self, step: int) -> Image.Image:
        """Return the sprite's image, with one pixel for every `step` pixels of the level."""
        width, height = (max(math.ceil(round(side) / step), 1) for side in self.size)
        if self.image is None:
            return Image.new("RGBA", (width, height), self.tint).rotate(-self.angle, expand=True)
        left, top, across, down = self.crop
        picture = self.image.crop((left, top, left + across, top + down))
        for flag, flip in _FLIPS.items():
            if self.flips & flag:
                picture = picture.transpose(flip)
        if picture.size != (width, height):
            shrinks = width < picture.width
            resampling = Image.Resampling.BOX if shrinks else Image.Resampling.NEAREST
            picture = picture.resize((width, height), resampling)
        if self.tint != WHITE:
            picture = ImageChops.multiply(picture, Image.new("RGBA", picture.size, self.tint))
        if self.angle:
            picture = picture.rotate(-self.angle, expand=True)
        return picture

    def place(self, x: float, y: float) -> Point:
        """Return where a point of the unflipped tile ends up, given as shares of its width and height."""
        if self.flips & FLIP_DIAGONAL:
            x, y = y, x
        from_centre_x = 0.5 - x if self.flips & FLIP_X else x - 0.5
        from_centre_y = 0.5 - y if self.flips & FLIP_Y else y - 0.5
        width, height = self.size
        x, y = turned((from_centre_x * width, from_centre_y * height), self.angle)
        return self.centre[0] + x, self.centre[1] + y


def turned(point: Point, degrees: float) -> Point:
    radians = math.radians(degrees)
    # Rounding makes a quarter turn exact.
    cos = round(math.cos(radians), 15)
    sin = round(math.sin(radians), 15)
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


class TileLayer:
    """A layer's placed sprites, in drawing order. They are indexed by y, so that a large level is quick to search."""

    def __init__(self, places: ArrayLike, kinds: ArrayLike, sprites: Mapping[int, TileSprite]) -> None:
        """Each position in `places` shows the sprite `sprites[kind]`, for its entry in `kinds`."""
        self.sprites = sprites
        reaches = [math.hypot(*each.centre) + math.hypot(*each.size) / 2 for each in sprites.values()]
        self._reach = max(reaches, default=0.0)
        """The farthest that any sprite extends from its position."""
        crops = [side for each in sprites.values() for side in each.crop]
        farthest_place = np.abs(places).max(initial=0)
        if max(farthest_place, self._reach, *map(abs, crops)) > _FARTHEST:
            raise BadInput(f"a tile's place or size is over the limit of {_FARTHEST:,} px")
        for sprite in sprites.values():
            needs_image = sprite.image or sprite.angle
            if needs_image and sprite.pixels > MAX_IMAGE_PIXELS:
                raise BadInput(f"an image is stretched over the limit of {MAX_IMAGE_PIXELS:,} pixels")
        self._places = np.asarray(places, np.float32).reshape(-1, 2)
        self._kinds = np.asarray(kinds, np.uint32)
        self._by_y = np.argsort(self._places[:, 1], kind="stable").astype(np.int32)
        self._sorted_y = self._places[self._by_y, 1]

    def near(self, box: Bounds) -> tuple[NDArray[np.float64], NDArray[np.uint32]]:
        """Return the places and kinds of the sprites that may reach into a box, in drawing order."""
        ends = np.array([box.top - self._reach, box.bottom + self._reach], np.float32)
        first, last = np.searchsorted(self._sorted_y, ends)
        band = self._by_y[first:last]
        x = self._places[band, 0]
        is_near = (x >= box.left - self._reach) & (x <= box.right + self._reach)
        found = np.sort(band[is_near])
        return self._places[found].astype(float), self._kinds[found]


@dataclass(frozen=True, eq=False)
class Level:
    """A map's picture and walls. Every length is in the map's pixels."""

    bounds: Bounds
    tile_size: float | None
    """The size of a tile, or None for a level that is a plain image."""
    background: Colour | None
    layers: list[TileLayer]
    """The visible layers, from back to front."""
    walls: Boxes
    one_way: NDArray[np.bool_]
    summary: str
    """What was read, what is solid, and what was left out."""
    stamps: Mapping[Path, Stamp]
    """Each file's stamp from just before it was read, which shows whether the file has changed since."""

    @property
    def files(self) -> list[Path]:
        """The map, and every file that it refers to, even a missing one."""
        return list(self.stamps)

    @property
    def outdated(self) -> bool:
        return any(stamp_of(file) != stamp for file, stamp in self.stamps.items())
