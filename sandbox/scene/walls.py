"""A scene's level and walls, and the search for the walls near a player."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PrivateAttr, ValidationInfo, model_validator

from sandbox.extras_table import load_extra
from sandbox.files.errors import BadInput
from sandbox.motion.barriers import Barriers, Wall
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point
from sandbox.scene.fields import Table, check_coordinates

if TYPE_CHECKING:
    from sandbox.scene.level import Level  # it needs Pillow, so a scene without a level starts sooner

Collision = Literal["solid", "one-way", "neither"]

_CELL = 8.0
"""The side, in metres, of the grid cells in which walls are looked up. Small blocks of cells are cached."""
_MOST_CELLS = 16
"""A larger block of cells is not cached, since it may hold many walls and is seldom asked for twice."""
_POINT = Bounds(0.0, 0.0, 0.0, 0.0)
"""A collision box with no size, which leaves each wall as it is."""
_MARGIN = 1e-6
"""A search reaches this much further, so that rounding can't hide a wall that a player touches."""
_LONGEST_MOVE = 0.5
"""Among walls, a player's move lasts at most this many seconds, which keeps each search small."""


def _has_area(box: list[float]) -> list[float]:
    if len(box) != 4 or min(box[2:]) <= 0:
        raise BadInput("a box is [left, top, width, height], with a width and a height above 0")
    return box


class WallSettings(Table):
    box: Annotated[list[float], AfterValidator(_has_area), AfterValidator(check_coordinates)] = Field(
        description="[left, top, width, height]."
    )
    one_way: bool = Field(default=False, description="In side view, it holds a player only from above.")

    @property
    def wall(self) -> Wall:
        left, top, width, height = self.box
        return Wall(left, top, left + width, top + height, self.one_way)


class LevelSettings(Table):
    file: str = Field(
        description="A .tmx, .tmj or .ldtk map, or a .png as a mere backdrop, relative to the scene."
    )
    name: str | None = Field(default=None, description="Which level of an LDtk world. By default, the first.")
    walls: list[str] | None = Field(
        default=None,
        description="The layers, classes or properties that are solid. By default, those named for collision.",
    )
    collision: dict[str, Collision] = Field(
        default={},
        description='For a layer, or a class in one as "Layer/class": "solid", "one-way" or "neither". '
        "It overrules the map's names and `walls`.",
    )
    solid_edges: bool = Field(
        default=False, description="Its edges stop players. In side view, he can still jump out or fall out."
    )
    _loaded: Any = PrivateAttr()

    @model_validator(mode="after")
    def _load(self, info: ValidationInfo) -> Self:
        load_level = load_extra("reader", "levels")
        context = info.context or {}
        folder = context.get("folder", Path())
        path = (folder / self.file).absolute()
        cache = context.get("levels", {})
        key = path, self.name, str(self.walls), str(self.collision)
        if key not in cache:
            cache[key] = load_level(path, self.name, self.walls, self.collision)
        self._loaded = cache[key]
        return self

    @property
    def loaded(self) -> Level:
        level: Level = self._loaded
        return level

    def edges(self, scale: float, side_view: bool) -> list[Wall]:
        """Return the walls round the level. In side view it has a floor only if nothing in it is solid."""
        if not self.solid_edges:
            return []
        left, right, top, bottom = (side * scale for side in self.loaded.bounds)
        far = max(right - left, bottom - top)
        walls = [Wall(left - far, top - far, left, bottom), Wall(right, top - far, right + far, bottom)]
        if not side_view:
            walls.append(Wall(left, top - far, right, top))
        can_fall_out = side_view and len(self.loaded.walls) > 0
        if not can_fall_out:
            walls.append(Wall(left, bottom, right, bottom + far))
        return walls


