"""The one rule by which compared lanes line up, in the window, in lessons and in recordings.

Every stage has the same size, so the lanes share a scale. Of the ways that fill a grid, the one that shows the scene
largest is taken. A run leans toward strips, which compare lengths, and a jump toward columns, which compare heights.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pygame import Rect

from sandbox.view.camera import Framing

GAP = 5
_LEANING = 1.3
"""Another arrangement must show the scene this many times larger than the one that suits it, to be taken."""
_RUN_SHAPE = 2.4
"""A scene that is more than this many times as wide as it is tall is a run."""
_MOST_CODE = 0.5
"""Code takes at most this share of the lanes' height."""
_MOST_SIDE = 0.25
"""A header beside a strip takes at most this share of its width."""


class HeaderRoom(NamedTuple):
    """The pixels that a lane's header needs, in each of its two forms."""

    line: tuple[int, int]
    """Its size with the label and the numbers in one line."""
    rows: tuple[int, int] | None = None
    """Its size with one in each row, if it has that form. It may then stand beside a strip."""

    @property
    def narrowest(self) -> int:
        return (self.rows or self.line)[0]

    def height_in(self, width: int) -> int:
        if self.rows and width < self.line[0]:
            return self.rows[1]
        return self.line[1]


class CellLayout(NamedTuple):
    """Where the stage, the headers and the code of one cell go. Overlaid lanes share a cell."""

    pane: Rect
    headers: list[Rect]
    code: Rect


CodeHeights = Callable[[int], Sequence[int]]
"""Returns the height of each lane's code, if it is given that width."""


def arrange(
    area: Rect, count: int, framing: Framing, header: HeaderRoom, gap: int, code: CodeHeights | None = None
) -> list[CellLayout]:
    """Return a cell for each of `count` lanes."""
    suiting = 0
    if framing.width > _RUN_SHAPE * framing.height:
        suiting = 1
    elif framing.view == "side":
        suiting = count

    def merit(choice: tuple[int, list[CellLayout]]) -> float:
        columns, cells = choice
        scale = framing.camera(cells[0].pane.size).scale
        if columns == suiting:
            return scale * _LEANING
        return scale

    _, best = max(_choices(area, count, header, gap, code), key=merit)
    return best


def overlaid(area: Rect, count: int, header: HeaderRoom) -> CellLayout:
    """Return the one cell of `count` overlaid lanes. Their headers share as few rows as they can."""
    most_columns = max(area.width // header.narrowest, 1)
    rows = math.ceil(count / most_columns)
    columns = math.ceil(count / rows)
    width = area.width // columns
    height = header.height_in(width)
    headers = []
    for number in range(count):
        row, column = divmod(number, columns)
        headers.append(Rect(area.x + column * width, area.y + row * height, width, height))
    return CellLayout(_below(area, rows * height), headers, Rect())


def shrunk_to_fit(heights: Sequence[int], area: Rect) -> list[int]:
    """Return the heights of bands of code, reduced if together they would crowd out the stages."""
    share = min(area.height * _MOST_CODE / max(sum(heights), 1), 1)
    return [int(height * share) for height in heights]


def _choices(
    area: Rect, count: int, header: HeaderRoom, gap: int, code: CodeHeights | None
) -> Iterator[tuple[int, list[CellLayout]]]:
    """Yield each possible arrangement, with its number of columns. Of two that are equally good, the first is taken."""
    for columns in range(1, count + 1):
        width = (area.width + gap) // columns - gap
        bands = code(width) if code else [0] * count
        wraps_code = code and bands != code(area.width)
        if columns > 1 and (width < header.narrowest or wraps_code or not _fills_a_grid(count, columns)):
            continue
        cells = list(_cells(area, count, columns, gap, bands))
        yield columns, [_under_header(cell, band, header.height_in(width)) for cell, band in cells]
        if columns == 1 and count > 1 and header.rows:
            side = min(header.rows[0], int(width * _MOST_SIDE))
            yield columns, [_beside_header(cell, band, side) for cell, band in cells]


def _fills_a_grid(count: int, columns: int) -> bool:
    """Five and seven lanes fill no grid, so they may leave one cell empty."""
    empty = -count % columns
    return empty == 0 or (empty == 1 and count in (5, 7))


def _cells(
    area: Rect, count: int, columns: int, gap: int, code_heights: Sequence[int]
) -> Iterator[tuple[Rect, int]]:
    """Yield each cell and the height of its code. A row with more code is taller, so that all stages are equal."""
    rows = [range(first, min(first + columns, count)) for first in range(0, count, columns)]
    bands = shrunk_to_fit([max(code_heights[lane] for lane in row) for row in rows], area)
    width = (area.width + gap) // columns
    height = (area.height - sum(bands) + gap) // len(rows)
    y = area.y
    for row, band in zip(rows, bands, strict=True):
        for column in range(len(row)):
            yield Rect(area.x + column * width, y, width - gap, band + height - gap), band
        y += band + height


def _under_header(cell: Rect, band: int, header: int) -> CellLayout:
    code = cell.move_to(y=cell.y + header, height=band)
    return CellLayout(_below(cell, header + band), [cell.move_to(height=header)], code)


def _beside_header(cell: Rect, band: int, side: int) -> CellLayout:
    strip = _below(cell, band)
    pane = strip.move_to(width=max(strip.width - side, 1), right=strip.right)
    return CellLayout(pane, [strip.move_to(width=side)], cell.move_to(height=band))


def _below(rect: Rect, taken: int) -> Rect:
    """Return what is left of a rectangle below its top pixels. It is never empty."""
    return Rect(rect.x, rect.y + taken, max(rect.width, 1), max(rect.height - taken, 1))
