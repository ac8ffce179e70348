"""A walker's piece of motion, with what he is doing in it and the way that he faces."""

from __future__ import annotations

import math
from typing import NamedTuple

from sandbox.motion.geometry import short_way
from sandbox.motion.pieces import Piece
from sandbox.motion.polynomials import Terms
from sandbox.motion.routes import Waypoint
from sandbox.motion.runs import State, time_to_cover
from sandbox.motion.springs import EndlessSpring

_ROUNDING = 1e-12
"""Metres. Near a stop, the square root would turn this little into a microsecond."""


class Turn(NamedTuple):
    """Toward a heading, the short way: on a spring, or evenly if it has a duration."""

    start: float
    facing: float
    toward: float
    spring: EndlessSpring = EndlessSpring(time=0.35)
    duration: float = 0.0

    def at(self, time: float) -> float:
        t = max(time - self.start, 0.0)
        share = min(t / self.duration, 1.0) if self.duration else -math.expm1(-self.spring.rate * t)
        return self.facing + short_way(self.facing, self.toward) * share


class Move(Piece):
    __slots__ = ("length", "reaches", "state", "turn")

    def __init__(
        self,
        span: tuple[float, float],
        terms: Terms,
        destination: complex,
        state: State,
        turn: Turn,
        reaches: Waypoint | None = None,
    ) -> None:
        """`reaches` is the waypoint on which it ends, as a label for pictures."""
        super().__init__(*span, terms, destination)
        self.state, self.turn, self.reaches = state, turn, reaches
        self.length = abs(destination - terms[0])

    @property
    def standing(self) -> bool:
        return len(self.terms) == 1

    def facing(self, time: float) -> float:
        return self.turn.at(min(time, self.end))

    def state_at(self, time: float) -> State:
        return State.TURNING if time - self.start < self.turn.duration - 1e-9 else self.state

    def speeding_up(self, time: float) -> float:
        """His acceleration along his way."""
        along = self.velocity(time) or self.destination - self.terms[0]
        return (self.acceleration(time) * (along / abs(along)).conjugate()).real if along else 0.0

    def covered(self, time: float) -> float:
        """Metres of ground since its start."""
        return abs(self.position(time) - self.terms[0])

    def time_at(self, covered: float) -> float:
        if covered <= _ROUNDING or self.standing:
            return self.start
        if covered >= self.length - _ROUNDING:
            return self.end
        return self.start + time_to_cover(covered, abs(self.terms[1]), self.speeding_up(self.start))

    def until(self, time: float) -> Move:
        if time >= self.end:
            return self
        return Move((self.start, time), self.terms, self.position(time), self.state, self.turn)
