"""What never moves: the grass, the grid, and the routes as they are written."""

import math
import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Surface

from sandbox.motion.geometry import Point, bearing, nearest_on_segment, offset_from
from sandbox.scene.model import Scene
from sandbox.view import shapes
from sandbox.view.camera import DEPTH, Camera
from sandbox.view.style import Style, Theme, mix

PATH_HALF_WIDTH = 0.5
_MOST_MARKED_WAYPOINTS = 500


def draw_ground(surface: Surface, style: Style, camera: Camera, scene: Scene) -> None:
    theme = style.theme
    surface.fill(theme.ground)
    routes = [
        [point.at for point in walker.route + walker.route[: walker.loop]] for walker in scene.walker.values()
    ]
    detailed = sum(map(len, routes)) <= _MOST_MARKED_WAYPOINTS
    if camera.scale > 16:
        _draw_plants(surface, theme, camera)
        for route in routes if detailed else ():
            _draw_worn_path(surface, theme, camera, route)
    _draw_grid(surface, theme, camera)
    radius = min(max(camera.scale * 0.16, 2.5), style.px(10))
    for route in routes:
        points = [camera.to_screen(point) for point in route]
        for a, b in pairwise(_thinned(points)):
            shapes.line(surface, theme.road, a, b, style.px(1.4))
        for point in points if detailed else ():
            shapes.oval(surface, theme.path, point, radius, DEPTH)
            shapes.oval(surface, theme.faint, point, radius, DEPTH, ring=max(radius / 5, 1))


def _cells(camera: Camera, spacing: int) -> tuple[range, range]:
    (left, top), (right, bottom) = camera.to_ground((0, 0)), camera.to_ground(camera.size)
    return (
        range(math.floor(left / spacing), math.ceil(right / spacing) + 1),
        range(math.floor(top / spacing), math.ceil(bottom / spacing) + 1),
    )


def _draw_grid(surface: Surface, theme: Theme, camera: Camera) -> None:
    """A line every metre, or every ten where they would crowd."""
    spacing = 10 ** max(math.ceil(math.log10(9 / camera.scale)), 0)
    (columns, rows), (width, height) = _cells(camera, spacing), camera.size
    for column in columns:
        surface.fill(theme.grid, (round(camera.to_screen((column * spacing, 0))[0]), 0, 1, height))
    for row in rows:
        surface.fill(theme.grid, (0, round(camera.to_screen((0, row * spacing))[1]), width, 1))


def _draw_plants(surface: Surface, theme: Theme, camera: Camera) -> None:
    columns, rows = _cells(camera, 1)
    for (x, y), kind in filter(None, (_plant_in(column, row) for column in columns for row in rows)):
        for lean, height in ((-0.11, 0.13), (0.01, 0.22), (0.12, 0.12)):
            root, tip = camera.to_screen((x + lean / 3, y)), camera.to_screen((x + lean, y), height)
            shapes.line(surface, theme.grass, root, tip, camera.scale / 28)
        if kind < 3:
            petals = mix(theme.ground, theme.lanes[(1, 3, 6)[kind]], 0.55)
            shapes.oval(surface, petals, camera.to_screen((x + 0.01, y), 0.25), camera.scale * 0.055)


@lru_cache(maxsize=20_000)
def _plant_in(column: int, row: int) -> tuple[Point, int] | None:
    chance = random.Random(column * 7919 + row * 104_729)
    if chance.random() > 0.17:
        return None
    return (column + chance.random(), row + chance.random()), chance.randrange(10)


def _draw_worn_path(surface: Surface, theme: Theme, camera: Camera, route: list[Point]) -> None:
    for point in filter(camera.sees, route):
        rim = [camera.to_screen(offset_from(point, 15 * n, PATH_HALF_WIDTH)) for n in range(24)]
        pygame.draw.polygon(surface, theme.path, rim)
    reach = math.hypot(*camera.size) / camera.scale / DEPTH
    for a, b in pairwise(route):
        heading, length = bearing(a, b), math.dist(a, b)
        # Only the part of a long leg that can be in sight.
        middle = math.dist(a, nearest_on_segment(camera.centre, a, b))
        near, far = max(middle - reach, 0), min(middle + reach, length)
        if camera.sees(offset_from(a, heading, middle), reach):
            corners = ((near, -1), (far, -1), (far, 1), (near, 1))
            band = [
                camera.to_screen(offset_from(a, heading, along, side * PATH_HALF_WIDTH))
                for along, side in corners
            ]
            pygame.draw.polygon(surface, theme.path, band)
            pygame.draw.aalines(surface, theme.path, True, band)


def _thinned(points: list[Point]) -> Iterator[Point]:
    """Without the points that are within a pixel of the one before."""
    kept = None
    for point in points:
        if kept is None or math.dist(kept, point) >= 1:
            yield (kept := point)
