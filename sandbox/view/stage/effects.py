"""Draws a walker's small effects: a teleport's rings, a landing's dust, and the streaks and puffs of stunts.

Lengths are in metres of the figure. Each effect depends only on the walker's tracks and the time.
"""

import cmath
import math

from sandbox.motion.geometry import as_point, lerp, smoothstep
from sandbox.motion.stunts import Stunt, StuntKind
from sandbox.motion.tracks import JUST_BEFORE
from sandbox.view import shapes
from sandbox.view.camera import HEIGHT
from sandbox.view.figures.stunts import recent_stunts
from sandbox.view.stage.canvas import Canvas
from sandbox.view.style import RGB, WHITE, mix
from sandbox.world.terrain import Terrain
from sandbox.world.walker import WalkerActor

_PUFF_SECONDS = 0.4
"""How long a puff lasts. No other effect lasts longer."""
_PUFF_BALLS = ((-1.0, 0.09), (-0.5, 0.13), (0.0, 0.15), (0.5, 0.13), (1.0, 0.09))
"""Each ball's place along a puff, from -1 to 1, and its radius."""
_PUFF_HALF_WIDTH = 0.45

_RING_RADIUS = 0.7
_RING_SQUASH = 0.4
"""A teleport's ring is flat enough for the narrow margin that a recording leaves below the feet."""

_STREAKS = ((-0.36, 0.55, 0.7), (0.0, 0.75, 1.0), (0.34, 0.3, 0.6))
"""Each streak's distance from the middle of the body, its gap behind the body, and its share of the full length."""
_STREAK_SECONDS = 0.14
"""A streak reaches back to where he was this long ago, and is gone this long after the dash."""
_SHORTEST_STREAK = 0.15
"""A shorter streak would look like a speck."""
_LONGEST_STREAK = 1.8
_STREAK_HALF_WIDTH = 0.028
_BODY_MIDDLE = 0.68
"""The height of the middle of a dashing figure."""

_DUST_RATE = 14
"""How many specks of dust a wall slide raises in a second."""
_DUST_HEIGHT = 0.4
"""The dust comes from the boot that is on the wall, at this height."""

_SOFT_LANDING = 2.5
"""A landing raises no dust below this speed, in metres a second."""
_HARD_LANDING = 9.0
"""A landing raises the most dust from this speed on, in metres a second."""
_LANDING_BALLS = ((0.3, 0.11), (0.48, 0.085), (0.62, 0.06))
"""How far each ball of a landing's dust rolls to either side, and its radius."""


def draw_effects(canvas: Canvas, walker: WalkerActor, colour: RGB, alpha: float) -> None:
    _draw_teleport(canvas, walker, colour, alpha)
    if walker.terrain:
        _draw_landing(canvas, walker, walker.terrain, alpha)
    for stunt in recent_stunts(walker, canvas.time, _PUFF_SECONDS):
        if stunt.kind is StuntKind.DASH:
            _draw_streaks(canvas, walker, stunt)
        elif stunt.kind is StuntKind.WALL_SLIDE:
            _draw_wall_dust(canvas, walker, stunt, alpha)
        else:
            _draw_puff(canvas, walker, stunt, alpha)


def _draw_teleport(canvas: Canvas, walker: WalkerActor, colour: RGB, alpha: float) -> None:
    """Draw a ring that closes where he vanished, and one that opens where he has appeared."""
    now = walker.moment(canvas.time)
    when = walker.teleports.began(now)
    age = (now - when) / _PUFF_SECONDS
    if when <= 0 or age >= 1:
        return
    scale = _scale(canvas, walker)
    opened = 1 - (1 - age) ** 2
    ink = mix(colour, canvas.theme.text, 0.4)
    opacity = alpha * (1 - age**2)
    width = max(0.06 * scale, 1.5)
    closing_radius = _RING_RADIUS * (1 - opened)
    opening_radius = lerp(0.3, _RING_RADIUS, opened)
    squash = min(canvas.camera.squash, _RING_SQUASH)
    for moment, radius in ((when - JUST_BEFORE, closing_radius), (when, opening_radius)):
        centre = as_point(_pixel(canvas, walker, moment))
        shapes.oval(canvas.surface, ink, centre, round(radius * scale), squash, opacity, width)


def _draw_landing(canvas: Canvas, walker: WalkerActor, terrain: Terrain, alpha: float) -> None:
    """Draw dust that rolls out to both sides of where he last landed."""
    moment = walker.moment(canvas.time)
    flights = walker.flights.between(moment - _PUFF_SECONDS, moment)
    landings = {(flight.landed, flight.impact) for flight in flights}
    for landed, impact in landings:
        age = (moment - landed) / _PUFF_SECONDS
        force = smoothstep((impact - _SOFT_LANDING) / (_HARD_LANDING - _SOFT_LANDING))
        if not (0 <= age < 1 and force):
            continue
        scale = _scale(canvas, walker) * lerp(0.6, 1, force)
        spread = 1 - (1 - age) ** 3
        feet = _pixel(canvas, walker, landed)
        spot = walker.track.at(landed).position(landed) / walker.figure_metre
        room_left, room_right = terrain.room_beside(spot, _DUST_HEIGHT / 2)
        for side, room in ((-1, room_left), (1, room_right)):
            for reach, radius in _LANDING_BALLS:
                rolled = min(reach * lerp(0.4, 1, spread), room - radius)
                offset = complex(side * rolled, -radius - 0.05 * age)
                _draw_ball(canvas, feet + offset * scale, radius * scale, alpha * (1 - age))


