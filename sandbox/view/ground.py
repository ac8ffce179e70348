"""What never moves: the grid, the grass, and the routes as they are written."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from pygame import Surface

from sandbox.motion.geometry import Point
from sandbox.scene.model import Scene
from sandbox.view import shapes
from sandbox.view.camera import DEPTH, Camera
from sandbox.view.style import Style

_MOST_MARKED_WAYPOINTS = 500


def draw_ground(surface: Surface, style: Style, camera: Camera, scene: Scene) -> None:
    theme = style.theme
    surface.fill(theme.ground)
    (left, top), (right, bottom) = camera.to_ground((0, 0)), camera.to_ground(camera.size)
    spacing = 10 ** max(math.ceil(math.log10(9 / camera.scale)), 0)
    columns = range(math.floor(left / spacing), math.ceil(right / spacing) + 1)
    rows = range(math.floor(top / spacing), math.ceil(bottom / spacing) + 1)
    for x in columns:
        shapes.line(
            surface, theme.grid, camera.to_screen((x * spacing, top)), camera.to_screen((x * spacing, bottom))
        )
    for y in rows:
        shapes.line(
            surface, theme.grid, camera.to_screen((left, y * spacing)), camera.to_screen((right, y * spacing))
        )
    if camera.scale > 20:
        for tuft in filter(None, (_tuft_in(x, y) for x in columns for y in rows)):
            for lean, height in ((-0.11, 0.13), (0.01, 0.2), (0.12, 0.12)):
                root, tip = (tuft[0] + lean / 3, tuft[1]), (tuft[0] + lean, tuft[1])
                shapes.line(
                    surface,
                    theme.grass,
                    camera.to_screen(root),
                    camera.to_screen(tip, height),
                    camera.scale / 28,
                )

    for walker in scene.walker.values():
        points = [camera.to_screen(point.at) for point in walker.route]
        for a, b in pairwise(_thinned(points + points[:1] if walker.loop else points)):
            shapes.line(surface, theme.road, a, b, style.px(1.6))
        if len(points) * len(scene.walker) <= _MOST_MARKED_WAYPOINTS:
            radius = min(max(camera.scale * 0.16, 2.5), style.px(10))
            for point in points:
                shapes.oval(surface, theme.ground, point, radius, DEPTH)
                shapes.oval(surface, theme.faint, point, radius, DEPTH, ring=max(radius / 5, 1))


@lru_cache(maxsize=20_000)
def _tuft_in(column: int, row: int) -> Point | None:
    chance = random.Random(column * 7919 + row * 104_729)
    return (column + chance.random(), row + chance.random()) if chance.random() < 0.12 else None


def _thinned(points: list[Point]) -> Iterator[Point]:
    """Without the points that are within a pixel of the one before."""
    kept = None
    for point in points:
        if kept is None or math.dist(kept, point) >= 1:
            yield (kept := point)
