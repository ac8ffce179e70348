"""The camera's three-quarter projection of the ground, and the rig that pans and zooms it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from sandbox.coroutines import Behaviour
from sandbox.coroutines.scheduler import Scheduler
from sandbox.motion.geometry import Point, clamp
from sandbox.motion.springs import EndlessSpring
from sandbox.scene.model import Scene
from sandbox.world.pet import Pet

DEPTH = 0.6
"""Foreshortening: a metre along the ground's y axis is drawn this fraction as long as a metre along x."""
HEIGHT = 0.86
"""A metre of height is drawn this fraction as long as a metre along x."""
SIDE_ROOM, HEAD_ROOM, FOOT_ROOM = 1.9, 2.35, 0.65
"""The margins that the figures need around a scene, in metres at the scale of the x axis."""
SMALLEST_AREA = (8.0, 3.4)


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

    @property
    def per_unit(self) -> float:
        """How many pixels of the screen one of the scene's units covers."""
        return self.scale / self.metre

    @property
    def metric(self) -> Camera:
        """The same view for points in metres, in which scenery is drawn."""
        return Camera(in_metres(self.centre, self.metre), self.scale, self.size)

    @property
    def at_origin(self) -> Camera:
        """A camera of the same scale that draws the ground's origin at the pixel (0, 0)."""
        return self._replace(centre=(0, 0), size=(0, 0))

    def to_screen(self, point: Point, height: float = 0.0) -> Point:
        (x, y), scale, (width, tall), metre = self
        across, down = (point[0] - x) / metre, (point[1] - y) / metre * DEPTH - height * HEIGHT
        return width / 2 + across * scale, tall / 2 + down * scale

    def to_ground(self, pixel: Point) -> Point:
        (x, y), scale, (width, tall) = self.centre, self.per_unit, self.size
        return x + (pixel[0] - width / 2) / scale, y + (pixel[1] - tall / 2) / scale / DEPTH

    def sees(self, point: Point, margin: float = 2.5) -> bool:
        x, y = self.to_screen(point)
        room = margin * self.scale + 10
        return -room < x < self.size[0] + room and -room < y < self.size[1] + room


class Framing(NamedTuple):
    """The area that a camera should show, in the scene's unit, whatever its size in pixels."""

    centre: Point
    width: float
    height: float
    metre: float = 1.0

    def including(self, other: Framing) -> Framing:
        """Return the smallest framing that contains both. That is `self` if it already contains `other`."""
        (left, right), (top, bottom) = (
            (min(edges), max(edges))
            for edges in zip(
                *(
                    (each.centre[0] + side * each.width / 2, each.centre[1] + side * each.height / DEPTH / 2)
                    for each in (self, other)
                    for side in (-1, 1)
                ),
                strict=True,
            )
        )
        both = Framing(
            ((left + right) / 2, (top + bottom) / 2), right - left, (bottom - top) * DEPTH, self.metre
        )
        return both if both.width + both.height > self.width + self.height + 1e-6 * self.metre else self

    def camera(self, size: tuple[int, int]) -> Camera:
        scale = min(size[0] / self.width, size[1] / self.height) * self.metre
        return Camera(self.centre, max(scale, 1e-6), size, self.metre)


def frame_scenes(scenes: Iterable[Scene], also: Iterable[Point] = ()) -> Framing:
    points, metre = list(also), 1.0
    for scene in scenes:
        metre = scene.metre
        points += [point.at for walker in scene.walker.values() for point in walker.route]
        points += [end for door in scene.door.values() for end in (door.from_, door.to)]
        points += [cue.to for cue in scene.cue if cue.to]
        points += [pet.start for pet in scene.followers.values() if pet.start]
        # The marks' labels hang below the road.
        points += [(x, y + 0.8 * metre) for x, y in points[-1:] if scene.marks]
    centre, width, height, _ = frame_points(points, metre)
    return Framing(centre, max(width, SMALLEST_AREA[0] * metre), max(height, SMALLEST_AREA[1] * metre), metre)


def frame_points(points: Iterable[Point], metre: float) -> Framing:
    """Return a framing that contains the points, with room for a figure to stand on each."""
    xs, ys = zip(*points, strict=True)
    width = max(xs) - min(xs) + 2 * SIDE_ROOM * metre
    height = (max(ys) - min(ys)) * DEPTH + (HEAD_ROOM + FOOT_ROOM) * metre
    centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2 - (HEAD_ROOM - FOOT_ROOM) * metre / 2 / DEPTH
    return Framing(centre, width, height, metre)


def frame_camera(camera: Pet, time: float) -> Framing:
    """Return what a scene's camera sees, centred on its leader's chest and not on the ground."""
    (x, y), metre = camera.position_at(time), camera.metre
    width = getattr(camera.settings, "width", SMALLEST_AREA[0] * metre)
    height = clamp(width / 3, min(width, 2.8 * metre), SMALLEST_AREA[1] * metre)
    return Framing((x, y - 0.8 * metre / DEPTH), width, height, metre)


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
        (x, y), width, height, metre = framing
        pan, zoom = self._eased_pan, self._eased_zoom
        return Framing((x + pan.real, y + pan.imag), width * zoom, height * zoom, metre)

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
        self._pan, self._zoom = 0j, 1.0

    def _glide(self) -> Behaviour:
        while True:
            before = self.subject
            dt = yield
            metre = self.subject.metre
            glide = partial(_ease, self.SPRING, dt, metre)
            centre = glide(*(complex(*each.centre) for each in (self._eased, before, self.subject)))
            width = glide(self._eased.width, before.width, self.subject.width)
            height = glide(self._eased.height, before.height, self.subject.height)
            self._eased = Framing((centre.real, centre.imag), width.real, height.real, metre)
            self._eased_pan = _ease(self.ZOOM_SPRING, dt, metre, self._eased_pan, self._pan, self._pan)
            self._eased_zoom = _ease(self.ZOOM_SPRING, dt, 1, self._eased_zoom, self._zoom, self._zoom).real


def _ease(spring: EndlessSpring, dt: float, unit: float, *value_before_now: complex) -> complex:
    """Step a value along the spring, and snap it to its target when close, so that the view settles and can be
    cached.
    """
    value, before, now = value_before_now
    return now if abs(value - now) < 2e-4 * unit else spring.follow(value, before, now, dt)
