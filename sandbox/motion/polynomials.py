"""A polynomial is its terms, from the constant up."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias, TypeVar

Terms: TypeAlias = Sequence[complex]
Number = TypeVar("Number", float, complex)


def value(terms: Sequence[Number], t: float) -> Number:
    falling = reversed(terms)
    total: Number = next(falling, 0.0)
    for term in falling:
        total = total * t + term
    return total


def derivative(terms: Sequence[Number]) -> list[Number]:
    return [n * terms[n] for n in range(1, len(terms))]


def derivative_at(terms: Terms, order: int, t: float) -> complex:
    total = 0j
    for n in range(len(terms) - 1, order - 1, -1):
        total = total * t + math.perm(n, order) * terms[n]
    return total


def shifted(terms: Sequence[Number], t: float) -> list[Number]:
    """The same curve, with its time counted from `t`."""
    result = list(terms)
    for low in range(len(result) - 1):
        for n in reversed(range(low, len(result) - 1)):
            result[n] += result[n + 1] * t
    return result


def along(terms: Terms, direction: complex, origin: complex = 0j) -> list[float]:
    """How far a curve is from `origin` in one direction."""
    return [(term * direction.conjugate()).real for term in (terms[0] - origin, *terms[1:])]


def roots(terms: Sequence[float], end: float, level: float = 0.0) -> list[float]:
    """Where it passes `level` between 0 and `end`, in order."""
    match terms[0] - level, *terms[1:]:
        case [_]:
            found = []
        case [*lower, 0.0]:
            return roots(lower, end)
        case [c, b]:
            found = [-c / b]
        case [c, b, a]:  # in the form that keeps its digits
            discriminant = b * b - 4 * a * c
            q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2 if discriminant > 0 else 0.0
            found = sorted((q / a, c / q)) if q else []
        case lowered:  # it only rises or falls between the roots of its slope
            spans = pairwise([0.0, *roots(derivative(lowered), end), end])
            found = [
                _bisect(lowered, a, b) for a, b in spans if (value(lowered, a) < 0) != (value(lowered, b) < 0)
            ]
    return [t for t in found if 0 < t < end]


def _bisect(terms: Sequence[float], low: float, high: float) -> float:
    below = value(terms, low) < 0
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if (value(terms, middle) < 0) == below else (low, middle)
    return high
