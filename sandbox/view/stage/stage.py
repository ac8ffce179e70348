"""One stage: the ground, and on it the actors of one lane, or of several as ghosts."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice

from pygame import Rect, Surface

from sandbox.lanes.preview import Preview
from sandbox.lanes.readings import Column, length_text
from sandbox.motion.geometry import Point, lerp_point
from sandbox.motion.runs import State
from sandbox.view import shapes
from sandbox.view.camera import DEPTH, Camera
from sandbox.view.cast import Cast
from sandbox.view.figures.door import door_pieces, draw_sill
from sandbox.view.figures.dragon import dragon_centre, dragon_puppet
from sandbox.view.figures.poses import PetPose, WalkerPose, pet_pose, walker_pose
from sandbox.view.figures.puppet import Puppet, Sprite
from sandbox.view.figures.walker import walker_puppet
from sandbox.view.stage import aim_marks, route_marks, traces
from sandbox.view.stage.future import draw_future
from sandbox.view.stage.ground import Ground
from sandbox.view.stage.labels import Labels
from sandbox.view.stage.measures import draw_measures
from sandbox.view.style import RGB, WHITE, Style, mix
from sandbox.view.surfaces import Held
from sandbox.world.actor import AnyActor
from sandbox.world.doors import Door
from sandbox.world.pet import Pet
from sandbox.world.walker import Walker

SMALLEST_FIGURE_SCALE = 9
"""With fewer pixels to a metre, or with more actors in sight than MOST_FIGURES, they are drawn as dots."""
MOST_FIGURES = 24
MOST_TRAILS = 6
VISIBLE_DRIFT = 0.005
GHOST_ALPHA = 0.72
TRACES_LAST, TRACES_IN_A_LESSON = (2.5, 3.0), (4.5, 9.0)
"""Seconds, for the dots and for the rest. A lesson speaks of them after he has stopped."""


@dataclass(frozen=True, eq=False)
class Future:
    """A lane's whole run, shown in place of the plan ahead while it is tuned."""

    preview: Preview
    ghost: Preview | None
    lane: int


@lru_cache(maxsize=4)
def _sprite(build: Callable[..., Puppet], pose: WalkerPose | PetPose, colour: RGB, camera: Camera) -> Sprite:
    """Lanes often differ in one actor only, and then they share the other's picture."""
    return build(pose, colour, camera.scale).sprite(camera.to_screen(pose.at))


def _trailed(cast: Cast) -> Iterable[Walker]:
    return dict.fromkeys([cast.walker, *islice(cast.lane.world.walkers.values(), MOST_TRAILS)])


