"""Finds out from a log's values, whatever its headings are, whether its rows belong to several actors."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from sandbox.files.errors import BadInput
from sandbox.readers.tables.numerals import is_number
from sandbox.readers.tables.quantities import Indices, Positions
from sandbox.readers.tables.roles import named_roles
from sandbox.readers.tables.table import ColumnValues, DelimitedTable, Numbers

_OFTEN = 1 / 4
"""Something that happens in this fraction of the rows is the log's pattern, not an event such as a respawn."""
_JUMP = 4
"""A move this many times longer than the usual step is a jump from one actor to another."""


class _Paths(NamedTuple):
    """Statistics of the paths that result from joining, in order, the rows that have the same label."""

    length: float
    clashes: int
    """How many steps between rows change the position while no time passes."""
    rewinds: int
    """How many steps between rows go back in time."""


def find_actor_column(
    table: DelimitedTable, used: Collection[int], times: Numbers | None, positions: Positions
) -> int | None:
    """Return the column that tells several actors apart, or None if the rows look like one actor's.

    `times` is None for a log that has only `dt`. Of several such columns, the one with the shortest paths wins.
    """
    first = table.layout.first
    if first is None:
        return None
    columns = {
        str(n): n
        for n, heading in enumerate(table.header)
        if n not in used and named_roles([heading], {}) <= {"route"} and not _is_measure(first.cell(n))
    }
    if not columns:
        return None
    times = np.arange(len(positions), dtype=float) if times is None else times
    together, found = _paths(np.zeros(len(positions), np.intp), times, positions), []
    for column, cells in table.read(columns, texts=columns).texts.items():
        numbers: dict[str, int] = {}
        labels = np.array([numbers.setdefault(cell, len(numbers)) for cell in cells])
        if len(numbers) > 1 and 2 * np.count_nonzero(np.bincount(labels) > 1) > len(numbers):
            apart = _paths(labels, times, positions)
            if _are_actors(labels, together, apart):
                found.append((apart.clashes, apart.length, int(column)))
    return min(found)[-1] if found else None


def refuse_mixed_rows(rows: ColumnValues, members: Indices, positions: Positions, cure: str) -> None:
    """Raise if one actor's rows keep jumping to far positions with no time passing, as mixed actors' rows do."""
    if "t" not in rows.numbers:
        return
    same_time, places = np.diff(rows.numbers["t"][members]) == 0, positions[members]
    moves = np.abs(np.diff(places))
    clashes = same_time & (moves > 0)
    usual = np.abs(np.diff(places[np.append(~same_time, True)]))
    if clashes.sum() >= max(2, _OFTEN * len(members)) and len(usual) and moves[clashes].mean() > usual.mean():
        line = rows.line(members[clashes.argmax() + 1])
        raise BadInput(f"line {line}: one time has several positions, as if of several actors; {cure}")


def _is_measure(cell: str) -> bool:
    """Whether a cell is a number with a fraction, which no actor's id is. Some tools write id 7 as 7.0."""
    return is_number(cell) and bool(cell.replace(",", ".").partition(".")[2].strip("0"))


def _paths(labels: Indices, times: Numbers, positions: Positions) -> _Paths:
    order = np.argsort(labels, kind="stable")
    joined = np.diff(labels[order]) == 0
    steps, moves = np.diff(times[order])[joined], np.abs(np.diff(positions[order]))[joined]
    return _Paths(moves.sum(), int(((steps == 0) & (moves > 0)).sum()), int((steps < 0).sum()))


def _are_actors(labels: Indices, together: _Paths, apart: _Paths) -> bool:
    """Whether the labels name actors: split by them, the rows stop sharing times, rewinding or zigzagging."""
    if apart.rewinds:
        return False
    rows, actors, switches = len(labels), int(labels.max()) + 1, np.count_nonzero(np.diff(labels))
    if together.rewinds and actors <= together.rewinds + 1:  # the actors' logs come one after another
        return True
    # A label that stays in one place, or that few rows share, names a place.
    could_move = apart.length > 0 and actors**2 <= rows
    zigzags = could_move and together.length - apart.length > _JUMP * switches * apart.length / rows
    if together.clashes > 1 and apart.clashes <= together.clashes / 10:  # the actors share their times
        side_by_side = together.clashes >= _OFTEN * rows and apart.length <= 2 * together.length
        return bool(zigzags or side_by_side)
    return bool(zigzags and switches >= _OFTEN * rows)  # each row has a time of its own
