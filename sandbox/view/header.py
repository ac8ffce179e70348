"""The header above or beside a lane's stage, which shows the lane's number, title and readouts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from sandbox.view import shapes
from sandbox.view.arrangement import HeaderRoom
from sandbox.view.cast import Cast
from sandbox.view.readouts import Readout, readout_named, readouts_of
from sandbox.view.style import Style, Theme

_LINE = 22
"""The height of a header of one line. Each further row adds `_ROW`."""
_ROW = 18
_MARGIN = 9
_BAR = 4
_NARROWEST = 200
"""A narrower header in the window has no room for its label, a readout and its button."""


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
    several = len(casts) > 1
    room = max(style.width(each.title(time), 13, "bold") for each in casts)
    readouts = list(readouts_of(cast, casts, style.theme, time, shown_fps, brief))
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
    readout = readout_named(first.readout or "", first, style.theme, 0.0)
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
    return any(readouts_of(cast, [cast], theme, cast.lane.time, None, brief=True))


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
