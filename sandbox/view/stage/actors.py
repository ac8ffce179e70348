"""Draws the actors and doors from back to front, and then their labels on top."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice

from pygame import Rect, Surface

from sandbox.lanes.lane import VISIBLE_DRIFT
from sandbox.lanes.readings import length_text
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point, lerp_point
from sandbox.motion.runs import State
from sandbox.view import shapes
from sandbox.view.camera import HEIGHT, Camera, in_metres
from sandbox.view.cast import Cast
from sandbox.view.figures.door import door_pieces
from sandbox.view.figures.dragon import dragon_centre, dragon_puppet
from sandbox.view.figures.poses import PetPose, WalkerPose, pet_pose, walker_pose
from sandbox.view.figures.puppet import Puppet, Sprite
from sandbox.view.figures.walker import walker_puppet
from sandbox.view.stage import traces
from sandbox.view.stage.labels import Labels
from sandbox.view.style import RGB, WHITE, Style, mix
from sandbox.world.actor import AnyActor
from sandbox.world.declarations import Input
from sandbox.world.doors import Door
from sandbox.world.pet import Pet
from sandbox.world.walker import WalkerActor

SMALLEST_FIGURE_SCALE = 9
"""Below this many pixels per metre, or with more than `MOST_FIGURES` in view, actors are drawn as dots."""
MOST_FIGURES = 24
_LARGEST_FIGURE_SCALE = 2000
"""Above this, a figure is larger than the screen and too costly to paint, so it is a dot too."""
_SHADOW_REACH = 4.0


@lru_cache(maxsize=4)
def _sprite(build: Callable[..., Puppet], pose: WalkerPose | PetPose, colour: RGB, camera: Camera) -> Sprite:
    """Return an actor's sprite. It is cached, because an actor often has the same pose in several lanes."""
    return build(pose, colour, camera.scale).sprite(camera.to_screen(pose.at))


def figure_rects(cast: Cast, camera: Camera, time: float) -> Iterator[Rect]:
    """Yield roughly the pixels that the first few figures cover, which text should keep clear of."""
    world, size = cast.lane.world, camera.scale * cast.walker.figure_metre / cast.metre
    for actor in islice(chain([cast.walker], world.actors.values()), MOST_FIGURES):
        if actor is not world.camera and camera.sees(at := actor.position_at(time)):
            x, y = camera.to_screen(at)
            half, top, height = (0.35, 1.6, 1.6) if isinstance(actor, WalkerActor) else (0.5, 1.6, 1.0)
            yield Rect(x - half * size, y - top * size, 2 * half * size, height * size)


