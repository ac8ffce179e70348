"""The camera's projection of the scene in each view, and the rig that pans and zooms it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial, reduce
from typing import NamedTuple

from sandbox.coroutines import Behaviour
from sandbox.coroutines.scheduler import Scheduler
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Point, clamp, lerp
from sandbox.motion.springs import EndlessSpring
from sandbox.scene.model import CAMERA, Scene
from sandbox.world.pet import Pet

DEPTH = 0.6
"""Foreshortening: in the tilted view, a metre along y is drawn this fraction as long as a metre along x."""
HEIGHT = 0.86
"""A metre of a figure's height is drawn this fraction as long as a metre along x, except in the side view."""
STACKING_HEIGHT = 0.7
"""A pet flies this many metres above the one ahead of it in its line, when they are on one spot."""
_MOST_STACKED = 4
_Y_SCALES = {"tilted": DEPTH, "top": 1.0, "side": 1.0}
_SQUASHES = {"tilted": DEPTH, "top": 1.0, "side": 0.25}
SMALLEST_AREA = (8.0, 3.4)
_SMALLEST_SNUG_AREA = (2.5, 0.0)
FOLLOWED_HEIGHT = 3.1
"""The least height in metres of a view that follows a walker. It has room for a pet above his head."""
MOST_SCALE = 4000.0
"""The most pixels of the screen that a metre covers. An oval, such as a footprint, is painted whole, however large."""


class Margins(NamedTuple):
    """The room that figures need round the points that they stand on, in metres as they are drawn along x."""

    beside: float = 1.9
    above: float = 2.65
    below: float = 0.65

    def for_pets_of(self, scene: Scene) -> Margins:
        """Return the margins with room above for a line of pets that has gathered on one spot."""
        stacked = min(sum(pet.follows in scene.pet for pet in scene.pet.values()), _MOST_STACKED)
        return self._replace(above=self.above + stacked * STACKING_HEIGHT * HEIGHT)


ROOMY = Margins()
SNUG = Margins(1.2, 2.6, 0.35)


def in_metres(point: Point, metre: float) -> Point:
    return point[0] / metre, point[1] / metre


class Camera(NamedTuple):
    centre: Point
    """The point on the ground that is at the centre of the view."""
    scale: float
    """How many pixels of the screen a metre covers, whatever the scene's unit."""
    size: tuple[int, int]
    metre: float = 1.0
    """The length of a metre in the scene's unit. Points on the ground are in that unit, and heights in metres."""
    view: str = "tilted"

    @property
    def y_scale(self) -> float:
        """How long a length along y is drawn, as a fraction of the same length along x."""
        return _Y_SCALES[self.view]

    @property
    def squash(self) -> float:
        """The height of a circle that lies on the floor, as a fraction of its width."""
        return _SQUASHES[self.view]

    @property
    def per_unit(self) -> float:
        """How many pixels of the screen one of the scene's units covers."""
        return self.scale / self.metre

    @property
    def metric(self) -> Camera:
        """The same camera for points that are given in metres, as scenery is."""
        if self.metre == 1:
            return self
        return Camera(in_metres(self.centre, self.metre), self.scale, self.size, 1.0, self.view)

    @property
    def at_origin(self) -> Camera:
        """A camera of the same scale that draws the ground's origin at the pixel (0, 0)."""
        return self._replace(centre=(0, 0), size=(0, 0))

    def to_screen(self, point: Point, height: float = 0.0) -> Point:
        (x, y), scale, (width, tall), metre, view = self
        across = (point[0] - x) / metre
        down = (point[1] - y) / metre * _Y_SCALES[view]
        down -= height if view == "side" else height * HEIGHT
        return width / 2 + across * scale, tall / 2 + down * scale

    def to_ground(self, pixel: Point) -> Point:
        x, y = self.centre
        scale = self.per_unit
        width, tall = self.size
        return x + (pixel[0] - width / 2) / scale, y + (pixel[1] - tall / 2) / scale / self.y_scale

    def bounds(self, margin: float = 0.0) -> Bounds:
        """Return the part of the scene that is in view, with a margin in pixels."""
        far = self.size[0] + margin, self.size[1] + margin
        left, top = self.to_ground((-margin, -margin))
        right, bottom = self.to_ground(far)
        return Bounds(left, right, top, bottom)

    def showing(self, box: Bounds) -> Camera:
        """Return the camera moved just far enough to have the box in view."""
        x, y = self.centre
        seen = self.bounds()
        x += max(box.right - seen.right, 0) + min(box.left - seen.left, 0)
        y += max(box.bottom - seen.bottom, 0) + min(box.top - seen.top, 0)
        return self._replace(centre=(x, y))

    def within(self, box: Bounds) -> Camera:
        """Return the camera moved to see nothing beyond the box, or centred on it along an axis where it fits."""
        seen = self.bounds()
        x, y = self.centre

        def kept(at: float, half: float, low: float, high: float) -> float:
            return clamp(at, low + half, high - half) if high - low > 2 * half else (low + high) / 2

        return self._replace(centre=(kept(x, seen.right - x, *box[:2]), kept(y, seen.bottom - y, *box[2:])))

    def sees(self, point: Point, margin: float = 2.5) -> bool:
        x, y = self.to_screen(point)
        room = margin * self.scale + 10
        return -room < x < self.size[0] + room and -room < y < self.size[1] + room


