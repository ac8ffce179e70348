"""The endless spring behind a polynomial, solved in closed form."""

from math import exp, expm1

from sandbox.motion.pieces import Piece
from sandbox.motion.polynomials import Terms, value

BRIEF = 0.1
"""While rate × t is below this, the closed form's terms would cancel, and its series converges at once."""
NO_TIME = 1e-12
_SERIES_TERMS = 10


class Chase(Piece):
    """p(t) = trail(t) + lack × exp(−rate × t)"""

    __slots__ = ("lack", "rate")

    def __init__(self, source: complex, target: Piece, rate: float) -> None:
        trail = trail_behind(target.terms, rate)
        self.lack, self.rate = source - trail[0], rate
        super().__init__(target.start, target.end, (source, *trail[1:]))

    def _after(self, t: float) -> complex:
        return value(self.terms, t) + self.lack * expm1(-self.rate * t)

    def _derivative(self, order: int, t: float) -> complex:
        fading = self.lack * exp(-self.rate * t)
        for _ in range(order):
            fading *= -self.rate
        return super()._derivative(order, t) + fading


def trail_behind(target: Terms, rate: float) -> Terms:
    """Where it settles: trail = target − trail' / rate."""
    trail = list(target)
    for n in reversed(range(1, len(trail))):
        trail[n - 1] -= n * trail[n] / rate
    return trail


def chase(source: complex, target: Piece, rate: float) -> Piece:
    if rate * (target.end - target.start) >= BRIEF:
        return Chase(source, target, rate)
    terms = [source]
    if target.end - target.start > NO_TIME:
        for n, term in enumerate((*target.terms, *[0j] * _SERIES_TERMS)):
            terms.append(rate * (term - terms[n]) / (n + 1))
    return Piece(target.start, target.end, terms)
