"""Draws what actors leave behind them: a dot for each frame, footprints and dust."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from pygame import BLEND_RGBA_MULT, SRCALPHA, Surface

from sandbox.lanes.readings import Column, Rows
from sandbox.motion.gait import FootPose, Step
from sandbox.motion.geometry import Point, bearing, lerp, offset_from
from sandbox.motion.runs import State
from sandbox.motion.tracks import JUST_BEFORE
from sandbox.view import shapes
from sandbox.view.camera import Camera, in_metres
from sandbox.view.figures.footing import FOOT_ROOM, clear_of
from sandbox.view.stage.canvas import Canvas
from sandbox.view.style import RGB, WHITE, Theme, mix
from sandbox.world.doors import Door
from sandbox.world.walker import WalkerActor

DUST_SECONDS = 0.8
DUST: RGB = (206, 190, 160)
_DUSTY = (State.EMERGENCY, State.BRAKING_HARD)
_DOT_RADII = (22, 2.6), (80, 1.7), (math.inf, 1.3)
"""A frame's dot has the radius of the first frame rate that its lane is below, so that crowded dots are small."""
_FADES = 5
_FADE_AGES = np.linspace(1, -1e-6, _FADES + 1)
_FURTHEST = 1e5
"""A projected point is kept within this many pixels, so that it can be turned into integers."""
_DUST_RATE = 40
"""An emergency stop raises dust this many times a second, and hard braking a quarter as often."""
_FOOT_RATE = 30
"""A foot that a clip moves is sampled this many times a second."""
_LEAST_SKID = 1e-4
"""A planted foot that moves no more than this many metres between two samples is standing still."""
_LONGEST_SKID = 1
"""A foot that moves this many metres or more between two samples has jumped there, and leaves no mark."""
_HALF_SOLE = 0.06
_THINNEST_SKID = 0.015
_WIDEST_SKID = 0.05
_FULL_SKID = 0.02
"""A foot that slides this many metres between two samples leaves the widest streaks."""


class Skid(NamedTuple):
    """A stretch over which a planted foot slid, in metres."""

    start: Point
    end: Point
    fresh: float
    """1 when it is new, and 0 when it has faded."""


def project(camera: Camera, points: Rows) -> Rows:
    scales = camera.per_unit, camera.per_unit * camera.y_scale
    pixels: Rows = points * scales + camera.to_screen((0, 0))
    return np.minimum(np.maximum(pixels, -_FURTHEST), _FURTHEST)  # `np.clip` has more overhead per call


def draw_frame_dots(canvas: Canvas, frames: Rows, x: Column, colour: RGB, span: float) -> None:
    """Draw a dot at the actor's position in each recent frame, fading with age."""
    if len(frames) < 2:
        return
    points = project(canvas.camera, frames[:, x : x + 2])
    times = frames[:, Column.TIME]
    rate = (len(times) - 1) / (times[-1] - times[0])
    radius = next(radius for below, radius in _DOT_RADII if rate < below)
    radius *= min(canvas.camera.scale / 45, canvas.style.scale)
    edges = times.searchsorted(canvas.time - span * _FADE_AGES).tolist()
    dots_in_each_fade = [end - start for start, end in pairwise(edges)]
    oldest = edges[0]
    shapes.dots(canvas.surface, colour, points[oldest:], max(radius, 1), dots_in_each_fade)


def draw_footprints(canvas: Canvas, walker: WalkerActor, doors: list[Door], lasting: float) -> list[Skid]:
    """Draw the walker's recent footprints. Return the marks of feet that slid, which go over the shadows."""
    skids = []
    for side, foot in walker.feet.items():
        if isinstance(foot.last, Step):
            _draw_steps(canvas, walker, side, doors, lasting)
        else:
            skids += _draw_clip_prints(canvas, walker, side, doors, lasting)
    return skids


def _draw_steps(canvas: Canvas, walker: WalkerActor, side: int, doors: list[Door], lasting: float) -> None:
    """Draw a print wherever one of a foot's recent steps came down."""
    time = canvas.time
    camera = canvas.camera.metric  # the feet's tracks are in metres
    foot = walker.feet[side]
    for step in foot.between(time - lasting, time):
        if not isinstance(step, Step):
            continue
        age = time - step.end
        # A step that was replaced in mid-air never came down.
        if 0 <= age < lasting and foot.at(step.end - JUST_BEFORE) is step:
            settled = min(step.end + 0.15, time)
            heel = clear_of(doors, walker, settled, step.spot, FOOT_ROOM)
            _print(canvas.surface, camera, canvas.theme, heel, step.facing, 1 - age / lasting)


