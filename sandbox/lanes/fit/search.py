"""The search itself. Both exact followers are sums of first-order modes, which numpy runs over all rows at once."""

import cmath
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve_banded
from scipy.optimize import least_squares

from sandbox.lanes.fit.samples import Path, Samples

Guess: TypeAlias = Sequence[float]

_ROWS_TO_START_ON = 3000
_UNSEEN = 0.001
"""Metres. Errors are taken to be at least this, when judging how well the motion settles a number."""


class Found(NamedTuple):
    numbers: list[float]
    offset: complex
    errors: NDArray[np.float64]
    doubt: float
    """The largest standard error among the numbers; about a share of each."""


def _mode(samples: Samples, rate: complex, of_target: complex, of_velocity: complex) -> Path:
    """u' = −rate × u + of_target × x + of_velocity × x', from 0."""
    dt, move = np.diff(samples.times), np.diff(samples.target)
    x = rate * dt
    small = np.abs(x) < 1e-4
    mean = np.where(small, 1 - x / 2 + x * x / 6, -np.expm1(-x) / np.where(small, 1, x))
    ramp = np.where(small, 0.5 - x / 6, (1 - mean) / np.where(small, 1, x))
    drive = of_target * dt * (samples.target[:-1] * mean + move * ramp) + of_velocity * move * mean * (dt > 0)
    bands = np.ones((2, len(samples.times)), complex)
    bands[1, :-1] = -np.exp(-x)
    solved: Path = solve_banded((1, 0), bands, np.concatenate([[0], drive]), check_finite=False)
    return solved[samples.seen]


Response: TypeAlias = tuple[Path, list[complex], list[complex]]
"""Its motion from nothing, the rates of its free modes, and their shares in a start from rest."""


def _spring(samples: Samples, guess: Guess) -> Response:
    rate = math.exp(guess[0])
    return _mode(samples, rate, rate, 0), [rate], [1]


def _damped(samples: Samples, guess: Guess) -> Response:
    w, z, r = math.exp(guess[0]), guess[1], guess[2]
    spread = w * cmath.sqrt(z * z - 1 if abs(z - 1) > 1e-9 else 2e-9)
    slow, fast = w * w / (z * w + spread), z * w + spread
    one, other = (_mode(samples, rate, w * w, r * z * w) for rate in (slow, fast))
    return (one - other) / (fast - slow), [slow, fast], [fast / (fast - slow), -slow / (fast - slow)]


def _errors(samples: Samples, response: Response, with_offset: bool) -> tuple[Path, complex]:
    """In a log, its first position and velocity are unknown too. They enter linearly, so are solved outright."""
    forced, rates, shares = response
    free = np.exp(-np.outer(samples.times[samples.seen] - samples.times[0], rates))
    left = samples.follower - forced
    if samples.from_rest:
        return left - free @ shares * samples.follower[0], 0j
    basis = np.column_stack([free, np.ones(len(left))]) if with_offset else free
    weights: Any = np.linalg.lstsq(basis, left, rcond=None)[0]
    return left - basis @ weights, complex(weights[-1]) if with_offset else 0j


def _search(
    samples: Samples,
    model: Callable[[Samples, Guess], Response],
    guesses: Sequence[Guess],
    bounds: tuple[Guess, Guess],
    with_offset: bool,
) -> Found:
    origin = samples.target[0]
    samples = samples._replace(target=samples.target - origin, follower=samples.follower - origin)

    def refine(on: Samples, guess: Guess) -> Any:
        def residuals(numbers: Guess) -> NDArray[np.float64]:
            return _errors(on, model(on, numbers), with_offset)[0].view(np.float64)

        return least_squares(residuals, np.clip(guess, *bounds), bounds=bounds, gtol=1e-12, max_nfev=60)

    lively = _liveliest(samples)
    best = min((refine(lively, guess) for guess in guesses), key=lambda result: result.cost)
    best = best if lively is samples else refine(samples, best.x)
    errors, offset = _errors(samples, model(samples, best.x), with_offset)
    noise, weakest = (
        max(float(np.sqrt(np.mean(np.abs(errors) ** 2))), _UNSEEN),
        np.linalg.svd(best.jac, compute_uv=False)[-1],
    )
    return Found(best.x.tolist(), offset, np.abs(errors), noise / max(weakest, 1e-30))


def _liveliest(samples: Samples) -> Samples:
    """The part of a long run in which the gap changes most."""
    if len(samples.seen) <= _ROWS_TO_START_ON:
        return samples
    change = np.cumsum(np.abs(np.diff(samples.target[samples.seen] - samples.follower, 1)))
    first = int(np.argmax(change[_ROWS_TO_START_ON - 1 :] - change[: len(change) - _ROWS_TO_START_ON + 1]))
    seen = samples.seen[first : first + _ROWS_TO_START_ON]
    rows = slice(seen[0], seen[-1] + 1)
    return Samples(
        samples.times[rows], samples.target[rows], seen - seen[0], samples.follower[first:][: len(seen)]
    )


def find_spring(samples: Samples, with_offset: bool) -> Found:
    """Its number is the logarithm of its rate."""
    return _search(samples, _spring, [[0.0], [2.5]], ([math.log(0.01)], [math.log(5000)]), with_offset)


def find_damped(samples: Samples, rate: float, with_offset: bool) -> Found:
    """Its numbers are the logarithm of w, the damping and the response. `rate` is that of the best spring."""
    guesses = [
        [math.log(w), z, 0.0] for w, z in ((rate, 0.5), (2 * rate, 1.1), (4 * rate, 2), (3, 0.3), (12, 0.3))
    ]
    return _search(
        samples, _damped, guesses, ([math.log(0.05), 0, -20], [math.log(1000), 50, 20]), with_offset
    )
