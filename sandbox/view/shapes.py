"""Anti-aliased shapes, drawn directly on a surface at sub-pixel positions."""

import cmath
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise, repeat

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from sandbox.motion.geometry import Point, lerp_point
from sandbox.view.style import RGB

_FINER = 4
_FURTHEST = 12_000
"""A polygon that reaches further than this many pixels is left out, as pygame would be slow to draw it."""


def _clipped(surface: Surface, a: Point, b: Point) -> tuple[Point, Point] | None:
    """Return the part of a line that is on or near the surface. pygame is slow to draw a very long line."""
    width, height = surface.get_size()
    if 0 <= a[0] <= width and 0 <= b[0] <= width and 0 <= a[1] <= height and 0 <= b[1] <= height:
        return a, b
    if (a[0] < -50 > b[0] or a[0] > width + 50 < b[0]) or (a[1] < -50 > b[1] or a[1] > height + 50 < b[1]):
        return None
    low, high = 0.0, 1.0
    for start, end, size in ((a[0], b[0], width), (a[1], b[1], height)):
        if -50 <= start <= size + 50 and -50 <= end <= size + 50:
            continue
        if start == end:
            return None
        enter, leave = sorted(((-50 - start) / (end - start), (size + 50 - start) / (end - start)))
        low, high = max(low, enter), min(high, leave)
    if (low, high) == (0, 1):
        return a, b
    return (lerp_point(a, b, low), lerp_point(a, b, high)) if low < high else None


def line(surface: Surface, colour: RGB, a: Point, b: Point, width: float = 1) -> None:
    ends = _clipped(surface, a, b)
    if ends:
        a, b = ends
        length = math.dist(a, b)
        if width <= 1:
            pygame.draw.aaline(surface, colour, a, b)
        elif length > 0.3:
            pygame.draw.aaline(surface, colour, a, b, round(width))


def dashes(surface: Surface, colour: RGB, a: Point, b: Point, width: float, dash: float) -> None:
    ends = _clipped(surface, a, b)
    if not ends:
        return
    count = max(round(math.dist(*ends) / dash / 2), 1) * 2 + 1
    (x, y), (end_x, end_y) = ends
    across = (end_x - x) / count
    down = (end_y - y) / count
    pixels = max(round(width), 1)
    for n in range(0, count, 2):
        start = x + across * n, y + down * n
        pygame.draw.aaline(surface, colour, start, (start[0] + across, start[1] + down), pixels)


def curve(surface: Surface, colour: RGB, points: Sequence[Sequence[float]], width: int = 2) -> None:
    """Draw a polyline. It is not clipped, so its points must be on or near the surface."""
    if len(points) < 2:
        return
    if width > 1:
        for a, b in pairwise(points):
            pygame.draw.aaline(surface, colour, a, b, width)
    else:
        pygame.draw.aalines(surface, colour, False, points)


def polygon(surface: Surface, colour: RGB, points: Sequence[Point], outline: RGB | None = None) -> None:
    xs, ys = zip(*points, strict=True)
    if min(min(xs), min(ys)) > -_FURTHEST and max(max(xs), max(ys)) < _FURTHEST:
        pygame.draw.polygon(surface, colour, [(round(x), round(y)) for x, y in points])
        pygame.draw.aalines(surface, outline or colour, True, points)


def capsule(surface: Surface, colour: RGB, a: Point, b: Point, radius: float, squash: float) -> None:
    """Draw a wide line with round ends that lies on the ground, which is foreshortened by `squash`."""
    heading = math.atan2((b[1] - a[1]) / squash, b[0] - a[0])
    chords = 4 + round(math.sqrt(radius) * 2)  # each then strays from the circle by under a third of a pixel
    cap = [cmath.rect(radius, heading + math.pi * (n / chords - 0.5)) for n in range(chords + 1)]
    rim = [(b[0] + point.real, b[1] + point.imag * squash) for point in cap]
    rim += [(a[0] - point.real, a[1] - point.imag * squash) for point in cap]
    polygon(surface, colour, rim)


@lru_cache(maxsize=2048)
def oval_image(
    colour: RGB, alpha: int, width: int, height: int, ring: int, shift: tuple[int, int]
) -> Surface:
    """Return an image of an oval with a one-pixel margin. The sizes and the shift are in quarters of a pixel."""
    size = width // _FINER + 3, height // _FINER + 3
    fine = Surface((size[0] * _FINER, size[1] * _FINER), pygame.SRCALPHA)
    fine.fill((*colour, 0))
    pygame.draw.ellipse(fine, (*colour, alpha), (_FINER + shift[0], _FINER + shift[1], width, height), ring)
    return pygame.transform.smoothscale(fine, size)


def oval(
    surface: Surface,
    colour: RGB,
    centre: Point,
    radius: float,
    squash: float = 1,
    alpha: float = 1,
    ring: float = 0,
) -> None:
    """Draw a disc or a ring, placed to a quarter of a pixel."""
    width, height = surface.get_size()
    if not (-radius < centre[0] < width + radius and -radius < centre[1] < height + radius and alpha > 0.02):
        return
    across = max(round(2 * radius * _FINER), 2)
    down = max(round(2 * radius * squash * _FINER), 2)
    x, shift_x = divmod(round((centre[0] + 0.5) * _FINER - across / 2), _FINER)
    y, shift_y = divmod(round((centre[1] + 0.5) * _FINER - down / 2), _FINER)
    opacity = round(min(alpha, 1) * 17) * 15
    surface.blit(
        oval_image(colour, opacity, across, down, round(ring * _FINER), (shift_x, shift_y)), (x - 1, y - 1)
    )


def dots(
    surface: Surface, colour: RGB, centres: NDArray[np.float64], radius: float, fades: Sequence[int] = ()
) -> None:
    """Draw many discs quickly, each on the nearest pixel.

    `fades` gives the number of discs at each level of opacity, from faint to solid.
    """
    across = 2 * round(radius * _FINER)
    fades = fades or [len(centres)]
    corner, shift = divmod(_FINER // 2 - across // 2, _FINER)
    images = chain.from_iterable(
        repeat(
            oval_image(colour, round(run / len(fades) * 17) * 15, across, across, 0, (shift, shift)), count
        )
        for run, count in enumerate(fades, 1)
    )
    # Convert column by column, because a list for each dot would keep the garbage collector busy.
    xs, ys = (centres + (corner - 0.5)).astype(int).T.tolist()
    surface.fblits(zip(images, zip(xs, ys, strict=True), strict=False))


@lru_cache(maxsize=256)
def _corners(colour: RGB, radius: int) -> Surface:
    fine = Surface((2 * radius * _FINER, 2 * radius * _FINER), pygame.SRCALPHA)
    fine.fill((*colour, 0))
    pygame.draw.ellipse(fine, colour, fine.get_rect())
    return pygame.transform.smoothscale(fine, (2 * radius, 2 * radius))


def box(surface: Surface, colour: RGB, rect: Rect, radius: int = 0) -> None:
    """Draw a rectangle with round corners."""
    r = min(radius, rect.width // 2, rect.height // 2)
    if r > 0:
        disc = _corners(colour, r)
        for x, from_x in ((rect.left, 0), (rect.right - r, r)):
            for y, from_y in ((rect.top, 0), (rect.bottom - r, r)):
                surface.blit(disc, (x, y), (from_x, from_y, r, r))
        pygame.draw.rect(surface, colour, rect.inflate(-2 * r, 0))
        rect = rect.inflate(0, -2 * r)
    pygame.draw.rect(surface, colour, rect)
