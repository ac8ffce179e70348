"""A diagram as plain data: two axes, and the areas, lines, dots and labels between them.

Points are in the graph's own units. A colour is a name that a formula's `\\textcolor` takes, or one of `INKS`.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from sandbox.motion.geometry import Point, clamp
from sandbox.scene.words import Words
from sandbox.view.charts.chart import round_up

INKS = ("text", "faint", "good", "bad")
"""The theme's own colours that a graph can name."""
_SMALLEST_AXIS = 1e-9
_LARGEST_AXIS = 1e9

Side: TypeAlias = Literal["center", "midleft", "midright", "midtop", "midbottom", "bottomleft", "bottomright"]


class Area(NamedTuple):
    corners: Sequence[Point]
    colour: str
    strength: float = 0.3
    """How solid the fill is, from 0 to 1."""
    outlined: bool = False


class Polyline(NamedTuple):
    points: Sequence[Point]
    colour: str
    width: float = 2
    dashed: bool = False
    arrow: bool = False


class Dot(NamedTuple):
    at: Point
    colour: str
    radius: float = 4


class Callout(NamedTuple):
    text: str
    at: Point
    colour: str = "text"
    anchor: Side = "center"
    """The side of the text that is next to the point."""


Part: TypeAlias = Area | Polyline | Dot | Callout


class Tick(NamedTuple):
    value: float
    text: str
    colour: str = "faint"


class Axis(NamedTuple):
    """An axis from 0 to `end`. A tick's text gives way to earlier ones, and is left out if it has no place."""

    end: float
    ticks: Sequence[Tick]


class Note(NamedTuple):
    text: str
    colour: str = "text"


class Graph(NamedTuple):
    title: str
    x: Axis
    y: Axis
    parts: Sequence[Part]
    notes: Sequence[Note] = ()
    """Lines of text for the top right corner, which a falling curve leaves free."""
    note_rows: int = 0
    """A graph whose lines may be anywhere keeps this many rows under its axis, and its notes go there instead."""


def axis_end(value: float) -> float:
    """Return a round number that is at least the value, however extreme a scene's settings are."""
    return round_up(clamp(value, _SMALLEST_AXIS, _LARGEST_AXIS))


def time_tick(words: Words, seconds: float, colour: str = "faint") -> Tick:
    return Tick(seconds, f"{seconds:.3g} {words('s')}", colour)


def number_tick(value: float, colour: str = "faint") -> Tick:
    return Tick(value, f"{value:.4g}", colour)
