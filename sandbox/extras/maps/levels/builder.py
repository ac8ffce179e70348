"""Collects the layers, walls and notes of a map while it is read, and keeps it within the limits."""

from __future__ import annotations

import math
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageColor

from sandbox.extras.maps.levels.boxes import as_box, joined, levelled
from sandbox.extras.maps.levels.names import Kind, Naming, Solidity, Thing, start_rank
from sandbox.extras.maps.levels.parts import MapPart
from sandbox.extras.maps.links import existing_file, linked_path
from sandbox.extras.tables.reading import Summary, quoted
from sandbox.files.errors import BadInput
from sandbox.files.limits import MAX_IMAGE_PIXELS
from sandbox.files.summaries import count, listed
from sandbox.files.text import stamp_of
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point
from sandbox.scene.level import WHITE, Boxes, Colour, Level, TileLayer, TileSprite
from sandbox.scene.walls import Collision

MAX_TILES = 10_000_000
MAX_OBJECTS = 50_000
MAX_LEVEL_SIDE = 1_000_000
SOLID_BLOCK = (140, 146, 160, 255)
_BODY_IN_TILES = 2
"""About the widest gap between two walls that a player's box can span."""
_LEAST_CONTRAST = 64
"""A plain block must be this far from the background's colour, in steps of red, green and blue, to be seen."""
_images_in_use: WeakValueDictionary[object, Image.Image] = WeakValueDictionary()
"""A map is read again for each choice of what is solid, and undo keeps each result. They share their images."""


class Start(NamedTuple):
    """The object on which the player starts."""

    name: str
    box: Bounds
    """The object's bounds, which have no size if it is a point."""


@dataclass(frozen=True, eq=False)
class MapLevel(Level):
    """A level, and what its map suggests for a new scene."""

    start: Start | None
    side_on: bool
    """Whether the map has something that suggests a side view: ladders, platforms or parallax."""
    walls_from_the_side: list[str]
    """The names to treat as solid in side view: the ground's and the walls'. It is empty if there is no ground."""
    parts: dict[str, MapPart]
    """The layers that hold anything that could be solid, by name."""


