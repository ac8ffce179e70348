"""Finds the worlds and levels of an LDtk project."""

from collections.abc import Iterator

from sandbox.extras.tables.trees import Node
from sandbox.motion.geometry import Point


def is_project(root: Node) -> bool:
    """Whether this is an LDtk project, or one of its level files."""
    return not root.keys().isdisjoint(("levels", "worlds", "layerInstances"))


def worlds_of(root: Node) -> list[Node]:
    """Return a project's worlds. A level's own file counts as a world of one level."""
    return [Node(levels=[root])] if "layerInstances" in root else root.children("worlds") or [root]


def placed_levels(world: Node) -> Iterator[tuple[Node, Point]]:
    """Yield each level with its origin. In a linear layout, levels have no position and follow each other."""
    layout = world.text("worldLayout")
    along = 0.0
    for level in world.children("levels"):
        if layout == "LinearHorizontal":
            yield level, (along, 0)
            along += level.number("pxWid")
        elif layout == "LinearVertical":
            yield level, (0, along)
            along += level.number("pxHei")
        else:
            place = level.number("worldX"), level.number("worldY")
            yield level, (0, 0) if place == (-1, -1) and not layout else place


def level_file(level: Node) -> str:
    """Return the name of the separate file that holds a level's layers, or "" if they are in the project."""
    return level.text("externalRelPath") if level.get("layerInstances") is None else ""
