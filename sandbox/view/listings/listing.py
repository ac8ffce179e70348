"""A panel of source code that highlights the lines where coroutines are waiting, and lists variables below."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import SRCALPHA, Rect, Surface

from sandbox.motion.geometry import clamp
from sandbox.view.listings.lines import Line, wrapped
from sandbox.view.style import RGB, SMALLEST_TEXT, Style, Theme, mix

LARGEST = 16
_FEW_LINES = 7
_ENLARGED = 1.35
"""For a hall, a listing of a few lines asks for this many times the room that it needs."""
_FEWEST_COLUMNS = 12
"""Lines are never wrapped narrower than this, as they could no longer be read."""
_MOST_COLUMNS = 400
"""A line's image is cut off after this many characters, so that a huge literal takes little memory."""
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
        is_short = len(self.lines) <= _FEW_LINES and width * _ENLARGED <= room.width
        if self.for_a_hall and is_short:
            return round(width * _ENLARGED), round(height * _ENLARGED)
        return width, height

    def _least_size(self, style: Style, room: Rect) -> tuple[int, int]:
        advance, leading = _cell(style, SMALLEST_TEXT)
        longest = max(line.length for line in self.lines)
        columns = min(longest + self._margin, int(room.width / advance))
        rows = len(self._wrapped(columns)) + self._other_rows
        return round(columns * advance) + 1, leading * rows

    def draw(self, surface: Surface, style: Style, rect: Rect) -> None:
        """Draw the code as large as fits. If it is too long at the smallest size, scroll to the highlighted line."""
        size = self._text_size(style, rect)
        advance, leading = _cell(style, size)
        y = rect.y
        if self.title:
            at = rect.x, y + leading / 2
            style.text(surface, self.title, at, style.theme.faint, size, "bold", room=rect.width)
            y += leading

        lines = self._wrapped(int(rect.width / advance))
        shown = max(rect.height // leading - self._other_rows, 1)
        if len(lines) > shown:
            lines = [line for line in lines if line.pieces]
        first = self._first_shown(lines, shown)
        if len(lines) > shown:
            bar = Rect(rect.right, y, style.px(3), shown * leading)
            _draw_scroll_bar(surface, style, bar, first, shown, len(lines))

        code_x = rect.x + self._margin * advance
        for line in lines[first : first + shown]:
            tint = self._tint(line, style.theme)
            if tint:
                band = Rect(rect.x, y, rect.width, leading).inflate(style.px(12), 0)
                surface.fill(mix(style.theme.panel, tint, 0.2), band)
                style.text(surface, line.change, (rect.x, y + leading / 2), tint, size, "code")
            surface.blit(_image(line, style, size), (code_x, y))
            y += leading
        self._draw_fields(surface, style, rect, y, size, leading)

    def _text_size(self, style: Style, rect: Rect) -> int:
        width, height = self._least_size(style, rect)
        growth = 0.97 * min(rect.width / width, rect.height / height)
        return int(clamp(SMALLEST_TEXT * growth, SMALLEST_TEXT, LARGEST))

    def _first_shown(self, lines: Sequence[Line], shown: int) -> int:
        """Return the index to scroll to, so that the last highlighted line is near the middle."""
        lit_indices = [n for n, line in enumerate(lines) if line.place in self.lit]
        current = max(lit_indices, default=0)
        furthest = max(len(lines) - shown, 0)
        return int(clamp(current - shown // 2, 0, furthest))

    def _tint(self, line: Line, theme: Theme) -> RGB | None:
        if line.change == "+":
            return theme.good
        if line.change == "-":
            return theme.bad
        if line.place in self.lit:
            return theme.braking
        return None

    def _draw_fields(
        self, surface: Surface, style: Style, rect: Rect, top: int, size: int, leading: int
    ) -> None:
        """Draw the variables, each on a row of its own if there is room."""
        theme = style.theme
        is_roomy = rect.bottom - top > (len(self.fields) + 0.4) * leading
        in_a_row = 1 if is_roomy else _FIELDS_IN_A_ROW
        for n, (name, value) in enumerate(self.fields):
            row, column = divmod(n, in_a_row)
            cell = Rect(rect.x, top + (row + 0.2) * leading, rect.width // in_a_row, leading)
            cell.x += column * cell.width
            at = style.text(surface, f"{name} = ", cell.midleft, theme.accent, size, "code", room=cell.width)
            style.text(surface, value, at.midright, theme.text, size, "code", room=cell.right - at.right)

    @property
    def is_difference(self) -> bool:
        return any(line.change for line in self.lines)

    @property
    def _margin(self) -> int:
        """The columns that are kept for a diff's signs."""
        return 2 if self.is_difference else 0

    @property
    def _other_rows(self) -> int:
        title_rows = 1 if self.title else 0
        field_rows = math.ceil(len(self.fields) / _FIELDS_IN_A_ROW)
        return title_rows + field_rows

    def _wrapped(self, columns: int) -> list[Line]:
        code_columns = max(columns - self._margin, _FEWEST_COLUMNS)
        return list(wrapped(self.lines, code_columns))


def _draw_scroll_bar(surface: Surface, style: Style, bar: Rect, first: int, shown: int, total: int) -> None:
    line_height = bar.height / total
    thumb = bar.move_to(y=bar.y + first * line_height, height=shown * line_height)
    surface.fill(style.theme.control, bar)
    surface.fill(style.theme.accent, thumb)


def _cell(style: Style, size: int) -> tuple[float, int]:
    """Return the width of a character and the height of a line, in pixels."""
    advance = style.width("m" * 50, size, "code") / 50  # one character's width would be rounded
    return advance, style.px(size * _LEADING)


@lru_cache(maxsize=256)
def _image(line: Line, style: Style, size: int) -> Surface:
    """Render a line one character at a time, so that the font's ligatures don't join `>=` into one sign."""
    advance, leading = _cell(style, size)
    columns = min(line.length + 1, _MOST_COLUMNS)
    image = Surface((columns * advance, leading), SRCALPHA)
    for column, text, colour in line.pieces:
        if text.isascii():
            letters = list(text[:_MOST_COLUMNS])
        else:  # the letters of other scripts may join or be wider, so they are rendered together
            letters = [text]
        for n, letter in enumerate(letters):
            at = (column + n) * advance, leading / 2
            style.text(image, letter, at, getattr(style.theme, colour), size, "code")
    return image