class LevelBuilder:
    """The parts of one level that have been read so far."""

    def __init__(self, path: Path, walls: Sequence[str] | None, collision: Mapping[str, Collision]) -> None:
        self.path = path
        self.naming = Naming(walls, collision)
        self.summary = Summary()
        self._parts: dict[str, MapPart] = {}
        self.layers: list[TileLayer] = []
        self.stamps = {path: stamp_of(path)}
        self._boxes: dict[bool, list[Boxes]] = {False: [], True: []}
        self._solid: dict[str, str] = {}
        """For the description of each solid layer, tile or object, the name in the map that made it solid."""
        self._left_out: Counter[str] = Counter()
        self._images: dict[tuple[Path, str], Image.Image | None] = {}
        self._tiles = self._objects = self._pixels = self._start_rank = 0
        self._start: Start | None = None

    def find(self, name: str) -> Path | None:
        """Return a file that the map refers to, if it exists. Even a missing file is watched for changes."""
        path = linked_path(self.path.parent, name)
        if path not in self.stamps and "\0" not in name:
            self.stamps[path] = stamp_of(path)
        return existing_file(self.path.parent, name)

    def count_tiles(self, tiles: int) -> None:
        self._tiles += tiles
        if self._tiles > MAX_TILES:
            raise BadInput(f"the map is over the limit of {MAX_TILES:,} tiles in all its layers")

    def count_objects(self, objects: int) -> None:
        """Count objects or distinct tiles toward the limit on how many a map may have."""
        self._objects += objects
        if self._objects > MAX_OBJECTS:
            raise BadInput(f"the map is over the limit of {MAX_OBJECTS:,} objects and different tiles")

    def image(self, name: str, transparent: str = "", tiles: bool = True) -> Image.Image | None:
        """Return an image that the map refers to. One that can't be read is noted, and gives None."""
        path = self.find(name)
        if path and (path, transparent) not in self._images:
            key = path, transparent, stamp_of(path)
            decoded = self._decode(path, transparent)
            if decoded:
                decoded = _images_in_use.setdefault(key, decoded)
            self._images[path, transparent] = decoded
        image = self._images[path, transparent] if path else None
        if not image:
            self.lacks(name, "can't be read as an image" if path else "is missing", tiles)
        return image

    def lacks(self, name: str, problem: str, tiles: bool = True) -> None:
        outcome = "plain blocks stand in for its tiles" if tiles else "it is left out"
        self.summary.hints.append(f"{name[-100:]} {problem}, so {outcome}.")

    def note_parallax(self, layer: str) -> None:
        self.summary.ignored.append(f"the parallax of {quoted(layer)}")
        self.naming.side_on = True

    def _decode(self, path: Path, transparent: str) -> Image.Image | None:
        too_large = BadInput(
            f"{path.name}: the level's images are over the limit of {MAX_IMAGE_PIXELS:,} pixels"
        )
        try:
            with (
                warnings.catch_warnings(action="ignore"),  # Pillow warns of sizes that are refused below
                Image.open(path, formats=("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")) as file,
            ):
                self._pixels += file.width * file.height
                image = file.convert("RGBA") if self._pixels <= MAX_IMAGE_PIXELS else None
        except Image.DecompressionBombError:
            raise too_large from None
        except (OSError, ValueError, SyntaxError):
            return None
        if image is None:
            raise too_large
        key = colour(transparent)
        if key:
            pixels = np.array(image)
            pixels[(pixels[..., :3] == key[:3]).all(axis=2)] = 0
            image = Image.fromarray(pixels)
        return image

    def add_sprites(self, placed: Sequence[tuple[Point, TileSprite]]) -> None:
        """Add a layer of placed sprites, in drawing order."""
        kinds: dict[int, int] = {}
        numbers = [kinds.setdefault(id(sprite), len(kinds)) for _, sprite in placed]
        if placed:
            sprites = {kinds[id(sprite)]: sprite for _, sprite in placed}
            self.layers.append(TileLayer([place for place, _ in placed], numbers, sprites))

    def add_walls(self, thing: Thing, outline: Sequence[Point], places: ArrayLike) -> Solidity:
        """List a tile or an object that is at these places. If it is solid and an upright box, make walls of it."""
        places = np.asarray(places, float).reshape(-1, 2)
        solidity = self.naming.decide(thing)
        self._list(thing, solidity, list(outline), places)

        layer = quoted(thing.layer_name)
        what = layer
        if solidity.name != thing.layer_name:
            what = f"{quoted(solidity.name or thing.name)} in {layer}"
        box = solidity.holds and as_box(outline)
        if box:
            one_way = solidity.kind is Kind.ONE_WAY
            self._boxes[one_way].append(joined(np.tile(places, 2) + box, axis=0))
            if one_way:
                what += " (one-way)"
            self._solid[what] = solidity.name
        elif solidity.holds:
            self._left_out[f"slopes and other shapes that are not boxes in {layer}"] += len(places)
        elif solidity.kind is Kind.LEFT_OUT:
            self._left_out[what] += len(places)
        return solidity

    def note_left_out(self, thing: Thing, number: int) -> None:
        """Name in the summary something that is drawn, and that the user may expect to be solid."""
        self._left_out[f"{quoted(thing.name)} in {quoted(thing.layer_name)}"] += number

    def _list(self, thing: Thing, solidity: Solidity, outline: list[Point], places: Boxes) -> None:
        layer = self._parts.setdefault(thing.layer_name, MapPart(thing.layer_name, thing.layer_name))
        of_class = layer.classes.setdefault(thing.name, MapPart(thing.name, thing.key, thing.is_named))
        with np.errstate(over="ignore"):  # a place that is out of range is refused with its layer
            compact_places = places.astype(np.float32)
        layer.add(solidity, outline, compact_places)
        of_class.add(solidity, outline, compact_places)

    def offer_start(self, names: Sequence[str], box: Bounds, layer: str = "") -> bool:
        """Make an object the player's start if its names are the best match so far, and return whether it was."""
        rank = start_rank(*names) if any(names) else start_rank(layer)
        taken = rank > self._start_rank
        if taken:
            self._start_rank = rank
            self._start = Start(next(filter(None, names), layer), box)
        return taken

    def finish(self, bounds: Bounds, tile_size: float | None, background: Colour | None) -> MapLevel:
        self.naming.check_walls()
        self._note_unused_choices()
        if background:
            for layer in self.layers:
                layer.sprites = {kind: _set_off(sprite, background) for kind, sprite in layer.sprites.items()}
        width, height = bounds.right - bounds.left, bounds.bottom - bounds.top
        if not (0 < width <= MAX_LEVEL_SIDE and 0 < height <= MAX_LEVEL_SIDE):
            raise BadInput(
                f"it is {width:,.0f} × {height:,.0f} px, and a side must be from 1 to the limit of {MAX_LEVEL_SIDE:,}"
            )
        solid, one_way = (
            joined(np.concatenate([np.empty((0, 4)), *self._boxes[key]]), axis=0) for key in (False, True)
        )
        solid = joined(solid, axis=1)  # one-way platforms stay apart, since each has a top to stand on
        walls = levelled(np.concatenate([solid, one_way]), _BODY_IN_TILES * (tile_size or 0))
        if self._solid:
            self.summary.read.append(f"solid: {listed(self._solid, 8)}, as {count(len(walls), 'wall')}")
        elif tile_size and self.naming.walls is None:
            self.summary.read.append("nothing is solid")
            self.summary.hints.append("To get walls, press Level in the window, or set level.collision.")
        self.summary.ignored[:0] = [f"{what} ({number:,})" for what, number in self._left_out.items()]
        size = f"{width:,.0f} × {height:,.0f} px" + (f" in tiles of {tile_size:g}" if tile_size else "")
        walls_from_the_side = self.naming.grounds
        if walls_from_the_side:
            walls_from_the_side = list(dict.fromkeys([*walls_from_the_side, *self._solid.values()]))
        return MapLevel(
            bounds=bounds,
            tile_size=tile_size,
            background=background,
            layers=self.layers,
            walls=walls,
            one_way=np.arange(len(walls)) >= len(solid),
            summary=self.summary.text(self.path, size),
            stamps=self.stamps,
            start=self._start,
            side_on=self.naming.side_on,
            walls_from_the_side=walls_from_the_side,
            parts=self._parts,
        )

    def _note_unused_choices(self) -> None:
        """Name each chosen class that the map lacks. It is no error, since its last tile may just have been erased."""
        keys = set(self._parts)
        for layer in self._parts.values():
            keys.update(part.key for part in layer.classes.values())
        unused = [quoted(key) for key in self.naming.chosen if key not in keys]
        if unused:
            self.summary.hints.append(f"level.collision names {listed(unused)}, of which the level has none.")


