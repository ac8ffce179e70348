"""The endless spring behind a polynomial target, solved in closed form."""

from math import exp, expm1

from sandbox.motion.pieces import DECAYED, INSTANT_RATE, TAYLOR_TERMS, Motion, Piece
from sandbox.motion.polynomials import Terms, added, derivative_at, has_converged, shifted, value

NO_TIME = 1e-12


class Chase(Motion):
    """The endless spring's motion: p(t) = trail(t) + transient × exp(−rate × t)."""

    __slots__ = ("_terms", "_trail_start", "rate", "transient")

    def __init__(self, source: complex, target: Piece, rate: float) -> None:
        self._trail_start, *higher = trail_behind(target.terms, rate)
        self.transient, self.rate = source - self._trail_start, rate
        self._terms = source, *higher  # counting from `source` keeps the start exact
        super().__init__(target.start, target.end)

    def _after(self, t: float) -> complex:
        return value(self._terms, t) + self.transient * expm1(-self.rate * t)

    def _derivative(self, order: int, t: float) -> complex:
        fading = self.transient * exp(-self.rate * t)
        for _ in range(order):
            fading *= -self.rate
        return derivative_at(self._terms, order, t) + fading

    def _taylor(self, t: float) -> Terms:
        trail = shifted((self._trail_start, *self._terms[1:]), t)
        fading = [self.transient * exp(-self.rate * t)]
        if abs(fading[0]) < DECAYED or self.rate > INSTANT_RATE:
            return trail
        for n in range(1, TAYLOR_TERMS):
            fading.append(fading[-1] * -self.rate / n)
        return added(trail, fading)


def trail_behind(target: Terms, rate: float) -> Terms:
    """Return the path that the follower settles on: trail = target − trail' / rate."""
    trail = list(target)
    for n in reversed(range(1, len(trail))):
        trail[n - 1] -= n * trail[n] / rate
    return trail


def closed_form_holds(target: Piece, rate: float) -> bool:
    """Whether a spring's closed form keeps its digits. Its terms outgrow the motion by (rate × duration)^−degree."""
    return rate * (target.end - target.start) >= (1 if len(target.terms) > 3 else 0.05)


def chase(source: complex, target: Piece, rate: float) -> Motion:
    """Solve p' = rate × (target − p), starting at `source`, for as long as the target's piece lasts."""
    duration = target.end - target.start
    if closed_form_holds(target, rate):
        return Chase(source, target, rate)
    # Over a short span the closed form's terms would cancel, and the Taylor series converges quickly.
    terms = [source]
    while duration > NO_TIME and not has_converged(terms, duration, len(target.terms)):
        n = len(terms) - 1
        terms.append(rate * ((target.terms[n] if n < len(target.terms) else 0) - terms[n]) / (n + 1))
    return Piece(target.start, target.end, terms)
