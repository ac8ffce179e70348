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
_TILE_MARGIN = 8
"""A tile is painted with this many pixels round it, because anti-aliased lines are rougher where they are clipped."""
_KEPT_VIEWS = 5
"""The cache keeps enough tiles to fill this many views."""
_MOST_MARKED_WAYPOINTS = 500
"""With more waypoints than this, the ground is drawn plainly, so that it stays quick to paint."""
_BEND_CHORDS = 12
_WORN_PATH_SCALE = 16
"""The worn path under a route is drawn only above this many pixels per metre."""
_CLOSEST_GRID_LINES = 9
"""Grid lines are at least this many pixels apart."""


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
        paths = []
        waypoints = []
        for name, walker in world.walkers.items():
            points = []
            if name not in world.controllers:
                points = [point.at for point in walker.settings.route]
            navigator = world.navigators.get(name)
            if navigator:
                waypoints += points
                round_bends = len(waypoints) <= _MOST_MARKED_WAYPOINTS
                points = points[:1]
                for leg in navigator.route.onward():
                    chords = _BEND_CHORDS if round_bends and isinstance(leg, Bend) else 1
                    points += [leg.point(leg.length * n / chords) for n in reversed(range(chords))]
            paths.append([in_metres(point, walker.metre) for point in points])

        scene = world.scene
        metre = scene.metre
        walls = []
        for each in scene.wall:
            left, top, right, bottom, one_way = each.wall
            is_plank = one_way and scene.view == "side"
            walls.append(Wall(left / metre, top / metre, right / metre, bottom / metre, is_plank))
        return cls(
            paths=paths,
            waypoints=[in_metres(point, metre) for point in waypoints],
            walls=walls,
            view=scene.view,
            level=scene.level.loaded if scene.level else None,
            level_pixel=scene.level_scale / metre,
        )


