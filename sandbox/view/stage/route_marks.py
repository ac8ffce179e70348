"""Draws a walker's plan on his route: a colour for each state, the braking points and the corner speeds."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple, TypeAlias

from sandbox.lanes.readings import shown_state
from sandbox.motion.forecasts import Forecast
from sandbox.motion.geometry import Point, as_point, bearing, lerp, offset_from, short_way
from sandbox.motion.moves import Move
from sandbox.motion.runs import State
from sandbox.view import shapes
from sandbox.view.camera import Camera
from sandbox.view.stage.canvas import Canvas
from sandbox.view.style import RGB, Style
from sandbox.world.walker import WalkerActor

MOST_MOVES = 200
BRAKING = (State.BRAKING, State.BRAKING_HARD, State.EMERGENCY)
_WIDTHS = {State.CRUISING: 2.5, State.BRAKING_HARD: 6.0, State.EMERGENCY: 8.0}
_ON_THE_WAYPOINT = 0.02
"""A walker who passes further than this many metres from a waypoint is taking a bend round it."""
_LEAST_CORNER = 3
"""A turn of fewer degrees than this counts as going straight on."""
_WHOLE_SPEEDS = 20
"""From this speed on, a label has no decimal, which keeps it short."""

MarkLine: TypeAlias = tuple[RGB, Point, Point, float]
"""A colour, two ends and a width, in pixels."""


def plan_ahead(forecast: Forecast, time: float) -> list[Move]:
    """Return the walker's planned moves from `time` on, stopping before a loop reaches a waypoint a second time."""
    ahead: list[Move] = []
    seen: set[int] = set()
    whole_legs = 0
    for start in islice(forecast.after(time), MOST_MOVES):
        move = start.move
        ahead.append(move)
        if not move.passes:
            continue
        number = move.passes.waypoint.number
        if number >= 0:
            if number in seen:
                return ahead[: whole_legs + 1]
            seen.add(number)
            whole_legs = len(ahead)
    return ahead


class Marks(NamedTuple):
    """A plan's lines and labels. They are in pixels from the ground's origin, so panning doesn't change them."""

    lines: list[MarkLine]
    notes: list[tuple[str, Point]]
    stop: Point | None


def _width(style: Style, camera: Camera, state: State) -> float:
    """Return a state's line width, so that states differ by more than colour."""
    zoom = min(camera.scale / 40, style.scale)
    return max(_WIDTHS.get(state, 4.0) * zoom, 2)


def marks_of(style: Style, camera: Camera, unit: str, plan: Sequence[Move], under_way: bool) -> Marks:
    """Return the marks for a plan, whose speeds are in `unit`.

    With `under_way`, the first move's line is left out, as it changes in every frame.
    """
    camera = camera.at_origin
    lines = []
    notes = []
    stop = None
    for before, move, after in zip([None, *plan], plan, [*plan[1:], None], strict=False):
        note = _corner_note(style, camera, unit, move, after)
        if note:
            notes.append(note)
        if under_way and not before:
            continue
        if not move.standing:
            lines += _lines(style, camera, move, move.start, move.end)
            was_braking = before is not None and before.state in BRAKING
            if move.state in BRAKING and not was_braking:
                lines.append(_braking_point(style, camera, move))
        elif move.state in (State.RESTING, State.BLOCKED) and not after:
            stop = camera.to_screen(as_point(move.terms[0]))
    return Marks(lines, notes, stop)


def _braking_point(style: Style, camera: Camera, move: Move) -> MarkLine:
    """Return a short line across the route, at the start of a move."""
    start = as_point(move.terms[0])
    half_length = 0.28 * camera.metre
    left = offset_from(start, move.turn.toward, 0, -half_length)
    right = offset_from(start, move.turn.toward, 0, half_length)
    colour = style.theme.of_state(move.state)
    width = _width(style, camera, State.BRAKING) / 2
    return colour, camera.to_screen(left), camera.to_screen(right), width


