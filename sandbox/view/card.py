"""Draws a lesson's card: a title and a caption that fill the picture."""

from pygame import Rect, Surface

from sandbox.view.style import SMALLEST_TEXT, Style

_TITLE = 1.6
"""The title's size, as a multiple of the caption's."""
_LEADING = 1.35
"""The height of a row, as a multiple of the caption's size."""
_SIZES = range(22, SMALLEST_TEXT - 1, -1)


def draw_card(surface: Surface, style: Style, area: Rect, title: str, caption: str) -> None:
    theme = style.theme
    room = area.inflate(-area.width // 5, -area.height // 8)
    for size in _SIZES:
        titles = style.wrap(title, room.width, size * _TITLE, "bold") if title else []
        lines = style.wrap(caption, room.width, size) if caption else []
        row = style.px(size * _LEADING)
        title_height = (len(titles) * _TITLE + 0.5) * row if titles else 0
        height = title_height + len(lines) * row
        if height <= room.height:
            break
    top = max(room.centery - height / 2, room.top)
    surface.fill(theme.panel, area)
    surface.fill(theme.accent, Rect(room.x - style.px(20), top, style.px(4), height).clip(area))
    for n, line in enumerate(titles):
        at = room.x, top + (n + 0.5) * _TITLE * row
        style.text(surface, line, at, theme.accent, size * _TITLE, "bold")
    for n, line in enumerate(lines):
        style.text(surface, line, (room.x, top + title_height + (n + 0.5) * row), size=size)
