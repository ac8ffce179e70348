"""Searches for the fewest settings that reproduce a motion.

It starts from each model's plain form, and adds the option that helps most until the fit is good. Then it drops
whatever the fit can do without.
"""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, zip_longest
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from sandbox.lanes.fit.samples import Numbers, Settings

Progress: TypeAlias = Callable[[str], object]
"""A callback that is told what the fit is doing now."""
Knob: TypeAlias = tuple[str, int | str | None]
"""One number that the search varies: a setting's key, and the number's index in a pair or in `limits`."""

GOOD = 0.9
"""The search stops at this fraction of the allowed error, which leaves room for the real model to differ."""
_PROMISING = 1.6
_MOST_OPTIONS, _PATIENCE, _FINALISTS = 9, 3, 2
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


class StandIn:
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
    stand_in: StandIn
    settings: Settings
    options: dict[str, frozenset[str]]
    """For each option that has been added, the keys that it set."""
    rms: float = math.inf
    worst: float = math.inf

    @property
    def form(self) -> object:
        """The candidate's model and options, which identify it apart from the values of its numbers."""
        numbers, eased = _knobs(self.settings, self.settings), self.settings.get("ease_at_limits")
        return self.stand_in.model, frozenset(numbers), frozenset(self.options), eased


class Search:
    def __init__(self, kept: Settings, fixed: Settings, progress: Progress) -> None:
        """A result has the `kept` settings unless it needs other values, and always has the `fixed` ones."""
        self._kept, self._fixed, self._progress = kept, fixed, progress

    def answers(self, stand_ins: Sequence[StandIn]) -> list[Candidate]:
        """Return the best candidate of each model. The simplest good one comes first, or else the nearest."""
        tried: dict[StandIn, list[Candidate]] = {each: [] for each in stand_ins}
        good = None
        for new in zip_longest(*map(self._rounds, stand_ins), fillvalue=[]):
            for candidate in chain(*new):
                tried[candidate.stand_in].append(candidate)
            promising = sorted((each for each in chain(*new) if each.worst < _PROMISING), key=_score)
            if good := next((each for each in map(self._polished, promising[:2]) if each.worst < GOOD), None):
                good = self._simplified(good)
                break
        found = [
            good
            if good and good.stand_in is stand_in
            else self._polished(min(known or [self._plain(stand_in)], key=_score))
            for stand_in, known in tried.items()
        ]
        found.sort(key=lambda each: (each is not good, each.worst))
        if not good and found[0].worst < 1:
            found[0] = self._simplified(found[0], 1)
        return [self._rounded(each) for each in found]

    def _plain(self, stand_in: StandIn) -> Candidate:
        guesses = [self._kept | each for each in stand_in.guesses()]
        return self._finalists([self._from_best(Candidate(stand_in, {}, {}), guesses)])[0]

    def _rounds(self, stand_in: StandIn) -> Iterator[list[Candidate]]:
        """Yield a model's candidates in rounds, each with one option more than the last, until none helps."""
        yield from [[]] * stand_in.cost
        yield (known := [self._plain(stand_in)])
        usual = [each for each in stand_in.usual if each not in self._fixed]
        extended, stacked, stale = set[object](), known, 0
        for count in range(_MOST_OPTIONS):
            new, best = [], min(map(_score, known))
            if stale < _PATIENCE and (parents := [each for each in known if each.form not in extended]):
                # An option that hardly helped is a dead end, so a candidate with fewer gets its turn first.
                parent = min(parents, key=lambda each: _score(each) * 1.2 ** len(each.options))
                extended.add(parent.form)
                new = self._finalists(self._extended(parent))
            if count < len(usual):
                stacked = self._finalists(
                    child for each in stacked for child in self._extended(each, usual[count])
                )
                new += stacked
            stale = 0 if any(_score(each) < 0.9 * best for each in new) else stale + 1
            known = known + new
            yield new

    def _finalists(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Refine the best few candidates.

        They are judged on the whole run, in which small errors of velocity add up.
        """
        best = sorted(candidates, key=_score)[:_FINALISTS]
        return [_measured(self._refined(each, whole=False), whole=True) for each in best]

    def _extended(self, parent: Candidate, only: str = "") -> Iterator[Candidate]:
        for name, guesses in parent.stand_in.options(parent.settings):
            if name in self._fixed or only not in ("", name):
                continue
            keys = frozenset(guesses[0]) - self._fixed.keys()
            before = self._without(parent, name) if name in parent.options else parent
            child = before._replace(options=before.options | {name: keys})
            guesses = [before.settings | each for each in guesses]
            if child._replace(settings=guesses[0] | self._fixed).form != parent.form:
                yield self._from_best(child, guesses)

    def _without(self, candidate: Candidate, name: str) -> Candidate:
        """Return the candidate without one option. If that option made a setting a pair, the pair's mean is used."""
        own, settings = candidate.stand_in.guesses()[0], dict(candidate.settings)
        options = {each: keys for each, keys in candidate.options.items() if each != name}
        for key in candidate.options[name]:
            if key not in own:
                del settings[key]
            elif name in own:
                settings[key] = float(np.mean(settings[key]))
        return Candidate(candidate.stand_in, self._kept | settings, options)

    def _simplified(self, good: Candidate, enough: float = GOOD) -> Candidate:
        """Drop each option, each side of `limits` and each axis of `max_speed` that the fit is still good without."""
        for name in list(good.options):
            simpler = self._refined(self._without(good, name), whole=False)
            simpler = self._polished(simpler) if simpler.worst < _PROMISING else simpler
            if simpler.worst < max(enough, min(1.2 * good.worst, 0.98)):
                good = simpler
        for side in list(good.settings["limits"]) if "limits" in good.options else ():
            others = {each: at for each, at in good.settings["limits"].items() if each != side}
            simpler = _measured(good._replace(settings=good.settings | {"limits": others}), whole=True)
            if others and simpler.worst < min(enough, good.worst + 0.3):
                good = simpler
        for knob in (each for each in self._free(good) if each[0] == "max_speed" and each[1] is not None):
            simpler = _measured(good._replace(settings=_put(good.settings, knob, 1e6)), whole=True)
            if simpler.worst < min(enough, good.worst + 0.1):
                good = simpler
        return good

    def _from_best(self, candidate: Candidate, guesses: list[Settings]) -> Candidate:
        self._progress(f"trying {', '.join([candidate.stand_in.model, *candidate.options])}")
        guesses = [each | self._fixed for each in guesses]
        costs = np.square(candidate.stand_in.errors(guesses, False)).sum(axis=(1, 2))
        return self._refined(candidate._replace(settings=guesses[np.argmin(costs)]), whole=False, tries=4)

    def _polished(self, candidate: Candidate) -> Candidate:
        """Refine a candidate over the whole run.

        If it is then nearly good, accept more typical error for less worst error.
        """
        if candidate.worst > 2 * _PROMISING:
            return _measured(candidate, whole=True)
        candidate = self._refined(candidate, whole=True)
        if GOOD < candidate.worst < _PROMISING:
            return min(candidate, self._refined(candidate, True, power=3), key=lambda each: each.worst)
        return candidate

    def _free(self, candidate: Candidate) -> list[Knob]:
        keys = {*candidate.stand_in.guesses()[0]}.union(*candidate.options.values())
        return _knobs(candidate.settings, keys - self._fixed.keys())

    def _refined(self, candidate: Candidate, whole: bool, power: int = 0, tries: int = 15) -> Candidate:
        """Tune a candidate's numbers by least squares, with each error weighted by its own size to that `power`."""
        from scipy.optimize import least_squares  # SciPy is slow to import

        stand_in, start, knobs = candidate.stand_in, candidate.settings, self._free(candidate)
        if not knobs:
            return _measured(candidate, whole)
        scales = [_Scale.of(key, stand_in.length) for key, _ in knobs]
        origin = np.array([each.place(_get(start, knob)) for each, knob in zip(scales, knobs, strict=True)])
        low, high = (np.array([each.place(each[end]) for each in scales]) - origin for end in (0, 1))

        def settings_at(steps: Sequence[float]) -> Settings:
            settings = start
            for knob, scale, place in zip(knobs, scales, origin + steps, strict=True):
                settings = _put(settings, knob, scale.value(place))
            return settings

        @lru_cache(maxsize=1)
        def evaluate(*steps: float) -> tuple[Numbers, Numbers]:
            """Return the residuals and their derivatives, which one batch gives for little more than one run."""
            nudge = 1e-4 if whole else 2e-3
            nudged = np.vstack([np.zeros(len(steps)), nudge * np.eye(len(steps))]) + steps
            errors = (stand_in.errors if power else stand_in.residuals)(
                [settings_at(each) for each in nudged], whole
            )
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
        return _measured(candidate._replace(settings=settings_at(found.x)), whole)

    def _rounded(self, candidate: Candidate) -> Candidate:
        """Round each of a candidate's numbers to the fewest digits that hardly change its error."""
        stand_in, settings = candidate.stand_in, candidate.settings
        for knob in self._free(candidate):
            value = _get(settings, knob)
            size = 10 * stand_in.length if knob[0] in _LENGTHS else 1 if knob[0] in _PLAIN else value
            first = 2 - math.floor(math.log10(size)) - (knob[0] in _LENGTHS)
            batch = [_put(settings, knob, round(value, first + more) + 0.0) for more in range(5)]
            if candidate.worst < _PROMISING:
                rms = _sizes(stand_in.residuals(batch, True))[0]
                batch = [
                    each for each, error in zip(batch, rms, strict=True) if error <= 1.03 * rms[-1] + 0.003
                ]
            settings = batch[0]
        return candidate._replace(settings=settings)


class _Scale(NamedTuple):
    """The range of a setting, and a scale for it on which a step of 1 is a large change."""

    low: float
    high: float
    unit: float | None
    """The change that counts as a step of 1, or None for a logarithmic scale."""

    @classmethod
    def of(cls, key: str, length: float) -> "_Scale":
        if key in _LENGTHS:
            return cls(_LENGTHS[key], math.inf, 20 * length)
        return cls(*_PLAIN[key], 1) if key in _PLAIN else cls(*_RATIOS.get(key, (1e-3, 1e6)), None)

    def place(self, value: Any) -> float:
        value = min(max(value, self.low), self.high)
        return float(value / self.unit) if self.unit else math.log(value)

    def value(self, place: float) -> float:
        return float(min(max(place * self.unit if self.unit else math.exp(place), self.low), self.high))


def _score(candidate: Candidate) -> float:
    """Return a candidate's error plus a penalty for each number, so that a pair must clearly beat one number."""
    # An offset counts as one number: behind a target that goes only one way, a dead zone would explain it as well.
    numbers = len(_knobs(candidate.settings, candidate.settings)) - ("offset" in candidate.settings)
    return float(max(candidate.rms, 0.005) * 1.06**numbers * 1.5**candidate.stand_in.cost)


def _measured(candidate: Candidate, whole: bool) -> Candidate:
    [rms], [worst] = _sizes(candidate.stand_in.errors([candidate.settings], whole))
    return candidate._replace(rms=float(rms), worst=float(worst))


def _sizes(errors: Numbers) -> tuple[Numbers, Numbers]:
    """Return the RMS error and the worst error of each member of a batch."""
    squares = np.square(errors).sum(axis=1)
    return np.sqrt(squares.mean(axis=1)), np.sqrt(squares.max(axis=1))


def _knobs(settings: Settings, keys: Collection[str]) -> list[Knob]:
    return [
        (key, part)
        for key, value in settings.items()
        if key in keys and not isinstance(value, bool)
        for part in (value if isinstance(value, dict) else (0, 1) if isinstance(value, tuple) else (None,))
    ]


def _get(settings: Settings, knob: Knob) -> float:
    key, part = knob
    return float(settings[key] if part is None else settings[key][part])


def _put(settings: Settings, knob: Knob, number: float) -> Settings:
    key, part = knob
    if isinstance(part, int):
        return settings | {key: (settings[key][0], number) if part else (number, settings[key][1])}
    return settings | {key: number if part is None else settings[key] | {part: number}}
