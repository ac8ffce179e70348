"""A candidate for a fit's answer: a model's surrogate with some settings, whose numbers can be measured and tuned."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from sandbox.extras.fit.samples import Numbers, Settings
from sandbox.motion.geometry import clamp

Knob: TypeAlias = tuple[str, int | str | None]
"""One number that the search varies: a setting's key, and the number's index in a pair or in `limits`."""

GOOD = 0.9
"""The search stops at this fraction of the allowed error, which leaves room for the real model to differ."""
PROMISING = 1.6
"""A candidate within this many times the allowed error may become good with more tuning."""
NOISE = 0.02
"""A difference in RMS error, as a fraction of the allowed error, that is too small to mean anything."""
_LENGTHS = {
    "offset": -math.inf,
    "limits": -math.inf,
    "dead_zone": 0,
    "stop_distance": 0,
    "min_jump_height": 0,
}
_PLAIN = {"damping": (0, 6), "response": (-20, 20), "look_ahead": (0, 1.5), "air_control": (0, 100)}
_RATIOS = {"time": (0.01, 1000), "frequency": (0.08, 100), "max_speed": (1e-6, 1e9)}
"""Every setting that is in neither table above is searched by its logarithm, and by default from 0.001 to 1e6.

A slower or thicker `damped` would hold on to its first position, and so pass for a follower with an offset.
"""


class Option(NamedTuple):
    """Settings that the search can add to a model, with some starting values for them."""

    name: str
    """The option's name. Options with the same name exclude each other, as a single number and a pair do."""
    guesses: list[Settings]


class Surrogate:
    """An imitation of an exact model for the search, which is quick because it works on whole arrays."""

    model: str
    cost: int
    """The model's complexity with no options added, counted as a number of options."""
    length: float
    """The typical error, as a distance, that a good fit may have."""
    usual: Sequence[str] = ()
    """Options that are also tried cumulatively in this order, even if one doesn't help, as each can hide the others."""

    def guesses(self) -> list[Settings]:
        """Return starting values for the settings that the model has with no options added."""
        raise NotImplementedError

    def options(self, settings: Settings) -> Iterator[Option]:
        raise NotImplementedError

    def errors(self, batch: Sequence[Settings], whole: bool) -> Numbers:
        """Return the errors by settings, axis and frame, as fractions of the allowed error.

        Without `whole`, it may save time by starting again from the true position now and then.
        """
        raise NotImplementedError

    def residuals(self, batch: Sequence[Settings], whole: bool) -> Numbers:
        """Return the part of the errors that the settings should be tuned to remove."""
        return self.errors(batch, whole)


