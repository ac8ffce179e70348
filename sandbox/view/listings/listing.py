"""A panel of source code that highlights the lines where coroutines are waiting, and lists variables below."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import SRCALPHA, Rect, Surface

from sandbox.motion.geometry import clamp
from sandbox.view.listings.lines import Line, wrapped
from sandbox.view.style import SMALLEST_TEXT, Style, mix

LARGEST = 16
_FEW_LINES, _ENLARGED = 7, 1.35
_LEADING = 1.22
_FIELDS_IN_A_ROW = 2


class Listing(NamedTuple):
    lines: Sequence[Line]
    lit: Collection[tuple[str, int]] = ()
    title: str = ""
    fields: Sequence[tuple[str, str]] = ()
    for_a_hall: bool = False
    """Whether a listing of a few short lines asks for the room to be drawn large, as for a lecture hall."""

    def size(self, style: Style, room: Rect) -> tuple[int, int]:
        width, height = self._least_size(style, room)
        is_short = self.for_a_hall and len(self.lines) <= _FEW_LINES and width * _ENLARGED <= room.width
        return (round(width * _ENLARGED), round(height * _ENLARGED)) if is_short else (width, height)

    def _least_size(self, style: Style, room: Rect) -> tuple[int, int]:
        advance, leading = _cell(style, SMALLEST_TEXT)
        columns = min(max(line.length for line in self.lines) + self._margin, int(room.width / advance))
        return round(columns * advance) + 1, leading * (len(self._wrapped(columns)) + self._other_rows)

    def draw(self, surface: Surface, style: Style, rect: Rect) -> None:
        """Draw the code as large as fits. If it is too long at the smallest size, scroll to the highlighted line."""
        theme, (width, height) = style.theme, self._least_size(style, rect)
        growth = 0.97 * min(rect.width / width, rect.height / height)
        size = int(clamp(SMALLEST_TEXT * growth, SMALLEST_TEXT, LARGEST))
        (advance, leading), y = _cell(style, size), rect.y
        if self.title:
            style.text(
                surface, self.title, (rect.x, y + leading / 2), theme.faint, size, "bold", room=rect.width
            )
            y += leading
        lines = self._wrapped(int(rect.width / advance))
        shown = max(rect.height // leading - self._other_rows, 1)
        lines = lines if len(lines) <= shown else [line for line in lines if line.pieces]
        current = max((n for n, line in enumerate(lines) if line.place in self.lit), default=0)
        top = int(clamp(current - shown // 2, 0, max(len(lines) - shown, 0)))
        if len(lines) > shown:
            bar, line_height = Rect(rect.right, y, style.px(3), shown * leading), shown * leading / len(lines)
            surface.fill(theme.control, bar)
            surface.fill(theme.accent, bar.move_to(y=y + top * line_height, height=shown * line_height))
        for line in lines[top : top + shown]:
            lit = theme.braking if line.place in self.lit else None
            if tint := {"+": theme.good, "-": theme.bad}.get(line.change, lit):
                band = Rect(rect.x, y, rect.width, leading).inflate(style.px(12), 0)
                surface.fill(mix(theme.panel, tint, 0.2), band)
                style.text(surface, line.change, (rect.x, y + leading / 2), tint, size, "code")
            surface.blit(_image(line, style, size), (rect.x + self._margin * advance, y))
            y += leading
        in_a_row = 1 if rect.bottom - y > (len(self.fields) + 0.4) * leading else _FIELDS_IN_A_ROW
        for n, (name, value) in enumerate(self.fields):
            row, column = divmod(n, in_a_row)
            cell = Rect(rect.x, y + (row + 0.2) * leading, rect.width // in_a_row, leading)
            cell.x += column * cell.width
            at = style.text(surface, f"{name} = ", cell.midleft, theme.accent, size, "code", room=cell.width)
            style.text(surface, value, at.midright, theme.text, size, "code", room=cell.right - at.right)

    @property
    def is_difference(self) -> bool:
        return any(line.change for line in self.lines)

    @property
    def _margin(self) -> int:
        return 2 * self.is_difference

    @property
    def _other_rows(self) -> int:
        return bool(self.title) + math.ceil(len(self.fields) / _FIELDS_IN_A_ROW)

    def _wrapped(self, columns: int) -> list[Line]:
        return list(wrapped(self.lines, max(columns - self._margin, 12)))


def _cell(style: Style, size: int) -> tuple[float, int]:
    return style.width("m" * 50, size, "code") / 50, style.px(size * _LEADING)


@lru_cache(maxsize=256)
def _image(line: Line, style: Style, size: int) -> Surface:
    """Render a line one character at a time, so that the font's ligatures don't join `>=` into one sign."""
    advance, leading = _cell(style, size)
    image = Surface((min(line.length + 1, 400) * advance, leading), SRCALPHA)
    for column, text, colour in line.pieces:
        for n, letter in enumerate(text[:400]) if text.isascii() else [(0, text)]:
            at = (column + n) * advance, leading / 2
            style.text(image, letter, at, getattr(style.theme, colour), size, "code")
    return image
