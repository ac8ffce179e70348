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
_EAST = Vector3(1, 0, 0)
_SOUTH = Vector3(0, 1, 0)
UP = Vector3(0, 0, 1)
OUTLINE = 0.02
DETAIL_SCALE = 30
"""Below this many pixels per metre, details such as a cheek or a belt are smaller than a pixel and are left out."""
_LARGE_SCALE = 80
"""From this many pixels per metre on, a figure is supersampled less, as it has so many pixels to paint."""
_CACHED_PIXELS = 1_500_000
"""Each cache of sprites holds this many pixels, which take 6 MB."""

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
            before: Knot | None = None
            for x, y, radius in knots:
                x = x0 + x * scale
                y = y0 + y * scale
                radius *= scale
                centre = x + 0.5, y + 0.5  # pygame rounds a circle's centre and radius down
                if not marking:
                    circle(surface, INK, centre, radius + outline + 0.5)
                fills.append((colour, centre, radius + 0.5))
                tube = _tube(*before, x, y, radius, outline) if before else None
                if tube:
                    outer, inner = tube
                    if not marking:
                        polygon(surface, INK, outer)
                    fills.append((colour, inner, 0))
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
        self._part = part
        self._radius = radius
        part.limb(colour, (Vector3(), radius))

    def patch(self, colour: RGB, direction: Vector3, spread: float, tall: float = 1.0) -> None:
        """Paint the part of the sphere that is within `spread` degrees of a direction."""
        x, y, z = direction.normalize()
        cos = math.cos(self._TILT)
        sin = math.sin(self._TILT)
        axis = Vector3(x, y * sin - z * cos, y * cos + z * sin)  # its z points at the viewer
        is_behind = axis.z < -math.sin(math.radians(spread)) * 0.97
        if is_behind:
            return
        ring = _ring_round(axis, spread, tall)
        middle_z = axis.z * math.cos(math.radians(spread))
        first = _first_in_front(ring) if middle_z < 0.8 else 0
        edge = [(x, y) for x, y, z in ring[first:] + ring[:first] if z >= 0]
        if len(edge) < 2:
            return
        if len(edge) < len(ring):  # the patch wraps behind the sphere, so close it along the silhouette
            edge += _silhouette(edge[-1], edge[0], axis)
        knots = [(x * self._radius, y * self._radius, 0.0) for x, y in edge]
        self._part.shapes.append((colour, knots, True, True))


def _unit_circle(corners: int) -> list[Point]:
    angles = [math.tau * n / corners for n in range(corners)]
    return [(math.cos(angle), math.sin(angle)) for angle in angles]


_COARSE_CIRCLE = _unit_circle(8)
_FINE_CIRCLE = _unit_circle(20)
_WIDE_PATCH = 30
"""A patch that spreads over more degrees than this would show the corners of the coarse circle."""


def _ring_round(axis: Vector3, spread: float, tall: float) -> list[tuple[float, float, float]]:
    """Return the rim of a patch on the unit sphere, as points that are `spread` degrees from its axis."""
    angle = math.radians(spread)
    side = axis.cross((0, 1, 0.001)).normalize() * math.sin(angle)
    side_x, side_y, side_z = side
    up_x, up_y, up_z = axis.cross(side) * tall
    middle_x, middle_y, middle_z = axis * math.cos(angle)
    unit_circle = _FINE_CIRCLE if spread > _WIDE_PATCH else _COARSE_CIRCLE
    ring = []
    for cos, sin in unit_circle:
        x = middle_x + side_x * cos + up_x * sin
        y = middle_y + side_y * cos + up_y * sin
        z = middle_z + side_z * cos + up_z * sin
        ring.append((x, y, z))
    return ring


def _first_in_front(ring: list[tuple[float, float, float]]) -> int:
    """Return the index at which a ring comes out from behind the sphere, or 0 if it never does."""
    for n, (_, _, z) in enumerate(ring):
        z_before = ring[n - 1][2]
        if z_before < 0 <= z:
            return n
    return 0


def _silhouette(start: Point, end: Point, axis: Vector3) -> list[Point]:
    """Return the arc of the unit sphere's outline between two points, on the side that `axis` points to."""
    toward = math.atan2(axis.y, axis.x)
    start_angle = math.remainder(math.atan2(start[1], start[0]) - toward, math.tau)
    end_angle = math.remainder(math.atan2(end[1], end[0]) - toward, math.tau)
    chords = 8
    angles = [toward + start_angle + (end_angle - start_angle) * n / chords for n in range(chords + 1)]
    return [(math.cos(angle), math.sin(angle)) for angle in angles]


