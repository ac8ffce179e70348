"""Draws a scene's `marks`: labels on actors and points, distances between them, and a walker's grip."""

import cmath
import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from pygame import Rect

from sandbox.lanes.readings import acceleration_felt
from sandbox.lessons import captions
from sandbox.lessons.quantities import braking_distance
from sandbox.motion.geometry import Point, as_point, bearing, clamp, lerp_point, offset_from
from sandbox.scene.lessons import MEASURES, Mark
from sandbox.view import shapes
from sandbox.view.cast import Cast
from sandbox.view.stage.canvas import Canvas
from sandbox.view.style import RGB

_GRIP_RING = 1.5
"""The radius, in metres, of the ring that stands for a walker's greatest sideways acceleration."""
_CLEAR_ROUND_A_POINT = 8


def draw_measures(canvas: Canvas, casts: Sequence[Cast]) -> list[Callable[[], None]]:
    """Draw the marks' lines on the ground, and return the calls that write their labels over the figures."""
    style, labels, time = canvas.style, canvas.labels, canvas.time
    writers: list[Callable[[], None]] = []
    brackets: list[Rect] = []
    for mark in casts[0].lane.spec.scene.marks:
        cast = next((each for each in casts if mark.lane in (None, each.index + 1)), None)
        if cast and (points := _points(mark, cast, time)):
            colour = cast.colour_named(mark.colour, style.theme)
            if mark.at == "grip":
                x, y = _draw_grip(canvas, cast, colour)
            else:
                x, y = _draw_bracket(canvas, points, colour, brackets)
                for point in points:
                    labels.keep_clear(_round(canvas, point))
            if mark.label is None:
                text = _usual_label(mark, points, cast)
            else:
                text = captions.fill(mark.label, [cast.lane], [time])
            if text:
                writers.append(partial(labels.tag, text, (x, y + style.px(12)), colour, always=True))
    for rect in brackets:
        labels.keep_clear(rect)
    return writers


def _round(canvas: Canvas, point: Point) -> Rect:
    """Return the pixels near a marked point, which no label may hide."""
    x, y = canvas.camera.to_screen(point)
    size = canvas.style.px(_CLEAR_ROUND_A_POINT)
    return Rect(0, 0, size, size).move_to(center=(clamp(x, -1e6, 1e6), clamp(y, -1e6, 1e6)))


def _draw_bracket(canvas: Canvas, points: list[Point], colour: RGB, drawn: list[Rect]) -> Point:
    """Draw a pin at one point, or a bracket between two, and return where its label goes.

    It is drawn below the route, where no figure covers it, and below the brackets that are already `drawn` there.
    """
    surface, camera, px = canvas.surface, canvas.camera, canvas.style.px
    drop = min(0.4 * camera.scale, px(16))
    tops = [(clamp(x, -1e6, 1e6), clamp(y, -1e6, 1e6)) for x, y in map(camera.to_screen, points)]
    (x0, y0), (x1, y1) = tops[0], tops[-1]
    is_upright = abs(y1 - y0) > 2 * abs(x1 - x0)
    while True:
        ends = [(x + drop, y) if is_upright else (x, y + drop) for x, y in tops]
        bar = Rect(ends[0], (1, 1)).union(ends[-1], (1, 1))
        if len(tops) == 1 or is_upright or bar.inflate(0, px(8)).collidelist(drawn) < 0:
            break
        drop += px(28)
    drawn.append(bar)
    for top, end in zip(tops, ends, strict=True):
        shapes.line(surface, colour, top, end, px(1.5))
        shapes.oval(surface, colour, top, px(2.5))
    shapes.line(surface, colour, ends[0], ends[-1], px(1.5))
    x, y = lerp_point(ends[0], ends[-1], 0.5)
    return (x + px(26), y - px(11)) if is_upright else (x, y)


def _draw_grip(canvas: Canvas, cast: Cast, colour: RGB) -> Point:
    """Draw a walker's grip as a ring, and his sideways acceleration to the same scale. Return the ring's foot."""
    surface, style, camera, time = canvas.surface, canvas.style, canvas.camera, canvas.time
    walker, at = cast.walker, cast.walker.position_at(time)
    share = clamp(acceleration_felt(walker, time).imag / walker.handling.grip, -10, 10)
    heading = math.radians(walker.track.at(time).heading(time))
    pull = cmath.rect(share * _GRIP_RING * cast.metre, heading) * 1j
    (x, y), tip = camera.to_screen(at), camera.to_screen(as_point(complex(*at) + pull))
    radius = min(_GRIP_RING * camera.scale, 2000)
    canvas.ring(colour, at, radius, style.px(1.5))
    if abs(share) > 0.05:
        ink, back = style.theme.of_lane(cast.index), bearing(tip, (x, y))
        barbs = [offset_from(tip, back, style.px(11), style.px(side)) for side in (-5, 5)]
        shapes.line(surface, ink, (x, y), offset_from(tip, back, style.px(9)), style.px(3))
        shapes.polygon(surface, ink, [tip, *barbs])
    return x, y + radius * camera.y_scale


def _usual_label(mark: Mark, points: list[Point], cast: Cast) -> str:
    if len(points) == 2:
        return cast.amount(math.dist(*points), ".3g", "m")
    if isinstance(mark.at, tuple):
        return cast.amount(mark.at, "g", "m")
    if mark.at == "grip":
        return cast.words("grip")
    return mark.at if isinstance(mark.at, str) else f"{100 * mark.at:.4g}%"


def _points(mark: Mark, cast: Cast, time: float) -> list[Point]:
    """Return the one or two points of a mark, or none if what it marks is not in the scene."""
    walker, pet, actors = cast.walker, cast.readings.pet, cast.lane.world.actors
    if isinstance(mark.at, int | float):
        since = walker.teleports.began(time)
        return [lerp_point(pet.position_at(since), pet.target_at(time), mark.at)] if pet else []
    if mark.at not in MEASURES:
        places = [each for each in (mark.at, mark.to) if each is not None]
        if any(isinstance(each, str) and each not in actors for each in places):
            return []
        return [actors[each].position_at(time) if isinstance(each, str) else each for each in places]
    if mark.at == "grip":
        return [walker.position_at(time)]
    legs, handling = list(pairwise(point.at for point in walker.settings.route[:200])), walker.handling
    if mark.at == "braking_distance":
        stops, length = legs[-1:], braking_distance(walker.settings, walker.model.settings)
    else:
        doors = list(cast.lane.world.doors.values())[:20]
        hits = ((a, b, door.way.crossing(a, b)) for a, b in legs for door in doors)
        stops, length = [(a, lerp_point(a, b, hit[0])) for a, b, hit in hits if hit], handling.door_gap
    return [
        offset_from(stop, bearing(start, stop), back) for start, stop in stops[:1] for back in (-length, 0)
    ]
