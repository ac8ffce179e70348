"""Reads one level of an LDtk project."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from PIL.Image import Image

from sandbox.extras.maps.ldtk_files import level_file, placed_levels, worlds_of
from sandbox.extras.maps.levels.boxes import rectangle
from sandbox.extras.maps.levels.builder import (
    SOLID_BLOCK,
    LevelBuilder,
    block_colour,
    colour,
    faded,
)
from sandbox.extras.maps.levels.entity_tiles import NO_BORDERS, fitted_tile, most_pieces
from sandbox.extras.maps.levels.names import Label, Thing
from sandbox.extras.maps.levels.tiled_cells import read_cells
from sandbox.extras.tables.reading import IMPORT_LIMIT, quoted
from sandbox.extras.tables.trees import Node, parse_json
from sandbox.files.errors import BadInput, unknown, within
from sandbox.files.summaries import count, listed
from sandbox.files.text import read_text
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point
from sandbox.scene.level import FLIP_X, FLIP_Y, WHITE, Level, TileLayer, TileSprite


class LdtkProject:
    """Puts one level of an LDtk project into a `LevelBuilder`, at the level's place in its world."""

    def __init__(self, root: Node, builder: LevelBuilder) -> None:
        self._root = root
        self._builder = builder
        self._layers, self._tilesets, self._entities = (
            {each.text("uid"): each for each in root.child("defs").children(key)}
            for key in ("layers", "tilesets", "entities")
        )

    def read(self, name: str | None) -> Level:
        builder = self._builder
        level, (x, y) = self._choose(name)
        file = level_file(level)
        if file:
            with within(file[:200]):
                path = builder.find(file)
                if not path:
                    raise BadInput("this level's file is missing")
                level = parse_json(read_text(path, IMPORT_LIMIT).content)
        self._read_backdrop(level, (x, y))
        layers = level.children("layerInstances")
        for layer in reversed(layers):
            with within(f"layer {quoted(layer.text('__identifier'))}"):
                self._read_layer(
                    layer, (x + layer.number("__pxTotalOffsetX"), y + layer.number("__pxTotalOffsetY"))
                )
        grids = (each.number("__gridSize") for each in layers if each.text("__type") == "IntGrid")
        size = next(grids, layers[-1].number("__gridSize") if layers else 16)
        bounds = Bounds(x, x + level.number("pxWid", None), y, y + level.number("pxHei", None))
        return builder.finish(bounds, size, colour(level.text("__bgColor")))

    def _choose(self, name: str | None) -> tuple[Node, Point]:
        levels = [each for world in worlds_of(self._root) for each in placed_levels(world)]
        names = [level.text("identifier") for level, _ in levels]
        if not names:
            raise BadInput("the project has no level")
        if name is not None and name not in names:
            raise unknown("level", name, names)
        index = 0 if name is None else names.index(name)
        self._builder.summary.read.append(f"the level {quoted(names.pop(index))}")
        if names and name is None:
            self._builder.summary.hints.append(
                f"level.name chooses another level: {listed(map(quoted, names))}."
            )
        return levels[index]

    def _read_backdrop(self, level: Node, origin: Point) -> None:
        place = level.child("__bgPos")
        if place and (name := level.text("bgRelPath")) and (image := self._builder.image(name, tiles=False)):
            left, top, width, height = map(round, _numbers(place, "cropRect", 4))
            across, down = _numbers(place, "scale")
            x, y = _numbers(place, "topLeftPx")
            size = width * across, height * down
            sprite = TileSprite(size, (size[0] / 2, size[1] / 2), image, (left, top, width, height))
            self._builder.add_sprites([((origin[0] + x, origin[1] + y), sprite)])

    def _read_layer(self, layer: Node, origin: Point) -> None:
        builder = self._builder
        name = layer.text("__identifier")
        cell = layer.number("__gridSize", None)
        if cell < 1:
            raise BadInput("__gridSize must be at least 1")
        definition = self._layers.get(layer.text("layerDefUid"), Node())
        visible = layer.get("visible") is not False
        opacity = layer.number("__opacity", 1)
        builder.naming.judge([Label([name])])
        if visible and (definition.number("parallaxFactorX") or definition.number("parallaxFactorY")):
            builder.note_parallax(name)
        tiles = layer.children("autoLayerTiles") + layer.children("gridTiles")
        builder.count_tiles(len(tiles))
        builder.count_objects(len(layer.children("entityInstances")))
        tileset = self._tilesets.get(layer.text("__tilesetDefUid")) or Node(
            relPath=layer.text("__tilesetRelPath"), tileGridSize=cell
        )
        if layer.get("intGridCsv"):
            # An IntGrid's plain colours show the walls better than blocks do.
            if tiles and not self._image_of(tileset):
                tiles = []
            self._read_values(layer, definition, origin, drawn=visible and not tiles)
        elif tiles:
            self._read_tile_walls(layer, tiles, tileset, origin)
        if visible and tiles:
            self._draw_tiles(layer, definition, tileset, origin)
        self._read_entities(layer, origin, opacity if visible else 0)

    def _draw_tiles(self, layer: Node, definition: Node, tileset: Node, origin: Point) -> None:
        cell = layer.number("__gridSize")
        opacity = layer.number("__opacity", 1)
        size = tileset.number("tileGridSize", cell)
        pivot_x = definition.number("tilePivotX")
        pivot_y = definition.number("tilePivotY")
        shown = []
        sprites: dict[tuple[object, ...], TileSprite] = {}
        for kind in ("autoLayerTiles", "gridTiles"):
            for tile in layer.children(kind):
                x, y = _numbers(tile, "px")
                left, top = _numbers(tile, "src")
                flips = (0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y)[int(tile.number("f")) & 3]
                alpha = tile.number("a", 1)
                key = kind, left, top, flips, alpha
                if key not in sprites:
                    is_painted = kind == "gridTiles"
                    centre = (
                        _tile_centre(cell, size, pivot_x, bool(flips & FLIP_X), is_painted),
                        _tile_centre(cell, size, pivot_y, bool(flips & FLIP_Y), is_painted),
                    )
                    sprite = self._sprite(tileset, (left, top, size, size), opacity * alpha)
                    sprites[key] = sprite._replace(flips=flips, centre=centre)
                shown.append(((origin[0] + x, origin[1] + y), sprites[key]))
        self._builder.add_sprites(shown)

    def _image_of(self, tileset: Node) -> Image | None:
        name = tileset.text("relPath")
        if name:
            return self._builder.image(name)
        self._builder.lacks(f"The tileset {quoted(tileset.text('identifier'))}", "has no image file")
        return None

    def _sprite(self, tileset: Node, crop: tuple[float, ...], opacity: float) -> TileSprite:
        left, top, width, height = map(int, crop)
        image = self._image_of(tileset)
        tint = WHITE if image else block_colour((left + 31 * top) // max(width, 1))
        centre = width / 2, height / 2
        return TileSprite(
            (width, height), centre, image, (left, top, width, height), tint=faded(tint, opacity)
        )

    def _read_values(self, layer: Node, definition: Node, origin: Point, drawn: bool) -> None:
        """Read an IntGrid layer, which LDtk draws in plain colours if it has no tiles."""
        builder = self._builder
        name = layer.text("__identifier")
        cell = layer.number("__gridSize")
        width, height = (max(int(layer.number(key, None)), 1) for key in ("__cWid", "__cHei"))
        builder.count_tiles(width * height)
        cells = read_cells(Node(), Node(data=layer["intGridCsv"]), width * height)
        places = np.argwhere(cells.reshape(height, width))[:, ::-1] * cell + origin
        cells = cells[cells != 0]
        groups = {
            each.text("uid"): each.text("identifier") for each in definition.children("intGridValuesGroups")
        }
        values = {int(each.number("value")): each for each in definition.children("intGridValues")}
        sprites = {}
        builder.count_objects(len(numbers := sorted({*values, *np.unique(cells).tolist()})))
        for number in numbers:
            value = values.get(number, Node())
            names = name, groups.get(value.text("groupUid"), ""), value.text("identifier")
            labels = [Label([each]) for each in names]
            builder.naming.judge(labels)  # `walls` may list a value that this level doesn't use
            here = places[cells == number]
            if len(here):
                thing = Thing(labels[:1], labels[1:], names[2] or f"value {number}", is_value=bool(names[2]))
                builder.add_walls(thing, rectangle(cell, cell), here)
            tint = faded(colour(value.text("color")) or SOLID_BLOCK, layer.number("__opacity", 1))
            sprites[number] = TileSprite((cell, cell), (cell / 2, cell / 2), tint=tint)
        if drawn:
            builder.layers.append(TileLayer(places, cells, sprites))

    def _read_tile_walls(self, layer: Node, tiles: list[Node], tileset: Node, origin: Point) -> None:
        """Make walls of the tiles of a solid layer, and of those that their tileset tags as solid."""
        builder = self._builder
        name = layer.text("__identifier")
        cell = layer.number("__gridSize")
        is_decoration = layer.text("__type") == "AutoLayer"  # of an IntGrid
        tags: dict[float, list[str]] = {}
        for tag in tileset.children("enumTags"):
            for number in _numbers(tag, "tileIds", None):
                tags.setdefault(number, []).append(tag.text("enumValueId"))
        places: dict[float, list[tuple[float, ...]]] = {}
        for tile in tiles:
            places.setdefault(tile.number("t"), []).append(_numbers(tile, "px"))
        for number, here in places.items():
            names = tags.get(number, [])
            listed_as = ", ".join(names) or f"tile {number:g}"
            thing = Thing(
                [Label([name])], [Label(names)], listed_as, bool(names), is_decoration=is_decoration
            )
            solidity = builder.add_walls(thing, rectangle(cell, cell), np.add(here, origin))
            if names and not solidity.name and not is_decoration:
                builder.note_left_out(thing, len(here))

    def _read_entities(self, layer: Node, origin: Point, opacity: float) -> None:
        builder = self._builder
        name = layer.text("__identifier")
        shown = []
        others = 0
        for entity in layer.children("entityInstances"):
            width, height = entity.number("width"), entity.number("height")
            x, y = _numbers(entity, "px")
            pivot = _numbers(entity, "__pivot") if "__pivot" in entity else (0, 0)
            x, y = origin[0] + x - pivot[0] * width, origin[1] + y - pivot[1] * height
            fields = entity.children("fieldInstances")
            switches = [
                (each.text("__identifier"), each["__value"])
                for each in fields
                if isinstance(each.get("__value"), bool)
            ]
            label = Label([entity.text("__identifier")], switches)
            builder.naming.judge([Label([name]), label])  # even the start's names may be listed in `walls`
            if builder.offer_start(label.names, Bounds(x, x + width, y, y + height)):
                continue
            thing = Thing([Label([name])], [label], label.description)
            solidity = builder.add_walls(thing, rectangle(width, height), (x, y))
            tileset = self._tilesets.get(entity.child("__tile").text("tilesetUid"), Node())
            if tileset.text("relPath"):
                for (across, down), sprite in self._entity_tiles(entity, tileset, pivot, opacity):
                    shown.append(((x + across, y + down), sprite))
                if not solidity.name:
                    builder.note_left_out(thing, 1)
            elif solidity.holds:
                tint = faded(colour(entity.text("__smartColor")) or SOLID_BLOCK, opacity)
                shown.append(((x, y), TileSprite((width, height), (width / 2, height / 2), tint=tint)))
            else:
                others += 1
        builder.add_sprites(shown if opacity else [])
        if others:
            builder.summary.ignored.append(f"{count(others, 'other object')} in {quoted(name)}")

    def _entity_tiles(
        self, entity: Node, tileset: Node, pivot: Sequence[float], opacity: float
    ) -> Iterator[tuple[Point, TileSprite]]:
        definition = self._entities.get(entity.text("defUid"), Node())
        crop = tuple(entity.child("__tile").number(key) for key in "xywh")
        tile = self._sprite(tileset, crop, opacity * definition.number("tileOpacity", 1))
        size = entity.number("width"), entity.number("height")
        mode = definition.text("tileRenderMode")
        borders: Sequence[float] = NO_BORDERS
        if mode == "NineSlice" and definition.get("nineSliceBorders"):
            borders = _numbers(definition, "nineSliceBorders", 4)
        self._builder.count_tiles(most_pieces(tile, size, mode, borders))
        return fitted_tile(tile, size, pivot, mode, borders)


def _tile_centre(cell: float, size: float, pivot: float, is_flipped: bool, is_painted: bool) -> float:
    """Along one axis, return where the editor draws a tile's centre, from the place that the file gives.

    It hangs a painted tile by its pivot, and a rule's tile by its corner, on the pivot of the cell.
    A flip mirrors the tile about that point, and moves it on by a cell.
    """
    anchor = pivot * cell
    from_anchor = size / 2
    if is_painted:
        from_anchor -= pivot * size
    if is_flipped:
        return anchor + cell - from_anchor
    return anchor + from_anchor


def _numbers(owner: Node, key: str, length: int | None = 2) -> tuple[float, ...]:
    values = owner.get(key)
    if not isinstance(values, list) or length not in (None, len(values)):
        raise BadInput(f"{key} must be a list of {f'{length} ' if length else ''}numbers")
    return tuple(Node({key: value}).number(key) for value in values)
