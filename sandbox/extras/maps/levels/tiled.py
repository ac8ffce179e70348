"""Reads the layers and objects of a Tiled map."""

from __future__ import annotations

import math
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sandbox.extras.maps.levels.boxes import as_box, rectangle
from sandbox.extras.maps.levels.builder import SOLID_BLOCK, LevelBuilder, colour, faded
from sandbox.extras.maps.levels.names import SHAPES, Label, Thing
from sandbox.extras.maps.levels.tiled_cells import read_cells
from sandbox.extras.maps.levels.tilesets import Tile, Tilesets, has_outline, label_of, outline_of
from sandbox.extras.maps.tiled_files import LinkedFiles, TiledLayer, centre_of_sprite, is_hidden, layers_in
from sandbox.extras.tables.reading import quoted
from sandbox.extras.tables.trees import Node
from sandbox.files.errors import BadInput, within
from sandbox.files.summaries import count
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point
from sandbox.scene.level import FLIP_DIAGONAL, WHITE, Colour, Level, TileLayer, TileSprite, turned


class _Layer(NamedTuple):
    """A Tiled layer, with the offset, tint and names that it inherits from its groups."""

    fields: Node
    name: str
    labels: tuple[Label, ...]
    offset: Point
    tint: Colour
    visible: bool

    @classmethod
    def of(cls, layer: TiledLayer) -> _Layer:
        lineage = layer.lineage
        name = layer.lineage[-1].text("name")
        with within(f"layer {quoted(name)}"):
            labels = tuple(label_of(each, each.text("class")) for each in lineage)
            tints = [
                faded(colour(each.text("tintcolor")) or WHITE, each.number("opacity", 1)) for each in lineage
            ]
        return cls(
            lineage[-1], name, labels, layer.offset, reduce(_mixed, tints), not any(map(is_hidden, lineage))
        )


