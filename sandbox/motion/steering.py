"""A player's motion: his velocity moves in a straight line toward the one that he wants."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from sandbox.motion.doors import Doorway
from sandbox.motion.geometry import Point, as_point, dot
from sandbox.motion.moves import Move, Turn
from sandbox.motion.polynomials import Terms, along, derivative, roots, value
from sandbox.motion.runs import State

SKIN = 1e-7
"""He is kept this far off a door, so that rounding never leaves his side of it in doubt."""
_LONGEST_CRUISE = 16.0
_MOST_CONTACTS_AT_ONCE = 100


class Kinetics(NamedTuple):
    time: float
    position: complex
    velocity: complex
    facing: float


def steer(
    start: Kinetics, wanted: complex, rate: float, doors_near: Callable[..., Iterable[Doorway]]
) -> Iterator[Move]:
    """Every move from then on. A closed door takes away what points into it, so he slides along."""
    time, position, velocity, facing = start
    turn = Turn(time, facing, math.degrees(cmath.phase(wanted)) if wanted else facing)
    still, at_once = 1e-12 * max(abs(velocity), abs(wanted)), 0
    while at_once < _MOST_CONTACTS_AT_ONCE:
        touching = {
            door: normal for door in doors_near(as_point(position)) if (normal := _touch(door, position))
        }
        velocity = _allowed(velocity, list(touching.values()), still)
        if (
            len(touching) > 1 and abs(velocity) ** 2 < 200 * rate * SKIN
        ):  # or he would rattle in a corner for ever
            velocity = 0j
        pressed = {door: normal for door, normal in touching.items() if dot(velocity, normal) <= still}
        goal = _allowed(wanted, list(pressed.values()), still)
        change = goal - velocity
        if abs(change) > still:
            duration = abs(change) / rate
            terms: Terms = position, velocity, change / duration / 2
            state = (
                State.BRAKING
                if abs(goal) < abs(velocity) - still or dot(goal, velocity) < 0
                else State.ACCELERATING
            )
        elif abs(goal) > still:
            duration, terms, state = _LONGEST_CRUISE, (position, goal), State.CRUISING
        else:
            break

        sliding = [door for door, normal in pressed.items() if dot(goal, normal) <= still]
        hull = position, position + velocity * duration / 2, value(terms, duration)
        hits = [
            t
            for door in doors_near(*map(as_point, hull))
            if door not in sliding
            for t in _hits(door, terms, duration, still)
        ]
        until = min([duration, *hits, *(t for door in sliding for t in _runs_off(door, terms, duration))])
        position, velocity = (
            value(terms, until),
            goal if until == duration else value(derivative(terms), until),
        )
        if time + until > time:
            yield Move((time, time + until), terms, position, state, turn, curved=len(terms) > 2)
        time, at_once = time + until, at_once + 1 if abs(position - terms[0]) < 10 * SKIN else 0
    yield Move((time, math.inf), (position,), position, State.BLOCKED if wanted else State.RESTING, turn)


def _normal(door: Doorway) -> complex:
    return complex(*door.direction) * -1j


def _touch(door: Doorway, position: complex) -> complex:
    """If he is against it, the direction from it to him. Someone who is exactly on it is through."""
    across, lengthwise = door.local(as_point(position))
    against = SKIN / 1000 < abs(across) < 2 * SKIN and -2 * SKIN <= lengthwise <= door.width + 2 * SKIN
    return _normal(door) * math.copysign(1, across) if against else 0j


def _allowed(velocity: complex, normals: Sequence[complex], still: float) -> complex:
    """The nearest velocity that points into no door."""
    slides = [velocity - normal * dot(velocity, normal) for normal in normals if dot(velocity, normal) < 0]
    free = (each for each in (velocity, *slides) if all(dot(each, normal) >= -still for normal in normals))
    return max(free, key=abs, default=0j)


def _hits(door: Doorway, terms: Terms, duration: float, still: float) -> Iterator[float]:
    """The inner level is for one who is inside the skin already, having come in round an end."""
    across, slope = (each := along(terms, _normal(door), complex(*door.a))), derivative(each)
    for level in (SKIN, -SKIN, SKIN / 100, -SKIN / 100):
        for t in roots(across, duration, level):
            point: Point = as_point(value(terms, t))
            if (
                value(slope, t) * level < -still * abs(level)
                and -2 * SKIN <= door.local(point)[1] <= door.width + 2 * SKIN
            ):
                yield t


def _runs_off(door: Doorway, terms: Terms, duration: float) -> list[float]:
    lengthwise = along(terms, complex(*door.direction), complex(*door.a))
    return [*roots(lengthwise, duration, -4 * SKIN), *roots(lengthwise, duration, door.width + 4 * SKIN)]
