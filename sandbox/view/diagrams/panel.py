"""Draws a diagram's graphs in a panel."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from pygame import Rect, Surface

from sandbox.motion.geometry import Point, bearing, clamp, offset_from
from sandbox.view import shapes
from sandbox.view.diagrams.graph import INKS, Area, Callout, Dot, Graph, Polyline, Tick
from sandbox.view.style import RGB, Style, Theme, mix

_WIDE = 300, 150
_NARROW = 195, 200
"""The least size of a graph in each of its two shapes. Graphs that stand side by side are narrow."""
_GAP = 12
_LEAST_GROWTH = 0.6
_MOST_GROWTH = 1.3
"""Text and lines shrink or grow with their panel, within these factors."""
_TEXT = 13
_TICK_TEXT = 12
_ROW = 17
"""The height of a line of text."""
_LABEL_GAP = 5
_LEFT_MARGIN = 38
_FREE_AT_THE_TOP = 0.8
"""The share of a graph's width that a falling curve leaves for the notes."""
_NARROWEST_OUTLINED = 4
"""A narrower area has no outline, which would hide its fill."""
_ROWS_TRIED = (0, -1, 1, -2, 2)
"""How many rows down a label moves, in turn, to find a free place."""


class Diagram(NamedTuple):
    """A panel of graphs, side by side if there is room, and else one above another."""

    graphs: Sequence[Graph]
    colour_named: Callable[[str, Theme], RGB]

    def size(self, style: Style, room: Rect) -> tuple[int, int]:
        count = len(self.graphs)
        gaps = (count - 1) * style.px(_GAP)
        width, height = map(style.px, self._with_notes(_NARROW))
        if count > 1 and count * width + gaps <= room.width:
            return count * width + gaps, height
        width, height = map(style.px, self._with_notes(_WIDE))
        return width, count * height + gaps

    def draw(self, surface: Surface, style: Style, rect: Rect) -> None:
        count = len(self.graphs)
        gap = style.px(_GAP)
        width = (rect.width + gap) // count - gap
        height = (rect.height + gap) // count - gap
        columns = [rect.move_to(x=rect.x + n * (width + gap), width=width) for n in range(count)]
        rows = [rect.move_to(y=rect.y + n * (height + gap), height=height) for n in range(count)]
        growth = _fit(style, rows[0], self._with_notes(_WIDE))
        growth_in_columns = _fit(style, columns[0], self._with_notes(_NARROW))
        cells = rows
        if count > 1 and growth_in_columns > growth:
            growth = growth_in_columns
            cells = columns
        growth = clamp(growth, _LEAST_GROWTH, _MOST_GROWTH)
        grown = Style(style.theme, style.scale * growth)
        for graph, cell in zip(self.graphs, cells, strict=True):
            GraphPainter(surface, grown, cell, graph, self.colour_named).paint()

    def _with_notes(self, size: tuple[int, int]) -> tuple[int, int]:
        """Return a graph's least size, with the rows that it keeps for its notes."""
        width, height = size
        return width, height + _ROW * max((graph.note_rows for graph in self.graphs), default=0)


