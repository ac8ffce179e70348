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
    scaled: Rows = points * (camera.per_unit, camera.per_unit * camera.y_scale) + camera.to_screen((0, 0))
    return np.minimum(np.maximum(scaled, -1e5), 1e5)  # `np.clip` has more overhead per call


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
    shapes.dots(
        canvas.surface, colour, points[edges[0] :], max(radius, 1), [b - a for a, b in pairwise(edges)]
    )


def draw_footprints(canvas: Canvas, walker: WalkerActor, doors: list[Door], lasting: float) -> list[Skid]:
    """Draw the walker's recent footprints. Return the marks of feet that slid, which go over the shadows."""
    surface, theme, time = canvas.surface, canvas.theme, canvas.time
    camera = canvas.camera.metric  # the feet's tracks are in metres
    skids = []
    for foot in walker.feet.values():
        if isinstance(foot.last, Step):
            for step in foot.between(time - lasting, time):
                if not (isinstance(step, Step) and 0 <= time - step.end < lasting):
                    continue
                if (
                    foot.at(step.end - JUST_BEFORE) is step
                ):  # one that was replaced in mid-air never came down
                    heel = clear_of(doors, walker, min(step.end + 0.15, time), step.spot, FOOT_ROOM)
                    _print(surface, camera, theme, heel, step.facing, 1 - (time - step.end) / lasting)
            continue
        before: FootPose | None = None
        for tick in range(max(math.ceil((time - lasting) * 30), 0), math.floor(time * 30) + 1):
            pose = foot.at(tick / 30)
            if isinstance(pose, FootPose) and doors:
                pose = pose._replace(at=clear_of(doors, walker, tick / 30, pose.at, FOOT_ROOM))
            if isinstance(pose, FootPose) and pose.down and before and before.down:
                slid = math.dist(pose.at, before.at)
                fresh = 1 - ((time - tick / 30) / lasting) ** 2
                if 1e-4 < slid < 1:
                    skids.append(Skid(before.at, pose.at, fresh))
                elif slid < 1 and tick % 4 == 0:
                    # A planted foot spans several samples, and stacked prints would turn opaque.
                    _print(surface, camera, theme, pose.at, walker.facing_at(tick / 30), 0.6 * fresh)
            before = pose if isinstance(pose, FootPose) else None
    return skids


def _print(surface: Surface, camera: Camera, theme: Theme, heel: Point, facing: float, fresh: float) -> None:
    x, y = camera.to_screen(heel)
    if -camera.scale < x < surface.width + camera.scale and -camera.scale < y < surface.height + camera.scale:
        direction = round(facing / 10) * 10 % 360
        image = _faded_boot(
            theme.footprint, round(camera.scale), camera.y_scale, direction, round(fresh * 8) * 28
        )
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
    half, (dx, dy) = min(scale // 4, 200) + 3, offset_from((0, 0), facing, scale)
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
        width = lerp(_THINNEST_SKID, _WIDEST_SKID, min(math.dist(start, end) / _FULL_SKID, 1))
        heading = bearing(start, end)
        for edge in (-_HALF_SOLE, _HALF_SOLE):
            heel = camera.to_screen(offset_from(start, heading, -_HALF_SOLE, edge))
            toe = camera.to_screen(offset_from(end, heading, _HALF_SOLE, edge))
            shapes.capsule(canvas.surface, colour, heel, toe, width / 2 * camera.scale, camera.y_scale)


def draw_dust(surface: Surface, camera: Camera, walker: WalkerActor, time: float) -> None:
    """Draw the dust that hard braking raises. The camera must be one for points in metres."""
    if not any(each.state in _DUSTY for each in walker.track.between(time - DUST_SECONDS, time)):
        return
    for tick in range(max(math.ceil((time - DUST_SECONDS) * 40), 0), math.floor(time * 40) + 1):
        raised = tick / 40
        move = walker.track.at(raised)
        if move.state is State.EMERGENCY or (move.state is State.BRAKING_HARD and tick % 4 == 0):
            age = (time - raised) / DUST_SECONDS
            spread = 1 - (1 - age) ** 3
            for side in (-1, 1):
                scatter = (tick * 0.618 + side * 0.3) % 1
                aside = 0 if walker.side_view else side * (0.15 + 0.45 * spread * scatter)
                start = in_metres(walker.position_at(raised), walker.metre)
                at = offset_from(start, move.turn.toward, 0.2 + (scatter - 0.5) * spread, aside)
                centre = camera.to_screen(at, 0.05 + 0.3 * age * scatter)
                radius = round(camera.scale * (0.07 + 0.15 * spread))
                shapes.oval(surface, DUST, centre, radius, alpha=0.26 * (1 - age))
