"""A polynomial is its terms, from the constant up."""

from collections.abc import Sequence
from typing import TypeAlias

Terms: TypeAlias = Sequence[complex]


def value(terms: Terms, t: float) -> complex:
    total = 0j
    for term in reversed(terms):
        total = total * t + term
    return total


def derivative(terms: Terms) -> Terms:
    return [n * terms[n] for n in range(1, len(terms))]