def _lines(style: Style, camera: Camera, move: Move, start: float, end: float) -> list[MarkLine]:
    path = [camera.to_screen(as_point(point)) for point in move.path(start, end)]
    chords = len(path) - 1
    lines = []
    for n, (a, b) in enumerate(pairwise(path)):
        halfway = lerp(start, end, (n + 0.5) / chords)
        state = shown_state(move, halfway)
        lines.append((style.theme.of_state(state), a, b, _width(style, camera, state)))
    return lines


def draw_marks(canvas: Canvas, marks: Marks) -> None:
    surface = canvas.surface
    camera = canvas.camera
    x, y = camera.to_screen((0, 0))
    for colour, (ax, ay), (bx, by), width in marks.lines:
        shapes.line(surface, colour, (x + ax, y + ay), (x + bx, y + by), width)
    if marks.stop:
        at = x + marks.stop[0], y + marks.stop[1]
        radius = min(camera.scale * 0.24, 40)
        shapes.oval(surface, canvas.theme.text, at, radius, camera.squash, ring=canvas.style.px(1.5))


def write_notes(canvas: Canvas, marks: Marks) -> None:
    x, y = canvas.camera.to_screen((0, 0))
    for text, (across, down) in marks.notes:
        canvas.labels.note(text, (x + across, y + down), canvas.theme.faint)


def marks_ahead(canvas: Canvas, unit: str, forecast: Forecast) -> Marks:
    """Return the marks for the plan ahead. They are cached until the current move ends."""
    canvas.style.words.expect("stop")
    current = next(forecast.after(canvas.time)).move
    return _marks_after(canvas.style, canvas.camera.at_origin, unit, forecast, current)


@lru_cache(maxsize=64)
def _marks_after(style: Style, camera: Camera, unit: str, forecast: Forecast, current: Move) -> Marks:
    return marks_of(style, camera, unit, plan_ahead(forecast, current.start), under_way=True)


def draw_recent_moves(canvas: Canvas, walker: WalkerActor, lasting: float, gentle_too: bool) -> None:
    """Draw the rest of the move under way, and recent hard braking, which is over too soon to be seen ahead."""
    time = canvas.time
    spans = []
    for move in walker.track.between(time - lasting, time):
        if move.state in BRAKING and (gentle_too or move.state is not State.BRAKING):
            just_after_start = move.start + 1e-8
            spans.append((move, move.start, walker.track.ended(just_after_start, time)))
    forecast = walker.forecasts.at(time)
    if forecast:
        move = next(forecast.after(time)).move
        spans.append((move, time, move.end))
    for span in spans:
        for line in _lines(canvas.style, canvas.camera, *span):
            shapes.line(canvas.surface, *line)


def _corner_note(
    style: Style, camera: Camera, unit: str, arriving: Move, leaving: Move | None
) -> tuple[str, Point] | None:
    """Return the label of the speed at a waypoint, and its pixel, which is on the outside of the corner."""
    if not arriving.passes:
        return None
    waypoint, time = arriving.passes
    at = as_point(arriving.position(time))
    heading = arriving.heading(time)
    speed = round(abs(arriving.velocity(time)), 6)
    turn = 0.0
    if leaving and not arriving.curved:
        turn = short_way(heading, leaving.turn.toward)

    if math.dist(at, waypoint.at) > _ON_THE_WAYPOINT * camera.metre:
        outside = bearing(at, waypoint.at)
    elif abs(turn) >= _LEAST_CORNER:
        outside = heading + turn / 2 - math.copysign(90, turn)
    elif speed and waypoint.speed == math.inf:
        return None
    else:
        outside = 90.0

    if not speed:
        text = style.words("stop")
    elif speed < _WHOLE_SPEEDS:
        text = f"{speed:.1f} {unit}"
    else:
        text = f"{speed:.0f} {unit}"
    across, down = offset_from((0, 0), outside, 1)
    x, y = camera.to_screen(waypoint.at)
    return text, (x + across * style.px(34), y + down * style.px(17))
