"""Draws the visible part of a level from cached chunks, so that the cost doesn't depend on the level's size."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
import pygame
from cachetools import LRUCache
from numpy.typing import NDArray
from pygame import Rect, Surface

from sandbox.motion.bounds import Bounds
from sandbox.view.camera import Camera

if TYPE_CHECKING:
    from sandbox.scene.level import Level, TileLayer, TileSprite

CHUNK = 256
"""The side of a cached chunk, in pixels. Each covers `step` pixels of the level, which is 1 unless zoomed out."""
_SPECK = 4
"""Sprites of at most this many pixels across are painted in one batch, since a view may hold a million."""
_CACHED_PIXELS = 64_000_000
"""The cache of sprites' images holds this many pixels, which take 256 MB."""
_IMAGE_OVERHEAD = 200
"""Each cached image counts as this many pixels more, so that tiny ones can't pile up without limit."""
Pixels = NDArray[np.uint32]


class LevelPainter:
    """Draws one level. Each pixel of the screen takes the colour of one pixel of the level, so the art stays crisp."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._chunks: LRUCache[tuple[int, int, int], Pixels] = LRUCache(256)
        self._images: LRUCache[object, Surface] = LRUCache(
            _CACHED_PIXELS, lambda image: _IMAGE_OVERHEAD + image.width * image.height
        )

    def draw(self, surface: Surface, camera: Camera, pixel: float) -> None:
        """Draw the level over the surface. `pixel` is the length of one of its pixels in the camera's unit."""
        shrink = 1 / (camera.per_unit * pixel)
        mip_level = max(math.floor(math.log2(shrink)), 0)
        step = 2**mip_level
        seen = camera.bounds()
        whole = self._level.bounds
        width, height = camera.size
        left, columns = _samples(seen.left / pixel, seen.right / pixel, width, whole.left, whole.right, step)
        top, rows = _samples(seen.top / pixel, seen.bottom / pixel, height, whole.top, whole.bottom, step)
        if len(columns) == 0 or len(rows) == 0:
            return
        pixels = np.empty((len(rows), len(columns)), np.uint32)
        for (row, down, ys), (column, across, xs) in product(_by_chunk(rows), _by_chunk(columns)):
            key = column, row, step
            if key not in self._chunks:
                self._chunks[key] = self._chunk(column, row, step)
            first_y = ys[0]
            band = self._chunks[key][first_y : ys[-1] + 1]
            stretched = band.take(xs, axis=1)
            pixels[down, across] = stretched[ys - first_y]
        surface.blit(_as_surface(pixels), (left, top))

    def _chunk(self, column: int, row: int, step: int) -> Pixels:
        pixels = np.zeros((CHUNK, CHUNK), np.uint32)
        canvas = _as_surface(pixels)
        side = CHUNK * step
        canvas.fill(self._level.background or (0, 0, 0, 0))
        box = Bounds(column * side, (column + 1) * side, row * side, (row + 1) * side)
        for layer in self._level.layers:
            self._paint_layer(canvas, layer, box, step)
        return pixels

    def _paint_layer(self, canvas: Surface, layer: TileLayer, box: Bounds, step: int) -> None:
        places, keys = layer.near(box)
        if not len(keys):
            return
        used, kinds = np.unique(keys, return_inverse=True)
        sprites = [layer.sprites[kind] for kind in used.tolist()]
        extents = np.array([sprite.extent for sprite in sprites])
        centres = np.array([sprite.centre for sprite in sprites])
        offsets = centres - extents / 2 - (box.left, box.top)
        corners = np.floor((places + offsets[kinds] + 0.5) / step).astype(int)
        if extents.max() <= _SPECK * step:
            specks = [self._image(sprite, step) for sprite in sprites]
            canvas.blit(_specks(specks, corners, kinds))
            return

        sizes = np.ceil(extents / step)
        images = {}
        visible = ((corners < CHUNK) & (corners + sizes[kinds] > 0)).all(axis=1)
        for corner, kind in zip(corners[visible].tolist(), kinds[visible].tolist(), strict=True):
            sprite = sprites[kind]
            if max(sprite.size) > CHUNK and sprite.divisible:  # it may be as large as the level
                _paint_part(canvas, sprite, Rect(corner, sizes[kind].tolist()), step)
                continue
            if kind not in images:
                images[kind] = self._image(sprite, step)
            canvas.blit(images[kind], corner)

    def _image(self, sprite: TileSprite, step: int) -> Surface:
        key = id(sprite.image), sprite._replace(image=None, centre=(0, 0)), step
        if key not in self._images:
            self._images[key] = _painted(sprite, step)
        return self._images[key]


@lru_cache(2)
def painter_of(level: Level) -> LevelPainter:
    return LevelPainter(level)


def _paint_part(canvas: Surface, sprite: TileSprite, whole: Rect, step: int) -> None:
    """Paint only the part of a sprite that is on the canvas. `whole` is where all of it would go."""
    part = whole.clip(canvas.get_rect())
    left = sprite.crop[0] + step * (part.left - whole.left)
    top = sprite.crop[1] + step * (part.top - whole.top)
    width = step * part.width
    height = step * part.height
    cropped = sprite._replace(size=(width, height), crop=(left, top, width, height))
    canvas.blit(_painted(cropped, step), part)


def _painted(sprite: TileSprite, step: int) -> Surface:
    picture = sprite.picture(step)
    return pygame.image.frombuffer(picture.tobytes("raw", "BGRA"), picture.size, "BGRA")


def _as_surface(pixels: Pixels) -> Surface:
    """Return a surface that shares the array's memory."""
    return pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "BGRA")


def _samples(
    start: float, end: float, count: int, low: float, high: float, step: int
) -> tuple[int, NDArray[np.int64]]:
    """Along one axis, return the first screen pixel inside the level, and the chunk pixel that each one shows."""
    at = start + (np.arange(count) + 0.5001) * (end - start) / max(count, 1)
    first, last = np.searchsorted(at, (low, high))
    return int(first), (at[first:last] // step).astype(np.int64)


def _by_chunk(samples: NDArray[np.int64]) -> Iterator[tuple[int, slice, NDArray[np.int64]]]:
    """Yield each chunk's number, the screen pixels that it covers, and its own pixels that they show."""
    for number in range(samples[0] // CHUNK, samples[-1] // CHUNK + 1):
        edge = number * CHUNK
        start, stop = np.searchsorted(samples, (edge, edge + CHUNK))
        part = slice(start, stop)
        yield number, part, samples[part] - edge


def _specks(images: list[Surface], corners: NDArray[np.int64], kinds: NDArray[np.intp]) -> Surface:
    """Return a chunk with a tiny image at each corner. Where two overlap, one replaces the other."""
    side = max(max(image.size) for image in images)
    stack = np.zeros((len(images), side, side), np.uint32)
    for own, image in zip(stack, images, strict=True):
        own[: image.height, : image.width] = pygame.surfarray.pixels2d(image).T
    pixels = np.zeros((CHUNK, CHUNK), np.uint32)
    for dy, dx in product(range(side), repeat=2):
        colours = stack[kinds, dy, dx]
        x = corners[:, 0] + dx
        y = corners[:, 1] + dy
        shown = (colours != 0) & (x >= 0) & (x < CHUNK) & (y >= 0) & (y < CHUNK)
        pixels[y[shown], x[shown]] = colours[shown]
    return _as_surface(pixels)