class Framing(NamedTuple):
    """The area that a camera should show, in the scene's unit, whatever its size in pixels."""

    centre: Point
    width: float
    height: float
    """The height as it is drawn. The tilted view shortens y, so there it covers more ground than this."""
    metre: float = 1.0
    view: str = "tilted"

    @classmethod
    def of(cls, box: Bounds, metre: float, view: str) -> Framing:
        left, right, top, bottom = box
        centre = (left + right) / 2, (top + bottom) / 2
        return cls(centre, right - left, (bottom - top) * _Y_SCALES[view], metre, view)

    @property
    def bounds(self) -> Bounds:
        x, y = self.centre
        across = self.width / 2
        down = self.height / _Y_SCALES[self.view] / 2
        return Bounds(x - across, x + across, y - down, y + down)

    def including(self, other: Framing) -> Framing:
        """Return the smallest framing that contains both. That is `self` if it already contains `other`."""
        lefts, rights, tops, bottoms = zip(self.bounds, other.bounds, strict=True)
        both = Framing.of(Bounds(min(lefts), max(rights), min(tops), max(bottoms)), self.metre, self.view)
        return both if both.width + both.height > self.width + self.height + 1e-6 * self.metre else self

    def widened(self, margins: Margins) -> Framing:
        """Return the framing enlarged to a minimum size, so that a lone figure doesn't fill the stage."""
        width, height = SMALLEST_AREA if margins == ROOMY else _SMALLEST_SNUG_AREA
        return self._replace(
            width=max(self.width, width * self.metre), height=max(self.height, height * self.metre)
        )

    def with_room_for(self, lag: Point) -> Framing:
        """Return a framing that is large enough for two figures that are so many metres apart."""
        pair = frame_points([(0, 0), lag], 1.0, self.view, SNUG)
        return self._replace(
            width=max(self.width, pair.width * self.metre), height=max(self.height, pair.height * self.metre)
        )

    def camera(self, size: tuple[int, int]) -> Camera:
        scale = min(size[0] / self.width, size[1] / self.height) * self.metre
        return Camera(self.centre, clamp(scale, 1e-6, MOST_SCALE), size, self.metre, self.view)


def frame_scenes(scenes: Iterable[Scene], also: Iterable[Point] = (), margins: Margins = ROOMY) -> Framing:
    """Return a framing of the scenes' routes, doors, cues and walls, and of some further points.

    A scene's `zoom` replaces all of these.
    """
    points = list(also)
    walls = []
    metre = 1.0
    view = "tilted"
    room = margins
    for scene in scenes:
        metre = scene.metre
        view = scene.view
        room = margins.for_pets_of(scene)
        if scene.zoom:
            x, y, width, height = scene.zoom
            return Framing.of(Bounds(x, x + width, y, y + height), metre, view)
        points += [point.at for walker in scene.walker.values() for point in walker.route]
        points += [end for door in scene.door.values() for end in (door.from_, door.to)]
        points += [cue.to for cue in scene.cue if cue.to]
        points += [pet.start for pet in scene.followers.values() if pet.start]
        # A mark's label is drawn below the route.
        points += [(x, y + 0.8 * metre) for x, y in points[-1:] if scene.marks]
        if scene.walls.extent:
            walls.append(Framing.of(scene.walls.extent, metre, view))
    return reduce(Framing.including, walls, frame_points(points, metre, view, room)).widened(margins)


