"""A player's motion: his velocity changes toward the one that the stick asks for, and closed doors stop him."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple, Protocol, TypeAlias

from sandbox.motion.chases import chase
from sandbox.motion.doors import Doorway
from sandbox.motion.geometry import Point, as_point, dot
from sandbox.motion.moves import Move, Turn
from sandbox.motion.pieces import Piece
from sandbox.motion.polynomials import Terms, along, derivative, integral, roots, value
from sandbox.motion.runs import State

DoorsNear: TypeAlias = Callable[..., Iterable[Doorway]]
"""Gives the closed doors that may touch the bounding box of some points."""

SKIN = 1e-7
"""A player is kept this far off a door, so that rounding never leaves his side of it in doubt."""
_LONGEST_CRUISE = 16.0
_MOST_CONTACTS_AT_ONCE = 100
_SAME_REVERSAL = math.radians(30)
_CLEARLY_SLOWER = 0.05
"""A push brakes only if this share of the change is a loss of speed, so that a turn on a worn stick doesn't."""


class Intent(Enum):
    """What a push of the stick asks for. It is decided at the push, or a reversal would ease off halfway."""

    SPEED_UP = "speed up"
    SLOW_DOWN = "slow down"
    REVERSE = "reverse"


class Command(NamedTuple):
    """The velocity that the stick asks for, and why."""

    wanted: complex = 0j
    intent: Intent = Intent.SLOW_DOWN

    def changed_to(self, wanted: complex, velocity: complex) -> "Command":
        """Return the command after a new push, made while he has `velocity`."""
        rounding = 1e-9 * abs(velocity)
        if dot(wanted, velocity) < 0:
            return Command(wanted, Intent.REVERSE)
        if not wanted or abs(velocity) - abs(wanted) > _CLEARLY_SLOWER * abs(wanted - velocity) + rounding:
            return Command(wanted, Intent.SLOW_DOWN)
        reversing = self.intent is Intent.REVERSE and abs(self.wanted - velocity) > rounding
        if reversing and abs(cmath.phase(wanted / self.wanted)) <= _SAME_REVERSAL:
            return Command(wanted, Intent.REVERSE)
        return Command(wanted, Intent.SPEED_UP)


def clamp_stick(stick: complex) -> complex:
    """Shorten a stick that is longer than 1."""
    return stick / max(math.hypot(stick.real, stick.imag), 1.0)


class Kinetics(NamedTuple):
    time: float
    position: complex
    velocity: complex
    facing: float


class VelocityLaw(Protocol):
    def change(self, velocity: complex, goal: complex) -> tuple[Piece, bool]:
        """Return the first piece of the velocity's way to `goal`, and whether he has as good as got there."""


class Evenly(NamedTuple):
    """The velocity moves in a straight line, at a constant acceleration."""

    acceleration: float

    def change(self, velocity: complex, goal: complex) -> tuple[Piece, bool]:
        return Piece.steady(0.0, velocity, abs(goal - velocity) / self.acceleration, goal), False


class OnSpring(NamedTuple):
    """The velocity follows its goal on an endless spring."""

    rate: float
    negligible: float
    """With less than this distance left to gain or lose, he counts as cruising or at rest."""

    def change(self, velocity: complex, goal: complex) -> tuple[Piece, bool]:
        until_negligible = math.log(abs(goal - velocity) / self.rate / self.negligible or 1.0) / self.rate
        done = until_negligible < 1e-6
        end = _LONGEST_CRUISE if done else min(until_negligible, _LONGEST_CRUISE)
        return next(chase(velocity, Piece(0.0, end, (goal,)), self.rate).pieces()), done


