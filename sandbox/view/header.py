"""The header above or beside a lane's stage, which shows the lane's number, title and readouts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from sandbox.lanes.lane import VISIBLE_DRIFT
from sandbox.lanes.readings import distance_behind
from sandbox.lessons.quantities import Moment, jump_peak
from sandbox.scene.words import ENGLISH, Words
from sandbox.view import shapes
from sandbox.view.arrangement import HeaderRoom
from sandbox.view.cast import Cast
from sandbox.view.style import RGB, Style, Theme
from sandbox.world.pet import Pet

READOUTS = {
    "jump": "Jump height",
    "tick": "Cost of the fixed step",
    "gap": "Follower's distance",
    "drift": "Drift",
    "slide": "Foot slide",
}
"""The readouts that a lane can show, by their names in a scene's `hide`."""
_DRIFT = "drift {distance} from {rate}"
_COMPACT_DRIFT = "{distance} vs {rate}"
_SIMPLE_DRIFT = "{distance} off {rate}"
_IS_REFERENCE = "drift reference", "reference"
"""What the lane that drift is measured from says, in full and in short."""
_AHEAD = "{distance} ahead"
_BEHIND = "{distance} behind"
_CAMERA_AHEAD = "camera {distance} ahead"
_CAMERA_BEHIND = "camera {distance} behind"
_NEARLY_ALL = 0.95
_ARRIVED = 0.05
"""In a recording, a follower this many metres from a leader at rest, or about two pixels, has no distance to name."""
_LINE = 22
"""The height of a header of one line. Each further row adds `_ROW`."""
_ROW = 18
_MARGIN = 9
_BAR = 4
_NARROWEST = 200
"""A narrower header in the window has no room for its label, a readout and its button."""


class Readout(NamedTuple):
    text: str
    widest: str
    """The widest text expected. Room is kept for it, so that the readouts don't move as values change."""
    colour: RGB
    compact: str = ""
    """A shorter form, for a header too narrow for the whole text."""
    widest_compact: str = ""


class Header(NamedTuple):
    lane: int | None
    """The lane's index from 0, or None if it is the only lane."""
    title: str
    title_room: int
    """The width of the longest title among the lanes. Every lane reserves it, so that all show the same readouts."""
    readouts: list[Readout]
    has_button: bool
    numbered: bool
    """Whether the lane is marked with its number, and not only with its colour."""


def header_of(
    cast: Cast, casts: Sequence[Cast], style: Style, time: float, shown_fps: float | None, brief: bool
) -> Header:
    several, room = len(casts) > 1, max(style.width(each.title(time), 13, "bold") for each in casts)
    readouts = list(_readouts(cast, casts, style.theme, time, shown_fps, brief))
    numbered = not cast.simple or len({each.title(time) for each in casts}) < len(casts)
    lane = cast.index if several else None
    return Header(lane, cast.title(time), room, readouts, several and shown_fps is not None, numbered)


def header_room(casts: Sequence[Cast], style: Style) -> HeaderRoom:
    """Return the room that the lanes' headers need. Only a recording's, with their one number, can be set in rows."""
    first = casts[0]
    titles = [cast.title(0) for cast in casts]
    if len(casts) == 1 and not first.title(first.lane.time) and not _has_readouts(first, style.theme):
        return HeaderRoom((1, 0))
    if not first.simple:
        return HeaderRoom((style.px(_NARROWEST), style.px(_LINE)))

    if len(set(titles)) < len(titles):  # each is then numbered
        titles = [f"0  {title}" for title in titles]
    readout = _readout(first.readout or "", first, style.theme, 0.0)
    number = style.width(readout.widest, 12)
    margins = style.px(2 * _MARGIN + _BAR)
    line = max(style.width(title, 14, "bold") for title in titles) + number + margins + style.px(_MARGIN)
    parts = [_parts(title) for title in titles]
    widest_part = max(style.width(part, 14, "bold") for each in parts for part in each)
    rows = max(map(len, parts)) + bool(number)
    height = style.px(_LINE + _ROW * (rows - 1))
    return HeaderRoom((line, style.px(_LINE)), (max(widest_part, number) + margins, height))


def _parts(title: str) -> list[str]:
    """Split a title into its frame rate and its settings, which each take a row."""
    return re.split(r" · |(?<=,) (?=[^\d-])", title)


def _has_readouts(cast: Cast, theme: Theme) -> bool:
    return any(_readouts(cast, [cast], theme, cast.lane.time, None, brief=True))


def draw_header(surface: Surface, style: Style, rect: Rect, header: Header) -> None:
    """Draw a header in one line, or in rows if it has the height for more."""
    surface.fill(style.theme.panel, rect)
    if rect.height > style.px(_LINE):
        _draw_rows(surface, style, rect, header)
    else:
        _draw_line(surface, style, rect, header)


def draw_lane_bar(surface: Surface, style: Style, rect: Rect, lane: int) -> None:
    """Mark the left edge of a rectangle with a lane's colour."""
    surface.fill(style.theme.of_lane(lane), rect.move_to(width=style.px(_BAR)))


