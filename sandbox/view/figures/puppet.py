"""Builds a figure from outlined 3D parts, and supersamples it so that its edges and motion are smooth."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from operator import add, itemgetter, sub
from typing import Any, NamedTuple, ParamSpec, TypeAlias

import pygame
from cachetools import LRUCache, cached
from pygame import Surface, Vector3
from pygame.draw import circle, lines, polygon

from sandbox.motion.geometry import Point, clamp
from sandbox.view.camera import DEPTH, HEIGHT
from sandbox.view.style import RGB

INK: RGB = (22, 24, 36)
_EAST, _SOUTH, UP = Vector3(1, 0, 0), Vector3(0, 1, 0), Vector3(0, 0, 1)
OUTLINE = 0.02
DETAIL_SCALE = 30
"""Below this many pixels per metre, details such as a cheek or a belt are smaller than a pixel and are left out."""

Given = ParamSpec("Given")
Knot: TypeAlias = tuple[float, float, float]
"""A joint of a limb: a projected point and a radius, in metres."""
PartShape: TypeAlias = tuple[RGB, list[Knot], bool, bool]
"""A colour, the knots, whether it is a flat sheet and not a limb, and whether it is a marking."""


def axes(facing: float) -> tuple[Vector3, Vector3]:
    """Return the forward and rightward unit vectors for a facing in degrees."""
    return _EAST.rotate_z(facing), _SOUTH.rotate_z(facing)


def head_axes(facing: float) -> tuple[Vector3, Vector3]:
    """Return a head's axes. As in a cartoon, a head in profile turns a little toward the viewer."""
    return axes(facing + 24 * math.cos(math.radians(facing)))


class PuppetPart:
    """Shapes that share one outline. Later ones cover earlier ones, and a marking has no outline."""

    __slots__ = ("_y_scale", "depth", "shapes")

    def __init__(self, depth: float, y_scale: float) -> None:
        self.depth = depth
        self._y_scale = y_scale
        self.shapes: list[PartShape] = []

    def limb(self, colour: RGB, *joints: tuple[Vector3, float], marking: bool = False) -> None:
        """Add a ball, or a chain of balls joined by tapering tubes."""
        y_scale = self._y_scale
        knots = [(at.x, at.y * y_scale - at.z * HEIGHT, radius) for at, radius in joints]
        self.shapes.append((colour, knots, False, marking))

    def sheet(self, colour: RGB, corners: Sequence[Vector3]) -> None:
        y_scale = self._y_scale
        knots = [(at.x, at.y * y_scale - at.z * HEIGHT, 0.0) for at in corners]
        self.shapes.append((colour, knots, True, False))

    def paint(self, surface: Surface, x0: float, y0: float, scale: float, outline: float) -> None:
        """Paint all the outlines, and then all the colours over them.

        This is the busiest loop of a frame, so it works out each ball and tube once, for both.
        """
        fills: list[tuple[RGB, Any, float]] = []  # a ball's centre and radius, or a polygon's corners and 0
        for colour, knots, flat, marking in self.shapes:
            if flat:
                corners = [(x0 + x * scale, y0 + y * scale) for x, y, _ in knots]
                if not marking:
                    lines(surface, INK, True, corners, round(2 * outline))
                fills.append((colour, corners, 0))
                continue
            before = None
            for x, y, radius in knots:
                x = x0 + x * scale
                y = y0 + y * scale
                radius *= scale
                centre = x + 0.5, y + 0.5  # pygame rounds a circle's centre and radius down
                if not marking:
                    circle(surface, INK, centre, radius + outline + 0.5)
                fills.append((colour, centre, radius + 0.5))
                if before and (tube := _tube(*before, x, y, radius, outline)):
                    if not marking:
                        polygon(surface, INK, tube[0])
                    fills.append((colour, tube[1], 0))
                before = x, y, radius
        for colour, where, radius in fills:
            if radius:
                circle(surface, colour, where, radius)
            else:
                polygon(surface, colour, where)


