"""Fires the `when` cues of a walker who has no route, by his straight-line distance from their doors."""

import math
from itertools import pairwise

from sandbox.coroutines import Behaviour, race, wait, wait_till
from sandbox.motion.geometry import as_point
from sandbox.motion.moves import Move
from sandbox.motion.polynomials import along, roots
from sandbox.world.approaches import DoorCue
from sandbox.world.walker import WalkerActor


def watch_nearness(walker: WalkerActor, approaches: list[DoorCue]) -> Behaviour:
    near: set[DoorCue] = set()

    def through(move: Move) -> Behaviour:
        changes = [
            (time, each.order, inside, each) for each in approaches for time, inside in _spans(move, each)
        ]
        for time, _, inside, approach in sorted(changes, key=lambda change: change[:2]):
            yield wait_till(time)
            was = approach in near
            (near.add if inside else near.discard)(approach)
            if inside and not was:
                approach.fire()
        yield wait(math.inf)

    while True:
        yield race(walker.moved, through(walker.track.last))


def _spans(move: Move, approach: DoorCue) -> list[tuple[float, bool]]:
    """Return each time in a move from which the walker is inside or outside a box round the door, and which."""
    door, reach = approach.door, max(approach.distance, 1e-6)
    duration, direction = 0.0 if len(move.terms) == 1 else move.end - move.start, complex(*door.direction)
    sides = (direction, (-reach, door.width + reach)), (direction * 1j, (-reach, reach))
    edges = [
        t
        for axis, levels in sides
        for level in levels
        for t in roots(along(move.terms, axis, complex(*door.a)), duration, level)
    ]
    spans = []
    for start, end in pairwise([0.0, *sorted(edges), duration]):
        across, lengthwise = door.local(as_point(move.position(move.start + (start + end) / 2)))
        spans.append(
            (move.start + start, abs(across) <= reach and -reach <= lengthwise <= door.width + reach)
        )
    return spans
