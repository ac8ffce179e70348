"""The geometry of editing a scene's own walls."""

from sandbox.motion.geometry import Point
from sandbox.scene.model import Scene
from sandbox.view.lanes_view import Cell


def corners(scene: Scene, index: int) -> list[Point]:
    """Return a wall's corners, clockwise from the top left, so that opposite ones are two apart."""
    left, top, right, bottom, _ = scene.wall[index].wall
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def wall_at(scene: Scene, cell: Cell, pixel: Point) -> int | None:
    """Return the index of the smallest wall under a pixel. A thin wall is hit from a few pixels away."""
    (x, y), reach = cell.to_ground(pixel), 3 / cell.camera.per_unit
    boxes = (each.box for each in scene.wall)
    hits = (
        (width * height, index)
        for index, (left, top, width, height) in enumerate(boxes)
        if -reach <= x - left <= width + reach and -reach <= y - top <= height + reach
    )
    return min(hits, default=(0, None))[1]
