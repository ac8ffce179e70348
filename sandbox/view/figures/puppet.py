"""A figure made of outlined parts in 3D, drawn larger than it is shown so that its edges and motion are smooth."""

import math
from collections.abc import Sequence
from operator import add, sub
from typing import TypeAlias

import pygame
from pygame import Surface, Vector3

from sandbox.motion.geometry import Point
from sandbox.view.camera import DEPTH, HEIGHT, Camera
from sandbox.view.style import RGB

INK: RGB = (22, 24, 36)
UP = Vector3(0, 0, 1)
OUTLINE = 0.02
DETAIL_SCALE = 30
"""With fewer pixels to a metre, a cheek or a belt would be less than one."""

Knot: TypeAlias = tuple[float, float, float]
"""A flat point and a radius, in metres."""


def flatten(point: Vector3) -> Point:
    return point.x, point.y * DEPTH - point.z * HEIGHT


def axes(facing: float) -> tuple[Vector3, Vector3]:
    """Forward, and to the right."""
    cos, sin = math.cos(math.radians(facing)), math.sin(math.radians(facing))
    return Vector3(cos, sin, 0), Vector3(-sin, cos, 0)


def head_axes(facing: float) -> tuple[Vector3, Vector3]:
    """As in a cartoon, a head in profile turns a little toward the viewer."""
    return axes(facing + 24 * math.cos(math.radians(facing)))


class Part:
    """Shapes that share one outline. Later ones cover earlier ones; a marking has no outline."""

    def __init__(self, depth: float) -> None:
        self.depth = depth
        self.shapes: list[tuple[RGB, list[Knot], bool, bool]] = []

    def limb(self, colour: RGB, *joints: tuple[Vector3, float], marking: bool = False) -> None:
        """A ball, or balls joined by tapering tubes."""
        self.shapes.append(
            (colour, [(x, y * DEPTH - z * HEIGHT, radius) for (x, y, z), radius in joints], False, marking)
        )

    def sheet(self, colour: RGB, corners: Sequence[Vector3]) -> None:
        self.shapes.append((colour, [(*flatten(at), 0.0) for at in corners], True, False))


class Ball:
    """A head. Its features are placed as if seen nearly level, so that the face shows from above too."""

    _TILT = math.radians(14)

    def __init__(self, part: Part, colour: RGB, centre: Vector3, radius: float) -> None:
        self._part, self._centre, self._radius = part, flatten(centre), radius
        part.limb(colour, (centre, radius))

    def patch(self, colour: RGB, direction: Vector3, spread: float, tall: float = 1.0) -> None:
        """Paint all within `spread` degrees of a direction."""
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
        if len(edge) < len(ring):  # it goes round the back: close it along the rim, on its own side
            toward = math.atan2(axis.y, axis.x)
            start, end = (math.remainder(math.atan2(y, x) - toward, math.tau) for x, y in (edge[-1], edge[0]))
            angles = (toward + start + (end - start) * n / 8 for n in range(9))
            edge += [(math.cos(angle), math.sin(angle)) for angle in angles]
        knots = [
            (self._centre[0] + x * self._radius, self._centre[1] + y * self._radius, 0.0) for x, y in edge
        ]
        self._part.shapes.append((colour, knots, True, True))


_RINGS = [
    [(math.cos(math.tau * n / count), math.sin(math.tau * n / count)) for n in range(count)]
    for count in (8, 20)
]


class Puppet:
    """Its points are in metres from the ground under it."""

    def __init__(self, scale: float) -> None:
        self.detailed = scale >= DETAIL_SCALE
        self._parts: list[Part] = []

    def part(self, depth: float) -> Part:
        """Parts of greater depth are nearer the viewer."""
        self._parts.append(Part(depth))
        return self._parts[-1]

    def draw(self, surface: Surface, camera: Camera, at: Point, alpha: float = 1.0) -> None:
        finer = 3 if camera.scale < 80 else 2
        anchor_x, anchor_y = camera.to_screen(at)
        xs, ys, radii = zip(
            *[knot for part in self._parts for shape in part.shapes for knot in shape[1]], strict=True
        )
        outline = max(OUTLINE, 0.6 / camera.scale)
        left = math.floor(anchor_x + (min(map(sub, xs, radii)) - outline) * camera.scale) - 1
        top = math.floor(anchor_y + (min(map(sub, ys, radii)) - outline) * camera.scale) - 1
        right = math.ceil(anchor_x + (max(map(add, xs, radii)) + outline) * camera.scale) + 2
        bottom = math.ceil(anchor_y + (max(map(add, ys, radii)) + outline) * camera.scale) + 2

        size = right - left, bottom - top
        fine = Surface((size[0] * finer, size[1] * finer), pygame.SRCALPHA)
        scale, x0, y0 = camera.scale * finer, (anchor_x + 0.5 - left) * finer, (anchor_y + 0.5 - top) * finer
        for part in sorted(self._parts, key=lambda each: each.depth):
            shapes = [
                (colour, [(x0 + x * scale, y0 + y * scale, r * scale) for x, y, r in points], flat, marking)
                for colour, points, flat, marking in part.shapes
            ]
            for _, points, flat, marking in shapes:
                if flat and not marking:
                    pygame.draw.lines(
                        fine, INK, True, [point[:2] for point in points], round(2 * outline * scale)
                    )
                elif not marking:
                    _tubes(fine, INK, points, outline * scale)
            for colour, points, flat, _ in shapes:
                if flat:
                    pygame.draw.polygon(fine, colour, [point[:2] for point in points])
                else:
                    _tubes(fine, colour, points, 0.0)

        # Averaging opaque paint with transparent black gives premultiplied alpha.
        image = pygame.transform.smoothscale(fine, size)
        if alpha < 1:
            image.fill([round(255 * alpha)] * 4, special_flags=pygame.BLEND_RGBA_MULT)
        surface.blit(image, (left, top), special_flags=pygame.BLEND_PREMULTIPLIED)


def _tubes(surface: Surface, colour: RGB, knots: list[Knot], grown: float) -> None:
    circle, polygon = pygame.draw.circle, pygame.draw.polygon
    ax, ay, ar = knots[0]
    circle(surface, colour, (ax + 0.5, ay + 0.5), ar + grown + 0.5)
    for bx, by, br in knots[1:]:
        circle(surface, colour, (bx + 0.5, by + 0.5), br + grown + 0.5)
        length = math.hypot(bx - ax, by - ay)
        if length > (ar + br) * 0.7:  # balls that overlap more need nothing between them
            nx, ny, ra, rb = (ay - by) / length, (bx - ax) / length, ar + grown - 0.4, br + grown - 0.4
            polygon(
                surface,
                colour,
                (
                    (ax + nx * ra, ay + ny * ra),
                    (bx + nx * rb, by + ny * rb),
                    (bx - nx * rb, by - ny * rb),
                    (ax - nx * ra, ay - ny * ra),
                ),
            )
        ax, ay, ar = bx, by, br
