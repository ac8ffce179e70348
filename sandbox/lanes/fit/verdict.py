"""Which exact follower fits best, and how far to trust that."""

import math
from typing import Any, NamedTuple

import numpy as np

from sandbox.files.errors import BadInput, unknown
from sandbox.lanes.fit.samples import Samples, before_a_jump, curved
from sandbox.lanes.readings import length_text
from sandbox.motion.damped import DampedSpring

EXACT_MODELS = ("spring", "damped")
_STILL = 1e-3
_VISIBLE, _POOR = 0.02, 0.1
"""Shares of the usual gap between the follower and its target."""
_DOUBTFUL = 0.05


class Fit(NamedTuple):
    model: str
    settings: dict[str, Any]
    rms: float
    worst: float

    @property
    def text(self) -> str:
        return ", ".join(
            f"{key} = {np.round(value, 3).tolist() if key == 'offset' else f'{value:.3g}'}"
            for key, value in self.settings.items()
        )


class Verdict(NamedTuple):
    fits: list[Fit]
    """The one to take comes first."""
    notes: list[str]

    @property
    def text(self) -> str:
        best = self.fits[0]
        return " ".join(
            [f"{best.model}: {best.text}. It is {length_text(best.worst)} off at worst.", *self.notes]
        )


def judge(samples: Samples, only: str | None = None, threshold: float = 0.98) -> Verdict:
    if only is not None and only not in EXACT_MODELS:
        raise unknown("exact follower", only, EXACT_MODELS)
    whole, samples = samples, before_a_jump(samples)
    target_moves, follower_moves = (
        np.abs(path - path[0]).max() > _STILL for path in (samples.target, samples.follower)
    )
    if not follower_moves:
        raise BadInput(
            f"{'the follower' if target_moves else 'the target'} never moved, so there is nothing to fit"
        )
    if len(samples.seen) < 8:
        raise BadInput(f"{len(samples.seen)} frames are too few to fit")
    gaps = samples.target[samples.seen] - samples.follower
    if samples.from_rest or not target_moves:
        tried = _try_both(samples, threshold, with_offset=False)
    else:
        tried = _try_log(samples, threshold)
    (spring, _), (damped, _) = tried
    gap = float(np.sqrt(np.mean(np.abs(gaps + complex(*damped.settings.get("offset", (0, 0)))) ** 2)))
    if _visibly_better(damped, spring, gap):
        tried.reverse()
    tried = [each for each in tried if only in (None, each[0].model)]

    (best, doubt), notes = tried[0], []
    if samples is not whole:
        notes.append(
            f"It is fitted up to the teleport at {samples.times[-1]:.3g} s. Just after one they may differ more."
        )
    if only is None and best is spring and max(2 * damped.rms, _STILL) < spring.rms < _POOR * gap:
        notes.append("Take spring: it is simpler, and damped is not visibly better.")
    if not target_moves:
        notes.append("The target never moved, so this tells only how it settles, and not how it trails.")
    if best.rms > max(_POOR * gap, _STILL):
        notes.append(
            f"The fit is poor: it is typically {length_text(best.rms)} off, in a gap of "
            f"{length_text(gap)}. Is there a dead zone, a look-ahead or a speed limit in it?"
        )
    elif best.worst > max(3 * _POOR * gap, _STILL):
        notes.append(
            f"The fit is poor at moments, by up to {length_text(best.worst)}. Does the target jump there?"
        )
    elif doubt > _DOUBTFUL and target_moves:
        notes.append(
            "The motion is too dull to settle these numbers. Use a run with starts, stops and turns."
        )
    return Verdict([fit for fit, _ in tried], notes)


def _try_log(log: Samples, threshold: float) -> list[tuple[Fit, float]]:
    """A log doesn't say how its target moved between rows, or whether the follower kept to one side."""
    smooth = curved(log)
    tried = _try_both(smooth, threshold, with_offset=False)
    for samples, with_offset in ((smooth, True), (log, False)):
        if not with_offset or _least_rms(tried) > _STILL:
            other = _try_both(samples, threshold, with_offset)
            tried = other if _least_rms(other) < _least_rms(tried) / 2 else tried
    return tried


def _least_rms(tried: list[tuple[Fit, float]]) -> float:
    return min(fit.rms for fit, _ in tried)


def _visibly_better(damped: Fit, spring: Fit, gap: float) -> bool:
    """Behind a first-order follower the search drives `damped` so far that one of its two rates means nothing."""
    tuning = DampedSpring(*(damped.settings[key] for key in ("frequency", "damping", "response")))
    first_order = tuning.damping > 1 and tuning.rates[1] > 20 * tuning.rates[0] and spring.rms < _POOR * gap
    return not first_order and math.sqrt(max(spring.rms**2 - damped.rms**2, 0)) > max(
        _VISIBLE * gap, damped.rms / 2, _STILL
    )


def _try_both(samples: Samples, threshold: float, with_offset: bool) -> list[tuple[Fit, float]]:
    from sandbox.lanes.fit.search import find_damped, find_spring  # scipy is slow to import

    spring = find_spring(samples, with_offset)
    rate = math.exp(spring.numbers[0])
    damped = find_damped(samples, rate, with_offset)
    log_w, damping, response = damped.numbers
    tried = []
    for model, found, numbers in (
        ("spring", spring, {"time": -math.log1p(-threshold) / rate, "threshold": threshold}),
        (
            "damped",
            damped,
            {"frequency": math.exp(log_w) / math.tau, "damping": damping, "response": response},
        ),
    ):
        settings: dict[str, Any] = {
            key: value if key == "threshold" else float(f"{round(value, 7):.6g}") + 0.0
            for key, value in numbers.items()
        }
        settings |= (
            {"offset": [round(found.offset.real, 4), round(found.offset.imag, 4)]} if with_offset else {}
        )
        tried.append(
            (
                Fit(model, settings, float(np.sqrt(np.mean(found.errors**2))), float(found.errors.max())),
                found.doubt,
            )
        )
    return tried
