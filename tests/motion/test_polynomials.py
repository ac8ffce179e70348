"""The searches for roots skip work by bounds, which must never hide a crossing."""

import random

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from pytest import approx

from sandbox.motion.polynomials import first_negative, roots, squared_length, value


@pytest.mark.parametrize("degree", [3, 4, 7, 12])
def test_roots_and_the_first_crossing_agree_with_numpy(degree):
    chance, crossed = random.Random(degree), 0
    for _ in range(200):
        terms, end = [chance.gauss(0, 1) for _ in range(degree + 1)], chance.uniform(0.1, 3)
        expected = sorted(t.real for t in Polynomial(terms).roots() if not t.imag and 0 < t.real < end)
        assert roots(terms, end) == approx(expected, abs=1e-9)
        positive = [term * np.sign(terms[0]) for term in terms]
        assert first_negative(positive, end) == approx([*expected, end][0], abs=1e-9)
        crossed += bool(expected)
    assert 50 < crossed < 190


def test_a_dip_between_the_sampled_times_is_the_first_crossing():
    dips = -Polynomial.fromroots([0.01, 0.02, 0.6])
    assert first_negative([*dips.coef], 1.0) == approx(0.01)


@pytest.mark.parametrize("count", [1, 2, 5])
def test_the_squared_length_of_a_curve(count):
    terms = [1 + 2j, -3 + 0.5j, 2j, 4 - 1j, 0.25][:count]
    assert value(squared_length(terms), 0.7) == approx(abs(value(terms, 0.7)) ** 2)