class TiledMap:
    """Puts one Tiled map into a `LevelBuilder`."""

    def __init__(self, root: Node, builder: LevelBuilder) -> None:
        orientation = root.text("orientation") or "orthogonal"
        if orientation != "orthogonal":
            raise BadInput(
                f"the map is {orientation[:40]}, and only an orthogonal one can be a level; "
                "`sandbox import` can still take its routes"
            )
        self._root = root
        self._builder = builder
        self._cell = root.number("tilewidth", None), root.number("tileheight", None)
        if min(self._cell) < 1:
            raise BadInput("tilewidth and tileheight must be at least 1")
        self._linked = LinkedFiles(root, builder.path.parent, [], tiles=True)
        self._tilesets = Tilesets(root, self._linked, builder, self._cell)
        self._filled: list[Point] = []
        """The corner cells of what each tile layer holds, which give an infinite map its bounds."""

    def read(self) -> Level:
        root = self._root
        builder = self._builder
        layers = [_Layer.of(each) for each in layers_in(root)]
        for layer in layers:  # a map over the limit is refused before any of it is decoded
            builder.count_tiles(sum(math.prod(_size_of(part)) for part in self._parts_of(layer.fields)))
            builder.count_objects(len(layer.fields.children("objects")))
        images = []
        for layer in layers:
            builder.naming.judge(layer.labels)
            with within(f"layer {quoted(layer.name)}"):
                if layer.fields.text("image") and layer.visible:
                    images.append((len(builder.layers), layer))
                self._read_tiles(layer)
                self._read_objects(layer)
                if layer.visible and any(layer.fields.number(f"parallax{axis}", 1) != 1 for axis in "xy"):
                    builder.note_parallax(layer.name)
        left = 0.0
        top = 0.0
        right = root.number("width")
        bottom = root.number("height")
        if _is_on(root, "infinite") and self._filled:
            left, top = np.min(self._filled, 0).tolist()
            right, bottom = (np.max(self._filled, 0) + 1).tolist()
        width, height = self._cell
        bounds = Bounds(left * width, right * width, top * height, bottom * height)
        for index, layer in reversed(images):  # a repeating image needs the bounds
            builder.layers[index:index] = self._image_layer(layer, bounds)
        return builder.finish(bounds, width, colour(root.text("backgroundcolor")))

    def _parts_of(self, layer: Node) -> list[Node]:
        """Return the blocks of cells in a layer: the chunks of an infinite map, or else the layer itself."""
        whole = "data" in layer and not _is_on(self._root, "infinite")
        return layer.children("chunks") or [layer] * whole

    def _read_tiles(self, layer: _Layer) -> None:
        found = []
        for part in self._parts_of(layer.fields):
            width, height = _size_of(part)
            ids = read_cells(layer.fields, part, width * height)
            rows, columns = np.nonzero(ids.reshape(height, width))
            found.append((columns + part.number("x"), rows + part.number("y"), ids[ids != 0]))
        if not any(len(ids) for *_, ids in found):
            return
        x, y, ids = (np.concatenate(each) for each in zip(*found, strict=True))
        self._filled += [(x.min(), y.min()), (x.max(), y.max())]
        order = self._root.text("renderorder")
        if len(found) > 1 or order not in ("", "right-down"):
            drawn = np.lexsort((-x if "left" in order else x, -y if "up" in order else y))
            x = x[drawn]
            y = y[drawn]
            ids = ids[drawn]
        places = np.column_stack([x * self._cell[0] + layer.offset[0], y * self._cell[1] + layer.offset[1]])
        by_id = np.argsort(ids, kind="stable")
        firsts = np.flatnonzero(np.diff(ids[by_id])) + 1
        self._builder.count_objects(len(firsts) + 1)
        sprites = {}
        for group in np.split(by_id, firsts):
            tile = self._tilesets.tile(gid := int(ids[group[0]]))
            sprite = self._in_cell(tile, layer.tint)
            sprites[gid] = self._add_walls(layer, tile, sprite, places[group], rectangle(*self._cell))
        if layer.visible:
            self._builder.layers.append(TileLayer(places, ids, sprites))

    def _in_cell(self, tile: Tile, tint: Colour) -> TileSprite:
        """Place a tile in a cell. One that is larger than the cell stands on the cell's bottom left corner."""
        width, height = tile.sprite.size
        x, y = tile.offset
        box = self._cell if tile.tileset.text("tilerendersize") == "grid" else (width, height)
        across = box[0] / width
        down = box[1] / height
        if tile.tileset.text("fillmode") == "preserve-aspect-fit":
            across = down = min(across, down)
        size = width * across, height * down
        if tile.sprite.flips & FLIP_DIAGONAL:
            size = size[::-1]
            box = box[::-1]
        centre = x * across + box[0] / 2, y * down + self._cell[1] - box[1] / 2
        return tile.sprite._replace(size=size, centre=centre, tint=_mixed(tile.sprite.tint, tint))

    def _add_walls(
        self,
        layer: _Layer,
        tile: Tile,
        sprite: TileSprite,
        places: ArrayLike,
        whole: list[Point],
        *own: Label,
    ) -> TileSprite:
        """Make walls of a tile's collision shapes, or else of the outline `whole`, if the tile is solid.

        Return its sprite, which is made to stand out if it is a solid block with no image.
        """
        width, height = tile.sprite.size
        labels = (label_of(tile.fields), *own)
        descriptions = [label.description for label in labels if label.description]
        name = tile.name
        if descriptions:
            name = descriptions[0]
        elif tile.shapes:
            name = SHAPES
        thing = Thing(layer.labels, labels, name, is_named=name != tile.name, has_shapes=bool(tile.shapes))

        solidities = []
        for shape in tile.shapes:
            outline = [sprite.place(x / width, y / height) for x, y in outline_of(shape)]
            with_shape = thing._replace(own=(*labels, label_of(shape)))
            solidities.append(self._builder.add_walls(with_shape, outline, places))
        if not tile.shapes:
            solidities.append(self._builder.add_walls(thing, whole, places))

        is_object = bool(own)
        is_undecided = not any(solidity.name for solidity in solidities)
        if is_undecided and (thing.is_named or is_object):
            self._builder.note_left_out(thing, np.size(places) // 2)
        solid = any(solidity.holds for solidity in solidities)
        return sprite._replace(tint=_mixed(SOLID_BLOCK, layer.tint)) if solid and not sprite.image else sprite

    def _read_objects(self, layer: _Layer) -> None:
        builder = self._builder
        shown = []
        others = 0
        for fields in map(self._with_template, layer.fields.children("objects")):
            place = fields.number("x") + layer.offset[0], fields.number("y") + layer.offset[1]
            label = label_of(fields)
            sprite = None
            gid = int(fields.number("gid"))
            if gid:
                tile = self._tilesets.tile(gid, fields.child("tileset"))
                sprite = _as_object(tile, fields, layer.tint)
                outline = [sprite.place(*corner) for corner in rectangle(1, 1)]
                names = [*label.names, *label_of(tile.fields).names]
            else:
                outline = outline_of(Node(fields, x=0, y=0))
                names = [*label.names]
            xs, ys = zip(*outline or rectangle(fields.number("width"), fields.number("height")), strict=True)
            box = Bounds(place[0] + min(xs), place[0] + max(xs), place[1] + min(ys), place[1] + max(ys))
            builder.naming.judge((*layer.labels, label))  # even the start's names may be listed in `walls`
            is_line = "polyline" in fields or "polygon" in fields
            if not is_line and builder.offer_start(names, box, layer.name):
                continue  # the player stands in for it
            if sprite:
                sprite = self._add_walls(layer, tile, sprite, place, outline, label)
            elif has_outline(fields):
                thing = Thing(layer.labels, [label], label.description or "no name", bool(label.description))
                solidity = builder.add_walls(thing, outline, place)
                if not solidity.name:
                    others += 1
                if solidity.holds and as_box(outline):
                    size = box.right - box.left, box.bottom - box.top
                    centre = sum(xs) / len(xs), sum(ys) / len(ys)
                    sprite = TileSprite(size, centre, tint=faded(_mixed(SOLID_BLOCK, layer.tint), 0.5))
            else:
                others += 1
            if sprite and layer.visible and not is_hidden(fields):
                shown.append((place, sprite))
        if layer.fields.text("draworder") != "index":
            shown.sort(key=lambda each: each[0][1])
        builder.add_sprites(shown)
        if others:
            builder.summary.ignored.append(f"{count(others, 'other object')} in {quoted(layer.name)}")

    def _with_template(self, own: Node) -> Node:
        name = own.text("template")
        if name:
            self._builder.find(name)
        try:
            return self._linked.apply_template(own)
        except BadInput as error:
            self._builder.summary.hints.append(
                f"The objects of the template {name[:100]} are left out: {error}."
            )
            return own

    def _image_layer(self, layer: _Layer, bounds: Bounds) -> list[TileLayer]:
        fields = layer.fields
        image = self._builder.image(fields.text("image"), fields.text("transparentcolor"), tiles=False)
        if not image:
            return []
        spans = []
        for axis, low, high, size, at in zip(
            "xy", bounds[::2], bounds[1::2], image.size, layer.offset, strict=True
        ):
            at += fields.number(axis)  # before Tiled 0.15, this was the offset
            repeats = _is_on(fields, f"repeat{axis}")
            first = low - (low - at) % size if repeats else at
            spans.append((first, size, max(math.ceil((high - first) / size), 1) if repeats else 1))
        self._builder.count_tiles(spans[0][2] * spans[1][2])
        places = np.dstack(np.meshgrid(*(first + size * np.arange(times) for first, size, times in spans)))
        sprite = TileSprite(
            image.size, (image.width / 2, image.height / 2), image, (0, 0, *image.size), tint=layer.tint
        )
        return [TileLayer(places, np.zeros(places.size // 2), {0: sprite})]


def _as_object(tile: Tile, fields: Node, tint: Colour) -> TileSprite:
    """Place a tile object, which rotates about the point that its tileset's `objectalignment` gives."""
    natural = tile.sprite.size
    width, height = fields.number("width") or natural[0], fields.number("height") or natural[1]
    across, down = centre_of_sprite(tile.tileset.text("objectalignment"))
    x, y = width * (across + tile.offset[0] / natural[0]), height * (down + tile.offset[1] / natural[1])
    if tile.tileset.text("fillmode") == "preserve-aspect-fit":
        scale = min(width / natural[0], height / natural[1])
        width, height = natural[0] * scale, natural[1] * scale
    angle = fields.number("rotation")
    tint = faded(_mixed(tile.sprite.tint, tint), fields.number("opacity", 1))
    return tile.sprite._replace(size=(width, height), centre=turned((x, y), angle), angle=angle, tint=tint)


def _size_of(part: Node) -> tuple[int, int]:
    width, height = (max(int(part.number(key, None)), 0) for key in ("width", "height"))
    return (width, height) if width and height else (0, 0)


def _is_on(fields: Node, key: str) -> bool:
    return fields.get(key) in (True, "1", "true")


def _mixed(first: Colour, second: Colour) -> Colour:
    red, green, blue, alpha = (round(a * b / 255) for a, b in zip(first, second, strict=True))
    return red, green, blue, alpha
