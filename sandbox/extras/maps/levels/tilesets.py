"""Looks up the tiles of a Tiled map in its tilesets."""

from __future__ import annotations

from bisect import bisect_right
from pathlib import PureWindowsPath
from typing import NamedTuple

from sandbox.extras.maps.levels.boxes import rectangle
from sandbox.extras.maps.levels.builder import LevelBuilder, block_colour
from sandbox.extras.maps.levels.names import Label
from sandbox.extras.maps.tiled_files import WITHOUT_FLIP_FLAGS, LinkedFiles, class_of, corners, properties
from sandbox.extras.tables.trees import Node
from sandbox.files.errors import BadInput, within
from sandbox.motion.geometry import Point
from sandbox.scene.level import TileSprite, turned


class Tile(NamedTuple):
    sprite: TileSprite
    """The tile's sprite, with its flips and its unflipped size. It has not been placed yet."""
    fields: Node
    tileset: Node
    number: int
    """Its id in its tileset."""

    @property
    def name(self) -> str:
        """A name for a tile that has no class or property. It holds when other tilesets are added to the map."""
        return f"tile {self.number} of {self.tileset.text('name')}".removesuffix(" of ")

    @property
    def shapes(self) -> list[Node]:
        """The shapes that were drawn on the tile in Tiled's Tile Collision Editor."""
        return [each for each in self.fields.child("objectgroup").children("objects") if has_outline(each)]

    @property
    def offset(self) -> Point:
        offset = self.tileset.child("tileoffset")
        return offset.number("x"), offset.number("y")


class Tilesets:
    """The tilesets of one map. Each is read when a tile first needs it."""

    def __init__(self, root: Node, linked: LinkedFiles, builder: LevelBuilder, cell: Point) -> None:
        self._entries = sorted(root.children("tilesets"), key=lambda each: each.number("firstgid"))
        self._firsts = [each.number("firstgid") for each in self._entries]
        self._linked = linked
        self._builder = builder
        self._cell = cell
        self._read: dict[str | int, tuple[Node, dict[str, Node]]] = {}

    def tile(self, gid: int, entry: Node | None = None) -> Tile:
        """Look up a tile by its id, with its flip flags. A template's tile has its own `entry` for its tileset."""
        number = gid & WITHOUT_FLIP_FLAGS
        flips = gid >> 29 & 7
        block = TileSprite(self._cell, (0, 0), flips=flips, tint=block_colour(number))
        if not entry:
            index = bisect_right(self._firsts, number)
            if not index:
                self._builder.lacks("A tileset", "is not listed in the map")
                return Tile(block, Node(), Node(), number)
            entry = self._entries[index - 1]
        tileset, tiles = self._tileset(entry)
        number -= int(entry.number("firstgid", 1))
        own_number = number
        own_fields = tiles.get(str(number), Node())
        frames = own_fields.children("animation")
        if frames:  # the editor shows the first frame, but the properties and shapes stay the tile's own
            number = int(frames[0].number("tileid"))
        fields = tiles.get(str(number), Node())
        owner = fields if fields.text("image") else tileset
        image = None
        name = owner.text("image")
        if name:
            name = str(PureWindowsPath(entry.text("source")).parent / name).replace("\\", "/")
            image = self._builder.image(name, owner.text("transparentcolor"))
        elif tileset:
            self._builder.lacks(f"An image of the tileset {tileset.text('name')}", "is missing")
        whole = image.size if image else (owner.number("imagewidth"), owner.number("imageheight"))
        if owner is fields:
            left = fields.number("x")
            top = fields.number("y")
            width = fields.number("width") or whole[0] or self._cell[0]
            height = fields.number("height") or whole[1] or self._cell[1]
        else:
            width = tileset.number("tilewidth") or self._cell[0]
            height = tileset.number("tileheight") or self._cell[1]
            margin = tileset.number("margin")
            gap = max(tileset.number("spacing"), 0)
            if min(width, height) < 1:
                raise BadInput(f"the tiles of the tileset {tileset.text('name')[:100]} have no size")
            row, column = divmod(number, max((whole[0] - margin + gap) // (width + gap), 1))
            left = margin + column * (width + gap)
            top = margin + row * (height + gap)
        if image and not (0 <= left < left + width <= whole[0] and 0 <= top < top + height <= whole[1]):
            self._builder.lacks(name, "is smaller than the map expects")
            image = None
        crop = int(left), int(top), int(width), int(height)
        sprite = (
            TileSprite((width, height), (0, 0), image, crop, flips)
            if image
            else block._replace(size=(width, height))
        )
        return Tile(sprite, own_fields, tileset, own_number)

    def _tileset(self, entry: Node) -> tuple[Node, dict[str, Node]]:
        source = entry.text("source")
        key = source or id(entry)
        if key not in self._read:
            tileset = entry
            if source:
                try:
                    found = self._builder.find(source)
                    tileset = self._linked.read(source)
                    if "tilewidth" not in tileset:
                        raise BadInput("it is not a tileset")
                except BadInput as error:
                    self._builder.lacks(source, f"can't be read ({error})" if found else "is missing")
                    self._builder.summary.hints.append(
                        "Walls that only that tileset describes are missing too."
                    )
                    tileset = Node()
            with within(f"tileset {(source or entry.text('name'))[:100]}"):
                old = tileset.get("tiles")
                if isinstance(old, Node):  # before Tiled 1.2
                    tiles = {number: old.child(number) for number in old}
                else:
                    tiles = {each.text("id"): each for each in tileset.children("tiles")}
            self._read[key] = tileset, tiles
        return self._read[key]


def label_of(fields: Node, kind: str | None = None) -> Label:
    """Return the names of a layer, a tile or an object. Pass a layer's class as `kind`, since its `type` isn't that."""
    values = [(each.text("name"), each.text("value").lower()) for each in properties(fields)]
    switches = [(name, value == "true") for name, value in values if value in ("true", "false")]
    if ("static", "true") in values or ("bodyType", "static") in values:  # as loaders for Box2D have it
        switches.insert(0, ("solid body", True))
    in_words = [f"{name} = {value}".removesuffix(" = true").removesuffix(" = ") for name, value in values]
    return Label((fields.text("name"), class_of(fields) if kind is None else kind), switches, in_words)


def has_outline(fields: Node) -> bool:
    sized = fields.number("width") and fields.number("height") and not fields.get("text")
    return bool(sized or "polygon" in fields or "polyline" in fields)


def outline_of(fields: Node) -> list[Point]:
    """Return the corners of an object's outline. An ellipse or a line has none."""
    if fields.get("ellipse") or fields.get("capsule") or "polyline" in fields:
        return []
    box = rectangle(fields.number("width"), fields.number("height"))
    points = corners(fields["polygon"]) if "polygon" in fields else box
    x, y, angle = (fields.number(key) for key in ("x", "y", "rotation"))
    return [(x + dx, y + dy) for dx, dy in (turned(point, angle) for point in points)]
