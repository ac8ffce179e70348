"""Where a Tiled object lies on the ground, in tiles."""

from sandbox.files.errors import BadInput
from sandbox.motion.geometry import Point, offset_from
from sandbox.readers.trees import Node

_ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal")


class MapProjection:
    """Tiled rotates objects and offsets layers in the picture, so each point goes there and back."""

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
        """`corner` is from the object's own position."""
        x, y = self._on_screen((fields.number("x"), fields.number("y")))
        origin = x + layer_offset[0], y + layer_offset[1]
        return self._on_ground(offset_from(origin, fields.number("rotation"), *self._on_screen(corner)))

    def middle(self, fields: Node) -> Point:
        """From the object's position, which for a sprite is at its foot."""
        width, height = fields.number("width"), fields.number("height")
        if "gid" not in fields:
            return width / 2, height / 2
        return (0, 0) if self.orientation == "isometric" else (width / 2, -height / 2)

    @property
    def _slanted(self) -> bool:
        return self.orientation in ("isometric", "staggered")

    def _on_screen(self, saved: Point) -> Point:
        """An isometric map saves points along the ground's axes, with a tile's height to a tile."""
        if self.orientation != "isometric":
            return saved
        (x, y), (width, height) = saved, self.tile
        return (x - y) / height * width / 2, (x + y) / 2

    def _on_ground(self, pixel: Point) -> Point:
        (x, y), (width, height) = pixel, self.tile
        return (y / height + x / width, y / height - x / width) if self._slanted else (x / width, y / width)