class Candidate(NamedTuple):
    surrogate: Surrogate
    fixed: Settings
    """The settings that the user has given, which are never varied."""
    settings: Settings
    options: dict[str, frozenset[str]]
    """For each option that has been added, the keys that it set."""
    rms: float = math.inf
    worst: float = math.inf

    @property
    def form(self) -> object:
        """The candidate's model and options, which identify it apart from the values of its numbers."""
        eased = self.settings.get("ease_at_limits")
        return self.surrogate.model, frozenset(self.knobs), frozenset(self.options), eased

    @property
    def knobs(self) -> list[Knob]:
        return [
            (key, part)
            for key, value in self.settings.items()
            if not isinstance(value, bool)
            for part in (
                value if isinstance(value, dict) else (0, 1) if isinstance(value, tuple) else (None,)
            )
        ]

    @property
    def free_knobs(self) -> list[Knob]:
        keys = {*self.surrogate.guesses()[0]}.union(*self.options.values()) - self.fixed.keys()
        return [knob for knob in self.knobs if knob[0] in keys]

    @property
    def score(self) -> float:
        """The error plus a penalty for each number, so that a pair must clearly beat one number."""
        # An offset counts as one number: behind a target that goes only one way, a dead zone would explain it as well.
        numbers = len(self.knobs) - ("offset" in self.settings)
        return float(max(self.rms, 0.005) * 1.06**numbers * 1.5**self.surrogate.cost)

    def beats(self, other: "Candidate") -> bool:
        """Whether this candidate is clearly nearer to the motion than another."""
        return 1.3 * self.rms + NOISE < other.rms

    def differences(self, other: "Candidate") -> list[str]:
        """Return the settings that only one of two candidates has, or else those with clearly different values."""
        if other.surrogate is not self.surrogate:
            return ["the model"]
        unshared = {key for key, _ in {*self.knobs} ^ {*other.knobs}} | (
            self.settings.keys() ^ other.settings
        )
        return sorted(
            unshared or {knob[0] for knob in self.knobs if abs(self._place(knob) - other._place(knob)) > 0.15}
        )

    def value(self, knob: Knob) -> float:
        key, part = knob
        return float(self.settings[key] if part is None else self.settings[key][part])

    def changed(self, settings: Settings) -> "Candidate":
        return self._replace(settings=self.settings | settings | self.fixed)

    def with_value(self, knob: Knob, number: float) -> "Candidate":
        """Return the candidate with one number changed, as far as its range allows."""
        key, part = knob
        number = self._scale(knob).clipped(number)
        old = self.settings[key]
        if isinstance(part, int):
            return self.changed({key: (old[0], number) if part else (number, old[1])})
        return self.changed({key: number if part is None else old | {part: number}})

    def measured(self, whole: bool) -> "Candidate":
        [rms], [worst] = _sizes(self.surrogate.errors([self.settings], whole))
        return self._replace(rms=float(rms), worst=float(worst))

    def refined(self, whole: bool, power: int = 0, tries: int = 15) -> "Candidate":
        """Tune the numbers by least squares, with each error weighted by its own size to that `power`."""
        from scipy.optimize import least_squares  # SciPy is slow to import

        knobs = self.free_knobs
        if not knobs:
            return self.measured(whole)
        scales = [*map(self._scale, knobs)]
        origin = np.array([*map(self._place, knobs)])
        low, high = np.transpose([(each.place(each.low), each.place(each.high)) for each in scales]) - origin

        def moved(steps: Sequence[float]) -> Candidate:
            candidate = self
            for knob, scale, place in zip(knobs, scales, origin + steps, strict=True):
                candidate = candidate.with_value(knob, scale.value(place))
            return candidate

        @lru_cache(maxsize=1)
        def evaluate(*steps: float) -> tuple[Numbers, Numbers]:
            """Return the residuals and their derivatives, which one batch gives for little more than one run."""
            nudge = 1e-4 if whole else 2e-3
            nudged = np.vstack([np.zeros(len(steps)), nudge * np.eye(len(steps))]) + steps
            errors_of = self.surrogate.errors if power else self.surrogate.residuals
            errors = errors_of([moved(each).settings for each in nudged], whole)
            if power:
                errors = errors * np.linalg.norm(errors, axis=1, keepdims=True) ** power
            flat = errors.reshape(len(nudged), -1)
            flat[1:] = (flat[1:] - flat[0]) / nudge
            # A square root of these products poses the same problem in a few rows, and not in one for each frame.
            sizes, directions = np.linalg.eigh(np.einsum("ik,jk->ij", flat, flat))
            root = np.sqrt(sizes.clip(0))[:, None] * directions.T
            return root[:, 0], root[:, 1:]

        found = least_squares(
            lambda steps: evaluate(*steps)[0],
            np.zeros(len(knobs)),
            lambda steps: evaluate(*steps)[1],
            (low - 1e-3, high + 1e-3),
            method="dogbox",
            ftol=0.005 if whole else 0.02,
            xtol=1e-5,
            max_nfev=tries,
        )
        return moved(found.x).measured(whole)

    def polished(self) -> "Candidate":
        """Refine over the whole run. If the result is nearly good, accept more typical error for less worst error."""
        if self.worst > 2 * PROMISING:
            return self.measured(whole=True)
        refined = self.refined(whole=True)
        if GOOD < refined.worst < PROMISING:
            return min(refined, refined.refined(whole=True, power=3), key=lambda each: each.worst)
        return refined

    def rounded(self) -> "Candidate":
        """Round each number to the fewest digits that hardly change the error."""
        candidate = self
        for knob in self.free_knobs:
            key = knob[0]
            value = self.value(knob)
            size = 10 * self.surrogate.length if key in _LENGTHS else 1 if key in _PLAIN else value
            first = 2 - math.floor(math.log10(size)) - (key in _LENGTHS)
            batch = [candidate.with_value(knob, round(value, first + more) + 0.0) for more in range(5)]
            if self.worst < PROMISING:
                rms, _ = _sizes(self.surrogate.residuals([each.settings for each in batch], True))
                batch = [
                    each for each, error in zip(batch, rms, strict=True) if error <= 1.03 * rms[-1] + 0.003
                ]
            candidate = batch[0]
        return candidate.measured(whole=True)

    def _scale(self, knob: Knob) -> "_Scale":
        key, _ = knob
        if key in _LENGTHS:
            return _Scale(_LENGTHS[key], math.inf, 20 * self.surrogate.length)
        return _Scale(*_PLAIN[key], 1) if key in _PLAIN else _Scale(*_RATIOS.get(key, (1e-3, 1e6)), None)

    def _place(self, knob: Knob) -> float:
        return self._scale(knob).place(self.value(knob))


class _Scale(NamedTuple):
    """The range of a setting, and a scale for it on which a step of 1 is a large change."""

    low: float
    high: float
    unit: float | None
    """The change that counts as a step of 1, or None for a logarithmic scale."""

    def clipped(self, value: float) -> float:
        return float(clamp(value, self.low, self.high))

    def place(self, value: float) -> float:
        return self.clipped(value) / self.unit if self.unit else math.log(self.clipped(value))

    def value(self, place: float) -> float:
        return place * self.unit if self.unit else math.exp(place)


def _sizes(errors: Numbers) -> tuple[Numbers, Numbers]:
    """Return the RMS error and the worst error of each member of a batch."""
    squares = np.square(errors).sum(axis=1)
    return np.sqrt(squares.mean(axis=1)), np.sqrt(squares.max(axis=1))
