"""Draws one stage: the ground, with the actors of one lane or of several overlaid lanes."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice

import pygame

from sandbox.lanes.readings import Column
from sandbox.motion.bounds import Bounds
from sandbox.scene.model import CAMERA, Scene
from sandbox.view import shapes
from sandbox.view.cast import Cast
from sandbox.view.figures.door import DoorPose, door_pose, draw_sill
from sandbox.view.stage import aim_marks, route_marks, traces
from sandbox.view.stage.actors import SMALLEST_FIGURE_SCALE, draw_actors, figure_rects
from sandbox.view.stage.canvas import Canvas
from sandbox.view.stage.future import Future, draw_future
from sandbox.view.stage.ground import GroundLayer
from sandbox.view.stage.jump_marks import draw_jump
from sandbox.view.stage.measures import draw_measures
from sandbox.view.stage.walls import rect_of
from sandbox.view.style import mix
from sandbox.view.surfaces import CachedSurface
from sandbox.world.walker import WalkerActor

MOST_TRAILS = 6
TRACES_LAST = 2.5, 3.0
"""How many seconds frame dots last, and how many other traces do."""
TRACES_TO_STUDY = 4.5, 9.0
"""The same in a lesson, which discusses them, and in a recording, whose last frame should show what happened."""


def _trailed(cast: Cast) -> Iterable[WalkerActor]:
    return dict.fromkeys([cast.walker, *islice(cast.lane.world.walkers.values(), MOST_TRAILS)])


def draw_stage(
    canvas: Canvas,
    ground: GroundLayer,
    backdrop: CachedSurface,
    casts: Sequence[Cast],
    future: Future | None,
    outside: bool,
) -> None:
    """Paint the whole canvas. `outside` is whether it is seen from outside the scene's camera."""
    camera, first = canvas.camera, casts[0]
    tuned = next((cast for cast in casts if future and cast.index == future.lane), None)
    doors, planned = _doors_in_view(canvas, first), not tuned and "plan" not in first.hidden
    unit = first.unit("m/s")
    plans = {
        walker: route_marks.marks_ahead(canvas, unit, forecast)
        for walker in _trailed(first)
        if planned and walker.name in first.lane.world.navigators
        if (forecast := walker.forecasts.at(canvas.time))
    }
    paint = partial(_draw_backdrop, canvas, ground, doors, plans.values())
    backdrop.draw(canvas.surface, canvas.surface.get_rect(), (ground, camera, plans), paint)
    for cast in casts:
        for rect in figure_rects(cast, camera, canvas.time):
            canvas.labels.keep_clear(rect)
    skids = []
    if future and tuned and future.is_ready:
        # The arcs of a jump are hard to read among a pet's paths.
        pet = None if tuned.view == "side" and future.changes(tuned.walker.name) else tuned.readings.pet
        draw_future(canvas, future, tuned.colour_of(pet, canvas.theme) if pet else None)
    else:
        for cast in casts:
            skids += _draw_ground_marks(
                canvas, cast, with_plan=planned and cast is first, with_dots=not future
            )
    marks_labels = draw_measures(canvas, casts)
    noted = (first.in_lesson or not first.simple) and camera.scale > 14 * canvas.style.scale
    if noted and (marks := plans.get(first.walker)):
        route_marks.write_notes(canvas, marks)
    for cast in casts:
        _draw_aims(canvas, cast, tuning=future is not None, outside=outside)
    draw_actors(canvas, casts, doors, skids)
    for write in marks_labels:
        write()
    if future and tuned and tuned.walker.name in tuned.lane.world.controllers:
        _draw_tuned_player(canvas, future, tuned.walker, tuned.lane.world.scene)


def _draw_tuned_player(canvas: Canvas, future: Future, player: WalkerActor, scene: Scene) -> None:
    """Draw a player's box while its size is tuned, and his jump while a setting that shapes it is."""
    if "size" in future.changes(player.name):
        box, (x, y) = scene.box_of(player.name), player.position_at(canvas.time)
        rect = rect_of(canvas.camera, Bounds(x + box.left, x + box.right, y + box.top, y + box.bottom))
        pygame.draw.rect(canvas.surface, canvas.theme.accent, rect, canvas.style.px(2))
    elif future.changes_jump(player) and future.preview.scene.view == "side":
        draw_jump(canvas, future.latest or future.preview, player)


