"""The plots under the stage, shared by the lanes."""

from collections.abc import Sequence
from functools import partial, reduce
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from pygame import Rect, Surface

from sandbox.lanes.in_step import RunInStep
from sandbox.lanes.lane import Lane
from sandbox.lanes.preview import Preview
from sandbox.lanes.readings import SPAN, STATES, Column, Rows
from sandbox.motion.geometry import Point, clamp
from sandbox.scene.cues import Cue
from sandbox.scene.words import Words
from sandbox.view import shapes
from sandbox.view.cast import Cast
from sandbox.view.charts.chart import Chart, turning_points
from sandbox.view.charts.kinds import DIRECTIONS, PLOTS, PlotKind, value_range
from sandbox.view.charts.paper import Paper
from sandbox.view.style import RGB, Style, Theme, mix
from sandbox.view.surfaces import blank, copy_of, fill_around

Span: TypeAlias = tuple[float, float]

WINDOW = SPAN - 0.5
_REST_SHOWN = 1.0
"""A plot stops scrolling this many seconds after everything has come to rest."""
_LEAST_LEAP = 0.1
"""A follower that is within this many metres of its leader may pass him between two samples."""
_SMALL_LEGEND = 8.5
"""The text size of a legend of states that would not fit otherwise, as in a language with long words."""
_MOST_PRESSES = 3
"""A recording's plot marks the presses of buttons only if there are this few. More would hide the time axis."""
_UNCOVERING_STEP = 7
"""A recording's curves gain colour this many pixels at a time, so that most of a GIF's frames leave the plot out."""
_TO_COME = 0.3
"""The opacity of the part of a recording's curves that is still to come."""


STATE_NAMES = {
    "accelerating": "speeding up",
    "cruising": "cruising",
    "braking": "braking",
    "braking_hard": "harder",
    "emergency": "last instant",
    "turning": "turning",
    "rising": "rising",
    "falling": "falling",
}


def clear_for_plots(surface: Surface, style: Style, area: Rect, count: int) -> list[Rect]:
    gap = style.px(5)
    width = (area.width + gap) // max(count, 1)
    rects = [Rect(area.x + n * width, area.y, width - gap, area.height) for n in range(count)]
    fill_around(surface, style.theme.window, area, rects)
    return rects


def draw_by_state(chart: Chart, points: Rows, states: Rows) -> None:
    keep = turning_points(points)
    keep[1:] |= states[1:] != states[:-1]
    for ends, state in zip(pairwise(points[keep].tolist()), states[keep].tolist(), strict=False):
        shapes.curve(chart.surface, chart.style.theme.of_state(STATES[int(state)]), ends, chart.style.px(2))


class OtherTuning(NamedTuple):
    """A run under the tuning that a flip would put on."""

    name: str
    run: RunInStep
    preview: Preview | None = None
    """Its whole run, once that has been worked out."""


def grey(theme: Theme) -> RGB:
    """Return the colour of a curve that is there for comparison."""
    return mix(theme.panel, theme.faint, 0.6)


def _other_curves(other: OtherTuning | None, quantity: PlotKind, times: Span) -> list[Rows]:
    """Return the other tuning's rows for each lap. Its run measures no drift or animation."""
    if not other or quantity.column in (Column.DRIFT, Column.ANIMATION):
        return []
    return [stretch for rows in other.run.curves(*times) for stretch in quantity.stretches(rows)]


class Plots:
    """Plots of the last few seconds, with a line for each lane's motion and a dot for each of its frames."""

    def __init__(self, kinds: Sequence[str], casts: Sequence[Cast]) -> None:
        self._casts = casts
        self._papers = [(PLOTS[kind].for_scene(casts[0].lane.spec.scene), Paper()) for kind in kinds]

    def draw(
        self,
        surface: Surface,
        style: Style,
        area: Rect,
        count: int,
        now: float,
        pointer: Point | None,
        span: Span,
        other: OtherTuning | None = None,
    ) -> None:
        """Draw the first `count` plots. The time axis stays within `span` for as long as `now` does."""
        start = span[0] if span[0] <= now else 0.0
        moved = max(cast.readings.last_moved() for cast in self._casts)
        read_from = max(cast.readings.unbroken_from() for cast in self._casts)
        end = min(now, max(moved + _REST_SHOWN, read_from + WINDOW))
        times = max(end - WINDOW, start), max(end, start + clamp(span[1] - start, 0.1, WINDOW))
        origin = self._casts[0].lane.origin
        rects, pointed_at = clear_for_plots(surface, style, area, count), None
        for rect, (quantity, paper) in zip(rects, self._papers, strict=False):
            series = [series_of(cast, quantity, times) for cast in self._casts]
            compared = _other_curves(other, quantity, times)
            chart = _chart_for(surface, style, rect, quantity, series, times, origin, compared)
            for rows in compared:
                chart.curve(grey(style.theme), chart.points(rows[:, Column.TIME], rows[:, quantity.column]))
            named = []
            if other and compared:
                named = [(other.name, grey(style.theme))]
            settled = min(each.settled for each in series)
            paper.draw(chart, settled, partial(_paint, quantity, series))
            _draw_legend(chart, quantity, series, named)
            if pointer and chart.area.collidepoint(pointer):
                pointed_at = partial(_draw_callout, chart, quantity, series, chart.time_at(pointer[0]))
        if pointed_at:
            pointed_at()