def _draw_streaks(canvas: Canvas, walker: WalkerActor, dash: Stunt) -> None:
    """Draw thin wedges along the way that he has come. They never reach back past the start of the dash."""
    moment = walker.moment(canvas.time)
    newest = min(moment, dash.end)
    oldest = max(moment - _STREAK_SECONDS, dash.start)
    if oldest >= newest:
        return
    scale = _scale(canvas, walker)
    head = _pixel(canvas, walker, newest)
    path = _pixel(canvas, walker, oldest) - head
    if not path:
        return
    backward = path / abs(path)
    across = backward * 1j
    travelled = abs(path) / scale
    fading = 1 - (moment - newest) / _STREAK_SECONDS
    middle = head - 1j * _BODY_MIDDLE * scale
    colour = mix(canvas.theme.sky, canvas.theme.text, 0.55)

    for aside, gap, share in _STREAKS:
        length = min(travelled - gap, _LONGEST_STREAK * fading) * share
        if length < _SHORTEST_STREAK:
            continue
        front = middle + (across * aside + backward * gap) * scale
        tip = front + backward * length * scale
        widest = front + (tip - front) * 0.15
        half_width = across * _STREAK_HALF_WIDTH * fading * scale
        corners = (front, widest + half_width, tip, widest - half_width)
        shapes.polygon(canvas.surface, colour, [as_point(corner) for corner in corners])


def _draw_puff(canvas: Canvas, walker: WalkerActor, jump: Stunt, alpha: float) -> None:
    """Draw a small cloud where he pushed off: flat under his feet, or upright on the wall that he kicked."""
    age = (walker.moment(canvas.time) - jump.start) / _PUFF_SECONDS
    if age >= 1:
        return
    scale = _scale(canvas, walker)
    spread = 1 - (1 - age) ** 3  # it bursts out, and then hangs
    centre = _pixel(canvas, walker, jump.start)
    along = 1 + 0j
    drift = 0.12j  # y runs down
    if jump.kind is StuntKind.WALL_KICK:
        away = cmath.rect(1, math.radians(jump.heading))
        centre = _on_wall(walker, centre, -away.real, scale)
        along = 0.8j
        drift = 0.12 * away

    for place, radius in _PUFF_BALLS:
        offset = along * place * _PUFF_HALF_WIDTH * lerp(0.3, 1, spread) + drift * spread
        _draw_ball(canvas, centre + offset * scale, radius * lerp(0.6, 1, spread) * scale, alpha * (1 - age))


def _draw_wall_dust(canvas: Canvas, walker: WalkerActor, slide: Stunt, alpha: float) -> None:
    """Draw the specks that his boot has scraped off the wall. They stay behind as he slides down."""
    moment = walker.moment(canvas.time)
    scale = _scale(canvas, walker)
    toward_wall = math.cos(math.radians(slide.heading))
    first = math.ceil(max(moment - _PUFF_SECONDS, slide.start) * _DUST_RATE)
    last = math.floor(min(moment, slide.end) * _DUST_RATE)
    for speck in range(first, last + 1):
        raised = speck / _DUST_RATE
        if not walker.track.at(raised).velocity(raised):  # he only clings to the wall
            continue
        age = (moment - raised) / _PUFF_SECONDS
        scatter = speck * 0.618 % 1  # the golden ratio spreads the specks evenly, with no pattern to see
        start = _on_wall(walker, _pixel(canvas, walker, raised), toward_wall, scale)
        offset = complex(-toward_wall * 0.1 * scatter, -0.25) * age
        _draw_ball(canvas, start + offset * scale, lerp(0.05, 0.09, age) * scale, alpha * (1 - age))


def _draw_ball(canvas: Canvas, centre: complex, radius: float, alpha: float) -> None:
    """Draw one ball of a puff. Its radius is rounded to half a pixel, so that its image is cached."""
    colour = mix(canvas.theme.faint, WHITE, 0.35)  # pure white would not show on a light sky
    shapes.oval(canvas.surface, colour, as_point(centre), round(2 * radius) / 2, alpha=0.6 * alpha)


def _on_wall(walker: WalkerActor, feet: complex, toward_wall: float, scale: float) -> complex:
    """Return the pixel at which his boot touches the wall, given the pixel of his position."""
    assert walker.terrain
    to_wall = toward_wall * (walker.terrain.half_width - 0.06)  # the dust is beside the wall, and not in it
    return feet + complex(to_wall, -_DUST_HEIGHT * HEIGHT) * scale


def _pixel(canvas: Canvas, walker: WalkerActor, moment: float) -> complex:
    """Return the pixel of his position at a moment of his motion."""
    position = walker.track.at(moment).position(moment)
    return complex(*canvas.camera.to_screen(as_point(position)))


def _scale(canvas: Canvas, walker: WalkerActor) -> float:
    """Return how many pixels a metre of the figure covers."""
    return canvas.camera.per_unit * walker.figure_metre