def _doors_in_view(canvas: Canvas, cast: Cast) -> list[DoorPose]:
    left, right, top, bottom = canvas.camera.bounds(1.5 * canvas.camera.scale)
    return [
        door_pose(door, canvas.time, cast.walker)
        for door in cast.lane.world.doors.values()
        if max(xs := (door.way.a[0], door.way.b[0])) > left and min(xs) < right
        if max(ys := (door.way.a[1], door.way.b[1])) > top and min(ys) < bottom
    ]


def _draw_backdrop(
    canvas: Canvas, ground: GroundLayer, doors: Iterable[DoorPose], plans: Iterable[route_marks.Marks]
) -> None:
    """Draw the parts that don't change between frames while the camera is still: ground, door sills and plans."""
    ground.draw(canvas.surface, canvas.camera)
    for door in doors:
        draw_sill(canvas.surface, canvas.theme, canvas.camera, door)
    for marks in plans:
        route_marks.draw_marks(canvas, marks)


def _draw_ground_marks(canvas: Canvas, cast: Cast, with_plan: bool, with_dots: bool) -> list[traces.Skid]:
    """Draw a lane's marks on the ground, and return its skid marks, which are drawn later.

    Frame dots are left out during tuning, as they would slow the slider.
    """
    camera, theme, time = canvas.camera, canvas.theme, canvas.time
    dots_last, lasting = TRACES_LAST
    if cast.in_lesson or (cast.simple and cast.lap == math.inf):
        dots_last, lasting = TRACES_TO_STUDY
    trails = "trails" not in cast.hidden
    skids = []
    for walker in _trailed(cast):
        if trails and not walker.side_view and camera.scale >= SMALLEST_FIGURE_SCALE:
            skids += traces.draw_footprints(
                canvas, walker, cast.doors_near(walker.position_at(time), 15), lasting
            )
        navigator = cast.lane.world.navigators.get(walker.name)
        if with_plan and navigator:
            route_marks.draw_recent_moves(canvas, walker, lasting, gentle_too=cast.in_lesson)
        if navigator and (order := navigator.destination.at(time)):
            goal = camera.to_screen(order.end.at)
            shapes.oval(canvas.surface, theme.text, goal, camera.scale * 0.24, camera.squash, ring=2)
        if trails and with_dots:
            readings = cast.readings_of(walker)
            frames = readings.frames(time - dots_last, time)
            for actor, column in ((readings.pet, Column.PET_X), (walker, Column.X)):
                if actor and actor is not cast.lane.world.camera:
                    colour = mix(cast.colour_of(actor, theme), theme.text, 0.35)
                    traces.draw_frame_dots(canvas, frames, column, colour, dots_last)
    return skids


def _draw_aims(canvas: Canvas, cast: Cast, tuning: bool, outside: bool) -> None:
    """Draw the followers' aim marks, and the camera's frame.

    In the view through a camera, its marks are drawn only during tuning, on request, or in a recording about it.
    """
    world = cast.lane.world
    for pet in filter(None, dict.fromkeys([cast.readings.pet, world.camera if outside else None])):
        if pet is world.camera and CAMERA in cast.hidden:
            continue
        colour = cast.colour_of(pet, canvas.theme)
        is_the_subject = cast.simple and pet is cast.actor
        if pet is world.camera and is_the_subject and not outside:
            aim_marks.draw_centre(canvas, pet, colour)
        if pet is not world.camera or tuning or outside or is_the_subject or world.scene.aim_marks:
            aim_marks.draw_aim(canvas, pet, colour)
            aim_marks.draw_restraints(canvas, pet, colour)
        if pet is world.camera and outside and world.scene.has_camera:
            aim_marks.draw_frame(canvas, pet, colour)
