"""Polynomials, each held as the list of its terms from the constant up."""

import math
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from operator import mul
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
        total = total * t + (n if order == 1 else math.perm(n, order)) * terms[n]
    return total


def integral(terms: Terms, constant: complex) -> Terms:
    return [constant, *(term / n for n, term in enumerate(terms, 1))]


def added(one: Terms, other: Terms) -> Terms:
    return [a + b for a, b in zip_longest(one, other, fillvalue=0j)]


def span_within(terms: Terms, first: int, tolerance: float) -> float:
    """Return for how long each term from index `first` on stays within `tolerance`."""
    span = math.inf
    for n in range(first, len(terms)):
        if terms[n]:
            span = min(span, (tolerance / abs(terms[n])) ** (1 / n))
    return span


def has_converged(series: Terms, duration: float, at_least: int) -> bool:
    """Whether a series has over `at_least` terms, and its last two no longer matter over `duration`."""
    count = len(series)
    if count <= at_least or count <= 2:
        return False
    tail = abs(series[-1]) * duration + abs(series[-2])
    return count > 60 or not tail or math.log(tail) + (count - 2) * math.log(duration) < -38


def shifted(terms: Sequence[Number], t: float) -> list[Number]:
    """Return the same curve with its time counted from `t`."""
    result = list(terms)
    last = len(result) - 1
    for low in range(last if t else 0):
        for n in range(last - 1, low - 1, -1):
            result[n] += result[n + 1] * t
    return result


def along(terms: Terms, direction: complex, origin: complex = 0j) -> list[float]:
    """Return a curve's distance from `origin` along a unit `direction`, as a polynomial."""
    back = direction.conjugate()
    return [(term * back).real for term in (terms[0] - origin, *terms[1:])]


def squared_length(terms: Terms) -> list[float]:
    """Return the square of a curve's distance from the origin, as a polynomial."""
    last, mirrored = len(terms) - 1, [term.conjugate() for term in reversed(terms)]
    rising = (sum(map(mul, terms, mirrored[last - n :])).real for n in range(last))
    return [*rising, *(sum(map(mul, terms[n:], mirrored)).real for n in range(last + 1))]


def roots(terms: Sequence[float], end: float, level: float = 0.0) -> list[float]:
    """Return the times between 0 and `end` at which the polynomial crosses `level`, in order."""
    lowered = [terms[0] - level, *terms[1:]]
    while len(lowered) > 1 and not lowered[-1]:
        lowered.pop()
    if len(lowered) == 2:
        found = [-lowered[0] / lowered[1]]
    elif len(lowered) == 3:  # this form of the quadratic formula avoids cancellation
        c, b, a = lowered
        discriminant = b * b - 4 * a * c
        q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2 if discriminant > 0 else 0.0
        found = sorted((q / a, c / q)) if q else []
    elif len(lowered) == 1 or abs(lowered[0]) > _greatest_fall(lowered, end, math.copysign(1, lowered[0])):
        return []
    else:  # it is monotonic between the roots of its derivative
        signs = [(t, value(lowered, t) < 0) for t in (0.0, *roots(derivative(lowered), end), end)]
        found = [_crossing(lowered, a, b) for (a, was), (b, now) in pairwise(signs) if was != now]
    return [t for t in found if 0 < t < end]


def greatest_change(terms: Terms, duration: float) -> float:
    """Return a bound on how far the polynomial gets from its first value within `duration`."""
    total = 0.0
    for term in terms[:0:-1]:
        total = (total + abs(term)) * duration
    return total


def _greatest_fall(terms: Sequence[float], duration: float, sign: float = 1.0) -> float:
    """Return a bound on how far `sign` × the polynomial gets below its first value within `duration`."""
    fall = 0.0
    for term in terms[:0:-1]:
        fall -= sign * term
        fall = fall * duration if fall > 0 else 0.0
    return fall


def first_negative(terms: Sequence[float], end: float) -> float:
    """Return the first time at which a polynomial that starts at 0 or more is below 0, or else `end`."""
    if terms[0] >= _greatest_fall(terms, end):
        return end
    # Over a shorter span, fewer of the derivatives have roots to find.
    end = next((t for n in range(1, 8) if value(terms, t := end * n / 8) < 0), end)
    for low, high in pairwise([0.0, *roots(derivative(terms) or [0.0], end), end]):
        if value(terms, high) < 0:
            return _crossing(terms, low, high)
    return end


def _crossing(terms: Sequence[float], low: float, high: float) -> float:
    """Return a time just past the one root between `low` and `high`, by the Illinois form of the secant method."""
    at_low, at_high, moved_low = value(terms, low), value(terms, high), None
    below = at_low < 0
    for attempt in range(100):
        if high - low <= 2 * (margin := math.ulp(high)):
            break
        share = at_low / (at_low - at_high) if attempt < 30 and at_low != at_high else 0.5
        guess = min(max(low + margin, low + (high - low) * share), high - margin)
        if ((at_guess := value(terms, guess)) < 0) == below:
            low, at_low, at_high, moved_low = guess, at_guess, at_high / (2 if moved_low else 1), True
        else:
            high, at_high, at_low, moved_low = (
                guess,
                at_guess,
                at_low / (2 if moved_low is False else 1),
                False,
            )
    return high
