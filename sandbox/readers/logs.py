"""Reads a log from a real game: where a follower and its target were at each frame."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from sandbox.files.errors import BadInput, unknown, within
from sandbox.files.text import IMPORT_LIMIT, read_start, read_text
from sandbox.readers.summaries import Summary, count, listed, quoted, rounded
from sandbox.readers.tables.actor_column import find_actor_column, refuse_mixed_rows
from sandbox.readers.tables.headings import ColumnHeading
from sandbox.readers.tables.layout import START, TableKind, find_layout
from sandbox.readers.tables.quantities import Positions, Quantities, ReadOptions
from sandbox.readers.tables.roles import (
    AXES,
    SURE_ROUTE_NAMES,
    TARGET_AXES,
    find_columns,
    header_text,
    lacking_axes,
    named_roles,
)
from sandbox.readers.tables.table import ColumnValues, DelimitedTable, Numbers

FEWEST_ROWS = 3
_NEEDED = "t (or dt), target_x, target_y, x and y"
_KEEP_ONE = "keep the rows of one follower"
_LOG = TableKind(
    score=lambda header: len(named_roles(header, {}) & {"t", "dt", *TARGET_AXES, *AXES}) // 2,
    is_row=lambda cells: False,
    expected=f"expected a header that names the columns {_NEEDED}",
)


class Log(NamedTuple):
    times: Numbers
    """Each row's time in seconds, starting from 0 and strictly rising."""
    target: Positions
    follower: Positions
    summary: str


def is_log(path: Path) -> bool:
    """Whether a file is a follower's log, judged by its header alone."""
    try:
        return bool(_columns(find_layout(read_start(path, START), _LOG).header, ReadOptions()))
    except BadInput:
        return False


def read_log(path: Path, options: ReadOptions | None = None, actor: str | None = None) -> Log:
    """Read a log or a `sandbox trace`. In a trace, `actor` (by default the last) follows the first actor."""
    options, summary = options or ReadOptions(), Summary()
    with within(path):
        table = DelimitedTable(read_text(path, IMPORT_LIMIT, lenient=True).content, _LOG, summary)
        table.ignore_cut_row()
        if [each.text for each in table.header[:4]] == ["t", "actor", "x", "y"]:
            return _from_trace(path, table, actor)
        if actor is not None:
            raise BadInput("a log has one follower, so it takes no --actor")
        columns = _columns(table.header, options)
        rows = table.read(columns, texts=["route"], clocks=["t"])
        table.note_unused(columns.values())
        _check_one_name(rows)
        _check_enough(rows.total, "row")
        quantities = Quantities(rows, options, summary)
        target, follower = quantities.positions(TARGET_AXES, AXES)
        if "route" not in options.columns:
            _check_one_follower(table, columns, rows, follower)
        [(kept, times)] = quantities.times([np.arange(rows.total)])
        _check_enough(len(times), "different time")
        target, follower = target[kept], follower[kept]
        quantities.warn_of_gaps_and_units(kept, times, target)
    rate = rounded((len(times) - 1) / times[-1])
    found = f"{count(len(times), 'row')} over {rounded(times[-1])} s, {rate} a second on average"
    return Log(times, target, follower, summary.text(path, found))


def _check_one_follower(
    table: DelimitedTable, columns: dict[str, int], rows: ColumnValues, follower: Positions
) -> None:
    """Refuse a log in which the rows of several followers are mixed."""
    column = find_actor_column(table, columns.values(), rows.numbers.get("t"), follower)
    if column is not None:
        _check_one_name(table.read({"route": column}, texts=["route"]))
    refuse_mixed_rows(rows, np.arange(rows.total), follower, _KEEP_ONE)


def _check_one_name(rows: ColumnValues) -> None:
    if len(names := dict.fromkeys(filter(None, rows.texts.get("route", ())))) > 1:
        column = quoted(rows.headings["route"].text)
        raise BadInput(
            f"it mixes the rows of {listed(map(quoted, names))}, by its column {column}; {_KEEP_ONE}"
        )


def _from_trace(path: Path, table: DelimitedTable, actor: str | None) -> Log:
    rows = table.read({"t": 0, "route": 1, "x": 2, "y": 3}, texts=["route"])
    names = np.array(rows.texts["route"])
    first, *others = [*dict.fromkeys(rows.texts["route"])] or [""]
    actor = "".join(others[-1:]) if actor is None else actor
    if actor not in others:
        raise unknown("follower", actor, others)
    times, positions = rows.filled("t"), rows.filled("x") + 1j * rows.filled("y")
    his, its = names == first, names == actor
    if not np.array_equal(times[his], times[its]) or (np.diff(times[his]) <= 0).any():
        raise BadInput(
            f"a trace has a row for {quoted(first)} and one for {quoted(actor)} at each time, in order"
        )
    # A trace's last frame is cut short at the scene's end, which would misjudge a model that ignores dt.
    his, its = np.flatnonzero(his)[:-1], np.flatnonzero(its)[:-1]
    _check_enough(len(his), "whole frame")
    frames = count(len(his), "frame")
    summary = f"{path.name}: a trace of {frames}, in which {quoted(actor)} follows {quoted(first)}."
    return Log(times[his] - times[0], positions[his], positions[its], summary)


def _columns(header: list[ColumnHeading], options: ReadOptions) -> dict[str, int]:
    columns = find_columns(header, ("t", "dt", *TARGET_AXES, *AXES), options.columns)
    lacking = ["t (or dt)"] * columns.keys().isdisjoint(("t", "dt"))
    lacking += lacking_axes(columns, TARGET_AXES) + lacking_axes(columns, AXES)
    if lacking:
        raise BadInput(
            f"its header ({header_text(header)}) lacks {', '.join(lacking)}; a log needs {_NEEDED}"
        )
    if "t" in columns:
        columns.pop("dt", None)
    actors = [column for column, each in enumerate(header) if each.name in SURE_ROUTE_NAMES]
    return columns | {"route": actors[0]} if actors else columns


def _check_enough(number: int, thing: str) -> None:
    if number < FEWEST_ROWS:
        raise BadInput(f"it has {count(number, thing)}, and a log needs at least {FEWEST_ROWS}")
