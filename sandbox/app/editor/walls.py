"""The geometry of editing a scene's own walls."""

from sandbox.motion.geometry import Point
from sandbox.scene.model import Scene
from sandbox.view.lanes_view import Cell

_REACH_PIXELS = 3
"""A wall is hit from this far away, so that a thin one can be picked."""


def corners(scene: Scene, index: int) -> list[Point]:
    """Return a wall's corners, clockwise from the top left, so that opposite ones are two apart."""
    left, top, right, bottom, _ = scene.wall[index].wall
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def wall_at(scene: Scene, cell: Cell, pixel: Point) -> int | None:
    """Return the index of the smallest wall under a pixel, if any."""
    x, y = cell.to_ground(pixel)
    reach = _REACH_PIXELS / cell.camera.per_unit
    hits = []
    for index, wall in enumerate(scene.wall):
        left, top, width, height = wall.box
        if -reach <= x - left <= width + reach and -reach <= y - top <= height + reach:
            hits.append((width * height, index))
    if not hits:
        return None
    _, smallest = min(hits)
    return smallest
