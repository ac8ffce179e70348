"""Draws the static ground: floor, sky or level, grid, routes and walls. It is cached in tiles for a moving camera."""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pygame
from pygame import Surface

from sandbox.motion.barriers import Wall
from sandbox.motion.geometry import Point, bearing, clamp, nearest_on_segment, offset_from
from sandbox.motion.routes import Bend
from sandbox.view import shapes
from sandbox.view.camera import Camera, in_metres
from sandbox.view.stage.landscape import draw_landscape
from sandbox.view.stage.tiles import painter_of
from sandbox.view.stage.walls import draw_walls
from sandbox.view.style import RGB, Style, Theme
from sandbox.view.surfaces import blank
from sandbox.world.world import World

if TYPE_CHECKING:
    from sandbox.scene.level import Level

PATH_HALF_WIDTH = 0.5
TILE = 512, 128
"""A tile's size in pixels. Tiles are wide because long rows are copied faster."""
_MOST_MARKED_WAYPOINTS = 500
_BEND_CHORDS = 12


class Scenery(NamedTuple):
    """The paths that the walkers will take, bends included, their waypoints, and the scene's own walls.

    All are in metres.
    """

    paths: list[list[Point]]
    waypoints: list[Point]
    walls: list[Wall]
    view: str
    level: "Level | None" = None
    level_pixel: float = 1.0
    """The length of one of the level's pixels."""

    @classmethod
    def of(cls, world: World) -> "Scenery":
        paths, waypoints = [], []
        for name, walker in world.walkers.items():
            points = [] if name in world.controllers else [point.at for point in walker.settings.route]
            waypoints += points if name in world.navigators else []
            if navigator := world.navigators.get(name):
                points = points[:1]
                for leg in navigator.route.onward():
                    steps = (
                        _BEND_CHORDS
                        if isinstance(leg, Bend) and len(waypoints) <= _MOST_MARKED_WAYPOINTS
                        else 1
                    )
                    points += [leg.point(leg.length * n / steps) for n in reversed(range(steps))]
            paths.append([in_metres(point, walker.metre) for point in points])
        scene, metre = world.scene, world.scene.metre
        walls = [
            Wall(left / metre, top / metre, right / metre, bottom / metre, one_way and scene.view == "side")
            for left, top, right, bottom, one_way in (each.wall for each in scene.wall)
        ]
        level = (scene.level.loaded if scene.level else None), scene.level_scale / metre
        return cls(paths, [in_metres(point, metre) for point in waypoints], walls, scene.view, *level)