class Walls:
    """All of a scene's walls, in the scene's unit: those of its level, and its own."""

    def __init__(self, own: Sequence[Wall], level: Level | None, scale: float, metre: float) -> None:
        """`scale` is the length of one of the level's pixels."""
        self._own = own
        self._level = level
        self._scale = scale
        self._metre = metre
        self._cell = _CELL * metre
        self._remembered = lru_cache(maxsize=1024)(self._in_cells)
        self._barriers: dict[tuple[Bounds, bool], Barriers] = {}

    def __reduce__(self) -> tuple[type[Walls], tuple[object, ...]]:
        """Pickle the walls without their caches, so that a scene that has run can go to another process."""
        return Walls, (self._own, self._level, self._scale, self._metre)

    def __bool__(self) -> bool:
        return bool(self._own or (self._level and len(self._level.walls)))

    @cached_property
    def extent(self) -> Bounds | None:
        """The level's bounds, or else the box round the scene's own walls."""
        if self._level:
            return Bounds(*(side * self._scale for side in self._level.bounds))
        if not self._own:
            return None
        lefts, tops, rights, bottoms, _ = zip(*self._own, strict=True)
        return Bounds(min(lefts), max(rights), min(tops), max(bottoms))

    @cached_property
    def bottom(self) -> float:
        """The greatest y of any wall, or of the level."""
        if not self.extent:
            return -math.inf
        bottoms = [wall.bottom for wall in self._own]
        return max([self.extent.bottom, *bottoms])

    def within(self, box: Bounds, body: Bounds = _POINT, one_way: bool = True) -> list[Wall]:
        """Return the walls that touch a box, each grown by a player's collision box, `body`.

        Without `one_way`, a one-way wall is solid from every side.
        """
        cell = self._cell
        left = box.left // cell
        right = box.right // cell + 1
        top = box.top // cell
        bottom = box.bottom // cell + 1
        cells = (left, right, top, bottom)
        if (right - left) * (bottom - top) <= _MOST_CELLS:
            walls = self._remembered(cells, body, one_way)
        else:
            walls = self._in_cells(cells, body, one_way)
        return [wall for wall in walls if _touches(wall, box)]

    def barriers(self, body: Bounds, side_view: bool) -> Barriers:
        """Return the walls as a player with that box meets them. All lanes get one object, so it compares equal."""

        def near(*points: Point) -> list[Wall]:
            xs, ys = zip(*points, strict=True)
            box = Bounds(min(xs) - _MARGIN, max(xs) + _MARGIN, min(ys) - _MARGIN, max(ys) + _MARGIN)
            return self.within(box, body, side_view)

        barriers = Barriers(near, _LONGEST_MOVE) if self else Barriers()
        return self._barriers.setdefault((body, side_view), barriers)

    def _in_cells(self, cells: tuple[float, ...], body: Bounds, one_way: bool) -> list[Wall]:
        """Return the walls that `body` can touch from inside a block of cells, each grown by `body`."""
        sides = [edge * self._cell + side for edge, side in zip(cells, body, strict=True)]
        grown = []
        for wall in self._search(Bounds(*sides)):
            left = wall.left - body.right
            top = wall.top - body.bottom
            right = wall.right - body.left
            bottom = wall.bottom - body.top
            grown.append(Wall(left, top, right, bottom, one_way and wall.one_way))
        return grown

    def _search(self, box: Bounds) -> Iterator[Wall]:
        """Yield the walls that touch a box: the scene's own, and then the level's."""
        for wall in self._own:
            if _touches(wall, box):
                yield wall
        level = self._level
        if not level:
            return
        in_pixels = Bounds(*(side / self._scale for side in box))
        lefts, tops, rights, bottoms = level.walls.T
        overlaps_x = (lefts <= in_pixels.right) & (rights >= in_pixels.left)
        overlaps_y = (tops <= in_pixels.bottom) & (bottoms >= in_pixels.top)
        near = overlaps_x & overlaps_y
        boxes = (level.walls[near] * self._scale).tolist()
        one_ways = level.one_way[near].tolist()
        for (left, top, right, bottom), one_way in zip(boxes, one_ways, strict=True):
            yield Wall(left, top, right, bottom, one_way)


def _touches(wall: Wall, box: Bounds) -> bool:
    return (
        wall.left <= box.right
        and wall.right >= box.left
        and wall.top <= box.bottom
        and wall.bottom >= box.top
    )
