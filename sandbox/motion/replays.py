"""A logged run: steady between its rows."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sandbox.motion.moves import Move, Turn
from sandbox.motion.runs import State

_DAWDLING = 0.15
"""m/s. Slower than this, the direction between two rows is mostly the log's noise."""
_CHANGING = 0.5
"""m/s². Less than this counts as cruising."""


def replayed(rows: Sequence[tuple[float, complex]]) -> Iterator[Move]:
    """From time 0 on."""
    first = next((b - a for (_, a), (_, b) in pairwise(rows) if a != b), 1 + 0j)
    facing = math.degrees(cmath.phase(first))
    turn, speed = Turn(0.0, facing, facing), 0.0
    for (start, source), (end, destination) in pairwise([(0.0, rows[0][1]), *rows] if rows[0][0] else rows):
        velocity, before = (destination - source) / (end - start), speed
        if (speed := abs(velocity)) > _DAWDLING:
            turn = Turn(start, turn.at(start), math.degrees(cmath.phase(velocity)))
        gain = (speed - before) / (end - start)
        state = State.CRUISING if abs(gain) < _CHANGING else State.ACCELERATING if gain > 0 else State.BRAKING
        terms = (source, velocity) if speed else (source,)
        yield Move((start, end), terms, destination, state if speed else State.WAITING, turn)
    time, position = rows[-1]
    yield Move((time, math.inf), (position,), position, State.RESTING, turn)
