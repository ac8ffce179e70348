"""Draws the actors and doors from back to front, and then their labels on top."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice

from pygame import Rect

from sandbox.lanes.lane import VISIBLE_DRIFT
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point, clamp, lerp_point
from sandbox.motion.runs import State
from sandbox.scene.walls import Walls
from sandbox.view import shapes
from sandbox.view.camera import HEIGHT, Camera, in_metres
from sandbox.view.cast import Cast
from sandbox.view.figures.door import DoorPose, door_pieces
from sandbox.view.figures.dragon import dragon_centre, dragon_puppet
from sandbox.view.figures.poses import PetPose, WalkerPose, pet_pose, walker_pose
from sandbox.view.figures.puppet import Puppet, Sprite
from sandbox.view.figures.walker import walker_puppet
from sandbox.view.stage import traces
from sandbox.view.stage.canvas import Canvas
from sandbox.view.stage.effects import draw_effects
from sandbox.view.stage.walls import rect_of
from sandbox.view.style import RGB, WHITE, mix
from sandbox.world.actor import AnyActor
from sandbox.world.declarations import Input
from sandbox.world.pet import Pet
from sandbox.world.walker import WalkerActor

SMALLEST_FIGURE_SCALE = 9
"""Below this many pixels per metre, or with more than `MOST_FIGURES` in view, actors are drawn as dots."""
MOST_FIGURES = 24
_LARGEST_FIGURE_SCALE = 2000
"""Above this, a figure is larger than the screen and too costly to paint, so it is a dot too."""
_DRIFT_TAG = "{actor} {distance} off vs {rate}"
_SHADOW_REACH = 4.0
"""In the side view, a shadow has faded away when its figure is this many metres above the floor."""
_OVERLAID_ALPHA = 0.72
_LOGGED_ALPHA = 0.4
"""A pet that only replays a log is faint, so that the pet which is compared with it shows through."""
_LEAST_GHOST_DRIFT = 6
"""A faint copy shows where a pet should be, once it has drifted by more than this many pixels."""
_SIDE_PET_DEPTH = -1e9
"""In the side view, a pet flies behind every walker."""
_SIDE_GHOST_DEPTH = 2 * _SIDE_PET_DEPTH
_SPEECH_INK = (28, 37, 48)
_SPEECH_SIZE = 13
_SPOT_RADIUS = 0.55
"""The radius in metres of the ring that marks where words were left. It is wider than a figure's feet."""


@lru_cache(maxsize=4)
def _sprite(build: Callable[..., Puppet], pose: WalkerPose | PetPose, colour: RGB, camera: Camera) -> Sprite:
    """Return an actor's sprite. It is cached, because an actor often has the same pose in several lanes."""
    puppet = build(pose, colour, camera.scale)
    return puppet.sprite(camera.to_screen(pose.at))


def figure_rects(cast: Cast, camera: Camera, time: float) -> Iterator[Rect]:
    """Yield roughly the pixels that the first few figures cover, which text should keep clear of."""
    world = cast.lane.world
    size = camera.scale * cast.walker.figure_metre / cast.metre
    actors = chain([cast.walker], world.actors.values())
    for actor in islice(actors, MOST_FIGURES):
        if actor is world.camera:
            continue
        at = actor.position_at(time)
        if not camera.sees(at):
            continue
        x, y = camera.to_screen(at)
        if isinstance(actor, WalkerActor):
            yield Rect(x - 0.35 * size, y - 1.6 * size, 0.7 * size, 1.6 * size)
        else:
            yield Rect(x - 0.5 * size, y - 2.3 * size, size, 1.7 * size)


def draw_actors(
    canvas: Canvas, casts: Sequence[Cast], doors: Iterable[DoorPose], skids: list[traces.Skid]
) -> None:
    queue = _DrawQueue(canvas)
    alpha = _OVERLAID_ALPHA if len(casts) > 1 else 1.0
    for cast in casts:
        queue.add(cast, alpha)
    for door in doors:
        queue.standing += door_pieces(canvas.surface, canvas.theme, canvas.camera, door, queue.places)
    traces.draw_skids(canvas, skids)  # a stop leaves them right under him, where his shadow would hide them
    for _, draw in sorted(queue.standing, key=lambda piece: piece[0]):
        draw()
    for write in queue.captions:
        write()


