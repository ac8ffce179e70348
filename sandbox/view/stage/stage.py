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
from sandbox.view.style import RGB, mix
from sandbox.view.surfaces import CachedSurface
from sandbox.world.walker import WalkerActor

MOST_TRAILS = 6
TRACES_LAST = 2.5, 3.0
"""How many seconds frame dots last, and how many other traces do."""
TRACES_TO_STUDY = 4.5, 9.0
"""Traces last longer in a lesson, which discusses them, and in a recording, whose last frame should show them."""
_NOTES_SCALE = 14
"""A plan's speeds are written only above this many pixels per metre, or they would crowd the route."""


def _trailed(cast: Cast) -> Iterable[WalkerActor]:
    """Return the walker in focus and the first few others, each once."""
    first_few = islice(cast.lane.world.walkers.values(), MOST_TRAILS)
    return dict.fromkeys([cast.walker, *first_few])


def draw_stage(
    canvas: Canvas,
    ground: GroundLayer,
    backdrop: CachedSurface,
    casts: Sequence[Cast],
    future: Future | None,
    outside: bool,
) -> None:
    """Paint the whole canvas. `outside` is whether it is seen from outside the scene's camera."""
    camera = canvas.camera
    first = casts[0]
    tuned = None
    if future:
        tuned = next((cast for cast in casts if cast.index == future.lane), None)
    doors = _doors_in_view(canvas, first)
    planned = not tuned and "plan" not in first.hidden
    unit = first.unit("m/s")
    plans = _plans(canvas, first, unit) if planned else {}

    paint = partial(_draw_backdrop, canvas, ground, doors, plans.values())
    backdrop.draw(canvas.surface, canvas.surface.get_rect(), (ground, camera, plans), paint)
    for cast in casts:
        for rect in figure_rects(cast, camera, canvas.time):
            canvas.labels.keep_clear(rect)

    skids = []
    if future and tuned and future.is_ready:
        draw_future(canvas, future, _pet_path_colour(canvas, future, tuned))
    else:
        for cast in casts:
            with_plan = planned and cast is first
            skids += _draw_ground_marks(canvas, cast, with_plan, with_dots=not future)
    marks_labels = draw_measures(canvas, casts)
    wants_notes = first.in_lesson or not first.simple
    notes_fit = camera.scale > _NOTES_SCALE * canvas.style.scale
    if wants_notes and notes_fit and first.walker in plans:
        route_marks.write_notes(canvas, plans[first.walker])
    for cast in casts:
        _draw_aims(canvas, cast, tuning=future is not None, outside=outside)

    draw_actors(canvas, casts, doors, skids)
    for write in marks_labels:
        write()
    if future and tuned and tuned.walker.name in tuned.lane.world.controllers:
        _draw_tuned_player(canvas, future, tuned.walker, tuned.lane.world.scene)


def _plans(canvas: Canvas, cast: Cast, unit: str) -> dict[WalkerActor, route_marks.Marks]:
    """Return the marks for the plan ahead of each walker who has one."""
    plans = {}
    for walker in _trailed(cast):
        if walker.name not in cast.lane.world.navigators:
            continue
        forecast = walker.forecasts.at(canvas.time)
        if forecast:
            plans[walker] = route_marks.marks_ahead(canvas, unit, forecast)
    return plans


def _pet_path_colour(canvas: Canvas, future: Future, tuned: Cast) -> RGB | None:
    """Return the colour of the pet's path in a preview, or None if the path is left out."""
    if tuned.view == "side" and future.changes(tuned.walker.name):
        return None  # the arcs of a jump are hard to read among a pet's paths
    pet = tuned.readings.pet
    if not pet:
        return None
    return tuned.colour_of(pet, canvas.theme)