def frame_points(points: Iterable[Point], metre: float, view: str, margins: Margins = ROOMY) -> Framing:
    """Return a framing that contains the points, with room for a figure to stand on each."""
    xs, ys = zip(*points, strict=True)
    beside = margins.beside * metre
    above, below = (each * metre / _Y_SCALES[view] for each in margins[1:])
    box = Bounds(min(xs) - beside, max(xs) + beside, min(ys) - above, max(ys) + below)
    return Framing.of(box, metre, view)


def frame_camera(camera: Pet, time: float, view: str, in_a_strip: bool = False) -> Framing:
    """Return what a camera sees. A flat scene's own camera is centred on its position, as in a game.

    Any other is centred on its leader's chest and not on the ground. `in_a_strip` keeps the view's own camera
    nearer to its leader's y, as a strip has no room for that lag.
    """
    x, y = camera.position_at(time)
    metre = camera.metre
    if in_a_strip and camera.name != CAMERA:
        y = lerp(y, camera.leader.position_at(time)[1] - 0.25 * metre, 0.75)
    width = getattr(camera.settings, "width", SMALLEST_AREA[0] * metre)
    least = clamp(width / 3, min(width, FOLLOWED_HEIGHT * metre), SMALLEST_AREA[1] * metre)
    height = fixed_height(camera) or (least if view == "tilted" else width * 9 / 16)
    raised = 0.0 if view != "tilted" and camera.name == CAMERA else metre / _Y_SCALES[view]
    pixel = metre / MOST_SCALE
    return Framing((x, y - raised), max(width, pixel), max(height, pixel), metre, view)


def fixed_height(camera: Pet) -> float | None:
    """Return the height of a camera's frame, if that frame keeps its shape whatever the shape of the pane."""
    return getattr(camera.settings, "height", None)


class Rig:
    """Eases the view toward its subject with an endless spring, and applies the user's pan and zoom."""

    SPRING = EndlessSpring(time=1.1)
    ZOOM_SPRING = EndlessSpring(time=0.3)

    def __init__(self, subject: Framing) -> None:
        self.subject = self._eased = subject
        self._pan = self._eased_pan = 0j
        self._zoom = self._eased_zoom = 1.0
        self._scheduler = Scheduler()
        self._scheduler.start(self._glide())

    @property
    def framing(self) -> Framing:
        return self.by_hand(self._eased)

    def by_hand(self, framing: Framing) -> Framing:
        """Return the framing with the user's pan and zoom applied."""
        (x, y), width, height, metre, view = framing
        pan = self._eased_pan
        zoom = self._eased_zoom
        return Framing((x + pan.real, y + pan.imag), width * zoom, height * zoom, metre, view)

    @property
    def adjusted(self) -> bool:
        return self._pan != 0 or self._zoom != 1

    def advance(self, dt: float) -> None:
        self._scheduler.advance(dt)

    def pan_by(self, dx: float, dy: float) -> None:
        """Pan without easing, so that the ground sticks to the pointer."""
        self._pan += complex(dx, dy)
        self._eased_pan += complex(dx, dy)

    def zoom_by(self, factor: float, about: Point | None = None) -> None:
        """Zoom in by a factor. The ground point `about` stays where it is on the screen."""
        zoom = clamp(self._zoom / factor, 2.5 * self.subject.metre / self.subject.width, 20.0)
        if about:
            from_centre = complex(*about) - complex(*self._eased.centre) - self._pan
            self._pan += from_centre * (1 - zoom / self._zoom)
        self._zoom = zoom

    def reset(self) -> None:
        self._pan = 0j
        self._zoom = 1.0

    def _glide(self) -> Behaviour:
        while True:
            before = self.subject
            dt = yield
            metre = self.subject.metre
            glide = partial(_ease, self.SPRING, dt, metre)
            centre = glide(*(complex(*each.centre) for each in (self._eased, before, self.subject)))
            width = glide(self._eased.width, before.width, self.subject.width)
            height = glide(self._eased.height, before.height, self.subject.height)
            self._eased = Framing(
                (centre.real, centre.imag), width.real, height.real, metre, self.subject.view
            )
            self._eased_pan = _ease(self.ZOOM_SPRING, dt, metre, self._eased_pan, self._pan, self._pan)
            self._eased_zoom = _ease(self.ZOOM_SPRING, dt, 1, self._eased_zoom, self._zoom, self._zoom).real


def _ease(spring: EndlessSpring, dt: float, unit: float, *value_before_now: complex) -> complex:
    """Step a value along the spring. It snaps to a near target, so that the view settles and can be cached."""
    value, before, now = value_before_now
    return now if abs(value - now) < 2e-4 * unit else spring.follow(value, before, now, dt)