class GraphPainter:
    """Paints one graph in a rectangle."""

    def __init__(
        self,
        surface: Surface,
        style: Style,
        rect: Rect,
        graph: Graph,
        colour_named: Callable[[str, Theme], RGB],
    ) -> None:
        self._surface = surface
        self._style = style
        self._rect = rect
        self._graph = graph
        self._colour_named = colour_named
        self._written: list[Rect] = []

        px = style.px
        left = rect.left + px(_LEFT_MARGIN)
        top = rect.top + px(_ROW + 2 * _LABEL_GAP + 1)
        right = rect.right - px(2 * _LABEL_GAP)
        bottom = rect.bottom - px(_ROW + 1) - graph.note_rows * px(_ROW)
        self.area = Rect(left, top, max(right - left, 1), max(bottom - top, 1))
        """The pixels between the axes."""

    def pixel_of(self, point: Point) -> Point:
        """Return where a point is drawn. One that is off the axes is drawn at their edge."""
        across = _share(point[0], self._graph.x.end)
        up = _share(point[1], self._graph.y.end)
        return self.area.left + across * self.area.width, self.area.bottom - up * self.area.height

    def paint(self) -> None:
        parts = self._graph.parts
        for part in parts:
            if isinstance(part, Area):
                self._fill(part)
        self._draw_axes()
        for part in parts:
            if isinstance(part, Polyline):
                self._draw_line(part)
            elif isinstance(part, Dot):
                radius = part.radius * self._style.scale
                shapes.oval(self._surface, self._colour(part.colour), self.pixel_of(part.at), radius)
        self._write_notes()
        for part in parts:
            if isinstance(part, Callout):
                self._write_label(part)

    def _colour(self, name: str) -> RGB:
        theme = self._style.theme
        if name in INKS:
            colour: RGB = getattr(theme, name)
            return colour
        return self._colour_named(name, theme)

    def _text_colour(self, name: str) -> RGB:
        """Return a colour for text. The light theme's yellows and oranges, as they are, are too pale to read."""
        theme = self._style.theme
        is_light = theme.text < theme.panel
        if is_light and name not in INKS:
            return mix(self._colour(name), theme.text, 0.3)
        return self._colour(name)

    def _fill(self, area: Area) -> None:
        corners = [self.pixel_of(corner) for corner in area.corners]
        colour = self._colour(area.colour)
        shapes.polygon(self._surface, mix(self._style.theme.panel, colour, area.strength), corners)
        xs = [x for x, _ in corners]
        if area.outlined and max(xs) - min(xs) >= self._style.px(_NARROWEST_OUTLINED):
            shapes.curve(self._surface, colour, [*corners, corners[0]], 1)

    def _draw_axes(self) -> None:
        style = self._style
        area = self.area
        px = style.px
        faint = style.theme.faint
        title_at = self._rect.left, self._rect.top + px(_ROW / 2)
        size = style.size_to_fit(self._graph.title, self._rect.width, _TEXT, "bold")
        style.text(self._surface, self._graph.title, title_at, size=size, face="bold", room=self._rect.width)
        self._surface.fill(faint, (area.left, area.top, px(0.7), area.height))
        self._surface.fill(faint, (area.left, area.bottom, area.width, px(0.7)))
        for value, text, colour in self._graph.x.ticks:
            x, y = self.pixel_of((value, 0))
            if self._write_tick(text, colour, midtop=(x, y + px(2))):
                self._surface.fill(faint, (x, y, px(0.7), px(3)))
        self._draw_y_ticks()

    def _draw_y_ticks(self) -> None:
        """Draw the upright axis's ticks. Between its ends, the texts of close values move apart, in their order."""
        px = self._style.px
        axis = self._graph.y
        spacing = px(_TICK_TEXT + 2)
        written: list[tuple[Tick, float]] = []
        for tick in axis.ticks:
            x, y = self.pixel_of((0, tick.value))
            text_y: float = round(y)
            is_repeat = any(tick.text == other.text for other, _ in written)
            if 0 < tick.value < axis.end and not is_repeat:
                for other, other_y in written:
                    if tick.value > other.value:
                        text_y = min(text_y, other_y - spacing)
                    else:
                        text_y = max(text_y, other_y + spacing)
            if self._write_tick(tick.text, tick.colour, midright=(x - px(_LABEL_GAP + 2), text_y)):
                written.append((tick, text_y))
                self._surface.fill(self._style.theme.faint, (x - px(3), y, px(3), px(0.7)))

    def _write_tick(self, text: str, colour: str, **place: Point) -> bool:
        """Write a tick's text if it has a free place, and return whether it had."""
        style = self._style
        rect = Rect(0, 0, style.width(text, _TICK_TEXT), style.px(_TICK_TEXT + 2))
        rect = rect.move_to(**place).clamp(self._rect)
        if rect.inflate(style.px(_LABEL_GAP), 0).collidelist(self._written) >= 0:
            return False
        self._written.append(rect)
        style.text(self._surface, text, rect.center, self._text_colour(colour), _TICK_TEXT, anchor="center")
        return True

    def _draw_line(self, line: Polyline) -> None:
        px = self._style.px
        colour = self._colour(line.colour)
        points = [self.pixel_of(point) for point in line.points]
        for start, end in pairwise(points):
            if line.dashed:
                shapes.dashes(self._surface, colour, start, end, px(line.width), px(4))
            else:
                shapes.line(self._surface, colour, start, end, px(line.width))
        if line.arrow:
            tip = points[-1]
            back = bearing(tip, points[-2])
            barbs = [offset_from(tip, back, px(10), px(side)) for side in (-4.5, 4.5)]
            shapes.polygon(self._surface, colour, [tip, *barbs])

    def _write_notes(self) -> None:
        style = self._style
        notes = self._graph.notes
        room = self._rect.right - self.area.left
        top = self.area.top
        free = room * _FREE_AT_THE_TOP
        if self._graph.note_rows:
            top = self._rect.bottom - style.px(_ROW * (self._graph.note_rows - 0.5))
            free = room
        size = min((style.size_to_fit(note.text, free, _TEXT, "bold") for note in notes), default=_TEXT)
        for row, (text, colour) in enumerate(notes):
            at = self._rect.right, top + row * style.px(_ROW)
            ink = self._text_colour(colour)
            self._written.append(style.text(self._surface, text, at, ink, size, "bold", "midright", room))

    def _write_label(self, label: Callout) -> None:
        style = self._style
        gap = style.px(_LABEL_GAP)
        room = self.area.move_to(width=self._rect.right - self.area.left).inflate(-gap, 0)
        width = min(style.width(label.text, _TEXT, "bold"), room.width)
        # The margin keeps the text off its point, whichever side of it is anchored there.
        with_margin = Rect(0, 0, width + 2 * gap, style.px(_ROW) + gap)
        with_margin = with_margin.move_to(**{label.anchor: self.pixel_of(label.at)})
        wanted = with_margin.inflate(-2 * gap, -gap)
        places = [wanted.move(0, rows * wanted.height).clamp(room) for rows in _ROWS_TRIED]
        place = next((each for each in places if each.collidelist(self._written) < 0), places[0])
        self._written.append(place)
        colour = self._text_colour(label.colour)
        style.text(self._surface, label.text, place.center, colour, _TEXT, "bold", "center", width)


def _fit(style: Style, cell: Rect, least_size: tuple[int, int]) -> float:
    """Return how many times larger a cell is than it need be."""
    width, height = map(style.px, least_size)
    return min(cell.width / width, cell.height / height)


def _share(value: float, end: float) -> float:
    share = value / end
    if math.isnan(share):  # from a model that has blown up
        return 0.0
    return clamp(share, 0, 1)
