"""The header above a lane's stage, which shows the lane's number, title and readouts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from sandbox.lanes.lane import VISIBLE_DRIFT
from sandbox.lanes.readings import length_text
from sandbox.view import shapes
from sandbox.view.cast import Cast
from sandbox.view.style import RGB, Style, Theme

_NEARLY_ALL = 0.95


class Readout(NamedTuple):
    name: str
    value: str
    widest: str
    """The widest value expected. Room is kept for it, so that the readouts don't move as values change."""
    colour: RGB
    compact: str = ""
    """A shorter form of the value, for a header too narrow for the whole readout."""


class Header(NamedTuple):
    lane: int | None
    """The lane's index from 0, or None if it is the only lane."""
    title: str
    title_room: int
    """The width of the longest title among the lanes. Every lane reserves it, so that all show the same readouts."""
    readouts: list[Readout]
    has_button: bool


def header_of(
    cast: Cast, casts: Sequence[Cast], style: Style, time: float, shown_fps: float | None, brief: bool
) -> Header:
    several, room = len(casts) > 1, max(style.width(each.title(time), 13, "bold") for each in casts)
    readouts = list(_readouts(cast, casts, style.theme, time, shown_fps, brief))
    return Header(
        cast.index if several else None, cast.title(time), room, readouts, several and shown_fps is not None
    )


def draw_header(surface: Surface, style: Style, rect: Rect, header: Header) -> None:
    theme, margin = style.theme, style.px(9)
    left, right = rect.left + margin, rect.right - margin - header.has_button * style.px(18)
    surface.fill(theme.panel, rect)
    if header.lane is not None:
        badge = left + style.px(5), rect.centery
        shapes.oval(surface, theme.of_lane(header.lane), (badge[0] - 0.5, badge[1] - 0.5), style.px(7.5))
        style.text(surface, str(header.lane + 1), badge, theme.window, 11, "bold", "center")
        left += style.px(18)
    for number, (name, value, widest, colour, compact) in enumerate(header.readouts):
        if right - style.width(name + widest, 12) - margin < left + header.title_room:
            if number:
                break
            name, value, widest = "", compact or value, compact or widest
        style.text(surface, value and name + value, (right, rect.centery), colour, 12, anchor="midright")
        right -= style.width(name + widest, 12) + margin
    style.text(surface, header.title, (left, rect.centery), theme.text, 13, "bold", room=right - left)


def _drift_readout(cast: Cast, theme: Theme, time: float) -> Readout:
    lane, drift = cast.lane, cast.readings.drift(time)
    reference, distance = lane.spec.scene.reference, length_text(drift, cast.pixels_per_metre)
    is_visible = drift > VISIBLE_DRIFT * cast.metre
    widest = f"0.000 mm from {reference.label}"
    if not is_visible and lane.is_reference((cast.readings.pet or cast.walker).name, time):
        return Readout("drift ", "reference", widest, theme.faint, "reference")
    colour = theme.bad if is_visible else theme.good
    return Readout(
        "drift ", f"{distance} from {reference.label}", widest, colour, f"{distance} vs {reference.name}"
    )


def _readouts(
    cast: Cast, casts: Sequence[Cast], theme: Theme, time: float, shown_fps: float | None, brief: bool
) -> Iterator[Readout]:
    """Yield a lane's readouts, the most important first, since a narrow header drops the last ones."""
    walker, pet, in_full = cast.walker, cast.readings.pet, not (brief or cast.in_lesson)
    rate = cast.lane.measured_rate() if shown_fps else None
    too_few = shown_fps is not None and rate is not None and shown_fps < _NEARLY_ALL * rate
    if failure := walker.failure or (pet and pet.failure):
        yield Readout("", "blew up" if failure.blew_up else "stopped", "0.000 mm", theme.bad)
    elif "drift" not in cast.hidden:
        yield _drift_readout(cast, theme, time)
    if too_few:
        yield Readout("", f"{shown_fps:.0f} of {rate:.0f} shown", "000 of 000 shown", theme.braking)
    if ticks := walker.ticks or (pet and pet.ticks):
        cost = "late by " if ticks.interpolate else "jerks by "
        yield Readout(cost, f"{1000 / ticks.rate:.3g} ms", "00.0 ms", theme.braking)
    sliding = not all(each.walker.model.plans for each in casts)
    if sliding or in_full:
        slide = cast.readings.slide(time)
        text = f"{slide:.0f} px" if cast.pixels_per_metre else f"{slide * 100:.0f} cm"
        feet = Readout("foot slide ", text, "000 cm", theme.bad if slide > 0.01 * cast.metre else theme.faint)
        yield from [feet] * sliding
        if in_full and not too_few:
            yield Readout("measured ", f"{rate:.1f} FPS" if rate else "", "000.0 FPS", theme.faint)
        yield from [feet] * (not sliding)