class GroundLayer:
    def __init__(self, scenery: Scenery, style: Style, scale: float) -> None:
        self.scenery = scenery
        self.style = style
        self.scale = scale
        point_count = sum(len(path) for path in scenery.paths)
        self._detailed = point_count <= (_BEND_CHORDS + 1) * _MOST_MARKED_WAYPOINTS
        legs = []
        for path in scenery.paths:
            for a, b in pairwise(_thinned(path, 1 / scale)):
                legs.append((*a, *b))
        self._legs = np.array(legs).reshape(-1, 2, 2)
        self._leg_lows = self._legs.min(axis=1)
        self._leg_highs = self._legs.max(axis=1)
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
            self._paint(surface, camera)
            return
        left, top = map(round, camera.to_screen(self._origin))
        width, height = camera.size
        tile_width, tile_height = TILE
        columns = range(-left // tile_width, (width - left) // tile_width + 1)
        rows = range(-top // tile_height, (height - top) // tile_height + 1)
        for column, row in product(columns, rows):
            corner = left + column * tile_width, top + row * tile_height
            surface.blit(self._tile(camera, column, row), corner)
        while len(self._tiles) > _KEPT_VIEWS * len(columns) * len(rows):
            least_recent = next(iter(self._tiles))
            del self._tiles[least_recent]

    def _tile(self, camera: Camera, column: int, row: int) -> Surface:
        # A tile is taken out and put back, which keeps the cache in the order of use.
        tile = self._tiles.pop((column, row), None)
        if not tile:
            tile = self._new_tile(camera, column, row)
        self._tiles[column, row] = tile
        return tile

    def _new_tile(self, camera: Camera, column: int, row: int) -> Surface:
        assert self._origin
        width, height = TILE
        across = (column + 0.5) * width / self.scale
        down = (row + 0.5) * height / self.scale / camera.y_scale
        centre = self._origin[0] + across, self._origin[1] + down
        wider = blank((width + 2 * _TILE_MARGIN, height + 2 * _TILE_MARGIN))
        self._paint(wider, camera._replace(centre=centre, size=wider.get_size()))
        return wider.subsurface((_TILE_MARGIN, _TILE_MARGIN), TILE)

    def _paint(self, surface: Surface, camera: Camera) -> None:
        theme = self.style.theme
        # These are the view's corners, with a metre to spare.
        low = np.subtract(camera.to_ground((0, 0)), 1)
        high = np.add(camera.to_ground(camera.size), 1)
        leg_in_view = ((self._leg_lows <= high) & (self._leg_highs >= low)).all(axis=1)
        legs = self._legs[leg_in_view].tolist()
        wall_lows = self._walls[:, :2]
        wall_highs = self._walls[:, 2:4]
        wall_in_view = ((wall_lows <= high) & (wall_highs >= low)).all(axis=1)
        walls = [self.scenery.walls[n] for n in np.flatnonzero(wall_in_view)]

        is_side_view = camera.view == "side"
        surface.fill(theme.sky if is_side_view else theme.ground)
        if self.scenery.level:
            painter_of(self.scenery.level).draw(surface, camera, self.scenery.level_pixel)
        elif is_side_view:
            draw_landscape(surface, theme, camera, self._horizon)
        else:
            _draw_grid(surface, theme.grid, camera)
            if self._detailed and camera.scale > _WORN_PATH_SCALE:
                for a, b in legs:
                    _draw_worn_path(surface, theme, camera, a, b)
        draw_walls(surface, theme, camera, walls)
        for a, b in legs:
            shapes.line(surface, theme.road, camera.to_screen(a), camera.to_screen(b), self.style.px(1.4))
        if len(self.scenery.waypoints) <= _MOST_MARKED_WAYPOINTS:
            self._paint_waypoints(surface, camera)

    def _paint_waypoints(self, surface: Surface, camera: Camera) -> None:
        theme = self.style.theme
        radius = min(max(camera.scale * 0.16, 2.5), self.style.px(10))
        ring_width = max(radius / 5, 1)
        for point in self.scenery.waypoints:
            at = camera.to_screen(point)
            shapes.oval(surface, theme.path, at, radius, camera.squash)
            shapes.oval(surface, theme.faint, at, radius, camera.squash, ring=ring_width)


def _cells(camera: Camera, spacing: int) -> tuple[range, range]:
    """Return the numbers of the grid's columns and rows that are in view."""
    left, top = camera.to_ground((0, 0))
    right, bottom = camera.to_ground(camera.size)
    columns = range(math.floor((left - 0.3) / spacing), math.ceil((right + 0.3) / spacing))
    rows = range(math.floor((top - 0.3) / spacing), math.ceil((bottom + 0.5) / spacing))
    return columns, rows


def _draw_grid(surface: Surface, colour: RGB, camera: Camera) -> None:
    """Draw a grid line every metre, or every 10, 100 or more metres where they would crowd."""
    least_spacing = _CLOSEST_GRID_LINES / camera.scale
    power = max(math.ceil(math.log10(least_spacing)), 0)
    spacing = 10**power
    columns, rows = _cells(camera, spacing)
    width, height = camera.size
    for column in columns:
        x, _ = camera.to_screen((column * spacing, 0))
        pygame.draw.rect(surface, colour, (math.floor(x + 0.5001), 0, 1, height))
    for row in rows:
        _, y = camera.to_screen((0, row * spacing))
        pygame.draw.rect(surface, colour, (0, math.floor(y + 0.5001), width, 1))


def _draw_worn_path(surface: Surface, theme: Theme, camera: Camera, a: Point, b: Point) -> None:
    # Draw only the part of a long leg that can be in view.
    reach = math.hypot(*camera.size) / camera.scale / camera.y_scale + 1
    heading = bearing(a, b)
    length = math.dist(a, b)
    middle = math.dist(a, nearest_on_segment(camera.centre, a, b))
    to_start = clamp(middle - reach, 0, length)
    to_end = clamp(middle + reach, 0, length)
    start = camera.to_screen(offset_from(a, heading, to_start))
    end = camera.to_screen(offset_from(a, heading, to_end))
    shapes.capsule(surface, theme.path, start, end, PATH_HALF_WIDTH * camera.scale, camera.y_scale)


def _thinned(points: list[Point], pixel: float) -> Iterator[Point]:
    """Yield the points, leaving out each that is within a pixel of the last one kept."""
    kept = None
    for point in points:
        if kept is None or math.dist(kept, point) >= pixel:
            kept = point
            yield point
