"""Draws a door: two wooden leaves that swing between stone posts, or in side view one leaf under a lintel.

Lengths are in metres, and points on the ground are complex numbers.
"""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from cachetools import LRUCache, cached
from pygame import Surface

from sandbox.motion.doors import Doorway
from sandbox.motion.geometry import Point, as_point, clamp, lerp, smoothstep
from sandbox.scene.actors import RoutePoint
from sandbox.view import shapes
from sandbox.view.camera import Camera
from sandbox.view.figures.cutout import Cutout, Patch
from sandbox.view.style import RGB, Theme, mix
from sandbox.world.doors import Door
from sandbox.world.walker import WalkerActor

WOOD: RGB = (214, 150, 82)
DARK_WOOD: RGB = (150, 96, 54)
STONE: RGB = (176, 184, 196)
DARK_STONE: RGB = (130, 139, 154)
BRASS: RGB = (255, 216, 96)
DOOR_COLOURS = WOOD, DARK_WOOD, STONE, DARK_STONE, BRASS

CLOSING_TIME = 0.09
OPENING_TIME = 0.14
DOOR_HEIGHT = 1.25
"""The height of the leaves where they meet."""
POST_HEIGHT = 0.4
"""The posts are low, so that the nearer one hides neither the walker nor the leaves."""

_HINGE_HEIGHT = 0.8
_HALF_POST = 0.22
_THICKNESS = 0.05
_PLANK_SPACING = 0.27
_MOST_PLANKS = 24
_HALF_PLANK = 0.42
"""Half of a plank's width, as a share of the spacing. A walker behind the door shows through the gaps."""
_RAIL_HEIGHTS = 0.2, 0.6
_HALF_RAIL = 0.055
_KNOB_HEIGHT = 0.66
_SPLAY = 0.7
"""The leaves open past square by this slope, so that they are never both seen edge-on, and leave the way clear."""
_WIDEST_OPEN_LEAF = 1.0
"""A wider leaf folds as it opens, or a long door would sweep over the whole stage."""
_NEAR = 2.5
"""A figure that is further than this to the left or right of a door can't overlap it, even when it is open."""


class DoorPose(NamedTuple):
    a: complex
    b: complex
    """The door's ends. `a` is the higher on the screen."""
    outward: complex
    """The unit vector toward which it opens."""
    shut: float
    """How far it has swung, from 0 for open to 1 for closed."""


_Part: TypeAlias = tuple[float, list[Patch]]
"""A depth, and the shapes at that depth in the order of drawing."""
_Panel: TypeAlias = list[tuple[complex, float]]
"""The corners of an upright board, each as a point on the ground and a height."""


@cached(LRUCache(256), key=lambda way, route: way)
def _opens_toward(way: Doorway, route: Sequence[RoutePoint]) -> complex:
    """Return the direction away from the side on which a route first comes to a door, or else starts."""
    approach = route[0].at
    for start, end in pairwise([*route, route[0]]):
        if way.crossing(start.at, end.at):
            approach = start.at
            break
    normal = complex(*way.direction) * 1j
    from_door = complex(*approach) - complex(*way.a)
    along_normal = (from_door / normal).real
    if along_normal > 0:
        return -normal
    return normal


def door_pose(door: Door, time: float, walker: WalkerActor) -> DoorPose:
    """Return the pose of a door. It opens away from the walker, so that its leaves don't sweep through him."""
    higher, lower = sorted((door.way.a, door.way.b), key=lambda end: end[1])
    a = complex(*higher) / walker.metre
    b = complex(*lower) / walker.metre
    outward = _opens_toward(door.way, walker.settings.route)
    age = time - door.history.began(time)
    is_closed = door.history.at(time)
    if is_closed:
        return DoorPose(a, b, outward, smoothstep(age / CLOSING_TIME))
    return DoorPose(a, b, outward, 1 - smoothstep(age / OPENING_TIME))


def draw_sill(surface: Surface, theme: Theme, camera: Camera, pose: DoorPose) -> None:
    """Draw the threshold, which marks the door's line on the ground."""
    if camera.view == "side":
        return
    camera = camera.metric
    across = pose.outward * _HALF_POST
    on_ground = pose.a - across, pose.a + across, pose.b + across, pose.b - across
    corners = [_pixel(camera, at) for at in on_ground]
    shapes.polygon(surface, mix(theme.ground, DARK_STONE, 0.6), corners)


