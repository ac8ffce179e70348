"""The one kind of motion: a span of time, and a polynomial in the plane."""

from __future__ import annotations

from math import inf

from sandbox.motion.polynomials import Terms, derivative_at, value


class Piece:
    """position = terms[0] + terms[1] t + terms[2] t² + …, with t from `start`. Outside its span, it holds its ends."""

    __slots__ = ("destination", "end", "start", "terms")

    def __init__(self, start: float, end: float, terms: Terms, destination: complex | None = None) -> None:
        """`destination` is where it ends, if that is known better than the terms would round it."""
        self.start, self.end, self.terms = start, end, terms
        if destination is None:
            destination = self._after(end - start if end < inf else 0.0)
        self.destination = destination

    @classmethod
    def steady(cls, start: float, source: complex, end: float, destination: complex) -> Piece:
        if end <= start:
            return cls(end, end, (destination,))
        return cls(start, end, (source, (destination - source) / (end - start)), destination)

    def position(self, time: float) -> complex:
        if time >= self.end:
            return self.destination
        return self._after(time - self.start if time > self.start else 0.0)

    def velocity(self, time: float) -> complex:
        return self._derivative(1, self.elapsed(time))

    def acceleration(self, time: float) -> complex:
        return self._derivative(2, self.elapsed(time))

    def elapsed(self, time: float) -> float:
        return (time if time < self.end else self.end) - self.start if time > self.start else 0.0

    def moved_by(self, offset: complex) -> Piece:
        return Piece(
            self.start, self.end, (self.terms[0] + offset, *self.terms[1:]), self.destination + offset
        )

    def _after(self, t: float) -> complex:
        return value(self.terms, t)

    def _derivative(self, order: int, t: float) -> complex:
        return derivative_at(self.terms, order, t)
