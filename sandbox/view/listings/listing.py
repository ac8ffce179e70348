"""Source code on the screen, with the lines at which coroutines are waiting lit."""

import io
import keyword
import textwrap
import tokenize
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface

from sandbox.motion.geometry import clamp
from sandbox.scripts.slides import Shown, source_of
from sandbox.view.style import Style, mix

_ADVANCE, _LEADING = 0.62, 1.36
"""A character's width and a line's height, in font sizes."""


class Line(NamedTuple):
    place: tuple[str, int]
    """Its file and number."""
    pieces: list[tuple[int, str, str]]
    """Each with its column, its text and the name of its colour."""
    length: int


@lru_cache(maxsize=64)
def lines_of(thing: Shown) -> list[Line]:
    try:
        source = source_of(thing)
        tokens = list(
            tokenize.generate_tokens(io.StringIO("".join(f"{line.text}\n" for line in source)).readline)
        )
    except (OSError, SyntaxError, tokenize.TokenError):
        return [Line(("", 0), [(0, "(its source is not available)", "faint")], 30)]
    lines = [Line(line.place, [], len(line.text)) for line in source]
    for token in tokens:
        row, column = token.start[0] - 1, token.start[1]
        if token.type == tokenize.OP:  # letter by letter, or the font would join >= into one sign
            lines[row].pieces.extend((column + n, letter, "text") for n, letter in enumerate(token.string))
            continue
        for offset, part in enumerate(token.string.splitlines()):
            if part.strip():
                lines[row + offset].pieces.append((0 if offset else column, part, _colour(token)))
    return lines


def _wrapped(line: Line, columns: int) -> Iterator[Line]:
    """A comment that doesn't fit goes above its code, on as many lines as it needs."""
    if not line.pieces or line.pieces[-1][2] != "faint" or line.length <= columns:
        yield line
        return
    *code, (_, comment, _) = line.pieces
    indent = line.pieces[0][0]
    for part in textwrap.wrap(comment, max(columns - indent, 20)):
        yield Line(("", 0), [(indent, part, "faint")], indent + len(part))
    if code:
        yield line._replace(pieces=code)


def _colour(token: tokenize.TokenInfo) -> str:
    if token.string == "yield":
        return "braking"
    if token.type == tokenize.COMMENT or token.string.startswith('"""'):
        return "faint"
    if token.type in (tokenize.STRING, tokenize.NUMBER):
        return "good"
    return "accent" if keyword.iskeyword(token.string) else "text"


def draw_listing(
    surface: Surface,
    style: Style,
    rect: Rect,
    things: Sequence[Shown],
    lit: Collection[tuple[str, int]],
) -> None:
    """As large as fits. What is too long at the smallest size scrolls to the lit line."""
    lines = [line for thing in things for line in (*lines_of(thing), Line(("", 0), [], 0))][:-1]
    # Comments can wrap; code can't.
    code = (column + len(text) for line in lines for column, text, colour in line.pieces if colour != "faint")
    fitting = min(
        rect.width / (max(code, default=1) + 1) / _ADVANCE, rect.height / (len(lines) + 2) / _LEADING
    )
    size = int(clamp(fitting, style.px(10), style.px(17))) / style.scale
    advance, leading = style.width("m" * 50, size, "code") / 50, style.px(size * _LEADING)
    lines = [part for line in lines for part in _wrapped(line, int(rect.width / advance) - 1)]
    shown = max(rect.height // leading, 1)
    current = max((n for n, line in enumerate(lines) if line.place in lit), default=0)
    top = int(clamp(current - shown // 2, 0, max(len(lines) - shown, 0)))
    for row, line in enumerate(lines[top : top + shown]):
        y = rect.y + row * leading
        if line.place in lit:
            surface.fill(
                mix(style.theme.panel, style.theme.braking, 0.2),
                (rect.x - style.px(6), y, rect.width + style.px(12), leading),
            )
        for column, text, colour in line.pieces:
            x = rect.x + column * advance
            if x < rect.right - advance:
                style.text(
                    surface,
                    text,
                    (x, y + leading / 2),
                    getattr(style.theme, colour),
                    size,
                    "code",
                    room=rect.right - x,
                )
