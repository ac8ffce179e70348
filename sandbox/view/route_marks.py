"""The plan ahead, drawn on the route: its colours, its braking points and its corner speeds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from pygame import Surface

from sandbox.motion.forecasts import Forecast
from sandbox.motion.geometry import Point, offset_from, short_way
from sandbox.motion.plans import Stretch
from sandbox.motion.routes import Leg
from sandbox.motion.runs import State
from sandbox.view import shapes
from sandbox.view.camera import DEPTH, Camera
from sandbox.view.labels import Labels
from sandbox.view.style import RGB, Style
from sandbox.world.walker import Walker

MOST_STRETCHES = 200
HARD_BRAKING_STAYS = 3.0
BRAKING = (State.BRAKING, State.BRAKING_HARD, State.EMERGENCY)
_WIDTHS = {State.CRUISING: 2.5, State.BRAKING_HARD: 6.0, State.EMERGENCY: 8.0}


def plan_ahead(forecast: Forecast, time: float) -> list[Stretch]:
    """What he means to do from `time`, short of coming round to the same leg again."""
    ahead: list[Stretch] = []
    seen: set[int] = set()
    leg: Leg | None = None
    for stretch in islice(forecast.after(time), MOST_STRETCHES):
        if stretch.place.leg is not leg:
            leg = stretch.place.leg
            if leg.length and leg.end.number in seen:
                break
            if leg.length and leg.end.number >= 0:
                seen.add(leg.end.number)
        ahead.append(stretch)
    return ahead


class Marks(NamedTuple):
    """A plan as it lies on the screen."""

    lines: list[tuple[RGB, Point, Point, float]]
    notes: list[tuple[str, Point]]
    stop: Point | None


def _width(style: Style, camera: Camera, state: State) -> float:
    """Each kind of stretch has a width as well as a colour."""
    return max(_WIDTHS.get(state, 4.0) * min(camera.scale / 40, style.scale), 2)


def marks_of(style: Style, camera: Camera, plan: Sequence[Stretch], under_way: bool) -> Marks:
    """If the first stretch is `under_way`, its line is left to the caller: that one changes in every frame."""
    lines, notes, stop = [], [], None
    for before, stretch in zip([None, *plan], plan, strict=False):
        leg, colour, start = stretch.place.leg, style.theme.of_state(stretch.state), stretch.place.position
        if stretch.end_left == 0 and not stretch.standing and (note := _corner_note(style, camera, stretch)):
            notes.append(note)
        if under_way and not before:
            continue
        if not stretch.standing:
            ends = camera.to_screen(start), camera.to_screen(leg.point(stretch.end_left))
            lines.append((colour, *ends, _width(style, camera, stretch.state)))
            if stretch.state in BRAKING and not (before and before.state in BRAKING):
                a, b = (camera.to_screen(offset_from(start, leg.heading, 0, side)) for side in (-0.28, 0.28))
                lines.append((colour, a, b, _width(style, camera, State.BRAKING) / 2))
        elif stretch.end == math.inf:
            stop = camera.to_screen(start)
    return Marks(lines, notes, stop)


def draw_marks(surface: Surface, style: Style, camera: Camera, marks: Marks, labels: Labels | None) -> None:
    for line in marks.lines:
        shapes.line(surface, *line)
    if marks.stop:
        shapes.oval(
            surface, style.theme.text, marks.stop, min(camera.scale * 0.24, 40), DEPTH, ring=style.px(1.5)
        )
    if labels:
        for text, centre in marks.notes:
            labels.note(text, centre, style.theme.faint)


@lru_cache(maxsize=64)
def _marks_ahead(style: Style, camera: Camera, forecast: Forecast, current: Stretch) -> Marks:
    return marks_of(style, camera, plan_ahead(forecast, current.start), under_way=True)


def draw_plan(
    surface: Surface, style: Style, camera: Camera, walker: Walker, time: float, labels: Labels | None
) -> None:
    forecast = walker.forecasts.at(time)
    current = next(forecast.after(time))
    draw_marks(surface, style, camera, _marks_ahead(style, camera, forecast, current), labels)
    if not current.standing:
        a, b = (camera.to_screen(current.position(at)) for at in (time, current.end))
        shapes.line(surface, style.theme.of_state(current.state), a, b, _width(style, camera, current.state))


def draw_hard_braking(surface: Surface, style: Style, camera: Camera, walker: Walker, time: float) -> None:
    """It is over too soon to be seen ahead of him, so it stays on the route for a while behind him."""
    for stretch in walker.track.between(time - HARD_BRAKING_STAYS, time):
        if stretch.state in (State.BRAKING_HARD, State.EMERGENCY):
            until = walker.track.ended(stretch.start + 1e-8, time)
            a, b = (camera.to_screen(stretch.position(at)) for at in (stretch.start, until))
            width = _width(style, camera, stretch.state)
            shapes.line(surface, style.theme.of_state(stretch.state), a, b, width)


def _corner_note(style: Style, camera: Camera, arriving: Stretch) -> tuple[str, Point] | None:
    leg = arriving.place.leg
    turn = short_way(leg.heading, leg.next.heading) if leg.next else 0.0
    if abs(turn) < 3 and arriving.end_speed and leg.end.speed == math.inf:
        return None
    outside = leg.heading + turn / 2 - math.copysign(90, turn) if abs(turn) >= 3 else 90.0
    across, down = offset_from((0, 0), outside, 1)
    x, y = camera.to_screen(leg.end.at)
    text = f"{arriving.end_speed:.1f} m/s" if arriving.end_speed else "stop"
    return text, (x + across * style.px(34), y + down * style.px(17))
