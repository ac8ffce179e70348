"""Draws one stage: the ground, with the actors of one lane or of several overlaid lanes."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice

from pygame import Surface

from sandbox.lanes.readings import Column, unit_text
from sandbox.scene.model import Scene
from sandbox.view import shapes
from sandbox.view.camera import Camera
from sandbox.view.cast import Cast
from sandbox.view.figures.door import draw_sill
from sandbox.view.stage import aim_marks, route_marks, traces
from sandbox.view.stage.actors import SMALLEST_FIGURE_SCALE, Actors, figure_rects
from sandbox.view.stage.future import Future, draw_future
from sandbox.view.stage.ground import GroundLayer
from sandbox.view.stage.jump_marks import draw_jump
from sandbox.view.stage.labels import Labels
from sandbox.view.stage.measures import draw_measures
from sandbox.view.stage.walls import draw_box
from sandbox.view.style import Style, mix
from sandbox.view.surfaces import CachedSurface
from sandbox.world.doors import Door
from sandbox.world.walker import WalkerActor

MOST_TRAILS = 6
GHOST_ALPHA = 0.72
TRACES_LAST, TRACES_IN_A_LESSON = (2.5, 3.0), (4.5, 9.0)
"""How many seconds frame dots last, and how many other traces do. A lesson keeps both longer, to discuss them."""


def _trailed(cast: Cast) -> Iterable[WalkerActor]:
    return dict.fromkeys([cast.walker, *islice(cast.lane.world.walkers.values(), MOST_TRAILS)])


class StagePainter:
    """Draws one stage at one instant."""

    def __init__(self, surface: Surface, style: Style, camera: Camera, time: float) -> None:
        self.surface, self.style, self.camera, self.time = surface, style, camera, time
        self.labels = Labels(surface, style)

    def draw(
        self,
        ground: GroundLayer,
        backdrop: CachedSurface,
        casts: Sequence[Cast],
        future: Future | None,
        outside: bool,
    ) -> None:
        tuned = next((cast for cast in casts if future and cast.index == future.lane), None)
        doors, planned = self._doors_in_view(casts[0]), not tuned and "plan" not in casts[0].hidden
        unit = unit_text("m/s", casts[0].pixels_per_metre)
        plans = {
            walker: route_marks.marks_ahead(self.style, self.camera, unit, forecast, self.time)
            for walker in _trailed(casts[0])
            if planned
            and walker.name in casts[0].lane.world.navigators
            and (forecast := walker.forecasts.at(self.time))
        }
        paint = partial(self._draw_backdrop, ground, doors, plans.values())
        backdrop.draw(self.surface, self.surface.get_rect(), (ground, self.camera, plans), paint)
        for cast in casts:
            for rect in figure_rects(cast, self.camera, self.time):
                self.labels.keep_clear(rect)
        if future and tuned:
            # The arcs of a jump are hard to read among a pet's paths.
            follower = (
                None if tuned.view == "side" and future.changes(tuned.walker.name) else tuned.readings.pet
            )
            pet = tuned.colour_of(follower, self.style.theme) if follower else None
            draw_future(self.surface, self.style, self.camera, future, self.time, self.labels, pet)
        else:
            for cast in casts:
                self._draw_ground_marks(cast, with_plan=planned and cast is casts[0], with_dots=not future)
        marks_on_top = draw_measures(self.surface, self.style, self.camera, casts, self.labels, self.time)
        noted = (casts[0].in_lesson or not casts[0].simple) and self.camera.scale > 14 * self.style.scale
        if noted and (marks := plans.get(casts[0].walker)):
            route_marks.write_notes(self.labels, self.style, self.camera, marks)
        for cast in casts:
            self._draw_aims(cast, tuning=future is not None, outside=outside)
        self._draw_actors(casts)
        for draw_label in marks_on_top:
            draw_label()
        if future and tuned and tuned.walker.name in tuned.lane.world.controllers:
            self._draw_tuned_player(future, tuned.walker, tuned.lane.world.scene)
        for cast in casts if outside else ():
            self._draw_frame(cast)

    def _draw_tuned_player(self, future: Future, player: WalkerActor, scene: Scene) -> None:
        """Draw a player's box while its size is tuned, and his jump while any other setting of his is."""
        canvas, changes = (self.surface, self.style, self.camera), future.changes(player.name)
        if "size" in changes:
            box, at = scene.box_of(player.name), player.position_at(self.time)
            draw_box(self.surface, self.camera, self.style.theme.accent, at, box, self.style.px(2))
        elif changes and future.preview.scene.view == "side":
            draw_jump(*canvas, future.preview, player, self.time, self.labels)

    def _doors_in_view(self, cast: Cast) -> list[Door]:
        left, right, top, bottom = self.camera.bounds(1.5 * self.camera.scale)
        return [
            door
            for door in cast.lane.world.doors.values()
            if max(xs := (door.way.a[0], door.way.b[0])) > left and min(xs) < right
            if max(ys := (door.way.a[1], door.way.b[1])) > top and min(ys) < bottom
        ]

    def _draw_actors(self, casts: Sequence[Cast]) -> None:
        actors = Actors(self.surface, self.style, self.camera, self.time, self.labels)
        for door in self._doors_in_view(casts[0]):
            actors.add_door(door)
        for cast in casts:
            actors.add(cast, GHOST_ALPHA if len(casts) > 1 else 1.0)
        actors.draw()

    def _draw_backdrop(
        self, ground: GroundLayer, doors: Iterable[Door], plans: Iterable[route_marks.Marks]
    ) -> None:
        """Draw the parts that don't change between frames while the camera is still: ground, door sills and plans."""
        ground.draw(self.surface, self.camera)
        for door in doors:
            draw_sill(self.surface, self.style.theme, self.camera, door)
        for marks in plans:
            route_marks.draw_marks(self.surface, self.style, self.camera, marks)

    def _draw_ground_marks(self, cast: Cast, with_plan: bool, with_dots: bool) -> None:
        """Draw a lane's marks on the ground. Frame dots are left out during tuning, as they would slow the slider."""
        surface, style, camera, time = self.surface, self.style, self.camera, self.time
        dots_last, lasting = TRACES_IN_A_LESSON if cast.in_lesson else TRACES_LAST
        trails = "trails" not in cast.hidden
        for walker in _trailed(cast):
            if trails and not walker.side_view and camera.scale >= SMALLEST_FIGURE_SCALE:
                doors = cast.doors_near(walker.position_at(time), 15)
                traces.draw_footprints(surface, style, camera, walker, time, doors, lasting)
            navigator = cast.lane.world.navigators.get(walker.name)
            if with_plan and navigator:
                route_marks.draw_braking_behind(surface, style, camera, walker, time, lasting, cast.in_lesson)
                if forecast := walker.forecasts.at(time):
                    route_marks.draw_move_under_way(surface, style, camera, forecast, time)
            if navigator and (order := navigator.destination.at(time)):
                shapes.oval(
                    surface,
                    style.theme.text,
                    camera.to_screen(order.end.at),
                    camera.scale * 0.24,
                    camera.squash,
                    ring=2,
                )
            if not (trails and with_dots):
                continue
            readings = cast.readings_of(walker)
            frames = readings.frames(time - dots_last, time)
            for actor, column in ((readings.pet, Column.PET_X), (walker, Column.X)):
                if actor and actor is not cast.lane.world.camera:
                    colour = mix(cast.colour_of(actor, style.theme), style.theme.text, 0.35)
                    traces.draw_frame_dots(surface, style, camera, frames, column, colour, time, dots_last)

    def _draw_aims(self, cast: Cast, tuning: bool, outside: bool) -> None:
        """Draw the followers' aim marks.

        In the view through a camera, that camera's marks are drawn only during tuning or on request.
        """
        canvas, world = (self.surface, self.style, self.camera), cast.lane.world
        followers = [cast.readings.pet, *([world.camera] if outside else [])]
        for pet in filter(None, dict.fromkeys(followers)):
            colour = cast.colour_of(pet, self.style.theme)
            if pet is not world.camera or tuning or outside or world.scene.aim_marks:
                aim_marks.draw_aim(*canvas, pet, self.time, colour)
                aim_marks.draw_restraints(*canvas, pet, self.time, colour, self.labels)

    def _draw_frame(self, cast: Cast) -> None:
        if (pet := cast.lane.world.camera) and cast.lane.world.scene.has_camera:
            colour = cast.colour_of(pet, self.style.theme)
            aim_marks.draw_frame(self.surface, self.style, self.camera, pet, self.time, colour, self.labels)
