"""Polynomials in time, each held as the list of its terms from the constant up: [a, b, c] is a + b t + c t².

Complex terms describe a curve in the plane, and real terms one number, such as the distance to a wall.
"""

import math
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from operator import mul
from typing import TypeAlias, TypeVar

Terms: TypeAlias = Sequence[complex]
Number = TypeVar("Number", float, complex)

_LONGEST_SERIES = 60
"""A series is cut off past this many terms, so that one with an overflow or a NaN in it ends too."""
_LOG_OF_NEGLIGIBLE = -38
"""exp(−38) is 3e-17, which is lost in rounding when it is added to a position of about a metre."""
_PROBES = 8
"""A span is tried at this many even steps, which is cheap, before its roots are searched for, which is not."""
_SECANT_ATTEMPTS = 30
"""The secant method needs far fewer guesses at a simple root. After this many, bisection takes over."""
_MOST_ATTEMPTS = 100
"""This leaves bisection more halvings than a float has bits."""


# Arithmetic


def value(terms: Sequence[Number], t: float) -> Number:
    """Return the polynomial's value at `t`, by Horner's rule: a + t (b + t c)."""
    # No code runs more often, and for so few terms a `while` is quicker than making an iterator.
    n = len(terms) - 1
    if n < 0:
        return 0.0
    total = terms[n]
    while n:
        n -= 1
        total = total * t + terms[n]
    return total


def derivative(terms: Sequence[Number]) -> list[Number]:
    """Return the terms of the derivative. A constant's derivative has none."""
    return [n * terms[n] for n in range(1, len(terms))]


def derivative_at(terms: Terms, order: int, t: float) -> complex:
    """Return a derivative's value at `t`. Order 1 is the velocity, and order 2 the acceleration."""
    total = 0j
    n = len(terms) - 1
    while n >= order:
        # Differentiating tⁿ brings down n, then n − 1, and so on.
        factor = n
        if order != 1:
            factor = math.perm(n, order)
        total = total * t + factor * terms[n]
        n -= 1
    return total


def integral(terms: Terms, constant: complex) -> Terms:
    """Return the terms of the integral that starts at `constant`."""
    higher_terms = [term / n for n, term in enumerate(terms, start=1)]
    return [constant, *higher_terms]


def added(one: Terms, other: Terms) -> Terms:
    """Return the sum of two polynomials."""
    return [a + b for a, b in zip_longest(one, other, fillvalue=0j)]


def shifted(terms: Sequence[Number], t: float) -> list[Number]:
    """Return the same curve with its time counted from `t`."""
    result = list(terms)
    if not t:
        return result
    # Each pass is Horner's rule, and finishes one more term: first the value at t, then the slope there.
    degree = len(result) - 1
    for finishing in range(degree):
        for n in reversed(range(finishing, degree)):
            result[n] += result[n + 1] * t
    return result


def along(terms: Terms, direction: complex, origin: complex = 0j) -> list[float]:
    """Return a curve's distance from `origin` along a unit `direction`, as a polynomial."""
    from_origin = (terms[0] - origin, *terms[1:])
    onto_x_axis = direction.conjugate()  # multiplying by this turns `direction` to +x
    return [(term * onto_x_axis).real for term in from_origin]


def squared_length(terms: Terms) -> list[float]:
    """Return the square of a curve's distance from the origin, as a polynomial."""
    # |z|² is z times its conjugate. Each term of that product sums the pairs of terms whose powers add up
    # to its own, and those pairs line up when the conjugates are listed backward.
    degree = len(terms) - 1
    backward = [term.conjugate() for term in reversed(terms)]
    result = []
    for power in range(2 * degree + 1):
        if power < degree:
            products = map(mul, terms, backward[degree - power :])
        else:
            products = map(mul, terms[power - degree :], backward)
        result.append(sum(products).real)
    return result


# Bounds


def span_within(terms: Terms, first: int, tolerance: float) -> float:
    """Return for how long each term from index `first` on stays within `tolerance`."""
    span = math.inf
    for n in range(first, len(terms)):
        if terms[n]:
            reaches_tolerance = (tolerance / abs(terms[n])) ** (1 / n)
            span = min(span, reaches_tolerance)
    return span


