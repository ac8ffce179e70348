"""Draws a door as a striped barrier that shoots up from the ground between two lamps."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from pygame import Surface

from sandbox.motion.geometry import Point, bearing, lerp_point, offset_from
from sandbox.motion.springs import EndlessSpring
from sandbox.view import shapes
from sandbox.view.camera import DEPTH, Camera, in_metres
from sandbox.view.figures.puppet import INK
from sandbox.view.style import RGB, WHITE, Theme, mix
from sandbox.world.doors import Door

WALL_HEIGHT, POST_HEIGHT = 0.95, 0.4
STRIPES: tuple[RGB, RGB] = (232, 98, 62), (244, 236, 222)
STONE: RGB = (132, 144, 158)
RISING_TIME, SINKING_TIME = 0.12, 0.14
SLAM, SINK, LAMP = EndlessSpring(time=0.12), EndlessSpring(time=0.22), EndlessSpring(time=0.5)


def _eased(door: Door, time: float, spring: EndlessSpring) -> float:
    """Return how far the door's animation has gone, from 0 for open to 1 for closed."""
    share = spring.lerp_k(min(max(time - door.history.began(time), 0.0), 9.0))
    return share if door.history.at(time) else 1 - share


def _in_metres(door: Door, camera: Camera) -> tuple[Point, Point, Camera]:
    return in_metres(door.way.a, camera.metre), in_metres(door.way.b, camera.metre), camera.metric


def draw_sill(surface: Surface, theme: Theme, camera: Camera, door: Door) -> None:
    a, b, camera = _in_metres(door, camera)
    corners = _footprint(a, b, 0.13)
    shapes.polygon(surface, mix(theme.ground, STONE, 0.35), [camera.to_screen(corner) for corner in corners])


def door_pieces(
    surface: Surface, theme: Theme, camera: Camera, door: Door, time: float
) -> Iterator[tuple[float, Callable[[], None]]]:
    """Yield a depth in metres and a draw function for each part of a door. A walker may be in front of only one."""
    a, b, camera = _in_metres(door, camera)
    height = WALL_HEIGHT * _eased(door, time, SLAM if door.history.at(time) else SINK)
    count = min(max(round(math.dist(a, b) / 0.4), 1), 40) | 1
    for n in range(count if height > 0.03 else 0):
        start, end = lerp_point(a, b, n / count), lerp_point(a, b, (n + 1) / count)
        yield (
            (start[1] + end[1]) / 2,
            partial(_block, surface, camera, _footprint(start, end, 0.12), height, STRIPES[n % 2]),
        )
    lamp = mix(theme.good, theme.bad, _eased(door, time, LAMP))
    for end in (a, b):
        yield end[1], partial(_post, surface, camera, end, max(height + 0.15, POST_HEIGHT), lamp)


def _footprint(a: Point, b: Point, half_width: float) -> list[Point]:
    heading = bearing(a, b)
    return [
        offset_from(end, heading, 0, side * half_width) for end, side in ((a, -1), (b, -1), (b, 1), (a, 1))
    ]


def _block(surface: Surface, camera: Camera, corners: list[Point], height: float, colour: RGB) -> None:
    for a, b in zip(corners, [*corners[1:], corners[0]], strict=True):
        if b[0] < a[0]:  # this face is toward the viewer
            shade = 0.12 + 0.2 * abs(b[1] - a[1]) / math.dist(a, b)
            face = [camera.to_screen(*at) for at in ((a, 0.0), (b, 0.0), (b, height), (a, height))]
            shapes.polygon(surface, mix(colour, INK, shade), face)
    shapes.polygon(
        surface, mix(colour, WHITE, 0.12), [camera.to_screen(corner, height) for corner in corners]
    )


def _post(surface: Surface, camera: Camera, at: Point, height: float, lamp: RGB) -> None:
    foot, top, radius = camera.to_screen(at), camera.to_screen(at, height), camera.scale * 0.12
    shaded = mix(STONE, INK, 0.2)
    shapes.oval(surface, shaded, foot, radius, DEPTH)
    shapes.line(surface, shaded, foot, top, 2 * radius)
    shapes.oval(surface, STONE, top, radius, DEPTH)
    centre = camera.to_screen(at, height + 0.1)
    shapes.oval(surface, lamp, centre, camera.scale * 0.2, alpha=0.2)
    shapes.oval(surface, lamp, centre, camera.scale * 0.11)
