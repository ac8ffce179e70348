"""Draws a scene's own walls, and marks those of its level."""

import math
from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from sandbox.motion.barriers import Wall
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point, clamp
from sandbox.view.camera import Camera
from sandbox.view.style import RGB, Theme, mix

_RIM = 0.14
"""The thickness in metres of a wall's lit top in the side view, and of its shaded front in the others."""
_FAR = 1000
"""A box is cut off this many pixels outside the view, so that its sides fit a `Rect`."""
_SLAT_SPACING = 0.4
_SLATS_SCALE = 8
"""The dashes under a plank are drawn only above this many pixels per metre, or they would run together."""
_MARK_OPACITY = 110
"""Out of 255. The level's art must show through a mark, so that the two can be compared."""


def rect_of(camera: Camera, box: Wall | Bounds) -> Rect:
    """Return a box's pixels, cut off just outside the view. Boxes that touch share an edge exactly."""
    left, top = _nearest_pixel(camera, (box.left, box.top))
    right, bottom = _nearest_pixel(camera, (box.right, box.bottom))
    return Rect(left, top, max(right - left, 1), max(bottom - top, 1))


def _nearest_pixel(camera: Camera, point: Point) -> tuple[int, int]:
    width, height = camera.size
    x, y = camera.to_screen(point)
    x = clamp(x, -_FAR, width + _FAR)
    y = clamp(y, -_FAR, height + _FAR)
    # A little over a half is added, so that rounding errors can't flip an edge that lies between two pixels.
    return math.floor(x + 0.5001), math.floor(y + 0.5001)


def draw_walls(surface: Surface, theme: Theme, camera: Camera, walls: Sequence[Wall]) -> None:
    """Draw walls that are given in metres. Rims come first, so that overlapping walls look like one."""
    rim = max(round(_RIM * camera.scale), 1)
    is_side_view = camera.view == "side"
    view = surface.get_rect()
    rim_colour = theme.ledge if is_side_view else mix(theme.wall, theme.shadow, 0.45)
    solid = [rect_of(camera, wall) for wall in walls if not wall.one_way]
    for rect in solid:
        surface.fill(rim_colour, rect.clip(view))
    for rect in solid:
        body = rect.move_to(height=max(rect.height - rim, rect.height // 2))
        if is_side_view:
            body.bottom = rect.bottom
            foot = rect.move_to(y=rect.bottom, height=rim)
            for below in foot.collidelistall(solid):  # no grass grows under a wall
                surface.fill(theme.wall, foot.clip(solid[below]).clip(view))
        surface.fill(theme.wall, body.clip(view))
    for wall in walls:
        if wall.one_way:
            _draw_plank(surface, theme, camera, wall, rim)


def mark_boxes(surface: Surface, camera: Camera, boxes: NDArray[np.float64], colour: RGB) -> None:
    """Tint and outline boxes, which are rows of left, top, right and bottom in the camera's unit."""
    seen = camera.bounds()
    left, top, right, bottom = boxes.T
    in_sight = (left <= seen.right) & (right >= seen.left) & (top <= seen.bottom) & (bottom >= seen.top)
    if not in_sight.any():
        return
    marks = Surface(surface.size, pygame.SRCALPHA)
    for sides in boxes[in_sight].tolist():
        rect = rect_of(camera, Wall(*sides))
        marks.fill((*colour, _MARK_OPACITY), rect.clip(marks.get_rect()))
        pygame.draw.rect(marks, colour, rect, width=1)
    surface.blit(marks)


def _draw_plank(surface: Surface, theme: Theme, camera: Camera, wall: Wall, rim: int) -> None:
    """Draw a one-way wall as a plank with a dashed underside, since only its top holds a player."""
    view = surface.get_rect()
    plank = rect_of(camera, wall).move_to(height=rim)
    surface.fill(theme.plank, plank.clip(view))
    if camera.scale <= _SLATS_SCALE:
        return

    length = wall.right - wall.left
    count = max(round(length / _SLAT_SPACING), 1)
    spacing = length / count
    seen = camera.bounds()
    first = math.floor((seen.left - wall.left) / spacing)
    last = math.floor((seen.right - wall.left) / spacing)
    colour = mix(theme.plank, theme.sky, 0.55)
    for n in range(max(first, 0), min(last + 1, count)):
        left = wall.left + (n + 0.25) * spacing
        box = wall._replace(left=left, right=left + spacing / 2)
        slat = rect_of(camera, box).move_to(height=rim)
        surface.fill(colour, slat.move(0, rim).clip(view))