def _draw_tuned_player(canvas: Canvas, future: Future, player: WalkerActor, scene: Scene) -> None:
    """Draw a player's box while its size is tuned, and his jump while a setting that shapes it is."""
    if "size" in future.changes(player.name):
        box = scene.box_of(player.name)
        x, y = player.position_at(canvas.time)
        rect = rect_of(canvas.camera, Bounds(x + box.left, x + box.right, y + box.top, y + box.bottom))
        pygame.draw.rect(canvas.surface, canvas.theme.accent, rect, canvas.style.px(2))
    elif future.changes_jump(player) and future.preview.scene.view == "side":
        draw_jump(canvas, future.latest or future.preview, player)


def _doors_in_view(canvas: Canvas, cast: Cast) -> list[DoorPose]:
    left, right, top, bottom = canvas.camera.bounds(1.5 * canvas.camera.scale)
    poses = []
    for door in cast.lane.world.doors.values():
        ax, ay = door.way.a
        bx, by = door.way.b
        if max(ax, bx) > left and min(ax, bx) < right and max(ay, by) > top and min(ay, by) < bottom:
            poses.append(door_pose(door, canvas.time, cast.walker))
    return poses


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
    camera = canvas.camera
    time = canvas.time
    dots_last, lasting = TRACES_LAST
    is_recorded_once = cast.simple and cast.lap == math.inf
    if cast.in_lesson or is_recorded_once:
        dots_last, lasting = TRACES_TO_STUDY
    trails = "trails" not in cast.hidden
    skids = []
    for walker in _trailed(cast):
        if trails and not walker.side_view and camera.scale >= SMALLEST_FIGURE_SCALE:
            doors = cast.doors_near(walker.position_at(time), 15)
            skids += traces.draw_footprints(canvas, walker, doors, lasting)
        navigator = cast.lane.world.navigators.get(walker.name)
        if with_plan and navigator:
            route_marks.draw_recent_moves(canvas, walker, lasting, gentle_too=cast.in_lesson)
        order = navigator.destination.at(time) if navigator else None
        if order:
            goal = camera.to_screen(order.end.at)
            shapes.oval(canvas.surface, canvas.theme.text, goal, camera.scale * 0.24, camera.squash, ring=2)
        if trails and with_dots:
            _draw_dots(canvas, cast, walker, dots_last)
    return skids


def _draw_dots(canvas: Canvas, cast: Cast, walker: WalkerActor, seconds: float) -> None:
    """Draw the frame dots of a walker and of his pet."""
    theme = canvas.theme
    readings = cast.readings_of(walker)
    frames = readings.frames(canvas.time - seconds, canvas.time)
    for actor, column in ((readings.pet, Column.PET_X), (walker, Column.X)):
        if actor and actor is not cast.lane.world.camera:
            colour = mix(cast.colour_of(actor, theme), theme.text, 0.35)
            traces.draw_frame_dots(canvas, frames, column, colour, seconds)


def _draw_aims(canvas: Canvas, cast: Cast, tuning: bool, outside: bool) -> None:
    """Draw the followers' aim marks, and the camera's frame.

    In the view through a camera, its marks are drawn only during tuning, on request, or in a recording about it.
    """
    world = cast.lane.world
    followers = []
    if cast.readings.pet:
        followers.append(cast.readings.pet)
    if outside and world.camera and world.camera not in followers:
        followers.append(world.camera)

    for pet in followers:
        is_camera = pet is world.camera
        if is_camera and CAMERA in cast.hidden:
            continue
        colour = cast.colour_of(pet, canvas.theme)
        is_the_subject = cast.simple and pet is cast.actor
        if is_camera and is_the_subject and not outside:
            aim_marks.draw_centre(canvas, pet, colour)
        if not is_camera or tuning or outside or is_the_subject or world.scene.aim_marks:
            aim_marks.draw_aim(canvas, pet, colour)
            aim_marks.draw_restraints(canvas, pet, colour)
        if is_camera and outside and world.scene.has_camera:
            aim_marks.draw_frame(canvas, pet, colour)