def door_pieces(
    surface: Surface, theme: Theme, camera: Camera, pose: DoorPose, figures: Iterable[Point]
) -> list[tuple[float, Callable[[], None]]]:
    """Return a depth and a draw function for each piece of a door. `figures` are the places of the actors.

    A figure may be in front of only some planks. While none is near, the door is one piece, which is quicker.
    """
    camera = camera.metric
    origin = camera.to_screen((0, 0))
    left, right = sorted((pose.a.real, pose.b.real))
    in_parts = any(left - _NEAR < x < right + _NEAR for x, _ in figures)
    cutouts = _cutouts(theme, camera.at_origin, pose, in_parts)
    return [(depth, partial(cutout.draw, surface, origin)) for depth, cutout in cutouts]


@lru_cache(maxsize=32)
def _cutouts(theme: Theme, camera: Camera, pose: DoorPose, in_parts: bool) -> list[tuple[float, Cutout]]:
    """Return a door's pieces, ready to draw. They are cached, since lanes and frames mostly show a door alike."""
    parts = sorted(_parts(theme, camera, pose), key=itemgetter(0))
    if in_parts:
        return [(depth, Cutout(part)) for depth, part in parts]
    middle_depth, _ = parts[len(parts) // 2]
    patches = [patch for _, part in parts for patch in part]
    return [(middle_depth, Cutout(patches))]


def _parts(theme: Theme, camera: Camera, pose: DoorPose) -> list[_Part]:
    lamp = mix(theme.good, theme.bad, pose.shut)
    if camera.view == "side":
        return [(-math.inf, _side_door(camera, pose, lamp))]
    parts = [(end.imag, _post(camera, end, lamp)) for end in (pose.a, pose.b)]
    for hinge, tip in _leaves(pose):
        rails = [Patch(DARK_WOOD, _pixels(camera, rail), DARK_WOOD) for rail in _rails(hinge, tip)]
        parts.append((min(hinge.imag, tip.imag), rails))
        for plank in _planks(pose, hinge, tip):
            depth = min(at.imag for at, _ in plank)
            parts.append((depth, _board(camera, plank)))
        leaf = tip - hinge
        knob_at = tip - leaf * min(0.13 / abs(leaf), 0.25)
        knob = _disc(camera, BRASS, knob_at, _KNOB_HEIGHT, 0.06)
        parts.append((knob_at.imag + 0.1, [knob]))
    return parts


def _hinges(pose: DoorPose) -> tuple[complex, complex]:
    """Return where the leaves are hung.

    A door that runs toward the viewer would be seen edge-on, as a pole. So it is hung from opposite corners
    of its posts. Its leaves then show their faces, stay on the threshold, and meet on the door's true line.
    """
    span = pose.b - pose.a
    inset = span * min(_HALF_POST / abs(span), 0.25)
    slant = span.real or pose.outward.real  # with no slant of its own, it shows the face that he comes to
    missing = max(_HALF_POST - abs(span.real) / 4, 0.0) * span.imag / abs(span)
    aside = math.copysign(missing, slant)
    return pose.a + inset - aside, pose.b - inset + aside


def _leaves(pose: DoorPose) -> Iterator[tuple[complex, complex]]:
    """Yield the hinge and the free end of each leaf. An open leaf hangs clear of its post, so the lamp shows."""
    middle = (pose.a + pose.b) / 2
    for post, shut_hinge in zip((pose.a, pose.b), _hinges(pose), strict=True):
        open_hinge = post + pose.outward * _HALF_POST
        hinge = open_hinge + (shut_hinge - open_hinge) * pose.shut
        shut_leaf = middle - shut_hinge
        open_leaf = pose.outward + _SPLAY * (post - middle) / abs(post - middle)
        whole_swing = cmath.phase(open_leaf / shut_leaf)
        heading = cmath.phase(shut_leaf) + whole_swing * (1 - pose.shut)
        shut_length = abs(shut_leaf)
        open_length = min(shut_length, _WIDEST_OPEN_LEAF)
        length = lerp(open_length, shut_length, pose.shut)
        yield hinge, hinge + cmath.rect(length, heading)


def _rails(hinge: complex, tip: complex) -> Iterator[_Panel]:
    for height in _RAIL_HEIGHTS:
        low = height - _HALF_RAIL
        high = height + _HALF_RAIL
        yield [(hinge, low), (tip, low), (tip, high), (hinge, high)]


def _planks(pose: DoorPose, hinge: complex, tip: complex) -> Iterator[_Panel]:
    """Yield a leaf's planks. Their tops rise from the hinge, so that the two leaves make an arch."""
    shut_length = abs(pose.b - pose.a) / 2 - _HALF_POST
    count = round(clamp(shut_length / _PLANK_SPACING, 2, _MOST_PLANKS))
    for plank in range(count):
        middle = plank + 0.5
        start_share = (middle - _HALF_PLANK) / count
        end_share = (middle + _HALF_PLANK) / count
        start = hinge + (tip - hinge) * start_share
        end = hinge + (tip - hinge) * end_share
        yield [(start, 0.0), (end, 0.0), (end, _arch_height(end_share)), (start, _arch_height(start_share))]


def _arch_height(share: float) -> float:
    """Return a leaf's height at a share of the way from its hinge to its free end."""
    return lerp(_HINGE_HEIGHT, DOOR_HEIGHT, math.sin(share * math.pi / 2))


def _board(camera: Camera, plank: _Panel) -> list[Patch]:
    """Return a plank's face, in front of a darker copy that gives it an edge and a thickness."""
    start, _ = plank[0]
    end, _ = plank[1]
    along = (end - start) / abs(end - start)
    behind = along * 1j * _THICKNESS / 2
    if behind.imag > 0:
        behind = -behind
    back = _pixels(camera, [(at + behind, height) for at, height in plank])
    front = _pixels(camera, [(at - behind, height) for at, height in plank])
    return [Patch(DARK_WOOD, back), Patch(WOOD, front, DARK_WOOD)]


def _post(camera: Camera, at: complex, lamp: RGB) -> list[Patch]:
    left = at + _HALF_POST * (-1 + 1j)
    right = at + _HALF_POST * (1 + 1j)
    back = -2j * _HALF_POST
    front = [(left, 0.0), (right, 0.0), (right, POST_HEIGHT), (left, POST_HEIGHT)]
    top = [(corner, POST_HEIGHT) for corner in (left, right, right + back, left + back)]
    return [
        Patch(DARK_STONE, _pixels(camera, front)),
        Patch(STONE, _pixels(camera, top)),
        _disc(camera, lamp, at, POST_HEIGHT + 0.1, 0.115),
    ]


def _side_door(camera: Camera, pose: DoorPose, lamp: RGB) -> list[Patch]:
    """Return a door as platform games show it: shut, it is seen edge-on, and open, it shows its face."""
    length = abs(pose.b - pose.a)
    down = (pose.b - pose.a) / length

    def point(across: float, along: float) -> complex:
        return pose.a + pose.outward * across + down * along

    def board(colour: RGB, left: float, right: float, top: float, bottom: float) -> Patch:
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        return Patch(colour, [_pixel(camera, point(*corner)) for corner in corners])

    half_edge = 0.13
    left = lerp(0.0, -half_edge, pose.shut)
    open_width = min(length / 2, _WIDEST_OPEN_LEAF)
    right = lerp(open_width, half_edge, pose.shut)
    wood = mix(DARK_WOOD, WOOD, pose.shut)  # an open leaf is in the shade, behind the walker
    planks = round(lerp(4, 2, pose.shut))
    edges = [lerp(left, right, plank / planks) for plank in range(planks + 1)]
    drawn = [board(wood, start, end, 0, length) for start, end in pairwise(edges)]
    for share in (0.22, 0.82):
        strap = share * length
        drawn.append(board(DARK_STONE, left - 0.02, right + 0.02, strap - _HALF_RAIL, strap + _HALF_RAIL))
    knobs = [right - 0.14]
    if pose.shut > 0.5:
        knobs = [left - 0.06, right + 0.06]
    drawn += [_disc(camera, BRASS, point(across, 0.55 * length), 0, 0.07) for across in knobs]
    lintel = board(STONE, -0.28, 0.28, -0.17, 0.17)
    drawn.append(lintel)
    drawn.append(_disc(camera, lamp, pose.a, 0, 0.115))
    return drawn


def _disc(camera: Camera, colour: RGB, at: complex, height: float, radius: float) -> Patch:
    centre = complex(*_pixel(camera, at, height))
    corners = 14
    rim = (centre + cmath.rect(radius * camera.scale, math.tau * n / corners) for n in range(corners))
    return Patch(colour, [as_point(point) for point in rim])


def _pixels(camera: Camera, panel: _Panel) -> list[Point]:
    return [_pixel(camera, at, height) for at, height in panel]


def _pixel(camera: Camera, at: complex, height: float = 0.0) -> Point:
    return camera.to_screen(as_point(at), height)
