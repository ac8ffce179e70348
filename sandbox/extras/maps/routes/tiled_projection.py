"""Converts a Tiled object's pixel coordinates to a position on the ground, in tiles."""

from sandbox.extras.maps.tiled_files import centre_of_sprite
from sandbox.extras.tables.trees import Node
from sandbox.files.errors import BadInput
from sandbox.motion.geometry import Point, offset_from

_ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal")


class MapProjection:
    """Projects a map's points to the screen, where Tiled applies rotation and layer offsets, and then to the ground."""

    def __init__(self, root: Node) -> None:
        self.orientation = root.text("orientation") or "orthogonal"
        if self.orientation not in _ORIENTATIONS:
            raise BadInput(f"the map is {self.orientation[:40]}, and its ground can't be placed rightly")
        self.tile = root.number("tilewidth"), root.number("tileheight")
        if min(self.tile) <= 0:
            raise BadInput("tilewidth and tileheight must be above 0")

    @property
    def unit(self) -> str:
        if self._slanted:
            return f"a tile of the {self.orientation} ground"
        return f"a tile's width of {self.tile[0]:g} px"

    def place(self, fields: Node, layer_offset: Point, corner: Point) -> Point:
        """Return where a corner of an object lies. `corner` is relative to the object's position, as it is saved."""
        return self._place(fields, layer_offset, self._on_screen(corner))

    def place_sprite(self, fields: Node, layer_offset: Point, alignment: str) -> Point:
        """Return where a tile object lies: at its centre, or on an isometric map at its feet."""
        upright = self.orientation == "isometric"
        across, down = centre_of_sprite(alignment, "bottom" if upright else "bottomleft")
        offset = across * fields.number("width"), (down + upright / 2) * fields.number("height")
        return self._place(fields, layer_offset, offset)

    def _place(self, fields: Node, layer_offset: Point, screen_offset: Point) -> Point:
        x, y = self._on_screen((fields.number("x"), fields.number("y")))
        origin = x + layer_offset[0], y + layer_offset[1]
        return self._on_ground(offset_from(origin, fields.number("rotation"), *screen_offset))

    @property
    def _slanted(self) -> bool:
        return self.orientation in ("isometric", "staggered")

    def _on_screen(self, saved: Point) -> Point:
        """Convert a saved point to screen pixels. An isometric map saves along the ground's axes, in tile heights."""
        if self.orientation != "isometric":
            return saved
        x, y = saved
        width, height = self.tile
        return (x - y) / height * width / 2, (x + y) / 2

    def _on_ground(self, pixel: Point) -> Point:
        x, y = pixel
        width, height = self.tile
        return (y / height + x / width, y / height - x / width) if self._slanted else (x / width, y / width)