class _DrawQueue:
    """Draws what lies on the ground under the actors at once, and collects the calls that draw the rest.

    No call may refer to the queue: the cycle would keep sprites until a garbage collection, which drops a frame.
    """

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.surface = canvas.surface
        self.camera = canvas.camera
        self.time = canvas.time
        self.standing: list[tuple[float, Callable[[], None]]] = []
        """What stands on the ground, each with its y in metres."""
        self.places: list[Point] = []
        """Where the actors are, in metres."""
        self.captions: list[Callable[[], None]] = []

    def add(self, cast: Cast, alpha: float) -> None:
        canvas = self.canvas
        world = cast.lane.world
        seen = self._in_view(cast)
        is_crowded = len(seen) > MOST_FIGURES
        named = len(world.walkers) > 1 or len(world.scene.pet) > 1
        for actor, at in seen:
            self.places.append(in_metres(at, cast.metre))
            colour = cast.colour_of(actor, canvas.theme)
            walker = actor.walker if isinstance(actor, Pet) else world.walkers[actor.name]
            scale = self.camera.per_unit * walker.figure_metre
            if is_crowded or not SMALLEST_FIGURE_SCALE <= scale <= _LARGEST_FIGURE_SCALE:
                radius = 4.5 if actor is walker else 3
                canvas.dot(colour, at, canvas.style.px(radius))
            elif isinstance(actor, WalkerActor):
                self._add_walker(cast, actor, colour, alpha)
            elif isinstance(actor, Pet):
                pet_alpha = _LOGGED_ALPHA if actor.model.input is Input.LOG else alpha
                self._add_pet(cast, actor, colour, pet_alpha)
            if not is_crowded:
                self._add_captions(cast, actor, at, colour, named)

    def _in_view(self, cast: Cast) -> list[tuple[AnyActor, Point]]:
        """Return each actor that is in view, with its position. The scene's camera has no figure."""
        world = cast.lane.world
        seen = []
        for actor in world.actors.values():
            if actor is world.camera:
                continue
            at = actor.position_at(self.time)
            if self.camera.sees(at):
                seen.append((actor, at))
        return seen

    def _add_walker(self, cast: Cast, walker: WalkerActor, colour: RGB, alpha: float) -> None:
        camera = self.camera.metric
        at = walker.position_at(self.time)
        doors = cast.doors_near(at, 2)
        pose = walker_pose(walker, self.time, doors, cast.lap, cast.view)
        self._shadow(cast, pose.at, 0.34 * pose.size, 0.5 * alpha)
        draw_effects(self.canvas, walker, colour, alpha)

        depth = pose.at[1]
        sprite = _sprite(walker_puppet, pose, colour, camera)
        self.standing.append((depth, partial(sprite.draw, self.surface, alpha)))
        dust = partial(traces.draw_dust, self.surface, camera, walker, self.time)
        self.standing.append((depth + 0.01, dust))
        if pose.alarm:
            theme = self.canvas.theme
            mark = "!!" if pose.alarm is State.EMERGENCY else "!"
            self._bubble(mark, at, theme.window, theme.of_state(pose.alarm), 12)

    def _add_pet(self, cast: Cast, pet: Pet, colour: RGB, alpha: float) -> None:
        pose = pet_pose(pet, self.time, cast.lap)
        sprite = _sprite(dragon_puppet, pose, colour, self.camera.metric)
        self._shadow(cast, pose.at, 0.26 * pose.size, 0.35 * alpha)
        tether = partial(_draw_tether, self.canvas, pose, pet.leader.position_at(self.time), colour)
        self.standing.append((-math.inf, tether))
        if alpha == 1 and self._drift(cast, pet) * self.camera.per_unit > _LEAST_GHOST_DRIFT:
            self._add_ghost(cast, pet, pose, sprite)
        depth = _SIDE_PET_DEPTH if pet.side_view else pose.at[1] - 0.05
        self.standing.append((depth, partial(sprite.draw, self.surface, alpha)))

    def _add_ghost(self, cast: Cast, pet: Pet, pose: PetPose, sprite: Sprite) -> None:
        """Add a faint copy of a pet that has drifted, at the place where it should be."""
        camera = self.camera.metric
        should_be = in_metres(cast.lane.should_be(pet.name, self.time), pet.metre)
        if not camera.sees(should_be):
            return
        x, y = camera.to_screen(pose.at)
        to_x, to_y = camera.to_screen(should_be)
        shift = to_x - x, to_y - y
        depth = _SIDE_GHOST_DEPTH if pet.side_view else should_be[1] - 0.3
        self.standing.append((depth, partial(sprite.draw, self.surface, 0.25, shift)))

    def _add_captions(self, cast: Cast, actor: AnyActor, at: Point, colour: RGB, named: bool) -> None:
        self._add_drift(cast, actor, at, colour)
        words = actor.speech.at(self.time)
        if words:
            self._add_words(words, actor, at)
        if named:
            canvas = self.canvas
            x, y = self.camera.to_screen(at)
            below = x, y + self.camera.scale * 0.2 + canvas.style.px(10)
            ink = mix(colour, canvas.theme.text, 0.4)
            self.captions.append(partial(canvas.labels.note, actor.name, below, ink))

    def _add_drift(self, cast: Cast, actor: AnyActor, at: Point, colour: RGB) -> None:
        """Draw a line from an actor that has drifted to where it should be, and tag the line with its length."""
        canvas = self.canvas
        px = canvas.style.px
        if cast.lane.reference and not cast.simple and "drift" not in cast.hidden:
            cast.words.expect(_DRIFT_TAG)
        drift = self._drift(cast, actor)
        has_drifted = drift > VISIBLE_DRIFT * cast.metre
        if not has_drifted:
            return
        should_be = cast.lane.should_be(actor.name, self.time)
        ink = colour if cast.tinted else canvas.theme.bad
        canvas.line(ink, at, should_be, px(2))
        canvas.dot(ink, at, px(3))
        canvas.ring(ink, should_be, px(5), px(1.4))
        if cast.simple:
            return
        reference = cast.lane.spec.scene.reference.label_in(cast.words)
        text = cast.words(_DRIFT_TAG, actor=actor.name, distance=cast.length(drift), rate=reference)
        x, y = self.camera.to_screen(lerp_point(at, should_be, 0.5))
        self.captions.append(partial(canvas.labels.tag, text, (x, y + px(17)), ink, size=11))

    def _add_words(self, words: str, actor: AnyActor, at: Point) -> None:
        """Write words over an actor's head, or beside a ring on the place at which they were left."""
        canvas = self.canvas
        place = actor.speech_places.at(self.time)
        if place is None:
            self._bubble(words, at, _SPEECH_INK, WHITE, _SPEECH_SIZE)
            return
        radius = clamp(self.camera.scale * _SPOT_RADIUS, canvas.style.px(6), canvas.style.px(40))
        canvas.ring(canvas.theme.text, place, radius, canvas.style.px(2))
        x, y = self.camera.to_screen(place)
        half_width = canvas.style.width(words, _SPEECH_SIZE, "bold") / 2
        beside = x + radius + half_width + canvas.style.px(12), y
        write = partial(canvas.labels.tag, words, beside, _SPEECH_INK, WHITE, _SPEECH_SIZE, always=True)
        self.captions.append(write)

    def _bubble(self, text: str, at: Point, ink: RGB, fill: RGB, size: float) -> None:
        """Write over an actor's head. It makes way for a pet that hovers there, but is never left out."""
        x, y = self.camera.to_screen(at, 2.25)
        centre = x, y - self.canvas.style.px(5)
        self.captions.append(partial(self.canvas.labels.tag, text, centre, ink, fill, size, always=True))

    def _drift(self, cast: Cast, actor: AnyActor) -> float:
        if "drift" in cast.hidden:
            return 0.0
        return cast.lane.drift(actor.name, self.time)

    def _shadow(self, cast: Cast, at: Point, radius: float, alpha: float) -> None:
        """Draw a shadow at a point in metres. In the side view it falls on the floor below, and fades with height."""
        camera = self.camera.metric
        metre = cast.metre
        x, y = at
        whole = self.surface.get_clip()
        if camera.view == "side":
            floor = _floor_under(cast.lane.world.scene.walls, (x * metre, y * metre), radius * metre, metre)
            if not floor:
                return
            top = floor.top / metre
            height = top - y
            alpha *= 1 - height / _SHADOW_REACH
            y = top + 0.03
            ledge = rect_of(self.camera, floor)
            self.surface.set_clip(whole.clip(ledge.x, whole.y, ledge.width, whole.height))
        centre = camera.to_screen((x, y))
        squash = min(camera.squash, 0.5)
        shapes.oval(self.surface, self.canvas.theme.shadow, centre, radius * camera.scale, squash, alpha)
        self.surface.set_clip(whole)