class Sprite(NamedTuple):
    image: Surface
    corner: tuple[int, int]

    def draw(self, surface: Surface, alpha: float = 1.0, shift: Point = (0, 0)) -> None:
        image = self.image
        if alpha < 1:
            image = image.copy()
            opacity = round(255 * alpha)
            image.fill((opacity, opacity, opacity, opacity), special_flags=pygame.BLEND_RGBA_MULT)
        at = round(self.corner[0] + shift[0]), round(self.corner[1] + shift[1])
        surface.blit(image, at, special_flags=pygame.BLEND_PREMULTIPLIED)


def painted_once(paint: Callable[Given, Sprite]) -> Callable[Given, Sprite]:
    """Decorate a painting function with a cache of its latest sprites."""

    def pixels_in(sprite: Sprite) -> int:
        return sprite.image.width * sprite.image.height

    return cached(LRUCache(_CACHED_PIXELS, pixels_in))(paint)


class Puppet:
    """A figure that is built from parts. Its points are in metres from the spot on the ground under it."""

    def __init__(self, scale: float, view: str = "tilted") -> None:
        """In the top view a figure is still seen at a slant, as in most top-down games."""
        self.scale = scale
        self.detailed = scale >= DETAIL_SCALE
        self._y_scale = 0.15 if view == "side" else DEPTH
        self._finer = 3 if scale < _LARGE_SCALE else 2
        self.parts: list[PuppetPart] = []
        self._pieces: list[tuple[float, Surface, Point]] = []

    def part(self, depth: float, y_scale: float | None = None) -> PuppetPart:
        """Add a part and return it. Parts of greater depth are nearer the viewer."""
        if y_scale is None:
            y_scale = self._y_scale
        part = PuppetPart(depth, y_scale)
        self.parts.append(part)
        return part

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
        left, top = piece.corner
        projected_y = at.y * self._y_scale - at.z * HEIGHT
        corner = at.x + left / self.scale, projected_y + top / self.scale
        self._pieces.append((depth, piece.image, corner))

    def sprite(self, anchor: Point) -> Sprite:
        """Paint the puppet as a sprite that stands at the screen position `anchor`."""
        fine, corner = self._paint(anchor)
        size = fine.width // self._finer, fine.height // self._finer
        # Averaging opaque paint with transparent black gives premultiplied alpha.
        return Sprite(pygame.transform.smoothscale(fine, size), corner)

    def _paint(self, anchor: Point) -> Sprite:
        finer = self._finer
        scale = self.scale * finer
        outline = max(OUTLINE, 0.6 / self.scale)
        left, top, right, bottom = self._bounds(anchor, outline)
        fine = Surface(((right - left) * finer, (bottom - top) * finer), pygame.SRCALPHA)
        x0 = (anchor[0] + 0.5 - left) * finer
        y0 = (anchor[1] + 0.5 - top) * finer
        layers: list[tuple[float, Callable[[], object]]] = [
            (part.depth, partial(part.paint, fine, x0, y0, scale, outline * scale)) for part in self.parts
        ]
        for depth, image, (x, y) in self._pieces:
            corner = round(x0 + x * scale), round(y0 + y * scale)
            layers.append((depth, partial(fine.blit, image, corner)))
        for _, paint in sorted(layers, key=itemgetter(0)):
            paint()
        return Sprite(fine, (left, top))

    def _bounds(self, anchor: Point, outline: float) -> tuple[int, int, int, int]:
        """Return the left, top, right and bottom of the pixels that the puppet covers, with a margin."""
        knots: list[Knot] = []
        for part in self.parts:
            for _, shape_knots, _, _ in part.shapes:
                knots += shape_knots
        for _, image, (x, y) in self._pieces:
            width = image.width / self._finer / self.scale
            height = image.height / self._finer / self.scale
            # A piece's image already holds its outline, so this radius cancels the one that is added below.
            knots.append((x, y, -outline))
            knots.append((x + width, y + height, -outline))
        xs, ys, radii = zip(*knots, strict=True)
        left = min(map(sub, xs, radii)) - outline
        top = min(map(sub, ys, radii)) - outline
        right = max(map(add, xs, radii)) + outline
        bottom = max(map(add, ys, radii)) + outline
        return (
            math.floor(anchor[0] + left * self.scale) - 1,
            math.floor(anchor[1] + top * self.scale) - 1,
            math.ceil(anchor[0] + right * self.scale) + 2,
            math.ceil(anchor[1] + bottom * self.scale) + 2,
        )