class GroundLayer:
    def __init__(self, scenery: Scenery, style: Style, scale: float) -> None:
        self.scenery, self.style, self.scale = scenery, style, scale
        self._detailed = sum(map(len, scenery.paths)) <= (_BEND_CHORDS + 1) * _MOST_MARKED_WAYPOINTS
        legs = [(*a, *b) for path in scenery.paths for a, b in pairwise(_thinned(path, 1 / scale))]
        self._legs = np.array(legs).reshape(-1, 2, 2)
        self._boxes = self._legs.min(axis=1), self._legs.max(axis=1)
        self._walls = np.array(scenery.walls).reshape(-1, 5)
        widest = max(scenery.walls, key=lambda wall: wall.right - wall.left, default=None)
        self._horizon = widest.top if widest else 0.0
        self._tiles: dict[tuple[int, int], Surface] = {}
        self._origin: Point | None = None

    def draw(self, surface: Surface, camera: Camera) -> None:
        """Draw the ground. Tiles are aligned to the first camera's pixels, so later views are within half a pixel."""
        camera = camera.metric
        if self._origin is None:  # skip the tiles at first, since during a zoom each scale is drawn only once
            self._origin = camera.to_ground((0, 0))
            return self._paint(surface, camera)
        left, top = map(round, camera.to_screen(self._origin))
        columns, rows = (
            range(-edge // tile, (side - edge) // tile + 1)
            for edge, side, tile in zip((left, top), camera.size, TILE, strict=True)
        )
        for x, y in product(columns, rows):
            surface.blit(self._tile(camera, x, y), (left + x * TILE[0], top + y * TILE[1]))
        while len(self._tiles) > 5 * len(columns) * len(rows):
            del self._tiles[next(iter(self._tiles))]
        return None

    def _tile(self, camera: Camera, column: int, row: int) -> Surface:
        assert self._origin
        if not (tile := self._tiles.pop((column, row), None)):
            x, y = ((column + 0.5) * TILE[0] / self.scale, (row + 0.5) * TILE[1] / self.scale)
            # Paint with a margin, because anti-aliased lines are rougher where they are clipped.
            wider = blank((TILE[0] + 16, TILE[1] + 16))
            centre = self._origin[0] + x, self._origin[1] + y / camera.y_scale
            self._paint(wider, camera._replace(centre=centre, size=wider.get_size()))
            tile = wider.subsurface((8, 8), TILE)
        self._tiles[column, row] = tile
        return tile

    def _paint(self, surface: Surface, camera: Camera) -> None:
        style, theme = self.style, self.style.theme
        side = camera.view == "side"
        surface.fill(theme.sky if side else theme.ground)
        low, high = np.subtract(camera.to_ground((0, 0)), 1), np.add(camera.to_ground(camera.size), 1)
        legs = self._legs[((self._boxes[0] <= high) & (self._boxes[1] >= low)).all(axis=1)].tolist()
        if level := self.scenery.level:
            painter_of(level).draw(surface, camera, self.scenery.level_pixel)
        elif side:
            draw_landscape(surface, theme, camera, self._horizon)
        else:
            _draw_grid(surface, theme.grid, camera)
            for a, b in legs if self._detailed and camera.scale > 16 else ():
                _draw_worn_path(surface, theme, camera, a, b)
        near = ((self._walls[:, :2] <= high) & (self._walls[:, 2:4] >= low)).all(axis=1)
        draw_walls(surface, theme, camera, [self.scenery.walls[n] for n in np.flatnonzero(near)])
        for a, b in legs:
            shapes.line(surface, theme.road, camera.to_screen(a), camera.to_screen(b), style.px(1.4))
        radius = min(max(camera.scale * 0.16, 2.5), style.px(10))
        for point in self.scenery.waypoints if len(self.scenery.waypoints) <= _MOST_MARKED_WAYPOINTS else ():
            at = camera.to_screen(point)
            shapes.oval(surface, theme.path, at, radius, camera.squash)
            shapes.oval(surface, theme.faint, at, radius, camera.squash, ring=max(radius / 5, 1))


def _cells(camera: Camera, spacing: int) -> tuple[range, range]:
    (left, top), (right, bottom) = camera.to_ground((0, 0)), camera.to_ground(camera.size)
    return (
        range(math.floor((left - 0.3) / spacing), math.ceil((right + 0.3) / spacing)),
        range(math.floor((top - 0.3) / spacing), math.ceil((bottom + 0.5) / spacing)),
    )


def _draw_grid(surface: Surface, colour: RGB, camera: Camera) -> None:
    """Draw a grid line every metre, or every 10, 100 or more metres where they would crowd."""
    spacing = 10 ** max(math.ceil(math.log10(9 / camera.scale)), 0)
    (columns, rows), (width, height) = _cells(camera, spacing), camera.size
    for column in columns:
        x, _ = camera.to_screen((column * spacing, 0))
        pygame.draw.rect(surface, colour, (math.floor(x + 0.5001), 0, 1, height))
    for row in rows:
        _, y = camera.to_screen((0, row * spacing))
        pygame.draw.rect(surface, colour, (0, math.floor(y + 0.5001), width, 1))


def _draw_worn_path(surface: Surface, theme: Theme, camera: Camera, a: Point, b: Point) -> None:
    # Draw only the part of a long leg that can be in view.
    heading, reach = bearing(a, b), math.hypot(*camera.size) / camera.scale / camera.y_scale + 1
    middle = math.dist(a, nearest_on_segment(camera.centre, a, b))
    ends = [offset_from(a, heading, clamp(middle + way, 0, math.dist(a, b))) for way in (-reach, reach)]
    start, end = map(camera.to_screen, ends)
    shapes.capsule(surface, theme.path, start, end, PATH_HALF_WIDTH * camera.scale, camera.y_scale)


def _thinned(points: list[Point], pixel: float) -> Iterator[Point]:
    """Yield the points, leaving out each that is within a pixel of the last one kept."""
    kept = None
    for point in points:
        if kept is None or math.dist(kept, point) >= pixel:
            yield (kept := point)