class Actors:
    def __init__(self, surface: Surface, style: Style, camera: Camera, time: float, labels: Labels) -> None:
        self.surface, self.style, self.camera, self.time, self.labels = surface, style, camera, time, labels
        self._standing: list[tuple[float, Callable[[], None]]] = []
        """What stands on the ground, each with its y in metres."""
        self._captions: list[Callable[[], None]] = []

    def draw(self) -> None:
        for _, draw in sorted(self._standing, key=lambda piece: piece[0]):
            draw()
        for caption in self._captions:
            caption()
        # Cycles would keep sprites until a collection, which drops a frame.
        self._standing, self._captions = ([], [])

    def add_door(self, door: Door) -> None:
        self._standing += door_pieces(self.surface, self.style.theme, self.camera, door, self.time)

    def add(self, cast: Cast, alpha: float) -> None:
        camera, world = self.camera, cast.lane.world
        seen = [
            (actor, at)
            for actor in world.actors.values()
            if actor is not world.camera and camera.sees(at := actor.position_at(self.time))
        ]
        named = len(world.walkers) > 1 or len(world.scene.pet) > 1
        for actor, at in seen:
            colour = cast.colour_of(actor, self.style.theme)
            scale = (
                camera.per_unit
                * (actor.walker if isinstance(actor, Pet) else world.walkers[actor.name]).figure_metre
            )
            if not SMALLEST_FIGURE_SCALE <= scale <= _LARGEST_FIGURE_SCALE or len(seen) > MOST_FIGURES:
                radius = self.style.px(4.5 if isinstance(actor, WalkerActor) else 3)
                shapes.oval(self.surface, colour, camera.to_screen(at), radius)
            elif isinstance(actor, WalkerActor):
                self._add_walker(cast, actor, colour, alpha)
            elif isinstance(actor, Pet):
                self._add_pet(cast, actor, colour, 0.4 if actor.model.input is Input.LOG else alpha)
            if len(seen) <= MOST_FIGURES:
                self._add_captions(cast, actor, at, colour, named)

    def _add_walker(self, cast: Cast, walker: WalkerActor, colour: RGB, alpha: float) -> None:
        doors = cast.doors_near(walker.position_at(self.time), 2)
        pose, camera = walker_pose(walker, self.time, doors, cast.lap, cast.view), self.camera.metric
        self._shadow(cast, pose.at, 0.34 * pose.size, 0.5 * alpha)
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
        doors = cast.doors_near(pet.walker.position_at(self.time), 2)
        pose, camera = pet_pose(pet, self.time, doors, cast.lap), self.camera.metric
        sprite = _sprite(dragon_puppet, pose, colour, camera)
        self._shadow(cast, pose.at, 0.26 * pose.size, 0.35 * alpha)
        self._standing.append(
            (-math.inf, partial(self._tether, pose, pet.leader.position_at(self.time), colour))
        )
        if alpha == 1 and self._drift(cast, pet) * self.camera.per_unit > 6:
            should_be = in_metres(cast.lane.should_be(pet.name, self.time), pet.metre)
            (x, y), (to_x, to_y) = map(camera.to_screen, (pose.at, should_be))
            if camera.sees(should_be):
                ghost = partial(sprite.draw, self.surface, 0.25, (to_x - x, to_y - y))
                self._standing.append((-2e9 if pet.side_view else should_be[1] - 0.3, ghost))
        depth = -1e9 if pet.side_view else pose.at[1] - 0.05  # from the side, it flies behind the walkers
        self._standing.append((depth, partial(sprite.draw, self.surface, alpha)))

    def _add_captions(self, cast: Cast, actor: AnyActor, at: Point, colour: RGB, named: bool) -> None:
        surface, style, theme = self.surface, self.style, self.style.theme
        here = self.camera.to_screen(at)
        if (drift := self._drift(cast, actor)) > VISIBLE_DRIFT * cast.metre:
            there = self.camera.to_screen(cast.lane.should_be(actor.name, self.time))
            ink = colour if cast.tinted else theme.bad
            shapes.line(surface, ink, here, there, style.px(2))
            shapes.oval(surface, ink, here, style.px(3))
            shapes.oval(surface, ink, there, style.px(5), self.camera.y_scale, ring=style.px(1.4))
            (x, y), reference = lerp_point(here, there, 0.5), cast.lane.spec.scene.reference
            text = f"{actor.name} {length_text(drift, cast.pixels_per_metre)} off vs {reference.label}"
            if not cast.simple:
                self._captions.append(partial(self.labels.tag, text, (x, y + style.px(17)), ink, size=11))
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

    def _shadow(self, cast: Cast, at: Point, radius: float, alpha: float) -> None:
        """Draw a shadow at a point in metres. In the side view it falls on the floor below, and fades with height."""
        camera, (x, y), metre = self.camera.metric, at, cast.metre
        if camera.view == "side":
            below = Bounds(x * metre, x * metre, (y - 0.01) * metre, (y + _SHADOW_REACH) * metre)
            tops = [wall.top / metre for wall in cast.lane.world.scene.walls.within(below)]
            floor = min((top for top in tops if top >= y - 0.01), default=y + _SHADOW_REACH)
            y, alpha = floor + 0.03, alpha * (1 - (floor - y) / _SHADOW_REACH)
        squash = min(camera.squash, 0.5)
        shapes.oval(
            self.surface,
            self.style.theme.shadow,
            camera.to_screen((x, y)),
            radius * camera.scale,
            squash,
            alpha,
        )

    def _tether(self, pose: PetPose, leader_at: Point, colour: RGB) -> None:
        """Draw a ring at the pet's true position, a line from there up to its figure, and a line to its leader."""
        surface, camera, px, centre = self.surface, self.camera.metric, self.style.px, dragon_centre(pose)
        spot, faint = camera.to_screen(pose.at), mix(self.style.theme.ground, colour, 0.55)
        size = camera.scale * pose.size
        if pose.gap > 0.05:
            shapes.line(surface, faint, spot, (spot[0] + centre.x * size, spot[1] - centre.z * HEIGHT * size))
            shapes.line(
                surface,
                colour,
                spot,
                self.camera.to_screen(leader_at),
                max(min(camera.scale * 0.07, px(5)), 2),
            )
        shapes.oval(
            surface,
            colour,
            spot,
            min(max(camera.scale * 0.17, 4), px(16)),
            camera.y_scale,
            ring=max(min(camera.scale * 0.045, px(3)), 1.5),
        )
