"""Converts a game's tuples, colours and arrays to values that a spring can do arithmetic on, and back."""

from __future__ import annotations

from functools import cache
from operator import add, sub
from typing import Any


class _Row(list[float]):
    """Stands in for a tuple or a colour, whose own `+` would concatenate or saturate."""

    def __add__(self, other: Any) -> _Row:  # type: ignore[override]
        return _Row(add(*pair) for pair in zip(self, other, strict=True))

    def __sub__(self, other: Any) -> _Row:
        return _Row(sub(*pair) for pair in zip(self, other, strict=True))

    def __mul__(self, factor: float) -> _Row:  # type: ignore[override]
        return _Row(each * factor for each in self)


def _is_colour(value: object) -> bool:
    return hasattr(value, "hsva")  # pygame.Color, known without importing pygame


def as_numbers(value: Any) -> Any:
    if _is_colour(value):
        exact = getattr(value, "exact", value)
        return _Row(exact if list(map(round, exact)) == list(value) else value)
    # Times 1.0, an array of bytes becomes floats, whose differences don't wrap round.
    return _Row(value) if isinstance(value, tuple | list) else value * 1.0


def like(original: Any, numbers: Any) -> Any:
    if _is_colour(original):
        kind: type = type(original)
        colour = _with_fractions(kind)(*(min(max(round(each), 0), 255) for each in numbers))
        colour.exact = numbers
        return colour
    if isinstance(original, tuple | list):
        return getattr(original, "_make", type(original))(numbers)
    return numbers


@cache
def _with_fractions(colour: type) -> Any:
    """Return a colour class that keeps fractions. Rounded in each frame, a colour would stall short of its target."""
    return colour if hasattr(colour, "exact") else type(colour.__name__, (colour,), {"exact": ()})
