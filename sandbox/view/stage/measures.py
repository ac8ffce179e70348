"""Draws a scene's `marks`: a braking distance, a door's gap, or a fraction of a follower's way to its target."""

import math
from itertools import pairwise

from pygame import Rect, Surface

from sandbox.lanes import captions
from sandbox.lanes.quantities import braking_distance
from sandbox.lanes.readings import amount_text
from sandbox.motion.geometry import Point, bearing, lerp_point, offset_from
from sandbox.view import shapes
from sandbox.view.camera import Camera
from sandbox.view.cast import Cast
from sandbox.view.stage.labels import Labels
from sandbox.view.style import Style


def draw_measures(
    surface: Surface, style: Style, camera: Camera, cast: Cast, labels: Labels, time: float
) -> None:
    """Draw the scene's marks below the road, where no figure covers them."""
    colour, px = style.theme.braking, style.px
    for mark in cast.lane.spec.scene.marks:
        if not (points := _points(mark.at, cast, time)):
            continue
        tops = [camera.to_screen(point) for point in points]
        ends = [(x, y + min(0.4 * camera.scale, px(24))) for x, y in tops]
        for top, end in zip(tops, ends, strict=True):
            shapes.line(surface, colour, top, end, px(1.5))
        shapes.line(surface, colour, ends[0], ends[-1], px(1.5))
        corners = [Rect(point, (1, 1)) for point in (*tops, *ends) if max(map(abs, point)) < 1e6] or [Rect()]
        if isinstance(mark.at, str):
            size = amount_text(math.dist(*points), ".3g", "m", cast.pixels_per_metre)
        else:
            size = f"{100 * mark.at:.4g}%"
        x, y = lerp_point(ends[0], ends[-1], 0.5)
        labels.tag(
            size if mark.label is None else captions.fill(mark.label, [cast.lane]), (x, y + px(12)), colour
        )
        labels.keep_clear(corners[0].unionall(corners))


def _points(measure: str | float, cast: Cast, time: float) -> list[Point]:
    walker, pet = cast.walker, cast.readings.pet
    if not isinstance(measure, str):
        since = walker.teleports.began(time)
        return [lerp_point(pet.position_at(since), pet.target_at(time), measure)] if pet else []
    legs, handling = list(pairwise(point.at for point in walker.settings.route[:200])), walker.handling
    if measure == "braking_distance":
        stops, length = legs[-1:], braking_distance(walker)
    else:
        doors = list(cast.lane.world.doors.values())[:20]
        hits = ((a, b, door.way.crossing(a, b)) for a, b in legs for door in doors)
        stops, length = [(a, lerp_point(a, b, hit[0])) for a, b, hit in hits if hit], handling.door_gap
    return [
        offset_from(stop, bearing(start, stop), back) for start, stop in stops[:1] for back in (-length, 0)
    ]