def steer(start: Kinetics, wanted: complex, law: VelocityLaw, doors_near: DoorsNear) -> Iterator[Move]:
    """Yield every move from `start` on. A closed door takes away the velocity into it, so he slides along it."""
    time, position, velocity, facing = start
    turn = Turn(time, facing, math.degrees(cmath.phase(wanted)) if wanted else facing)
    still, at_once = 1e-12 * max(abs(velocity), abs(wanted)), 0
    stopped = State.BLOCKED if wanted else State.RESTING
    while at_once < _MOST_CONTACTS_AT_ONCE:
        touching = contacts(position, doors_near)
        velocity = _allowed(velocity, list(touching.values()), still)
        if len(touching) > 1 and _would_rattle(velocity, wanted, law):
            velocity = 0j
        pressed = {door: normal for door, normal in touching.items() if dot(velocity, normal) <= still}
        goal = _allowed(wanted, list(pressed.values()), still)
        if abs(goal - velocity) > still:
            velocities, settled = law.change(velocity, goal)
        elif abs(goal) > still:
            velocities, settled = Piece(0.0, _LONGEST_CRUISE, (goal,)), True
        else:
            break
        if settled:
            state = State.CRUISING if abs(goal) > still else stopped
        else:
            slowing = abs(goal) < abs(velocity) - still or dot(goal, velocity) < 0
            state = State.BRAKING if slowing else State.ACCELERATING

        terms, duration = integral(velocities.terms, position), velocities.end
        sliding = [door for door, normal in pressed.items() if dot(goal, normal) <= still]
        hull = position, position + velocity * duration, position + goal * duration
        ahead = (door for door in doors_near(*map(as_point, hull)) if door not in sliding)
        until = min(
            [
                duration,
                *(t for door in ahead for t in _hits(door, terms, duration, still)),
                *(t for door in sliding for t in _runs_off(door, terms, duration)),
            ]
        )
        position, velocity = value(terms, until), velocities.position(until)
        if time + until > time:
            yield Move((time, time + until), terms, position, state, turn, curved=len(terms) > 2)
        time, at_once = time + until, at_once + 1 if abs(position - terms[0]) < 10 * SKIN else 0
    yield Move((time, math.inf), (position,), position, stopped, turn)


def slide(position: complex, move: complex, doors_near: DoorsNear) -> complex:
    """Return where one frame's straight move ends, if closed doors stop it and it slides along them."""
    moves = steer(Kinetics(0.0, position, move, 0.0), move, Evenly(1e6 * abs(move) or 1.0), doors_near)
    return next(each for each in moves if each.end >= 1).position(1.0)


def contacts(position: complex, doors_near: DoorsNear) -> dict[Doorway, complex]:
    """Return the closed doors that he is against, each with the direction from it to him."""
    return {door: normal for door in doors_near(as_point(position)) if (normal := _touch(door, position))}


def _would_rattle(velocity: complex, wanted: complex, law: VelocityLaw) -> bool:
    """Whether he is so slow that he would bounce between the two doors of a corner for ever."""
    push = law.change(velocity, wanted)[0].velocity(0.0) if velocity != wanted else 0j
    return abs(velocity) ** 2 < 200 * abs(push) * SKIN


def _normal(door: Doorway) -> complex:
    return complex(*door.direction) * -1j


def _touch(door: Doorway, position: complex) -> complex:
    """Return the direction from the door to him if he is against it, or else 0. Exactly on it, he is through."""
    across, lengthwise = door.local(as_point(position))
    against = SKIN / 1000 < abs(across) < 2 * SKIN and -2 * SKIN <= lengthwise <= door.width + 2 * SKIN
    return _normal(door) * math.copysign(1, across) if against else 0j


def _allowed(velocity: complex, normals: Sequence[complex], still: float) -> complex:
    """Return the nearest velocity that points into no door."""
    slides = [velocity - normal * dot(velocity, normal) for normal in normals if dot(velocity, normal) < 0]
    free = (each for each in (velocity, *slides) if all(dot(each, normal) >= -still for normal in normals))
    return max(free, key=abs, default=0j)


def _hits(door: Doorway, terms: Terms, duration: float, still: float) -> Iterator[float]:
    """Yield the times at which he meets the door. The inner level catches one who came in round its end."""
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
    """Return the times at which he slides past an end of the door."""
    lengthwise = along(terms, complex(*door.direction), complex(*door.a))
    return [*roots(lengthwise, duration, -4 * SKIN), *roots(lengthwise, duration, door.width + 4 * SKIN)]
