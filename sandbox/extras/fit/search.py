"""Searches for the fewest settings that reproduce a motion.

It starts from each model's plain form, and adds the option that helps most until the fit is good. Then it drops
whatever the fit can do without.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from operator import attrgetter
from typing import TypeAlias

import numpy as np

from sandbox.extras.fit.candidates import GOOD, NOISE, PROMISING, Candidate, Surrogate
from sandbox.extras.fit.samples import Settings

Progress: TypeAlias = Callable[[str], object]
"""A callback that is told what the fit is doing now."""

_MOST_OPTIONS = 9
_PATIENCE = 3
_FINALISTS = 2
_SCORE = attrgetter("score")


class Search:
    def __init__(self, kept: Settings, fixed: Settings, progress: Progress) -> None:
        """A result has the `kept` settings unless it needs other values, and always has the `fixed` ones."""
        self._kept = kept
        self._fixed = fixed
        self._progress = progress

    def answers(self, surrogates: Sequence[Surrogate]) -> list[Candidate]:
        """Return the best candidate of each model. The simplest good one comes first, or else the nearest."""
        tried: dict[Surrogate, list[Candidate]] = {each: [] for each in surrogates}
        good = None
        for new in zip_longest(*map(self._rounds, surrogates), fillvalue=[]):
            for candidate in chain(*new):
                tried[candidate.surrogate].append(candidate)
            promising = sorted((each for each in chain(*new) if each.worst < PROMISING), key=_SCORE)
            good = next((each for each in map(Candidate.polished, promising[:2]) if each.worst < GOOD), None)
            if good:
                good = self._simplified(good)
                break
        found = [
            good
            if good and good.surrogate is surrogate
            else min(known or [self._plain(surrogate)], key=_SCORE).polished()
            for surrogate, known in tried.items()
        ]
        found.sort(key=lambda each: (each is not good, each.worst))
        if not good and found[0].worst < 1:
            found[0] = self._simplified(found[0], 1)
        return [each.rounded() for each in found]

    def alternatives(self, answer: Candidate) -> Iterator[Candidate]:
        """Yield the good candidates, one change away from an answer, that the motion gives no reason to reject.

        A change halves or doubles a number, swaps one option for another, or adds an option. A limit or a speed
        cap beyond anything in the motion could never be ruled out, so neither is added without evidence.
        """
        # If the other numbers can make up for the change, refining leads to a new answer and not back to the old.
        alternatives = [
            answer.with_value(knob, factor * answer.value(knob)).refined(whole=False, tries=6)
            for knob in answer.free_knobs
            if knob[0] != "limits"
            for factor in (0.5, 2)
        ]
        for name in (each for each in answer.options if each != "limits"):
            alternatives += (
                each.refined(whole=False) for each in self._extended(self._without(answer, name))
            )
        alternatives += [each.measured(whole=False) for guesses in self._guesses(answer) for each in guesses]
        near = answer.measured(whole=False).rms
        for alternative in _good_on_the_whole_run(alternatives, answer, 2 * near + NOISE):
            if not answer.beats(alternative) and (
                "max_speed" in answer.settings or "max_speed" not in alternative.settings
            ):
                yield alternative
        # An added option that is refined can cancel out against another, so it counts only if it is clearly nearer.
        added = (each.refined(whole=False) for each in self._extended(answer) if each.rms < 0.9 * near)
        yield from (each for each in _good_on_the_whole_run(added, answer, near) if each.beats(answer))

    def _plain(self, surrogate: Surrogate) -> Candidate:
        plain = Candidate(surrogate, self._fixed, self._kept, {})
        return _finalists([self._from_best([plain.changed(each) for each in surrogate.guesses()])])[0]

    def _rounds(self, surrogate: Surrogate) -> Iterator[list[Candidate]]:
        """Yield a model's candidates in rounds, each with one option more than the last, until none helps."""
        yield from [[]] * surrogate.cost
        yield (known := [self._plain(surrogate)])
        usual = [each for each in surrogate.usual if each not in self._fixed]
        extended = set[object]()
        stacked = known
        stale = 0
        for count in range(_MOST_OPTIONS):
            new = []
            best = min(map(_SCORE, known))
            if stale < _PATIENCE and (parents := [each for each in known if each.form not in extended]):
                # An option that hardly helped is a dead end, so a candidate with fewer gets its turn first.
                parent = min(parents, key=lambda each: each.score * 1.2 ** len(each.options))
                extended.add(parent.form)
                new = _finalists(self._extended(parent))
            if count < len(usual):
                stacked = _finalists(
                    child for each in stacked for child in self._extended(each, usual[count])
                )
                new += stacked
            stale = 0 if any(each.score < 0.9 * best for each in new) else stale + 1
            known = known + new
            yield new

    def _extended(self, parent: Candidate, only: str = "") -> Iterator[Candidate]:
        return map(self._from_best, self._guesses(parent, only))

    def _guesses(self, parent: Candidate, only: str = "") -> Iterator[list[Candidate]]:
        """Yield, for each option that a candidate can take, the candidate with each guess at that option."""
        for name, values in parent.surrogate.options(parent.settings):
            if name not in self._fixed and only in ("", name):
                before = self._without(parent, name) if name in parent.options else parent
                child = before._replace(
                    options=before.options | {name: frozenset(values[0].keys() - self._fixed)}
                )
                if child.changed(values[0]).form != parent.form:
                    yield [child.changed(each) for each in values]

    def _from_best(self, guesses: list[Candidate]) -> Candidate:
        surrogate = guesses[0].surrogate
        self._progress(f"trying {', '.join([surrogate.model, *guesses[0].options])}")
        costs = np.square(surrogate.errors([each.settings for each in guesses], False)).sum(axis=(1, 2))
        return guesses[np.argmin(costs)].refined(whole=False, tries=4)

    def _without(self, candidate: Candidate, name: str) -> Candidate:
        """Return the candidate without one option. If that option made a setting a pair, the pair's mean is used."""
        own = candidate.surrogate.guesses()[0]
        settings = dict(candidate.settings)
        options = {each: keys for each, keys in candidate.options.items() if each != name}
        for key in candidate.options[name]:
            if key not in own:
                del settings[key]
            elif name in own:
                settings[key] = float(np.mean(settings[key]))
        return candidate._replace(settings=self._kept | settings, options=options)

    def _simplified(self, good: Candidate, enough: float = GOOD) -> Candidate:
        """Drop each option, each side of `limits` and each axis of `max_speed` that the fit is still good without."""
        for name in list(good.options):
            simpler = self._without(good, name).refined(whole=False)
            simpler = simpler.polished() if simpler.worst < PROMISING else simpler
            if simpler.worst < max(enough, min(1.2 * good.worst, 0.98)):
                good = simpler
        for side in list(good.settings["limits"]) if "limits" in good.options else ():
            others = {each: at for each, at in good.settings["limits"].items() if each != side}
            simpler = good.changed({"limits": others}).measured(whole=True)
            if others and simpler.worst < min(enough, good.worst + 0.3):
                good = simpler
        for knob in (each for each in good.free_knobs if each[0] == "max_speed" and each[1] is not None):
            simpler = good.with_value(knob, 1e6).measured(whole=True)
            if simpler.worst < min(enough, good.worst + 0.1):
                good = simpler
        return good


def _finalists(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Refine the best few candidates, and judge them on the whole run, in which small errors of velocity add up."""
    best = sorted(candidates, key=_SCORE)[:_FINALISTS]
    return [each.refined(whole=False).measured(whole=True) for each in best]


def _good_on_the_whole_run(
    alternatives: Iterable[Candidate], answer: Candidate, most_rms: float
) -> Iterator[Candidate]:
    """Measure the promising alternatives, each with the answer's limits, and yield the good ones."""
    limits = {key: sides for key, sides in answer.settings.items() if key == "limits"}
    for alternative in alternatives:
        if alternative.rms <= most_rms and ("limits" in alternative.settings) == bool(limits):
            alternative = alternative.changed(limits).measured(whole=True)
            if alternative.worst < 1:
                yield alternative
