"""Moves made from sampled positions: the rows of a log, or the frames of a per-frame model."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sandbox.motion.moves import Move, Turn
from sandbox.motion.runs import State

_DAWDLING = 0.15
"""Below this many metres a second, the direction between two samples is mostly noise."""
_CHANGING = 0.5
"""An acceleration under this many m/s² counts as cruising."""


def steady_move(
    before: Move, end: float, destination: complex, metre: float, side_view: bool = False
) -> Move:
    """Return the straight move that follows `before`, with the state and the facing that its velocity implies."""
    start, source, turn = before.end, before.destination, before.turn
    velocity = (destination - source) / (end - start)
    over_ground, was = (
        complex(each.real) if side_view else each for each in (velocity, before.velocity(start))
    )
    if (speed := abs(over_ground)) > _DAWDLING * metre:
        turn = Turn(start, turn.at(start), math.degrees(cmath.phase(over_ground)))
    gain = (speed - abs(was)) / (end - start) / metre
    state = State.CRUISING if abs(gain) < _CHANGING else State.ACCELERATING if gain > 0 else State.BRAKING
    terms = (source, velocity) if velocity else (source,)
    return Move((start, end), terms, destination, state if speed else State.WAITING, turn)


def replayed(rows: Sequence[tuple[float, complex]], metre: float) -> Iterator[Move]:
    """Yield the moves of a log from time 0 on. `metre` is the length of a metre in the log's unit."""
    facing = math.degrees(cmath.phase(next((b - a for (_, a), (_, b) in pairwise(rows) if a != b), 1)))
    move = Move((0.0, 0.0), (rows[0][1],), rows[0][1], State.WAITING, Turn(0.0, facing, facing))
    for time, position in rows if rows[0][0] else rows[1:]:
        yield (move := steady_move(move, time, position, metre))
    yield Move((move.end, math.inf), (move.destination,), move.destination, State.RESTING, move.turn)
