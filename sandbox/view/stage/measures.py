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
from sandbox.view.stage.labels import FURTHEST_PIXEL
from sandbox.view.style import RGB

_GRIP_RING = 1.5
"""The radius, in metres, of the ring that stands for a walker's greatest sideways acceleration."""
_LARGEST_GRIP_RING = 2000
"""The ring's radius is at most this many pixels, as its image would otherwise take too much memory."""
_CLEAR_ROUND_A_POINT = 8
_MOST_WAYPOINTS = 200
_MOST_DOORS = 20
"""A measure is placed afresh in each frame, so it looks at only the first waypoints and doors."""


def draw_measures(canvas: Canvas, casts: Sequence[Cast]) -> list[Callable[[], None]]:
    """Draw the marks' lines on the ground, and return the calls that write their labels over the figures."""
    labels = canvas.labels
    time = canvas.time
    writers: list[Callable[[], None]] = []
    brackets: list[Rect] = []
    for mark in casts[0].lane.spec.scene.marks:
        cast = _cast_for(mark, casts)
        if not cast:
            continue
        points = _points(mark, cast, time)
        if not points:
            continue

        colour = cast.colour_named(mark.colour, canvas.theme)
        if mark.at == "grip":
            x, y = _draw_grip(canvas, cast, colour)
        else:
            x, y = _draw_bracket(canvas, points, colour, brackets)
            for point in points:
                labels.keep_clear(_room_round(canvas, point))

        if mark.label is None:
            text = _usual_label(mark, points, cast)
        else:
            text = captions.fill(mark.label, [cast.lane], [time])
        if text:
            below = x, y + canvas.style.px(12)
            writers.append(partial(labels.tag, text, below, colour, always=True))
    for rect in brackets:
        labels.keep_clear(rect)
    return writers


def _cast_for(mark: Mark, casts: Sequence[Cast]) -> Cast | None:
    """Return the cast of the lane that a mark names, or the first cast if it names none."""
    for cast in casts:
        if mark.lane is None or mark.lane == cast.index + 1:
            return cast
    return None


def _pixel(canvas: Canvas, point: Point) -> Point:
    x, y = canvas.camera.to_screen(point)
    return clamp(x, -FURTHEST_PIXEL, FURTHEST_PIXEL), clamp(y, -FURTHEST_PIXEL, FURTHEST_PIXEL)


def _room_round(canvas: Canvas, point: Point) -> Rect:
    """Return the pixels near a marked point, which no label may hide."""
    size = canvas.style.px(_CLEAR_ROUND_A_POINT)
    return Rect(0, 0, size, size).move_to(center=_pixel(canvas, point))


def _draw_bracket(canvas: Canvas, points: list[Point], colour: RGB, drawn: list[Rect]) -> Point:
    """Draw a pin at one point, or a bracket between two, and return where its label goes.

    It is drawn below the route, where no figure covers it, and below the brackets that are already `drawn` there.
    """
    surface = canvas.surface
    px = canvas.style.px
    drop = min(0.4 * canvas.camera.scale, px(16))
    tops = [_pixel(canvas, point) for point in points]
    x0, y0 = tops[0]
    x1, y1 = tops[-1]
    is_upright = abs(y1 - y0) > 2 * abs(x1 - x0)
    while True:
        if is_upright:
            ends = [(x + drop, y) for x, y in tops]
        else:
            ends = [(x, y + drop) for x, y in tops]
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
    if is_upright:
        return x + px(26), y - px(11)
    return x, y


def _draw_grip(canvas: Canvas, cast: Cast, colour: RGB) -> Point:
    """Draw a walker's grip as a ring, and his sideways acceleration to the same scale. Return the ring's foot."""
    camera = canvas.camera
    time = canvas.time
    walker = cast.walker
    at = walker.position_at(time)
    x, y = camera.to_screen(at)
    radius = min(_GRIP_RING * camera.scale, _LARGEST_GRIP_RING)
    canvas.ring(colour, at, radius, canvas.style.px(1.5))

    sideways = acceleration_felt(walker, time).imag
    share = clamp(sideways / walker.handling.grip, -10, 10)
    if abs(share) > 0.05:
        heading = math.radians(walker.track.at(time).heading(time))
        pull = cmath.rect(share * _GRIP_RING * cast.metre, heading) * 1j
        tip = camera.to_screen(as_point(complex(*at) + pull))
        _draw_arrow(canvas, canvas.theme.of_lane(cast.index), (x, y), tip)
    return x, y + radius * camera.y_scale


def _draw_arrow(canvas: Canvas, colour: RGB, tail: Point, tip: Point) -> None:
    """Draw an arrow between two pixels."""
    px = canvas.style.px
    back = bearing(tip, tail)
    neck = offset_from(tip, back, px(9))
    barbs = [offset_from(tip, back, px(11), px(side)) for side in (-5, 5)]
    shapes.line(canvas.surface, colour, tail, neck, px(3))
    shapes.polygon(canvas.surface, colour, [tip, *barbs])


def _usual_label(mark: Mark, points: list[Point], cast: Cast) -> str:
    if len(points) == 2:
        return cast.amount(math.dist(*points), ".3g", "m")
    if isinstance(mark.at, tuple):
        return cast.amount(mark.at, "g", "m")
    if mark.at == "grip":
        return cast.words("grip")
    if isinstance(mark.at, str):
        return mark.at
    return f"{100 * mark.at:.4g}%"


def _points(mark: Mark, cast: Cast, time: float) -> list[Point]:
    """Return the one or two points of a mark, or none if what it marks is not in the scene."""
    if isinstance(mark.at, int | float):
        return _share_of_the_way(mark.at, cast, time)
    if mark.at not in MEASURES:
        return _named_places(mark.at, mark.to, cast, time)
    walker = cast.walker
    if mark.at == "grip":
        return [walker.position_at(time)]

    waypoints = [point.at for point in walker.settings.route[:_MOST_WAYPOINTS]]
    legs = list(pairwise(waypoints))
    if mark.at == "braking_distance":
        approach = legs[-1] if legs else None
        length = braking_distance(walker.settings, walker.model.settings)
    else:
        approach = _approach_to_a_door(legs, cast)
        length = walker.handling.door_gap
    if not approach:
        return []
    start, stop = approach
    heading = bearing(start, stop)
    return [offset_from(stop, heading, -length), offset_from(stop, heading, 0)]


def _share_of_the_way(share: float, cast: Cast, time: float) -> list[Point]:
    """Return the point at a share of the way to the pet's target, from where the pet was at the last teleport."""
    pet = cast.readings.pet
    if not pet:
        return []
    since = cast.walker.teleports.began(time)
    return [lerp_point(pet.position_at(since), pet.target_at(time), share)]


def _named_places(at: str | Point, to: str | Point | None, cast: Cast, time: float) -> list[Point]:
    """Return where a mark's ends are. Each is a point or an actor's name, and an unknown name gives no points."""
    actors = cast.lane.world.actors
    points = []
    for place in (at, to):
        if isinstance(place, str):
            if place not in actors:
                return []
            points.append(actors[place].position_at(time))
        elif place is not None:
            points.append(place)
    return points


def _approach_to_a_door(legs: list[tuple[Point, Point]], cast: Cast) -> tuple[Point, Point] | None:
    """Return the start of the first leg that crosses a door, and the point at which it does."""
    doors = list(cast.lane.world.doors.values())[:_MOST_DOORS]
    for start, end in legs:
        for door in doors:
            crossing = door.way.crossing(start, end)
            if crossing:
                share, _ = crossing
                return start, lerp_point(start, end, share)
    return None
