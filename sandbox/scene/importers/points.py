"""A table of points: x and y, and if it has a header also speed, wait and route."""

import unicodedata
from itertools import islice
from pathlib import Path
from typing import Any

from sandbox.scene.edits import tidy
from sandbox.scene.errors import BadInput, within
from sandbox.scene.fields import MAX_WAYPOINTS
from sandbox.scene.importers.route import Route, check_count, point
from sandbox.scene.tables import Heading, Row, is_number, parse_numbers, read_table
from sandbox.scene.text import IMPORT_LIMIT, UNREADABLE, read_text

_ALIASES = {
    **{axis: {form.format(axis) for form in ("{}", "pos{}", "position{}", "{}pos", "{}m")} for axis in "xyz"},
    "speed": {"speed", "скорость"},
    "wait": {"wait", "pause", "пауза"},
    "route": {"route", "walker", "actor", "маршрут"},
}
_ALIASES["x"].add("х")  # the Cyrillic letters that look the same
_ALIASES["y"].add("у")
_METRES = {
    "": 1.0,
    "m": 1.0,
    "м": 1.0,
    "metres": 1.0,
    "meters": 1.0,
    "cm": 0.01,
    "см": 0.01,
    "mm": 0.001,
    "km": 1000.0,
}
_OTHER_UNITS = {
    "speed": {"": 1.0, "m/s": 1.0, "м/с": 1.0, "km/h": 1 / 3.6},
    "wait": {"": 1.0, "s": 1.0, "с": 1.0, "ms": 0.001},
}


def _columns(header: list[Heading]) -> dict[str, list[int]]:
    found = {
        key: [n for n, each in enumerate(header) if each.name in names] for key, names in _ALIASES.items()
    }
    return {key: columns for key, columns in found.items() if columns}


def read_routes(path: Path, scale: float | None) -> list[Route]:
    table = read_table(
        read_text(path, IMPORT_LIMIT, lenient=True).content,
        lambda header: "x" in (found := _columns(header)) and ("y" in found or "z" in found),
        2,
        "expected two columns of numbers, or a header that names the x and y columns",
    )
    header = table.header or [Heading("x", ""), Heading("y", "")]
    found = _columns(header)
    for key, several in found.items():
        if len(several) > 1:
            raise BadInput(f"columns {several[0] + 1} and {several[1] + 1} are both {key}; keep one")
    columns = {key: several[0] for key, several in found.items()}
    rows = list(islice(table.rows, MAX_WAYPOINTS + 1))
    check_count(len(rows))
    if table.header and rows and not any(map(is_number, rows[0].cells)):  # units, in a row of their own
        header = [
            each._replace(unit=rows[0].cell(n).strip("()[]-–").lower()) for n, each in enumerate(header)
        ]
        rows = rows[1:]
    if not rows:
        raise BadInput("it holds no points")

    cells = [
        (key, row)
        for row in rows
        for key in columns
        if key in ("x", "y", "z") or (key != "route" and row.cell(columns[key]))
    ]
    numbers = parse_numbers([(row.line, row.cell(columns[key])) for key, row in cells], table.delimiter)
    values: dict[int, dict[str, float]] = {row.line: {} for row in rows}
    for (key, row), number in zip(cells, numbers, strict=True):
        values[row.line][key] = number * _factor(key, header[columns[key]].unit, scale)

    depth = _depth_axis(list(values.values()))
    routes: dict[str, list[Any]] = {}
    spellings: dict[str, str] = {}
    name = "hero"
    for row in rows:
        if "route" in columns:
            name = (
                row.cell(columns["route"]) or name
            )  # merged cells leave the name on a route's first row only
            if UNREADABLE in name:
                raise BadInput(f"line {row.line}: the route's name is not UTF-8 text; save the file as UTF-8")
        name = spellings.setdefault(unicodedata.normalize("NFKC", name).casefold(), name)
        routes.setdefault(name, []).append(_waypoint(row, values[row.line], depth))
    return [Route(name, str(number), points) for number, (name, points) in enumerate(routes.items(), 1)]


def _factor(key: str, unit: str, scale: float | None) -> float:
    units = _OTHER_UNITS.get(key, _METRES)
    if scale and units is _METRES:
        return scale
    if unit not in units:
        cure = (
            "say how many metres that is with --scale" if units is _METRES else f"give it in {list(units)[1]}"
        )
        raise BadInput(f"{key} is in '{unit}'; {cure}")
    return units[unit]


def _depth_axis(points: list[dict[str, float]]) -> str:
    """Engines differ on whether y or z is up. The one that is up hardly changes."""
    spans = {
        axis: max(each[axis] for each in points) - min(each[axis] for each in points)
        for axis in "yz"
        if axis in points[0]
    }
    if len(spans) == 2 and min(spans.values()) > max(spans.values()) / 10:
        raise BadInput("both y and z vary, so either could be the height; remove or rename that column")
    return max(spans, key=lambda axis: spans[axis])


def _waypoint(row: Row, values: dict[str, float], depth: str) -> Any:
    with within(f"line {row.line}"):
        at = point(values["x"], values[depth])
        extras = {
            key: values[key] for key in ("speed", "wait") if key in values and (key == "speed" or values[key])
        }
        for key, value in extras.items():
            if not 0 <= value < 1e12:
                raise BadInput(f"{key} can't be {value:g}")
    return {"at": at} | {key: tidy(value) for key, value in extras.items()} if extras else at