def has_converged(series: Terms, duration: float, at_least: int) -> bool:
    """Whether a series has over `at_least` terms, and its last two no longer matter over `duration`."""
    count = len(series)
    if count <= at_least or count <= 2:
        return False
    # Two terms are tested because every other term may be 0, as in a sine.
    tail = abs(series[-1]) * duration + abs(series[-2])
    if count > _LONGEST_SERIES or not tail:
        return True
    # They add up to tail × duration^(count − 2) at most. As a logarithm, that can't overflow.
    log_of_size = math.log(tail) + (count - 2) * math.log(duration)
    return log_of_size < _LOG_OF_NEGLIGIBLE


def greatest_change(terms: Terms, duration: float) -> float:
    """Return a bound on how far the polynomial gets from its first value within `duration`."""
    total = 0.0
    for term in reversed(terms[1:]):
        total = (total + abs(term)) * duration
    return total


def _greatest_fall(terms: Sequence[float], duration: float, sign: float = 1.0) -> float:
    """Return a bound on how far `sign` × the polynomial gets below its first value within `duration`."""
    # This is Horner's rule with the worst t at each step: the whole duration for a fall, and 0 for a rise.
    fall = 0.0
    for term in reversed(terms[1:]):
        fall -= sign * term
        if fall > 0:
            fall *= duration
        else:
            fall = 0.0
    return fall


# Roots


def roots(terms: Sequence[float], end: float, level: float = 0.0) -> list[float]:
    """Return the times between 0 and `end` at which the polynomial crosses `level`, in order."""
    lowered = [terms[0] - level, *terms[1:]]
    while len(lowered) > 1 and not lowered[-1]:
        lowered.pop()
    degree = len(lowered) - 1

    if degree == 0:
        return []
    if degree == 1:
        found = [-lowered[0] / lowered[1]]
    elif degree == 2:
        c, b, a = lowered
        discriminant = b * b - 4 * a * c
        if not discriminant > 0:
            return []
        # This form of the quadratic formula never subtracts two numbers that are nearly equal.
        q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2
        found = sorted((q / a, c / q))
    else:
        side = math.copysign(1, lowered[0])
        if abs(lowered[0]) > _greatest_fall(lowered, end, side):
            return []
        # Between two turning points the polynomial only rises or only falls, so it crosses once at most.
        turning_points = roots(derivative(lowered), end)
        found = []
        was_below = value(lowered, 0.0) < 0
        for low, high in pairwise([0.0, *turning_points, end]):
            is_below = value(lowered, high) < 0
            if is_below != was_below:
                found.append(_crossing(lowered, low, high))
            was_below = is_below
    return [t for t in found if 0 < t < end]


def first_negative(terms: Sequence[float], end: float) -> float:
    """Return the first time at which a polynomial that starts at 0 or more is below 0, or else `end`."""
    if terms[0] >= _greatest_fall(terms, end):
        return end

    # Over a shorter span, fewer of the derivatives have roots to find.
    for n in range(1, _PROBES):
        probe = end * n / _PROBES
        if value(terms, probe) < 0:
            end = probe
            break

    slope = derivative(terms) or [0.0]
    turning_points = roots(slope, end)
    for low, high in pairwise([0.0, *turning_points, end]):
        if value(terms, high) < 0:
            return _crossing(terms, low, high)
    return end


def _crossing(terms: Sequence[float], low: float, high: float) -> float:
    """Return a time just past the one root between `low` and `high`, by the Illinois form of the secant method.

    Each guess is where the straight line between the two ends crosses 0, and replaces the end on its own side.
    When one end moves twice in a row, the other's value is halved, so that both ends close in.
    """
    at_low = value(terms, low)
    at_high = value(terms, high)
    starts_below = at_low < 0
    last_moved = None
    for attempt in range(_MOST_ATTEMPTS):
        float_step = math.ulp(high)
        if high - low <= 2 * float_step:
            break

        if attempt < _SECANT_ATTEMPTS and at_low != at_high:
            share = at_low / (at_low - at_high)
        else:
            share = 0.5
        guess = low + (high - low) * share
        guess = min(max(low + float_step, guess), high - float_step)  # a guess on an end would gain nothing
        at_guess = value(terms, guess)

        is_below = at_guess < 0
        if is_below == starts_below:
            low = guess
            at_low = at_guess
            if last_moved == "low":
                at_high /= 2
            last_moved = "low"
        else:
            high = guess
            at_high = at_guess
            if last_moved == "high":
                at_low /= 2
            last_moved = "high"
    return high