def _draw_clip_prints(
    canvas: Canvas, walker: WalkerActor, side: int, doors: list[Door], lasting: float
) -> list[Skid]:
    """Draw prints wherever a foot that a clip moves stood still, and return the stretches over which it slid."""
    time = canvas.time
    camera = canvas.camera.metric  # the feet's tracks are in metres
    foot = walker.feet[side]
    skids = []
    before: FootPose | None = None
    for tick in _recent_ticks(time, lasting, _FOOT_RATE):
        moment = tick / _FOOT_RATE
        pose = foot.at(moment)
        if not isinstance(pose, FootPose):
            before = None
            continue
        if doors:
            pose = pose._replace(at=clear_of(doors, walker, moment, pose.at, FOOT_ROOM))
        if pose.down and before and before.down:
            slid = math.dist(pose.at, before.at)
            fresh = 1 - ((time - moment) / lasting) ** 2
            if _LEAST_SKID < slid < _LONGEST_SKID:
                skids.append(Skid(before.at, pose.at, fresh))
            elif slid <= _LEAST_SKID and tick % 4 == 0:
                # A planted foot spans several samples, and stacked prints would turn opaque.
                _print(canvas.surface, camera, canvas.theme, pose.at, walker.facing_at(moment), 0.6 * fresh)
        before = pose
    return skids


def _recent_ticks(time: float, seconds: float, rate: int) -> range:
    """Return the numbers of the ticks in the last `seconds`, on a clock that ticks `rate` times a second."""
    first = max(math.ceil((time - seconds) * rate), 0)
    last = math.floor(time * rate)
    return range(first, last + 1)


def _print(surface: Surface, camera: Camera, theme: Theme, heel: Point, facing: float, fresh: float) -> None:
    x, y = camera.to_screen(heel)
    margin = camera.scale
    if not (-margin < x < surface.width + margin and -margin < y < surface.height + margin):
        return
    # The direction and the opacity are rounded, so that few images need to be cached.
    direction = round(facing / 10) * 10 % 360
    alpha = round(fresh * 8) * 28
    image = _faded_boot(theme.footprint, round(camera.scale), camera.y_scale, direction, alpha)
    surface.blit(image, (round(x) - image.width // 2, round(y) - image.height // 2))


@lru_cache(maxsize=256)
def _faded_boot(colour: RGB, scale: int, y_scale: float, facing: int, alpha: int) -> Surface:
    """Return a fainter copy of a footprint. It is twice as quick to blit as one with `set_alpha`."""
    image = _boot(colour, scale, y_scale, facing).copy()
    image.fill((*WHITE, alpha), special_flags=BLEND_RGBA_MULT)
    return image


@lru_cache(maxsize=64)
def _boot(colour: RGB, scale: int, y_scale: float, facing: int) -> Surface:
    """Return the image of a footprint, centred on its heel: a heel, a gap and a longer sole."""
    half = min(scale // 4, 200) + 3
    dx, dy = offset_from((0, 0), facing, scale)
    image = Surface((2 * half, 2 * half), SRCALPHA)
    for ahead, radius in ((-0.04, 0.042), (0.08, 0.05), (0.13, 0.056), (0.18, 0.044)):
        at = half + ahead * dx, half + ahead * dy * y_scale
        shapes.oval(image, colour, at, max(scale * radius, 1.1), 0.8)
    return image


def draw_skids(canvas: Canvas, skids: list[Skid]) -> None:
    """Draw each skid mark as two streaks, one from each edge of the sole. They thin as the foot slows."""
    camera = canvas.camera.metric
    for start, end, fresh in skids:
        colour = mix(canvas.theme.path, canvas.theme.skid, fresh)
        strength = min(math.dist(start, end) / _FULL_SKID, 1)
        width = lerp(_THINNEST_SKID, _WIDEST_SKID, strength)
        heading = bearing(start, end)
        for edge in (-_HALF_SOLE, _HALF_SOLE):
            heel = camera.to_screen(offset_from(start, heading, -_HALF_SOLE, edge))
            toe = camera.to_screen(offset_from(end, heading, _HALF_SOLE, edge))
            shapes.capsule(canvas.surface, colour, heel, toe, width / 2 * camera.scale, camera.y_scale)


def draw_dust(surface: Surface, camera: Camera, walker: WalkerActor, time: float) -> None:
    """Draw the dust that hard braking raises. The camera must be one for points in metres."""
    if not any(each.state in _DUSTY for each in walker.track.between(time - DUST_SECONDS, time)):
        return
    for tick in _recent_ticks(time, DUST_SECONDS, _DUST_RATE):
        raised = tick / _DUST_RATE
        move = walker.track.at(raised)
        raises_dust = move.state is State.EMERGENCY or (move.state is State.BRAKING_HARD and tick % 4 == 0)
        if not raises_dust:
            continue
        age = (time - raised) / DUST_SECONDS
        spread = 1 - (1 - age) ** 3
        start = in_metres(walker.position_at(raised), walker.metre)
        radius = round(camera.scale * (0.07 + 0.15 * spread))
        for side in (-1, 1):
            scatter = (tick * 0.618 + side * 0.3) % 1  # the golden ratio leaves no pattern to see
            ahead = 0.2 + (scatter - 0.5) * spread
            aside = 0.0
            if not walker.side_view:
                aside = side * (0.15 + 0.45 * spread * scatter)
            at = offset_from(start, move.turn.toward, ahead, aside)
            height = 0.05 + 0.3 * age * scatter
            shapes.oval(surface, DUST, camera.to_screen(at, height), radius, alpha=0.26 * (1 - age))
