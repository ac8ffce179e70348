"""Measures the space between a level's walls, to size a player and to find a free position for him."""

import numpy as np
from numpy.typing import NDArray

from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point
from sandbox.scene.level import Boxes, Level

_NEAREST = 500
"""Only this many walls round a point are compared with each other, so that a large level opens quickly."""
_COLUMNS = 100
"""A level's floor is judged from this many upright lines across it, which is enough to tell a half."""
_LEAST_AIR = 1 / 4
"""The share of a level's height that must be open above its ground. A floor seen from above may have a margin."""


def headroom(level: Level, near: Point, least: float, most: float, only_in: Bounds | None = None) -> float:
    """Return the height of the lowest corridor near a point, up to `most`. A gap under `least` is no corridor.

    With `only_in`, a corridor counts only if its floor and its ceiling both touch that box.
    """
    walls = _nearest(level.walls[~level.one_way], near)
    if only_in:
        left, top, right, bottom = walls.T
        is_level_with_it = (top <= only_in.bottom) & (bottom >= only_in.top)
        walls = walls[is_level_with_it & (left < only_in.right) & (right > only_in.left)]
    left, top, right, bottom = walls.T
    gaps = top - bottom[:, None]
    starts = np.maximum(left, left[:, None])
    ends = np.minimum(right, right[:, None])
    pairs = (gaps >= least) & (gaps < most) & (starts < ends)
    middles = (top - gaps / 2)[pairs]
    gaps = gaps[pairs]
    starts = starts[pairs]
    ends = ends[pairs]
    dot = Bounds(-0.01, 0.01, -0.01, 0.01)
    for x in (starts + 0.5, (starts + ends) / 2, ends - 0.5):
        most = float(gaps[_free(np.column_stack([x, middles]), dot, walls)].min(initial=most))
    return most


def stands_on_floor(level: Level, feet: Point) -> bool:
    left, top, right, _ = level.walls.T
    return bool(((left <= feet[0]) & (feet[0] <= right) & (abs(top - feet[1]) <= 1)).any())


def has_floor_below(level: Level, feet: Point) -> bool:
    """Return whether a fall from a point ends on a wall. It doesn't if the point is inside one."""
    left, top, right, bottom = level.walls.T
    below = top[(left <= feet[0]) & (feet[0] <= right) & (bottom > feet[1])]
    return len(below) > 0 and bool(below.min() >= feet[1] - (level.tile_size or 0) / 2)


def spans_most_of_the_width(level: Level) -> bool:
    with_walls = sum(len(_crossed(level, x)) > 0 for x in _columns(level))
    return with_walls > _COLUMNS / 2


def lies_under_open_air(level: Level) -> bool:
    """Return whether the walls are like ground seen from the side: in most places, low down and with air above."""
    _, _, top, bottom = level.bounds
    like_ground = 0
    for x in _columns(level):
        walls = _crossed(level, x)
        if len(walls) == 0:
            continue
        air_above = _top_of_lowest_mass(walls) - top
        air_below = bottom - walls[:, 3].max()
        if air_above > air_below and air_above >= (bottom - top) * _LEAST_AIR:
            like_ground += 1
    return like_ground >= _COLUMNS / 2


def has_empty_sky(level: Level) -> bool:
    """Return whether a level has no ceiling in most places, and is mostly unpainted, as no map from above is."""
    left, right, top, bottom = level.bounds
    sky_line = top + (bottom - top) * _LEAST_AIR
    under_the_sky = sum(bool((_crossed(level, x)[:, 1] >= sky_line).all()) for x in _columns(level))
    if under_the_sky <= _COLUMNS / 2:
        return False
    painted = 0.0
    for layer in level.layers:
        _, kinds = layer.near(level.bounds)
        for kind, times in zip(*np.unique(kinds, return_counts=True), strict=True):
            width, height = layer.sprites[int(kind)].size
            painted += width * height * int(times)
    return painted < (right - left) * (bottom - top) / 2


def covers_most_ground(level: Level, grounded: Level) -> bool:
    """Return whether a level's own walls hold a player on most of the ground, which is solid in `grounded`."""
    held = []
    for x in _columns(level):
        walls = _crossed(grounded, x)
        if len(walls):
            bottoms = _crossed(level, x)[:, 3]
            held.append(bool((bottoms > _top_of_lowest_mass(walls)).any()))
    return sum(held) >= len(held) / 2


def _columns(level: Level) -> list[float]:
    left, right, _, _ = level.bounds
    return [left + (right - left) * (number + 0.5) / _COLUMNS for number in range(_COLUMNS)]


def _crossed(level: Level, x: float) -> Boxes:
    """Return the walls that an upright line at `x` passes through."""
    left, _, right, _ = level.walls.T
    crossed: Boxes = level.walls[(left <= x) & (x < right)]
    return crossed


def _top_of_lowest_mass(walls: Boxes) -> float:
    """Return the top of the lowest of these walls, or of the walls that are stacked on it."""
    from_below = walls[np.argsort(-walls[:, 3])].tolist()
    surface: float = from_below[0][1]
    for _, top, _, bottom in from_below:
        if bottom >= surface:
            surface = min(surface, top)
    return surface


def free_place(level: Level, wanted: Point, body: Bounds, on_floor: bool) -> Point | None:
    """Return the position nearest to `wanted` at which the box `body` is inside the level and clear of its walls."""
    solid = level.walls[~level.one_way]
    left, top, right, bottom = _nearest(level.walls, wanted).T
    inset = np.minimum(body.right, (right - left) / 2)
    across = np.clip(wanted[0], left + inset, right - inset)
    places = [(x, top - body.bottom) for x in (across, left + inset, right - inset)]
    if not on_floor:
        down = np.clip(wanted[1], top, bottom)
        places += [(left - body.right, down), (right - body.left, down), (across, bottom - body.top)]
    points = np.concatenate([np.empty((0, 2)) if on_floor else [wanted], *map(np.column_stack, places)])
    x_low, x_high, y_low, y_high = np.subtract(level.bounds, body)
    points = np.clip(points, (x_low, y_low), (x_high, y_high))
    points = points[_free(points, body, _nearest(solid, wanted))]
    for point in points[np.argsort(np.hypot(*(points - wanted).T), kind="stable")]:
        if _free(point[None], body, solid)[0]:
            return float(point[0]), float(point[1])
    return None


def _nearest(walls: Boxes, point: Point) -> Boxes:
    if len(walls) <= _NEAREST:
        return walls
    distances = np.hypot(*(np.clip(point, walls[:, :2], walls[:, 2:]) - point).T)
    return walls[np.argpartition(distances, _NEAREST)[:_NEAREST]]


def _free(points: NDArray[np.float64], body: Bounds, walls: Boxes) -> NDArray[np.bool_]:
    """Return for each point whether `body` is clear of the walls there. It may touch them."""
    low, high = (points[:, None] + corner for corner in (body[::2], body[1::2]))
    overlaps = np.all((low < walls[:, 2:] - 1e-9) & (high > walls[:, :2] + 1e-9), axis=2)
    return np.asarray(~np.any(overlaps, axis=1))
