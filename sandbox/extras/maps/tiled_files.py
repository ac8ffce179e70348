"""Reads Tiled's maps, templates and tilesets, as XML or JSON, into the shape of its JSON format."""

import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from sandbox.extras.maps.links import existing_file
from sandbox.extras.tables.reading import IMPORT_LIMIT, quoted
from sandbox.extras.tables.trees import DEEPEST, TOO_DEEP, Node, parse_json, parse_xml
from sandbox.files.errors import BadInput, within
from sandbox.files.text import read_text
from sandbox.motion.geometry import Point

LINES = ("polyline", "polygon")
SHAPES = (*LINES, "point", "ellipse", "capsule", "text", "gid")
WITHOUT_FLIP_FLAGS = 0x0FFF_FFFF
_CELL_ELEMENT = re.compile(r"""<tile(?:\s+gid=["'](\d+)["'])?\s*(?:/>|></tile>)""")
_LISTS = {"object": "objects", "tileset": "tilesets", "tile": "tiles", "chunk": "chunks"}


def read_tiled(path: Path, tiles: bool = False) -> Node:
    """Read one of Tiled's files. Without `tiles`, the tiles of an XML file are skipped."""
    text = read_text(path, IMPORT_LIMIT).content.lstrip()
    if not text.startswith("<"):
        return parse_json(text)
    if tiles:  # the oldest encoding has an element for each cell, which is far cheaper to read as CSV
        text = _CELL_ELEMENT.sub(r"0\1,", text)
    root = parse_xml(text, unwanted=() if tiles else ("tile", "chunk", "data"))
    return _from_xml(root, tiles) if root.tag in ("map", "template", "tileset") else Node()


class TiledLayer(NamedTuple):
    """A layer of a map, with the groups that it is in."""

    lineage: tuple[Node, ...] = ()
    """The fields of the layer's groups, outermost first, and then its own."""
    offset: Point = (0.0, 0.0)
    """The sum of the offsets of the layer and its groups."""


def layers_in(owner: Node, outer: TiledLayer | None = None) -> Iterator[TiledLayer]:
    """Yield the layers and groups of a map in drawing order, each group before what it holds."""
    groups, (x, y) = outer or TiledLayer()
    if len(groups) > DEEPEST:
        raise BadInput(TOO_DEEP)
    for fields in owner.children("layers"):
        with within(f"layer {quoted(fields.text('name'))}"):
            layer = TiledLayer(
                (*groups, fields), (x + fields.number("offsetx"), y + fields.number("offsety"))
            )
        yield layer
        yield from layers_in(fields, layer)


def centre_of_sprite(alignment: str, default: str = "bottomleft") -> Point:
    """Return where a tile object's centre is from its x and y, as fractions of its size, by its `objectalignment`."""
    name = alignment.replace("unspecified", "") or default
    return (("left" in name) - ("right" in name)) / 2, (("top" in name) - ("bottom" in name)) / 2


def is_map(root: Node) -> bool:
    return "tilewidth" in root and "layers" in root


def is_hidden(fields: Node) -> bool:
    return fields.get("visible") in (False, "0", "false")


def class_of(fields: Node) -> str:
    return fields.text("type") or fields.text("class")  # only Tiled 1.9 calls it a class


def corners(shape: Any) -> list[Point]:
    """Return the points of a polyline or a polygon."""
    if isinstance(shape, str):
        shape = [Node(zip("xy", pair.partition(",")[::2], strict=True)) for pair in shape.split()]
    return [(each.number("x"), each.number("y")) for each in Node(points=shape).children("points")]


def properties(owner: Node) -> list[Node]:
    values = owner.get("properties")
    if isinstance(values, Node):  # before Tiled 1.2
        return [Node(name=name, value=value) for name, value in values.items()]
    return owner.children("properties")


class LinkedFiles:
    """The templates and external tilesets of one map. Each is read once, and only if an object needs it."""

    def __init__(self, root: Node, folder: Path, files: list[Path], tiles: bool = False) -> None:
        self._root = root
        self._find = cache(partial(existing_file, folder))
        self._files = files
        self._tiles = tiles
        self._contents: dict[Path, Node | str] = {}
        """For each file, its contents or the reason why it can't be read."""

    def apply_template(self, own: Node) -> Node:
        """Merge an object with its template. The object's own fields win, and so does its own shape or tile."""
        name = own.text("template")
        if not name:
            return own
        template = self.read(name)
        inherited = next(iter(template.children("objects")), template.child("object"))
        if not inherited:
            raise BadInput("it holds no object")
        if any(map(own.get, SHAPES)):
            inherited = Node({key: value for key, value in inherited.items() if key not in SHAPES})
        elif "gid" in inherited:  # a template's gid counts in its own tileset, which is named from its folder
            tileset = next(iter(template.children("tilesets")), template.child("tileset"))
            source = tileset.text("source")
            if source:
                tileset = Node(tileset, source=str(PureWindowsPath(name).parent / source))
            inherited = Node(inherited, tileset=tileset)
        by_name = {each.text("name"): each for each in (*properties(inherited), *properties(own))}
        return Node(inherited | own, properties=list(by_name.values()))

    def alignment(self, sprite: Node) -> str:
        """Return the `objectalignment` of a tile object's tileset. It raises if that file can't be read."""
        tileset = sprite.child("tileset")
        if "tileset" not in sprite:
            gid = int(sprite.number("gid")) & WITHOUT_FLIP_FLAGS
            earlier = [each for each in self._root.children("tilesets") if each.number("firstgid") <= gid]
            tileset = max(earlier, key=lambda each: each.number("firstgid"), default=Node())
        source = tileset.text("source")
        if source:
            with within(f"tileset {PureWindowsPath(source).name[:200]}"):
                tileset = self.read(source)
        return tileset.text("objectalignment")

    def read(self, name: str) -> Node:
        path = self._find(name)
        if not path:
            raise BadInput("it is missing")
        if path not in self._contents:
            self._files.append(path)
            try:
                self._contents[path] = read_tiled(path, self._tiles)
            except BadInput as error:
                self._contents[path] = str(error)
        found = self._contents[path]
        if isinstance(found, str):
            raise BadInput(found)
        return found


def _from_xml(element: Element, tiles: bool) -> Node:
    node = Node(element.attrib, layers=[], properties=[], **{key: [] for key in _LISTS.values()})
    for child in element:
        if child.tag == "objectgroup" and element.tag == "tile":
            node["objectgroup"] = _from_xml(child, tiles)
        elif child.tag in ("group", "objectgroup") or (tiles and child.tag in ("layer", "imagelayer")):
            node["layers"].append(_from_xml(child, tiles))
        elif child.tag in _LISTS and (tiles or child.tag != "tile"):
            node[_LISTS[child.tag]].append(_from_xml(child, tiles))
        elif child.tag == "properties":
            node["properties"] = [Node(each.attrib) for each in child]
        elif child.tag == "data":
            node.update(child.attrib, data=child.text or "", chunks=_from_xml(child, tiles)["chunks"])
        elif child.tag == "image":
            names = {
                "source": "image",
                "trans": "transparentcolor",
                "width": "imagewidth",
                "height": "imageheight",
            }
            node.update({names[key]: value for key, value in child.attrib.items() if key in names})
        elif child.tag == "animation":
            node["animation"] = [Node(frame.attrib) for frame in child]
        elif child.tag == "tileoffset":
            node["tileoffset"] = Node(child.attrib)
        elif child.tag in SHAPES:
            node[child.tag] = child.get("points", "") if child.tag in LINES else True
    if element.tag == "chunk":
        node["data"] = element.text or ""
    return node