def _floor_under(walls: Walls, at: Point, radius: float, metre: float) -> Bounds | None:
    """Return the stretch of floor that a shadow falls on. A level's floor may be many walls with one top."""
    x, y = at
    tolerance = 0.01 * metre
    highest = y - tolerance
    near = walls.within(Bounds(x - radius, x + radius, highest, y + _SHADOW_REACH * metre))
    below = [wall for wall in near if wall.top >= highest]
    is_inside = any(wall.top < highest and wall.left < x < wall.right and not wall.one_way for wall in near)
    if is_inside or not below:
        return None
    top = min(wall.top for wall in below)
    floor = [wall for wall in below if wall.top < top + tolerance]
    left = min(wall.left for wall in floor)
    right = max(wall.right for wall in floor)
    return Bounds(left, right, top, top)


def _draw_tether(canvas: Canvas, pose: PetPose, leader_at: Point, colour: RGB) -> None:
    """Draw a ring at the pet's true position, a line from there up to its figure, and a line to its leader."""
    surface = canvas.surface
    camera = canvas.camera
    px = canvas.style.px
    spot = camera.metric.to_screen(pose.at)
    if pose.gap > 0.05:
        body = dragon_centre(pose) * camera.scale * pose.size
        faint = mix(canvas.theme.ground, colour, 0.55)
        shapes.line(surface, faint, spot, (spot[0], spot[1] - body.z * HEIGHT))
        line_width = clamp(camera.scale * 0.07, 2, px(5))
        shapes.line(surface, colour, spot, camera.to_screen(leader_at), line_width)
    radius = clamp(camera.scale * 0.17, 4, px(16))
    ring_width = clamp(camera.scale * 0.045, 1.5, px(3))
    shapes.oval(surface, colour, spot, radius, camera.y_scale, ring=ring_width)