def _tube(
    ax: float, ay: float, a_radius: float, bx: float, by: float, b_radius: float, outline: float
) -> tuple[Sequence[Point], Sequence[Point]] | None:
    """Return the corners of the tube between two balls, with its outline and without. Close balls need none."""
    length = math.hypot(bx - ax, by - ay)
    if length <= (a_radius + b_radius) * 0.7:
        return None
    nx = (ay - by) / length
    ny = (bx - ax) / length
    a = a_radius - 0.4  # pygame's polygons include their edges, so they are wider than its circles
    b = b_radius - 0.4
    inner = (
        (ax + nx * a, ay + ny * a),
        (bx + nx * b, by + ny * b),
        (bx - nx * b, by - ny * b),
        (ax - nx * a, ay - ny * a),
    )
    a += outline
    b += outline
    outer = (
        (ax + nx * a, ay + ny * a),
        (bx + nx * b, by + ny * b),
        (bx - nx * b, by - ny * b),
        (ax - nx * a, ay - ny * a),
    )
    return outer, inner


class Ball:
    """A spherical head, centred on the origin.

    Its features are projected nearly level, so that the face shows from above.
    """

    _TILT = math.radians(14)

    def __init__(self, part: PuppetPart, colour: RGB, radius: float) -> None:
        self._part, self._radius = part, radius
        part.limb(colour, (Vector3(), radius))

    def patch(self, colour: RGB, direction: Vector3, spread: float, tall: float = 1.0) -> None:
        """Paint the part of the sphere that is within `spread` degrees of a direction."""
        x, y, z = direction.normalize()
        cos, sin = math.cos(self._TILT), math.sin(self._TILT)
        axis = Vector3(x, y * sin - z * cos, y * cos + z * sin)
        if axis.z < -math.sin(math.radians(spread)) * 0.97:
            return
        side = axis.cross((0, 1, 0.001)).normalize() * math.sin(math.radians(spread))
        (ax, ay, az), (ux, uy, uz) = side, axis.cross(side) * tall
        mx, my, mz = axis * math.cos(math.radians(spread))
        ring = [
            (mx + ax * c + ux * s, my + ay * c + uy * s, mz + az * c + uz * s) for c, s in _RINGS[spread > 30]
        ]
        first = (
            next((n for n, point in enumerate(ring) if point[2] >= 0 > ring[n - 1][2]), 0) if mz < 0.8 else 0
        )
        edge = [(x, y) for x, y, z in ring[first:] + ring[:first] if z >= 0]
        if len(edge) < 2:
            return
        if len(edge) < len(ring):  # the patch wraps behind the sphere, so close it along the silhouette
            toward = math.atan2(axis.y, axis.x)
            start, end = (math.remainder(math.atan2(y, x) - toward, math.tau) for x, y in (edge[-1], edge[0]))
            angles = (toward + start + (end - start) * n / 8 for n in range(9))
            edge += [(math.cos(angle), math.sin(angle)) for angle in angles]
        knots = [(x * self._radius, y * self._radius, 0.0) for x, y in edge]
        self._part.shapes.append((colour, knots, True, True))


_RINGS = [
    [(math.cos(math.tau * n / count), math.sin(math.tau * n / count)) for n in range(count)]
    for count in (8, 20)
]


class Sprite(NamedTuple):
    image: Surface
    corner: tuple[int, int]

    def draw(self, surface: Surface, alpha: float = 1.0, shift: Point = (0, 0)) -> None:
        image = self.image
        if alpha < 1:
            image = image.copy()
            image.fill([round(255 * alpha)] * 4, special_flags=pygame.BLEND_RGBA_MULT)
        at = round(self.corner[0] + shift[0]), round(self.corner[1] + shift[1])
        surface.blit(image, at, special_flags=pygame.BLEND_PREMULTIPLIED)


def painted_once(paint: Callable[Given, Sprite]) -> Callable[Given, Sprite]:
    """Decorate a painting function with a cache of its latest sprites, up to 6 MB of them."""
    return cached(LRUCache(1_500_000, lambda sprite: sprite.image.width * sprite.image.height))(paint)


