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


def draw_aim(canvas: Canvas, pet: Pet, colour: RGB) -> None:
    surface, style, camera, time = canvas.surface, canvas.style, canvas.camera, canvas.time
    settings, leader = pet.settings, pet.leader
    if settings.dead_zone:
        for a, b in _sides(camera, pet.target_at(time), *settings.dead_zone):
            shapes.line(surface, canvas.theme.window, a, b, style.px(2))
            shapes.dashes(surface, colour, a, b, style.px(2), style.px(5))
    if settings.dead_zone or settings.look_ahead:
        here, moment = leader.position_at(time), leader.moment(time)
        ahead = per_axis(leader.track.at(moment).velocity(moment), as_pair(settings.look_ahead))
        x, y = aim = camera.to_screen(as_point(complex(*here) + ahead + complex(*settings.offset)))
        shapes.line(surface, colour, camera.to_screen(here), aim)
        for dx, dy in ((style.px(7), 0), (0, style.px(5))):
            shapes.line(surface, colour, (x - dx, y - dy), (x + dx, y + dy), style.px(2))


def draw_restraints(canvas: Canvas, pet: Pet, colour: RGB) -> None:
    """Draw a follower's limits and stop distance, and chevrons behind it while `max_speed` holds it back."""
    camera, labels, theme, time = canvas.camera, canvas.labels, canvas.theme, canvas.time
    settings, px = pet.settings, canvas.style.px
    words = canvas.style.words
    if settings.limits:
        words.expect("limit")
    if settings.max_speed:
        words.expect("max speed")
    # The level limits a camera's whole view. The smaller box that its centre keeps to would only mislead.
    by_level = isinstance(settings, CameraSettings) and settings.limited_by_level
    lines = [*_limit_lines(camera, settings.limits)] if settings.limits and not by_level else []
    for a, b in lines:
        labels.note(words("limit"), (min(a[0], b[0]) + px(20), min(a[1], b[1]) + px(10)), colour)
    if reach := settings.stop_distance:
        # A camera carries the area with it, as engines draw it. A pet stops on the edge of one round its target.
        centre = pet.position_at(time) if isinstance(settings, CameraSettings) else pet.target_at(time)
        if isinstance(reach, tuple):
            lines += _sides(camera, centre, 2 * reach[0], 2 * reach[1])
        else:
            rim = (complex(*centre) + cmath.rect(reach, math.tau * n / 48) for n in range(49))
            lines += pairwise(camera.to_screen(as_point(point)) for point in rim)
    for a, b in lines:
        shapes.line(canvas.surface, mix(theme.ground, colour, 0.7), a, b, px(1.5))
    if capped := _capped_velocity(pet, time):
        here, back = complex(*pet.position_at(time)), -capped / abs(capped) * camera.metre
        for tip, side in product((0.35, 0.55), (-0.22j, 0.22j)):
            a, b = (as_point(here + back * each) for each in (tip, tip + 0.18 + side))
            canvas.line(theme.braking, a, b, px(2))
        x, y = camera.to_screen(as_point(here + back * 0.5))
        labels.note(words("max speed"), (x, y + 0.2 * camera.scale + px(24)), theme.braking)


def _limit_lines(camera: Camera, limits: Bounds) -> Iterator[tuple[Point, Point]]:
    """Yield the part of each side that is in view, in pixels."""
    (left, top), (right, bottom) = camera.to_ground((0, 0)), camera.to_ground(camera.size)
    xs = [clamp(x, limits.left, limits.right) for x in (left, right)]
    ys = [clamp(y, limits.top, limits.bottom) for y in (top, bottom)]
    for side, level in limits.sides.items():
        a, b = ((level, y) for y in ys) if side in ("left", "right") else ((x, level) for x in xs)
        yield camera.to_screen(a), camera.to_screen(b)


def _capped_velocity(pet: Pet, time: float) -> complex:
    """Return the part of a follower's velocity that is at its `max_speed`, or 0 if none is."""
    cap, moment = pet.settings.max_speed or math.inf, pet.moment(time)
    velocity = pet.track.at(moment).velocity(moment)
    if not isinstance(cap, tuple):
        return velocity if abs(velocity) > 0.999 * cap else 0j
    parts = zip((velocity.real, velocity.imag * 1j), cap, strict=True)
    return sum(part for part, most in parts if abs(part) > 0.999 * most)


def draw_centre(canvas: Canvas, camera: Pet, colour: RGB) -> None:
    """Mark a camera's position, with a line to its leader. Through the camera, nothing else shows its lag."""
    px = canvas.style.px
    here = camera.position_at(canvas.time)
    for ink, width in ((canvas.theme.window, 4), (colour, 2)):  # the outline shows on any level's tiles
        canvas.line(ink, here, camera.leader.position_at(canvas.time), px(width))
        canvas.ring(ink, here, px(5 + width / 2), px(width))


def draw_frame(canvas: Canvas, pet: Pet, colour: RGB) -> None:
    camera, time, px = canvas.camera, canvas.time, canvas.style.px
    seen = frame_camera(pet, time, camera.view)
    if not fixed_height(pet):  # it takes the shape of the pane
        seen = Framing.of(seen.camera(camera.size).bounds(), camera.metre, camera.view)
    sides = _sides(camera, seen.centre, seen.width, seen.height / camera.y_scale)
    for a, b in sides:
        shapes.line(canvas.surface, colour, a, b, px(2))
    canvas.ring(colour, pet.position_at(time), px(5), px(1.5))
    (x, y), _ = sides[0]
    canvas.labels.note(canvas.style.words("camera"), (x + px(30), y + px(11)), colour)


def _sides(camera: Camera, centre: Point, width: float, height: float) -> list[tuple[Point, Point]]:
    corners = [
        camera.to_screen((centre[0] + x * width / 2, centre[1] + y * height / 2))
        for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))
