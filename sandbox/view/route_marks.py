"""The plan ahead, drawn on the route: its colours, its braking points and its corner speeds."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import islice

from pygame import Surface

from sandbox.motion.geometry import offset_from, short_way
from sandbox.motion.plans import Stretch
from sandbox.motion.routes import Leg
from sandbox.motion.runs import State
from sandbox.view import shapes
from sandbox.view.camera import DEPTH, Camera
from sandbox.view.labels import Labels
from sandbox.view.style import Style
from sandbox.world.walker import Walker

MOST_STRETCHES = 200
HARD_BRAKING_STAYS = 3.0
BRAKING = (State.BRAKING, State.BRAKING_HARD, State.EMERGENCY)
_WIDTHS = {State.CRUISING: 2.5, State.BRAKING_HARD: 6.0, State.EMERGENCY: 8.0}


def plan_ahead(walker: Walker, time: float) -> list[Stretch]:
    """What he means to do from `time`, short of coming round to the same leg again."""
    ahead: list[Stretch] = []
    seen: set[int] = set()
    leg: Leg | None = None
    for stretch in islice(walker.forecasts.at(time).after(time), MOST_STRETCHES):
        if stretch.place.leg is not leg:
            leg = stretch.place.leg
            if leg.length and leg.end.number in seen:
                break
            if leg.length and leg.end.number >= 0:
                seen.add(leg.end.number)
        ahead.append(stretch)
    return ahead


def draw_plan(
    surface: Surface,
    style: Style,
    camera: Camera,
    plan: Iterable[Stretch],
    time: float,
    labels: Labels | None,
) -> None:
    """Each kind of stretch has a width as well as a colour."""
    slim = min(camera.scale / 40, style.scale)
    was_braking = False
    for stretch in plan:
        leg, colour = stretch.place.leg, style.theme.of_state(stretch.state)
        if not stretch.standing:
            start, end = stretch.position(time), leg.point(stretch.end_left)
            width = max(_WIDTHS.get(stretch.state, 4.0) * slim, 2)
            shapes.line(surface, colour, camera.to_screen(start), camera.to_screen(end), width)
            if stretch.state in BRAKING and not was_braking and stretch.start > time:
                a, b = (camera.to_screen(offset_from(start, leg.heading, 0, side)) for side in (-0.28, 0.28))
                shapes.line(surface, colour, a, b, max(2 * slim, 1))
            if stretch.end_left == 0 and labels:
                _note_corner(labels, style, camera, stretch)
        elif stretch.end == math.inf and stretch.start > time:
            stop = camera.to_screen(stretch.place.position)
            shapes.oval(
                surface, style.theme.text, stop, min(camera.scale * 0.24, 40), DEPTH, ring=max(2 * slim, 1)
            )
        was_braking = stretch.state in BRAKING


def draw_hard_braking(surface: Surface, style: Style, camera: Camera, walker: Walker, time: float) -> None:
    """It is over too soon to be seen ahead of him, so it stays on the route for a while behind him."""
    for stretch in walker.track.between(time - HARD_BRAKING_STAYS, time):
        if stretch.state in (State.BRAKING_HARD, State.EMERGENCY):
            until = walker.track.ended(stretch.start + 1e-8, time)
            a, b = (camera.to_screen(stretch.position(at)) for at in (stretch.start, until))
            width = max(_WIDTHS[stretch.state] * min(camera.scale / 40, style.scale), 2)
            shapes.line(surface, style.theme.of_state(stretch.state), a, b, width)


def _note_corner(labels: Labels, style: Style, camera: Camera, arriving: Stretch) -> None:
    leg = arriving.place.leg
    turn = short_way(leg.heading, leg.next.heading) if leg.next else 0.0
    if abs(turn) < 3 and arriving.end_speed and leg.end.speed == math.inf:
        return
    outside = leg.heading + turn / 2 - math.copysign(90, turn) if abs(turn) >= 3 else 90.0
    across, down = offset_from((0, 0), outside, 1)
    x, y = camera.to_screen(leg.end.at)
    text = f"{arriving.end_speed:.1f} m/s" if arriving.end_speed else "stop"
    labels.note(text, (x + across * style.px(34), y + down * style.px(17)), style.theme.faint)
