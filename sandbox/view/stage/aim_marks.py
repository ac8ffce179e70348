"""Draws a follower's aim, dead zone, limits, stop distance and speed cap, and what a camera sees."""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise, product

from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point, as_pair, as_point, clamp, per_axis
from sandbox.scene.actors import CameraSettings
from sandbox.view import shapes
from sandbox.view.camera import Camera, Framing, fixed_height, frame_camera
from sandbox.view.stage.canvas import Canvas
from sandbox.view.style import RGB, mix
from sandbox.world.pet import Pet

_AT_THE_CAP = 0.999
"""A speed above this share of `max_speed` counts as held back by it, which allows for rounding."""
_RIM_CHORDS = 48


def draw_aim(canvas: Canvas, pet: Pet, colour: RGB) -> None:
    surface = canvas.surface
    camera = canvas.camera
    time = canvas.time
    px = canvas.style.px
    settings = pet.settings
    if settings.dead_zone:
        for a, b in _sides(camera, pet.target_at(time), *settings.dead_zone):
            shapes.line(surface, canvas.theme.window, a, b, px(2))
            shapes.dashes(surface, colour, a, b, px(2), px(5))
    if settings.dead_zone or settings.look_ahead:
        leader = pet.leader
        here = leader.position_at(time)
        moment = leader.moment(time)
        velocity = leader.track.at(moment).velocity(moment)
        ahead = per_axis(velocity, as_pair(settings.look_ahead))
        aim = complex(*here) + ahead + complex(*settings.offset)
        x, y = camera.to_screen(as_point(aim))
        shapes.line(surface, colour, camera.to_screen(here), (x, y))
        shapes.line(surface, colour, (x - px(7), y), (x + px(7), y), px(2))
        shapes.line(surface, colour, (x, y - px(5)), (x, y + px(5)), px(2))


def draw_restraints(canvas: Canvas, pet: Pet, colour: RGB) -> None:
    """Draw a follower's limits and stop distance, and chevrons behind it while `max_speed` holds it back."""
    settings = pet.settings
    px = canvas.style.px
    words = canvas.style.words
    if settings.limits:
        words.expect("limit")
    if settings.max_speed:
        words.expect("max speed")

    # The level limits a camera's whole view. The smaller box that its centre keeps to would only mislead.
    by_level = isinstance(settings, CameraSettings) and settings.limited_by_level
    lines = []
    if settings.limits and not by_level:
        lines = list(_limit_lines(canvas.camera, settings.limits))
    for a, b in lines:
        left = min(a[0], b[0])
        top = min(a[1], b[1])
        canvas.labels.note(words("limit"), (left + px(20), top + px(10)), colour)
    lines += _stop_distance_lines(canvas.camera, pet, canvas.time)
    for a, b in lines:
        shapes.line(canvas.surface, mix(canvas.theme.ground, colour, 0.7), a, b, px(1.5))

    capped = _capped_velocity(pet, canvas.time)
    if capped:
        _draw_chevrons(canvas, pet, capped)


def _stop_distance_lines(camera: Camera, pet: Pet, time: float) -> list[tuple[Point, Point]]:
    """Return the outline, in pixels, of the box or the circle that a follower's stop distance makes."""
    reach = pet.settings.stop_distance
    if not reach:
        return []
    # A camera carries the area with it, as engines draw it. A pet stops on the edge of one round its target.
    if isinstance(pet.settings, CameraSettings):
        centre = pet.position_at(time)
    else:
        centre = pet.target_at(time)
    if isinstance(reach, tuple):
        return _sides(camera, centre, 2 * reach[0], 2 * reach[1])
    rim = []
    for n in range(_RIM_CHORDS + 1):
        point = complex(*centre) + cmath.rect(reach, math.tau * n / _RIM_CHORDS)
        rim.append(camera.to_screen(as_point(point)))
    return list(pairwise(rim))


