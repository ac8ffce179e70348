"""Draws a door as a striped barrier. It shoots up between two posts, or in side view drops out of its upper end."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from typing import TypeAlias

from pygame import Surface

from sandbox.motion.geometry import Point, bearing, lerp_point, offset_from, smoothstep
from sandbox.view import shapes
from sandbox.view.camera import Camera, in_metres
from sandbox.view.figures.puppet import INK
from sandbox.view.style import RGB, Theme, mix
from sandbox.world.doors import Door

WALL_HEIGHT, POST_HEIGHT = 0.95, 0.22
STRIPES: tuple[RGB, RGB] = (232, 98, 62), (244, 236, 222)
STONE: RGB = (132, 144, 158)
RISING_TIME, SINKING_TIME = 0.09, 0.14
_HALF_BARRIER, _HALF_POST, _LAMP = 0.12, 0.16, 0.1

Polygons: TypeAlias = list[tuple[RGB, list[Point]]]
"""Coloured polygons, in pixels, in the order of drawing."""


def _shut(door: Door, time: float) -> float:
    """Return how far the door's animation has gone, from 0 for open to 1 for closed."""
    age = time - door.history.began(time)
    return smoothstep(age / RISING_TIME) if door.history.at(time) else 1 - smoothstep(age / SINKING_TIME)


def _in_metres(door: Door, camera: Camera) -> tuple[Point, Point, Camera]:
    """Return the door's two ends in metres, the higher on the screen first, and a camera for points in metres."""
    a, b = sorted((door.way.a, door.way.b), key=lambda end: end[1])
    return in_metres(a, camera.metre), in_metres(b, camera.metre), camera.metric


def _stripes(a: Point, b: Point, out: float = 1.0) -> Iterator[tuple[list[Point], RGB]]:
    """Yield the corners and the colour of each stripe of a barrier that has slid `out` from its end `a`."""
    count = min(max(round(math.dist(a, b) / 0.4), 1), 40) | 1
    ends = pairwise(max(n / count + out - 1, 0) for n in range(count + 1))
    for n, (start, end) in enumerate(ends):
        if end > start:
            yield _footprint(lerp_point(a, b, start), lerp_point(a, b, end), _HALF_BARRIER), STRIPES[n % 2]


def draw_sill(surface: Surface, theme: Theme, camera: Camera, door: Door) -> None:
    """Draw what shows of an open door: a threshold with the sunken barrier in it, or in side view a rail."""
    a, b, camera = _in_metres(door, camera)
    if camera.view == "side":
        _draw(surface, _block(camera, _footprint(a, b, 0.03), mix(theme.sky, STONE, 0.35)))
        return
    patches = [
        (_footprint(*_lengthened(a, b, 0.3), 0.42), mix(theme.ground, STONE, 0.3)),
        (_footprint(a, b, _HALF_BARRIER + 0.04), mix(theme.ground, INK, 0.45)),
        *((at, mix(theme.ground, colour, 0.55)) for at, colour in _stripes(*_lengthened(a, b, -_HALF_POST))),
    ]
    for patch in patches:
        _draw(surface, _block(camera, *patch))


def door_pieces(
    surface: Surface, theme: Theme, camera: Camera, door: Door, time: float
) -> list[tuple[float, Callable[[], None]]]:
    """Return a depth in metres and a draw function for each part of a door. A walker may be in front of only one."""
    parts = _parts(*_in_metres(door, camera), _shut(door, time), theme)
    return [(depth, partial(_draw, surface, polygons)) for depth, polygons in parts]


@lru_cache(maxsize=32)
def _parts(a: Point, b: Point, camera: Camera, shut: float, theme: Theme) -> list[tuple[float, Polygons]]:
    """Return each part's depth and polygons. They are cached, since lanes and frames mostly show a door alike."""
    block, lamp, heading = partial(_block, camera), mix(theme.good, theme.bad, shut), bearing(a, b)

    def square(at: Point, half: float) -> list[Point]:
        return _footprint(offset_from(at, heading, -half), offset_from(at, heading, half), half)

    if camera.view == "side":
        patches = [*_stripes(a, b, shut), (square(a, 0.22), mix(STONE, INK, 0.2)), (square(a, 0.12), lamp)]
        return [(-math.inf, block(*patch)) for patch in patches]
    parts, height = [], max(WALL_HEIGHT * shut + 0.08, POST_HEIGHT)
    for corners, colour in _stripes(*_lengthened(a, b, -_HALF_POST)) if shut else ():
        parts.append(((corners[0][1] + corners[2][1]) / 2, block(corners, colour, WALL_HEIGHT * shut)))
    for end, nearer in ((a, -0.01), (b, 0.01)):
        post = block(square(end, _HALF_POST), STONE, height)
        parts.append(
            (end[1] + nearer, post + block(square(end, 0.7 * _HALF_POST), lamp, height + _LAMP, height))
        )
    return parts


def _lengthened(a: Point, b: Point, by: float) -> tuple[Point, Point]:
    """Return the ends of a segment after lengthening it at each end. A negative `by` never shrinks it to nothing."""
    share = max(by / math.dist(a, b), -0.4)
    return lerp_point(a, b, -share), lerp_point(b, a, -share)


def _footprint(a: Point, b: Point, half_width: float) -> list[Point]:
    heading = bearing(a, b)
    return [
        offset_from(end, heading, 0, side * half_width) for end, side in ((a, -1), (b, -1), (b, 1), (a, 1))
    ]


def _block(
    camera: Camera, corners: list[Point], colour: RGB, top: float = 0.0, base: float = 0.0
) -> Polygons:
    """Return the visible faces of a box from the height `base` up to `top`. With no height it is a flat patch."""
    faces = []
    for a, b in pairwise([*corners, corners[0]]) if top else ():
        if b[0] < a[0]:  # this face is toward the viewer
            shade = 0.14 + 0.2 * abs(b[1] - a[1]) / math.dist(a, b)
            face = [camera.to_screen(*at) for at in ((a, base), (b, base), (b, top), (a, top))]
            faces.append((mix(colour, INK, shade), face))
    return [*faces, (colour, [camera.to_screen(corner, top) for corner in corners])]


def _draw(surface: Surface, polygons: Polygons) -> None:
    for colour, points in polygons:
        shapes.polygon(surface, colour, points)