class Stage:
    """Draws one picture."""

    def __init__(self, surface: Surface, style: Style, camera: Camera, time: float) -> None:
        self.surface, self.style, self.camera, self.time = surface, style, camera, time
        self.labels = Labels(surface, style)
        self._standing: list[tuple[float, Callable[[], None]]] = []
        self._captions: list[Callable[[], None]] = []

    def draw(
        self, ground: Ground, backdrop: Held, casts: Sequence[Cast], future: Future | None, outside: bool
    ) -> None:
        tuned = next((cast for cast in casts if future and cast.index == future.lane), None)
        doors, planned = casts[0].lane.world.doors.values(), not tuned and "plan" not in casts[0].hidden
        plans = {
            walker: route_marks.marks_ahead(self.style, self.camera.scale, forecast, self.time)
            for walker in _trailed(casts[0])
            if planned
            and walker.name in casts[0].lane.world.navigators
            and (forecast := walker.forecasts.at(self.time))
        }
        paint = partial(self._draw_backdrop, ground, doors, plans.values())
        backdrop.draw(self.surface, self.surface.get_rect(), (ground, self.camera, plans), paint)
        for door in doors:
            self._standing += door_pieces(self.surface, self.style.theme, self.camera, door, self.time)
        for cast in casts:
            if self.camera.sees(at := cast.walker.position_at(self.time)):
                (x, y), size = self.camera.to_screen(at), self.camera.scale
                self.labels.keep_clear(Rect(x - 0.35 * size, y - 1.6 * size, 0.7 * size, 1.6 * size))
        if future and tuned:
            pet = tuned.colour_of(tuned.readings.pet, self.style.theme) if tuned.readings.pet else None
            draw_future(self.surface, self.style, self.camera, future.preview, future.ghost, self.labels, pet)
        else:
            for cast in casts:
                self._draw_ground_marks(cast, with_plan=planned and cast is casts[0])
        draw_measures(self.surface, self.style, self.camera, casts[0], self.labels, self.time)
        if (marks := plans.get(casts[0].walker)) and self.camera.scale > 14 * self.style.scale:
            route_marks.write_notes(self.labels, self.style, self.camera, marks)
        for cast in casts:
            self._draw_aims(cast, tuning=future is not None, outside=outside)
            self._add_actors(cast, GHOST_ALPHA if len(casts) > 1 else 1.0)
        for _, draw in sorted(self._standing, key=lambda piece: piece[0]):
            draw()
        for caption in self._captions:
            caption()

    def _draw_backdrop(
        self, ground: Ground, doors: Iterable[Door], plans: Iterable[route_marks.Marks]
    ) -> None:
        """What stays the same from frame to frame, if the camera does."""
        ground.draw(self.surface, self.camera)
        for door in doors:
            draw_sill(self.surface, self.style.theme, self.camera, door)
        for marks in plans:
            route_marks.draw_marks(self.surface, self.style, self.camera, marks)

    def _draw_ground_marks(self, cast: Cast, with_plan: bool) -> None:
        surface, style, camera, time = self.surface, self.style, self.camera, self.time
        dots_last, lasting = TRACES_IN_A_LESSON if cast.in_lesson else TRACES_LAST
        for walker in _trailed(cast):
            if camera.scale >= SMALLEST_FIGURE_SCALE:
                doors = self._doors_near(cast, walker.position_at(time), 15)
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
                    DEPTH,
                    ring=2,
                )
            readings = cast.readings_of(walker)
            frames = readings.frames(time - dots_last, time)
            for actor, column in ((readings.pet, Column.PET_X), (walker, Column.X)):
                if actor and actor is not cast.lane.world.camera:
                    colour = mix(cast.colour_of(actor, style.theme), style.theme.text, 0.35)
                    traces.draw_frame_dots(surface, style, camera, frames, column, colour, time, dots_last)

    def _draw_aims(self, cast: Cast, tuning: bool, outside: bool) -> None:
        """Through the camera its own marks would spoil the view, so they show only on request."""
        canvas, world = (self.surface, self.style, self.camera), cast.lane.world
        followers = [cast.readings.pet, *([world.camera] if outside else [])]
        for pet in filter(None, dict.fromkeys(followers)):
            colour = cast.colour_of(pet, self.style.theme)
            if pet is not world.camera or tuning or outside or world.scene.aim_marks:
                aim_marks.draw_aim(*canvas, pet, self.time, colour)
            if pet is world.camera and outside and world.scene.has_camera:
                self._captions.append(
                    partial(aim_marks.draw_frame, *canvas, pet, self.time, colour, self.labels)
                )

    def _add_actors(self, cast: Cast, alpha: float) -> None:
        camera, world = self.camera, cast.lane.world
        seen = [
            (actor, at)
            for actor in world.actors.values()
            if actor is not world.camera and camera.sees(at := actor.position_at(self.time))
        ]
        as_dots = camera.scale < SMALLEST_FIGURE_SCALE or len(seen) > MOST_FIGURES
        named = len(world.walkers) > 1 or len(world.scene.pet) > 1
        for actor, at in seen:
            colour = cast.colour_of(actor, self.style.theme)
            if as_dots:
                radius = self.style.px(4.5 if isinstance(actor, Walker) else 3)
                shapes.oval(self.surface, colour, camera.to_screen(at), radius)
            elif isinstance(actor, Walker):
                self._add_walker(cast, actor, colour, alpha)
            elif isinstance(actor, Pet):
                self._add_pet(cast, actor, colour, 0.4 if actor.model.plays_a_log else alpha)
            if len(seen) <= MOST_FIGURES:
                self._add_captions(cast, actor, at, colour, named)

    def _doors_near(self, cast: Cast, at: Point, reach: float = 1.0) -> list[Door]:
        return [
            door for door in islice(cast.lane.world.doors.values(), 200) if door.way.distance_to(at) < reach
        ]

    def _add_walker(self, cast: Cast, walker: Walker, colour: RGB, alpha: float) -> None:
        doors = self._doors_near(cast, walker.position_at(self.time))
        pose, camera = walker_pose(walker, self.time, doors, cast.lap), self.camera
        self._shadow(pose.at, 0.34, 0.5 * alpha)
        sprite = _sprite(walker_puppet, pose, colour, camera)
        self._standing.append((pose.at[1], partial(sprite.draw, self.surface, alpha)))
        self._standing.append(
            (pose.at[1] + 0.01, partial(traces.draw_dust, self.surface, camera, walker, self.time))
        )
        if pose.alarm:
            mark = "!!" if pose.alarm is State.EMERGENCY else "!"
            theme, above = self.style.theme, camera.to_screen(pose.at, 2.3)
            self._captions.append(
                partial(
                    self.labels.tag,
                    mark,
                    (above[0], above[1] - self.style.px(4)),
                    theme.window,
                    theme.of_state(pose.alarm),
                )
            )

    def _add_pet(self, cast: Cast, pet: Pet, colour: RGB, alpha: float) -> None:
        pose = pet_pose(pet, self.time, cast.lap)
        sprite = _sprite(dragon_puppet, pose, colour, self.camera)
        self._shadow(pose.at, 0.26, 0.35 * alpha)
        self._standing.append(
            (-math.inf, partial(self._tether, pose, pet.walker.position_at(self.time), colour))
        )
        if alpha == 1 and self._drift(cast, pet) * self.camera.scale > 6:
            should_be = cast.lane.should_be(pet.name, self.time)
            (x, y), (to_x, to_y) = map(self.camera.to_screen, (pose.at, should_be))
            if self.camera.sees(should_be):
                ghost = partial(sprite.draw, self.surface, 0.25, (to_x - x, to_y - y))
                self._standing.append((should_be[1] - 0.3, ghost))
        self._standing.append((pose.at[1] - 0.05, partial(sprite.draw, self.surface, alpha)))

    def _add_captions(self, cast: Cast, actor: AnyActor, at: Point, colour: RGB, named: bool) -> None:
        surface, style, theme = self.surface, self.style, self.style.theme
        here = self.camera.to_screen(at)
        if (drift := self._drift(cast, actor)) > VISIBLE_DRIFT:
            there = self.camera.to_screen(cast.lane.should_be(actor.name, self.time))
            ink = colour if cast.tinted else theme.bad
            shapes.line(surface, ink, here, there, style.px(2))
            shapes.oval(surface, ink, here, style.px(3))
            shapes.oval(surface, ink, there, style.px(5), DEPTH, ring=style.px(1.4))
            x, y = lerp_point(here, there, 0.5)
            self._captions.append(
                partial(
                    self.labels.tag,
                    f"{actor.name} {length_text(drift)} off",
                    (x, y + style.px(17)),
                    ink,
                    size=11,
                )
            )
        if words := actor.speech.at(self.time):
            above = self.camera.to_screen(at, 2.2)
            self._captions.append(
                partial(self.labels.tag, words, (above[0], above[1] - style.px(6)), (28, 37, 48), WHITE, 13)
            )
        if named:
            below = here[0], here[1] + self.camera.scale * 0.2 + style.px(10)
            self._captions.append(partial(self.labels.note, actor.name, below, mix(colour, theme.text, 0.4)))

    def _drift(self, cast: Cast, actor: AnyActor) -> float:
        return 0.0 if "drift" in cast.hidden else cast.lane.drift(actor.name, self.time)

    def _shadow(self, at: Point, radius: float, alpha: float) -> None:
        camera = self.camera
        shapes.oval(
            self.surface, self.style.theme.shadow, camera.to_screen(at), radius * camera.scale, 0.5, alpha
        )

    def _tether(self, pose: PetPose, walker_at: Point, colour: RGB) -> None:
        """A ring where it truly is, a line up to it, and its lag along the ground."""
        surface, camera, px, centre = self.surface, self.camera, self.style.px, dragon_centre(pose)
        spot, faint = camera.to_screen(pose.at), mix(self.style.theme.ground, colour, 0.55)
        if pose.gap > 0.05:
            shapes.line(surface, faint, spot, camera.to_screen((pose.at[0] + centre.x, pose.at[1]), centre.z))
            shapes.line(
                surface, colour, spot, camera.to_screen(walker_at), max(min(camera.scale * 0.07, px(5)), 2)
            )
        shapes.oval(
            surface,
            colour,
            spot,
            min(max(camera.scale * 0.17, 4), px(16)),
            DEPTH,
            ring=max(min(camera.scale * 0.045, px(3)), 1.5),
        )
