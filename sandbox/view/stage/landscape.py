"""Draws the hills and clouds behind a side view. They are faint, and are there so that a camera's motion shows."""

import math
import random
from itertools import product

import pygame
from pygame import Surface

from sandbox.view import shapes
from sandbox.view.camera import Camera
from sandbox.view.style import Theme, mix

_LEAST_SCALE = 6
"""Below this many pixels to a metre, the landscape would be a busy pattern."""
_RIDGES = ((2.0, 23.0, 0.5), (0.9, 13.0, 1.0))
"""For each ridge from far to near: its mean height and its wavelength in metres, and how strongly it shows."""
_RIDGE_STEP = 8
"""A ridge is a polygon with a corner every this many pixels."""
_CLOUD_SPACING = 4.0
_LOWEST_CLOUD = 3.2
_PUFFS = ((-2, 0, 4, 0.8), (-1.3, 0.6, 1.8, 1.3), (0, 0.3, 1.3, 1))
"""The rounded boxes that make a cloud: left, top above the cloud's position, width and height."""


def draw_landscape(surface: Surface, theme: Theme, camera: Camera, horizon: float) -> None:
    """Draw the clouds, and hills that stand on the ground at y = `horizon`. That and the camera are in metres."""
    if camera.scale <= _LEAST_SCALE:
        return
    _draw_clouds(surface, theme, camera, horizon)
    width, height = camera.size
    above_view = -2
    below_view = height + 2
    for mean_height, wavelength, strength in _RIDGES:
        outline = []
        for pixel in range(-_RIDGE_STEP, width + 2 * _RIDGE_STEP, _RIDGE_STEP):
            x, _ = camera.to_ground((pixel, 0))
            phase = math.tau * x / wavelength
            rise = mean_height * (1 + 0.3 * math.sin(phase + wavelength) + 0.14 * math.sin(2.3 * phase))
            _, y = camera.to_screen((x, horizon - rise))
            y = min(max(y, above_view), below_view)
            outline.append((float(pixel), y))
        left, _ = outline[0]
        right, _ = outline[-1]
        foot = [(right, below_view), (left, below_view)]
        shapes.polygon(surface, mix(theme.sky, theme.hill, strength), outline + foot)


def _draw_clouds(surface: Surface, theme: Theme, camera: Camera, horizon: float) -> None:
    """Draw a cloud in every other cell of a grid. Each cell has its own seed, so its cloud never moves."""
    near_view = camera.bounds(2 * camera.scale)
    left, right, top, bottom = (math.floor(side / _CLOUD_SPACING) for side in near_view)
    for column, row in product(range(left, right + 1), range(top, bottom + 1)):
        if (column + row) % 2 == 0:
            continue
        chance = random.Random(column * 7919 + row * 104_729)
        cloud_x = (column + chance.random()) * _CLOUD_SPACING
        cloud_y = (row + chance.random()) * _CLOUD_SPACING
        if cloud_y > horizon - _LOWEST_CLOUD:
            continue
        x, y = camera.to_screen((cloud_x, cloud_y))
        size = camera.scale * chance.uniform(0.3, 0.45)
        corner_radius = min(round(size), 200)
        for across, up, width, height in _PUFFS:
            puff_x = math.floor(x + across * size)
            puff_y = math.floor(y - up * size)
            puff = pygame.Rect(puff_x, puff_y, width * size, height * size)
            shapes.box(surface, theme.cloud, puff, corner_radius)