def _set_off(sprite: TileSprite, background: Colour) -> TileSprite:
    """Lighten or darken a plain block that would vanish against the background."""
    if sprite.image or math.dist(sprite.tint[:3], background[:3]) >= _LEAST_CONTRAST:
        return sprite
    shift = _LEAST_CONTRAST
    if sum(background[:3]) > sum(WHITE[:3]) / 2:
        shift = -_LEAST_CONTRAST
    red, green, blue = (min(max(channel + shift, 0), 255) for channel in background[:3])
    return sprite._replace(tint=(red, green, blue, sprite.tint[3]))


def colour(text: str) -> Colour | None:
    """Read a colour as Tiled and LDtk write it: #RRGGBB or #AARRGGBB, where the # is optional."""
    digits = text.removeprefix("#")
    if not digits:
        return None
    try:
        red, green, blue, *alpha = ImageColor.getrgb(f"#{digits[-6:]}{digits[:-6]}")
    except ValueError:
        raise BadInput(f"{quoted(text)} is not a colour") from None
    return red, green, blue, alpha[0] if alpha else 255


def faded(tint: Colour, opacity: float) -> Colour:
    return *tint[:3], round(tint[3] * min(max(opacity, 0), 1))


def block_colour(number: int) -> Colour:
    """Return the colour of a block that stands in for a tile. It is faint, so that solid blocks stand out."""
    red, green, blue, *_ = ImageColor.getrgb(f"hsl({number * 47 % 360}, 14%, {38 + number * 13 % 30}%)")
    return red, green, blue, 60