def _draw_rows(surface: Surface, style: Style, rect: Rect, header: Header) -> None:
    theme = style.theme
    left = rect.x + style.px(_BAR + _MARGIN)
    room = rect.right - left - style.px(_BAR)
    row_height = style.px(_ROW)
    colour = theme.text
    parts = _parts(header.title)
    if header.lane is not None:
        colour = theme.of_lane(header.lane)
        draw_lane_bar(surface, style, rect, header.lane)
        if header.numbered:
            parts[0] = f"{header.lane + 1}  {parts[0]}"

    titles = [line for part in parts for line in _wrapped(part, style, room)]
    most_titles = max(rect.height // row_height - len(header.readouts), 1)
    if len(titles) > most_titles:  # the last row that fits takes the rest, and ends in an ellipsis
        titles[most_titles - 1 :] = [" ".join(titles[most_titles - 1 :])]
    y = rect.centery - row_height * (len(titles) + len(header.readouts) - 1) // 2
    for title in titles:
        style.text(surface, title, (left, y), colour, 14, "bold", room=room)
        y += row_height
    for readout in header.readouts:
        text = readout.text
        if style.width(text, 12) > room:
            text = readout.compact or text
        style.text(surface, text, (left, y), theme.text, 12, room=room)
        y += row_height


def _wrapped(part: str, style: Style, room: int) -> list[str]:
    """Wrap a part of a title. If it needs two rows, a setting's value keeps together on the second."""
    pieces = [part]
    if style.width(part, 14, "bold") > room:
        pieces = re.split(r"(?<=[^\d ]) (?=-?\d)", part, maxsplit=1)
    return [line for piece in pieces for line in style.wrap(piece, room, 14, "bold")]


def _draw_line(surface: Surface, style: Style, rect: Rect, header: Header) -> None:
    theme = style.theme
    margin = style.px(_MARGIN)
    left = rect.left + margin
    right = rect.right - margin
    if header.has_button:
        right -= style.px(18)
    title_colour = theme.text
    if header.lane is not None and not header.numbered:
        title_colour = theme.of_lane(header.lane)
        draw_lane_bar(surface, style, rect, header.lane)
        left += style.px(_BAR)
    elif header.lane is not None:
        badge = left + style.px(5), rect.centery
        shapes.oval(surface, theme.of_lane(header.lane), (badge[0] - 0.5, badge[1] - 0.5), style.px(7.5))
        style.text(surface, str(header.lane + 1), badge, theme.window, 11, "bold", "center")
        left += style.px(18)
    if header.lane is not None and not header.numbered and header.readouts:
        # At the far right, a recorded lane's number would stand nearer to the next lane's label than to its own.
        right = min(right, left + header.title_room + style.width(header.readouts[0].widest, 12) + 2 * margin)
    for number, readout in enumerate(header.readouts):
        text = readout.text
        widest = readout.widest
        if right - style.width(widest, 12) - margin < left + header.title_room:
            if number:
                break
            text = readout.compact or text
            widest = readout.widest_compact or readout.compact or widest
        style.text(
            surface, text, (right, rect.centery), readout.colour, 12, anchor="midright", room=right - left
        )
        right -= style.width(widest, 12) + margin
    style.text(surface, header.title, (left, rect.centery), title_colour, 13, "bold", room=right - left)


def _named(words: Words, phrase: str, value: str, widest: str, colour: RGB) -> Readout:
    """Return a value in a phrase that names it. Its compact form is the value alone."""
    return Readout(value and words(phrase, value=value), words(phrase, value=widest), colour, value, widest)


def _drift_readout(cast: Cast, theme: Theme, time: float) -> Readout:
    lane = cast.lane
    words = cast.words
    no_drift = words("no drift")
    if not lane.reference:
        return Readout("", no_drift, theme.good)
    reference = lane.spec.scene.reference
    rate = reference.label_in(words)
    drift = cast.readings.drift(time)
    distance = cast.length(drift)
    widest = words(_DRIFT, distance=cast.length(0), rate=rate)
    is_visible = drift > VISIBLE_DRIFT * cast.metre
    words.expect(_COMPACT_DRIFT, *_IS_REFERENCE)
    if not is_visible and any(lane.is_reference(each.name, time) for each in cast.readings.measured):
        text, compact = map(words, _IS_REFERENCE)
        return Readout(text, widest, theme.faint, compact)
    if distance.startswith("0.000 ") and not cast.in_lesson:
        return Readout(no_drift, no_drift, theme.good)
    colour = theme.bad if is_visible else theme.good
    compact = words(_COMPACT_DRIFT, distance=distance, rate=reference.name_in(words))
    return Readout(words(_DRIFT, distance=distance, rate=rate), widest, colour, compact)


def _gap_readout(cast: Cast, pet: Pet, gap: float, distance: str, theme: Theme) -> Readout:
    """Return a follower's distance. A camera is named, or the reader would take the number for the walker's."""
    behind, ahead = _BEHIND, _AHEAD
    if pet is cast.lane.world.camera:
        behind, ahead = _CAMERA_BEHIND, _CAMERA_AHEAD
    text = distance and cast.words(ahead if gap < 0 else behind, distance=distance)
    samples = [cast.words(side, distance=f"00.00 {cast.unit('m')}") for side in (behind, ahead)]
    return Readout(text, max(samples, key=len), theme.text)


def _readout(kind: str, cast: Cast, theme: Theme, time: float) -> Readout:
    """Return one of `READOUTS`. Its text is empty if the lane has no such thing, or if it is 0, except in a lesson."""
    walker, pet, pixels = cast.walker, cast.readings.pet, cast.pixels_per_metre
    words = cast.words
    least = VISIBLE_DRIFT * cast.metre if cast.simple or not cast.in_lesson else 0.0

    def length(value: float, form: str = ".2f", unit: str = "m") -> str:
        text = cast.amount(round(value) if pixels else value, form, unit)
        return text if value >= least else ""

    if kind == "drift" and cast.simple:
        drift = cast.readings.drift(time)
        rate = cast.lane.spec.scene.reference.label_in(words)
        text = words(_SIMPLE_DRIFT, distance=cast.length(drift), rate=rate)
        widest = words(_SIMPLE_DRIFT, distance=f"00.0 {cast.unit('cm')}", rate=rate)
        return Readout(text if drift >= least else "", widest, theme.bad)
    if kind == "drift":
        return _drift_readout(cast, theme, time)
    if kind == "jump":
        peak = length(jump_peak(Moment(cast.lane, walker, time)))
        return _named(words, "jump {value}", peak, f"00.00 {cast.unit('m')}", theme.text)
    if kind == "gap" and pet:
        gap = distance_behind(pet, pet.position_at(time), time)
        if cast.simple:
            least = 0.0 if pet.leader.speed_at(time) > least else _ARRIVED * cast.metre
        return _gap_readout(cast, pet, gap, length(abs(gap)), theme)
    if kind == "tick" and (ticks := walker.ticks or (pet and pet.ticks)):
        cost = "late by {value}" if ticks.interpolate else "jerks every {value}"
        unit = words("ms")
        return _named(words, cost, f"{1000 / ticks.rate:.3g} {unit}", f"00.0 {unit}", theme.braking)
    if kind == "slide":
        least = 0.0 if cast.simple else least  # beside a lane that slides, 0 is the point
        slide = cast.readings.slide(time)
        colour = theme.skid if slide > 0.01 * cast.metre else theme.faint
        return _named(
            words, "foot slide {value}", length(slide, ".0f", "cm"), f"000 {cast.unit('cm')}", colour
        )
    return Readout("", "", theme.faint)


def _recorded_readout(cast: Cast, theme: Theme, time: float) -> Iterator[Readout]:
    """Yield a recorded lane's one readout, if it has any. A player who fell is back at his start, and looks safe."""
    controller = cast.lane.world.controllers.get(cast.walker.name)
    if controller and controller.fell_out_at <= time:
        verdict = cast.words("he fell")
        yield Readout(verdict, verdict, theme.bad)
    elif cast.readout:
        yield _readout(cast.readout, cast, theme, time)


def _readouts(
    cast: Cast, casts: Sequence[Cast], theme: Theme, time: float, shown_fps: float | None, brief: bool
) -> Iterator[Readout]:
    """Yield the readouts that matter, the most important first, since a narrow header drops the last ones."""
    actors = [actor for actor in (cast.walker, cast.readings.pet) if actor]
    if failure := next((actor.failure for actor in actors if actor.failure), None):
        verdict = cast.words("blew up" if failure.blew_up else "stopped")
        yield Readout(verdict, verdict, theme.bad)
    if cast.simple:
        if not failure:
            yield from _recorded_readout(cast, theme, time)
        return
    if cast.in_lesson:
        drift_matters = cast.rate_matters(time)
    else:
        may_drift = any(each.depends_on_frames for each in cast.readings.measured)
        drift_matters = bool(may_drift or len(casts) > 1 or cast.lane.spec.against)
    matters = {
        "drift": drift_matters and not failure,
        "tick": any(actor.ticks for actor in actors),
        "jump": cast.view == "side" and len(casts) > 1,
        "slide": cast.view != "side" and not all(each.walker.model.plans for each in casts),
    }
    for kind, shown in matters.items():
        if shown and kind not in cast.hidden:
            yield _readout(kind, cast, theme, time)
    # How well the window keeps up is nothing to an audience.
    if shown_fps is not None and not cast.in_lesson and (rate := cast.lane.measured_rate()):
        if shown_fps < _NEARLY_ALL * rate:
            yield Readout(f"{shown_fps:.0f} of {rate:.0f} shown", "000 of 000 shown", theme.braking)
        elif isinstance(cast.lane.rates.at(time).value, str) and not brief:
            yield _named(ENGLISH, "measured {value}", f"{rate:.1f} FPS", "000.0 FPS", theme.faint)