class FixedPlots:
    """A recording's plots, whose axes never move. They are painted once, from lanes that have run the whole span.

    The curves are there from the first frame, faintly, so that any frame shows what differs. Each frame brings them to
    full colour up to its time. In a loop they all have full colour, and a cursor moves along them.
    """

    def __init__(self, kinds: Sequence[str], casts: Sequence[Cast], span: Span, loops: bool) -> None:
        self._kinds, self._casts, self._span, self._loops = kinds, casts, span, loops
        self._painted: dict[object, tuple[Surface, Surface, list[Chart]]] = {}

    def draw(self, surface: Surface, style: Style, area: Rect, count: int, now: float) -> None:
        if (key := (style, area.size, count)) not in self._painted:
            self._painted[key] = self._paint(*key)
        faint, whole, charts = self._painted[key]
        surface.blit(whole if self._loops else faint, area)
        for chart in charts:
            x = round(chart.x_of(now))
            if self._loops:
                surface.fill(style.theme.text, chart.area.move_to(x=x, width=style.px(1)).move(area.topleft))
            else:
                step = style.px(_UNCOVERING_STEP)
                edge = (x // step + 1) * step
                past = chart.rect.move_to(width=edge - chart.rect.x).clip(chart.rect)
                surface.blit(whole, past.move(area.topleft), past)

    def _paint(self, style: Style, size: tuple[int, int], count: int) -> tuple[Surface, Surface, list[Chart]]:
        axes, plotted, origin = blank(size), [], self._span[0] if self._loops else 0.0
        for kind, rect in zip(
            self._kinds, clear_for_plots(axes, style, axes.get_rect(), count), strict=False
        ):
            quantity = PLOTS[kind].for_scene(self._casts[0].lane.spec.scene)
            series = [series_of(cast, quantity, self._span) for cast in self._casts]
            if quantity.column is Column.GAP and any(map(_changes_sides, series)):
                direction, series = _along_the_screen(series)
                quantity = quantity._replace(direction=direction)
            chart = _chart_for(axes, style, rect, quantity, series, self._span, origin, is_whole=True)
            _draw_legend(chart, quantity, series)
            plotted.append((quantity, series, chart))
        whole = copy_of(axes, axes.get_rect())
        for quantity, series, chart in plotted:
            _paint(quantity, series, chart.moved_to(whole, (0, 0)), *self._span)
        faint = copy_of(whole, whole.get_rect())
        axes.set_alpha(round(255 * (1 - _TO_COME)))
        faint.blit(axes)
        return faint, whole, [chart for _, _, chart in plotted]


class Series(NamedTuple):
    cast: Cast
    curve: Rows
    frames: Rows

    @property
    def settled(self) -> float:
        return min(rows[-1, Column.TIME] if len(rows) else 0.0 for rows in (self.curve, self.frames))


def series_of(cast: Cast, quantity: PlotKind, times: Span) -> Series:
    frames = cast.readings.frames(*times)
    if quantity.column is Column.DRIFT:  # drift is measured only at frames
        return Series(cast, frames, frames)
    curve = cast.readings.curve(*times)
    is_close, pet = times[1] - times[0] < 1, cast.readings.pet
    # Add the frames, since the curve's samples are too far apart to pass through them.
    if is_close or cast.walker.ticks or (pet and pet.ticks):
        both = np.concatenate([curve, frames])
        curve = both[both[:, Column.TIME].argsort(kind="stable")]
    return Series(cast, curve, frames)


def _changes_sides(series: Series) -> bool:
    """Whether a follower goes from behind its leader to in front without passing him, as it does when he turns.

    A signed distance then leaps, though nothing on the stage does.
    """
    gaps = series.curve[:, Column.GAP]
    before, after = gaps[:-1], gaps[1:]
    nearer = np.minimum(abs(before), abs(after))
    is_mirrored = abs(before + after) < nearer / 2
    return bool((is_mirrored & (nearer > _LEAST_LEAP * series.cast.metre)).any())


def _along_the_screen(series: Sequence[Series]) -> tuple[str, list[Series]]:
    """Return the screen's direction in which the followers stray most, and their distances measured that way."""

    def offsets(rows: Rows) -> dict[str, Rows]:
        return {
            "right of": rows[:, Column.PET_X] - rows[:, Column.X],
            "above": rows[:, Column.Y] - rows[:, Column.PET_Y],  # y runs down
        }

    def measured(rows: Rows) -> Rows:
        rows = rows.copy()
        rows[:, Column.GAP] = offsets(rows)[direction]
        return rows

    strays = offsets(np.concatenate([each.curve for each in series]))
    direction = max(strays, key=lambda way: np.ptp(strays[way]))
    return direction, [Series(cast, measured(curve), measured(frames)) for cast, curve, frames in series]


def _chart_for(
    surface: Surface,
    style: Style,
    rect: Rect,
    quantity: PlotKind,
    series: Sequence[Series],
    times: Span,
    origin: float = 0.0,
    also: Sequence[Rows] = (),
    is_whole: bool = False,
) -> Chart:
    """Return a chart whose axes fit the series, and `also` those rows. `is_whole` means no more will come."""
    # A live plot keeps room for the top speed, so that its axis doesn't grow as he speeds up.
    top_speed = 0.0
    if not is_whole:
        top_speed = max(each.cast.walker.handling.top_speed for each in series)
    values = value_range(quantity, [*(each.curve for each in series), *also], top_speed)
    marks = [mark for mark in marks_of(series, style.theme, times[0]) if mark[0] <= times[1]]
    if is_whole and not series[0].cast.in_lesson:
        marks += _presses(series, style.theme, times)
    return Chart(surface, style, rect, title_of(quantity, series), times, values, marks, origin)


def title_of(quantity: PlotKind, series: Sequence[Series]) -> str:
    """Return a plot's title. Its unit is part of the phrase, as in "Speed, m/s"."""
    first = series[0].cast
    words = first.words
    words.expect(quantity.unit)  # the values under the pointer have it
    if quantity.column is Column.DRIFT:
        references = dict.fromkeys(each.cast.lane.spec.scene.reference.label_in(words) for each in series)
        rates = reduce(lambda one, other: words("{one} and {other}", one=one, other=other), references)
        return words(f"{quantity.title} from {{rate}}, {quantity.unit}", rate=rates)
    pet = first.readings.pet
    if quantity.column is not Column.GAP or not pet:
        return words(f"{quantity.title}, {quantity.unit}")
    title = quantity.title
    if pet is first.lane.world.camera:
        title = "Camera's distance"
    phrases = {way: f"{title} {way} {{leader}}, {quantity.unit}" for way in DIRECTIONS}
    words.expect(*phrases.values())
    return words(phrases[quantity.direction], leader=pet.leader.name)


def states_legend(states: Rows, theme: Theme, words: Words) -> list[tuple[str, RGB]]:
    """Return the name and the colour of each state that a column of readings holds."""
    words.expect(*STATE_NAMES.values())
    seen = {STATES[state] for state in np.bincount(states.astype(int)).nonzero()[0]}
    return [(words(name), theme.of_state(state)) for state, name in STATE_NAMES.items() if state in seen]


def marks_of(series: Sequence[Series], theme: Theme, start: float) -> list[tuple[float, str, RGB]]:
    """Return the time, label and colour of each cue since `start`. A lane's own cue has that lane's colour."""
    casts = [each.cast for each in series]
    cues = [_cues_since(cast.lane, start, name_lanes=len(casts) > 1) for cast in casts]
    marks = {}
    for cast, own in zip(casts, cues, strict=True):
        for (time, label), cue in own.items():
            # A lane whose next frame is still to come may yet have the same cue.
            shared = all(
                (time, label) in its or other.lane.time < time for other, its in zip(casts, cues, strict=True)
            )
            colour = theme.accent if cue.fps else theme.text
            marks[time, label] = colour if shared else theme.of_lane(cast.index)
    return [(time, label, colour) for (time, label), colour in marks.items()]


def _presses(series: Sequence[Series], theme: Theme, times: Span) -> list[tuple[float, str, RGB]]:
    """Return a mark for each press of a button, since one that comes too late shows in no other way."""
    lanes_of: dict[tuple[float, str], list[int]] = {}
    for cast, _, _ in series:
        controller = cast.lane.world.controllers.get(cast.walker.name)
        if not controller:
            continue
        for phrase, button in (("press jump", controller.pad.jump), ("press action", controller.pad.action)):
            for time, count in button.presses.history():
                if count and times[0] <= time <= times[1]:
                    lanes_of.setdefault((time, cast.words(phrase)), []).append(cast.index)
    if len(lanes_of) > _MOST_PRESSES:
        return []

    marks = []
    for (time, label), lanes in lanes_of.items():
        colour = theme.of_lane(lanes[0])
        if len(lanes) == len(series):
            colour = theme.text
        marks.append((time, label, colour))
    return marks


def _cues_since(lane: Lane, start: float, name_lanes: bool) -> dict[tuple[float, str], Cue]:
    """Return a lane's cues by their time, to the millisecond, and their label."""
    words = lane.spec.scene.words
    cues = {}
    for time, cue in lane.world.happenings:
        if start <= time <= lane.time + 0.3 and not cue.steer:
            label = cue.label_in(words)
            if cue.lane and name_lanes:
                label = f"{cue.lane}: {label}"
            cues[round(time, 3), label] = cue
    return cues


def is_by_state(quantity: PlotKind, series: Sequence[Series]) -> bool:
    return len(series) == 1 and quantity.column in (Column.SPEED, Column.ACCEL, Column.HEIGHT)


def _paint(quantity: PlotKind, series: Sequence[Series], chart: Chart, start: float, end: float) -> None:
    theme, alone = chart.style.theme, len(series) == 1

    def covering(rows: Rows) -> Rows:
        first, last = rows[:, Column.TIME].searchsorted((start, end)).tolist()
        return rows[max(first - 1, 0) : last + 1]

    def points(rows: Rows, column: Column = quantity.column) -> Rows:
        return chart.points(rows[:, Column.TIME], rows[:, column] * quantity.factor)

    for each in series if quantity.column is Column.ANIMATION else ():
        chart.curve(theme.faint, points(covering(each.curve), Column.SPEED), 5)
    for cast, curve, _ in series:
        for rows in quantity.stretches(covering(curve)):
            if is_by_state(quantity, series):
                draw_by_state(chart, points(rows), rows[:, Column.STATE])
            else:  # the first lane's line is wider, so that it still shows under identical later ones
                chart.curve(theme.of_lane(cast.index), points(rows), 2 if alone or cast.index else 4)
    for cast, _, frames in sorted(series, key=lambda each: -len(each.frames)):
        colour = mix(theme.panel, theme.text, 0.85) if alone else theme.of_lane(cast.index)
        _draw_dots(chart, colour, points(quantity.in_level(covering(frames))), hairline=alone)


def _draw_callout(chart: Chart, quantity: PlotKind, series: Sequence[Series], time: float) -> None:
    lines = []
    for cast, rows, _ in series:
        if len(rows) and time <= rows[-1, Column.TIME]:
            value = np.interp(time, rows[:, Column.TIME], rows[:, quantity.column]) * quantity.factor
            text = f"{cast.title(time)}:  {value:.3f} {cast.words(quantity.unit)}"
            lines.append((text, chart.style.theme.of_lane(cast.index)))
    chart.callout(time, lines)


def _draw_legend(
    chart: Chart, quantity: PlotKind, series: Sequence[Series], extra: Sequence[tuple[str, RGB]] = ()
) -> None:
    """Draw a legend of the walker's states, or else of the first kind of lane name that fits and is distinct."""
    theme, casts = chart.style.theme, [each.cast for each in series]
    words = casts[0].words
    if is_by_state(quantity, series):
        states = states_legend(series[0].curve[:, Column.STATE], theme, words)
        entries = [*states, *extra]
        if not (chart.legend(entries) or chart.legend(entries, _SMALL_LEGEND)):
            chart.legend(extra)
        return
    more = []
    if quantity.column is Column.ANIMATION:
        more.append((words("ground speed"), theme.faint))
        if len(casts) == 1:
            more.insert(0, (words("animation"), theme.of_lane(0)))
    namings = [
        [cast.label for cast in casts],
        [cast.lane.rates.at(cast.lane.time).label_in(words) for cast in casts],
        [cast.title(cast.lane.time) for cast in casts],
    ]
    if not casts[0].simple:  # a recording's lanes have no numbers, and their labels are in their colours
        namings.append([str(cast.index + 1) for cast in casts])
    for names in namings:
        lanes = ((name, theme.of_lane(n)) for n, name in enumerate(names) if len(casts) > 1)
        if len(set(names) - {""}) == len(names) and chart.legend([*lanes, *more, *extra]):
            return
    chart.legend(extra)


def _draw_dots(chart: Chart, colour: RGB, points: Rows, hairline: bool) -> None:
    """Draw a dot for each frame, sized by the gap to the previous one, so that a change of frame rate shows."""
    sized: dict[float, list[list[float]]] = {}
    for (before, _), point in pairwise(points.tolist()):
        spacing = (point[0] - before) / chart.style.scale
        if spacing >= 3.5 or hairline:  # crowded dots would vanish in a line of their own colour
            radius = 2.6 if spacing >= 7 else 0.7 if spacing < 3.5 else 1.0 if hairline else 1.7
            sized.setdefault(radius, []).append(point)
    for radius, centres in sized.items():
        chart.dots(colour, np.array(centres), radius)