class Puppet:
    """A figure that is built from parts. Its points are in metres from the spot on the ground under it."""

    def __init__(self, scale: float, view: str = "tilted") -> None:
        """In the top view a figure is still seen at a slant, as in most top-down games."""
        self.scale, self.detailed = scale, scale >= DETAIL_SCALE
        self._y_scale = 0.15 if view == "side" else DEPTH
        self._finer = 3 if scale < 80 else 2
        self.parts: list[PuppetPart] = []
        self._pieces: list[tuple[float, Surface, Point]] = []

    def part(self, depth: float, y_scale: float | None = None) -> PuppetPart:
        """Add a part and return it. Parts of greater depth are nearer the viewer."""
        self.parts.append(PuppetPart(depth, self._y_scale if y_scale is None else y_scale))
        return self.parts[-1]

    def keep_between(self, left: float, right: float) -> None:
        """Press every part that has been added so far in between two walls, given by their x."""
        for part in self.parts:
            for _, knots, _, _ in part.shapes:
                knots[:] = [(clamp(x, left + radius, right - radius), y, radius) for x, y, radius in knots]

    def lower(self, height: float) -> None:
        """Move all that has been added so far down by a height."""
        down = height * HEIGHT
        for part in self.parts:
            for _, knots, _, _ in part.shapes:
                knots[:] = [(x, y + down, radius) for x, y, radius in knots]
        self._pieces = [(depth, image, (x, y + down)) for depth, image, (x, y) in self._pieces]

    def snapped(self, degrees: float) -> float:
        """Round an angle for caching, so finely that no feature moves by more than a quarter of a pixel."""
        step = 90 / self.scale
        return round(degrees % 360 / step) * step

    def piece(self) -> Sprite:
        """Paint the whole puppet as one image, to `attach` to another puppet of the same scale."""
        return self._paint((-0.5, -0.5))

    def attach(self, depth: float, piece: Sprite, at: Vector3) -> None:
        x, y, (left, top) = at.x, at.y * self._y_scale - at.z * HEIGHT, piece.corner
        self._pieces.append((depth, piece.image, (x + left / self.scale, y + top / self.scale)))

    def sprite(self, anchor: Point) -> Sprite:
        """Paint the puppet as a sprite that stands at the screen position `anchor`."""
        fine, corner = self._paint(anchor)
        # Averaging opaque paint with transparent black gives premultiplied alpha.
        return Sprite(pygame.transform.smoothscale(fine, [side // self._finer for side in fine.size]), corner)

    def _paint(self, anchor: Point) -> Sprite:
        finer, scale = self._finer, self.scale * self._finer
        outline = max(OUTLINE, 0.6 / self.scale)
        left, top, right, bottom = self._bounds(anchor, outline)
        fine = Surface(((right - left) * finer, (bottom - top) * finer), pygame.SRCALPHA)
        x0, y0 = (anchor[0] + 0.5 - left) * finer, (anchor[1] + 0.5 - top) * finer
        layers: list[tuple[float, Callable[[], object]]] = [
            (part.depth, partial(part.paint, fine, x0, y0, scale, outline * scale)) for part in self.parts
        ]
        for depth, image, (x, y) in self._pieces:
            layers.append((depth, partial(fine.blit, image, (round(x0 + x * scale), round(y0 + y * scale)))))
        for _, paint in sorted(layers, key=itemgetter(0)):
            paint()
        return Sprite(fine, (left, top))

    def _bounds(self, anchor: Point, outline: float) -> tuple[int, int, int, int]:
        knots = [knot for part in self.parts for shape in part.shapes for knot in shape[1]]
        for _, image, (x, y) in self._pieces:
            width, height = (side / self._finer / self.scale for side in image.size)
            knots += (x, y, -outline), (x + width, y + height, -outline)
        xs, ys, radii = zip(*knots, strict=True)
        return (
            math.floor(anchor[0] + (min(map(sub, xs, radii)) - outline) * self.scale) - 1,
            math.floor(anchor[1] + (min(map(sub, ys, radii)) - outline) * self.scale) - 1,
            math.ceil(anchor[0] + (max(map(add, xs, radii)) + outline) * self.scale) + 2,
            math.ceil(anchor[1] + (max(map(add, ys, radii)) + outline) * self.scale) + 2,
        )