def _draw_chevrons(canvas: Canvas, pet: Pet, velocity: complex) -> None:
    camera = canvas.camera
    px = canvas.style.px
    colour = canvas.theme.braking
    here = complex(*pet.position_at(canvas.time))
    back = -velocity / abs(velocity) * camera.metre
    for behind, aside in product((0.35, 0.55), (-0.22j, 0.22j)):
        tip = here + back * behind
        barb = here + back * (behind + 0.18 + aside)
        canvas.line(colour, as_point(tip), as_point(barb), px(2))
    x, y = camera.to_screen(as_point(here + back * 0.5))
    below = x, y + 0.2 * camera.scale + px(24)
    canvas.labels.note(canvas.style.words("max speed"), below, colour)


def _limit_lines(camera: Camera, limits: Bounds) -> Iterator[tuple[Point, Point]]:
    """Yield the part of each side that is in view, in pixels."""
    view_left, view_top = camera.to_ground((0, 0))
    view_right, view_bottom = camera.to_ground(camera.size)
    left = clamp(view_left, limits.left, limits.right)
    right = clamp(view_right, limits.left, limits.right)
    top = clamp(view_top, limits.top, limits.bottom)
    bottom = clamp(view_bottom, limits.top, limits.bottom)
    for side, level in limits.sides.items():
        if side in ("left", "right"):
            yield camera.to_screen((level, top)), camera.to_screen((level, bottom))
        else:
            yield camera.to_screen((left, level)), camera.to_screen((right, level))


def _capped_velocity(pet: Pet, time: float) -> complex:
    """Return the part of a follower's velocity that is at its `max_speed`, or 0 if none is."""
    cap = pet.settings.max_speed or math.inf
    moment = pet.moment(time)
    velocity = pet.track.at(moment).velocity(moment)
    if not isinstance(cap, tuple):
        return velocity if abs(velocity) > _AT_THE_CAP * cap else 0j
    cap_x, cap_y = cap
    capped: complex = 0
    if abs(velocity.real) > _AT_THE_CAP * cap_x:
        capped += velocity.real
    if abs(velocity.imag) > _AT_THE_CAP * cap_y:
        capped += velocity.imag * 1j
    return capped


def draw_centre(canvas: Canvas, camera: Pet, colour: RGB) -> None:
    """Mark a camera's position, with a line to its leader. Through the camera, nothing else shows its lag."""
    px = canvas.style.px
    here = camera.position_at(canvas.time)
    for ink, width in ((canvas.theme.window, 4), (colour, 2)):  # the outline shows on any level's tiles
        canvas.line(ink, here, camera.leader.position_at(canvas.time), px(width))
        canvas.ring(ink, here, px(5 + width / 2), px(width))


def draw_frame(canvas: Canvas, pet: Pet, colour: RGB) -> None:
    camera = canvas.camera
    time = canvas.time
    px = canvas.style.px
    seen = frame_camera(pet, time, camera.view)
    if not fixed_height(pet):  # it takes the shape of the pane
        bounds = seen.camera(camera.size).bounds()
        seen = Framing.of(bounds, camera.metre, camera.view)
    sides = _sides(camera, seen.centre, seen.width, seen.height / camera.y_scale)
    for a, b in sides:
        shapes.line(canvas.surface, colour, a, b, px(2))
    canvas.ring(colour, pet.position_at(time), px(5), px(1.5))
    (x, y), _ = sides[0]
    canvas.labels.note(canvas.style.words("camera"), (x + px(30), y + px(11)), colour)


def _sides(camera: Camera, centre: Point, width: float, height: float) -> list[tuple[Point, Point]]:
    """Return a box's sides in pixels, clockwise from its top left corner."""
    x, y = centre
    left = x - width / 2
    right = x + width / 2
    top = y - height / 2
    bottom = y + height / 2
    on_ground = (left, top), (right, top), (right, bottom), (left, bottom)
    corners = [camera.to_screen(corner) for corner in on_ground]
    return list(pairwise([*corners, corners[0]]))
