"""Fits the follower or the player in a game's log."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from sandbox.extras.fit.candidates import Candidate
from sandbox.extras.fit.evidence import against_alternatives, doubt_about
from sandbox.extras.fit.exact_models import EXACT_MODELS, answer_from, checked, models_to_try
from sandbox.extras.fit.replays import replayed
from sandbox.extras.fit.samples import (
    FEWEST_FRAMES,
    Numbers,
    Points,
    SampledStretch,
    Settings,
    joined,
    stretches_of,
    tick_for,
    top_speed,
    usual_frame,
)
from sandbox.extras.fit.search import Progress, Search
from sandbox.extras.fit.unseen.comparison import Comparison
from sandbox.extras.fit.verdict import Fit, Unit, Verdict, extent_text, good_first
from sandbox.extras.tables.logs import Log
from sandbox.files.errors import BadInput
from sandbox.files.summaries import count
from sandbox.motion.bounds import Bounds

PIXELS_PER_METRE = 32
"""A log in pixels doesn't say how large its characters are, so its scene gets this scale."""


def fit_log(
    log: Log, fixed: Settings | None = None, only: str | None = None, progress: Progress = lambda doing: None
) -> tuple[Verdict, list[SampledStretch]]:
    """Fit a log, and return the verdict and the log as it was fitted. `only` names the one model to try."""
    fixed = checked(fixed or {}, log.steered)
    models = models_to_try(log.steered, only, fixed)
    notes = []
    _check(log)
    positions = log.positions
    frame = usual_frame(log.times)
    if log.steered and not log.inputs.imag.any() and np.ptp(positions.imag):
        positions = positions.real + 1j * positions[0].imag
        notes.append(
            "Only x is fitted, since the stick never moves y. A jump is fitted from a model in side view."
        )

    tried = []
    for (times, of_times), (inputs, of_inputs) in product(_clocks(log, frame), _inputs(log)):
        stretches = stretches_of(times, inputs, positions, log.steered, log.rounding)
        tried.append((fits := _fits(stretches, models, fixed, progress), stretches, of_times + of_inputs))
        if fits[0].good:
            break
    near = [each for each in tried if each[0][0].near]
    fits, stretches, assumed = min(
        near, key=lambda each: (not each[0][0].good, each[0][0].rms), default=tried[0]
    )
    notes += assumed if near else []

    respawns = sum(len(each.times) > 1 for each in stretches[1:])
    if respawns:
        cuts = count(respawns, "respawn")
        notes.append(
            f"The log has {cuts}, counting pauses. The fit starts again from the logged position after each."
        )
    unit = Unit(is_known=bool(log.unit))
    if log.unit == "px":
        unit = Unit(PIXELS_PER_METRE)
    allowed = float(np.median(joined(stretches).allowed))
    if fits[0].good:
        speed = max(top_speed(each.times, each.positions) for each in stretches)
        notes.append(f"The fit holds as far as the log goes: {extent_text(positions, speed, unit)}.")
    notes += _untested(log, fits[0]) if fits[0].near else _likely_causes(log)
    return Verdict(fits, notes, allowed, tick_for(frame), unit), stretches


def _check(log: Log) -> None:
    step = np.median(np.diff(log.times))
    if step > 0.75:
        raise BadInput(
            f"its rows are {step:.3g} s apart, which looks like a count of frames; log the time in seconds"
        )
    if log.steered and not log.inputs[1:].any():
        raise BadInput("the stick was never pushed, so there is nothing to fit")
    if (log.positions == log.positions[0]).all():
        still = "player" if log.steered else "follower" if (log.inputs != log.inputs[0]).any() else "target"
        raise BadInput(f"the {still} never moved, so there is nothing to fit")


def _clocks(log: Log, frame: float) -> list[tuple[Numbers, list[str]]]:
    """Return the times that the code may have run by, with their notes, likeliest first."""
    dt = np.diff(log.times)
    moves = np.diff(log.positions)
    if np.ptp(dt) <= 0.01 * frame:
        return [(log.times, [])]
    note = f"Your code takes no notice of dt, so each row counts as a frame at {1 / frame:.3g} FPS."
    clocks = [(log.times, []), (np.arange(len(log.times), dtype=float) * frame, [note])]
    jerks = np.abs(np.diff([moves * frame / dt, moves], 2))  # wrong times make the motion rough
    # Squares decide the order, since in whole pixels the plain sums favour the rows, whose moves are often equal.
    rough = jerks.sum(axis=1)
    order = np.argsort(np.square(jerks).sum(axis=1))
    return [clocks[each] for each in order if rough[each] <= 2 * rough.min()]


def _inputs(log: Log) -> Iterator[tuple[Points, list[str]]]:
    """Yield the inputs that the user's code may have used. A game may or may not shorten a diagonal stick to 1."""
    lengths = np.abs(log.inputs)
    yield log.inputs / np.maximum(lengths, 1) if log.steered else log.inputs, []
    if log.steered and (most := lengths.max()) > 1.01:
        note = (
            f"Yours is faster on diagonals. To keep that, give this player the stick divided by {most:.4g}."
        )
        yield log.inputs / most, [note]


def _fits(
    stretches: list[SampledStretch], models: list[str], fixed: Settings, progress: Progress
) -> list[Fit]:
    if max(len(each.times) for each in stretches) < FEWEST_FRAMES:
        raise BadInput(
            f"it never has {FEWEST_FRAMES} rows without a respawn or a pause, which are too few to fit"
        )
    search = Search({}, fixed, progress)
    run = joined(stretches)

    def measured(candidate: Candidate) -> Fit:
        answer = answer_from(candidate)
        progress(f"measuring {answer.model}")
        errors = np.abs(replayed(answer, stretches) - run.positions)
        return Fit.measured(answer, Comparison(errors, run.allowed), float(np.median(run.allowed)))

    found = search.answers([EXACT_MODELS[name].surrogate(stretches) for name in models])
    fits = [measured(each) for each in found]
    if not any(each.good for each in fits):
        return good_first(fits)
    if not fits[0].good:  # the surrogates ranked the two models otherwise than the real ones do
        found = found[::-1]
        fits = fits[::-1]
    progress("looking for other answers")
    better, open_settings = against_alternatives(search, found, stretches)
    if better is not found:
        fits = good_first(map(measured, better))
    if fits[0].good and (doubt := doubt_about(fits[0], open_settings, stretches)):
        return [each._replace(good=False, doubt=doubt) if each.good else each for each in fits]
    return fits


def _untested(log: Log, fit: Fit) -> Iterator[str]:
    """Name the axes and the limits about which a good fit says nothing, because the log never gets there."""
    moves = np.diff(log.inputs)
    if not log.steered and moves.real.any() != moves.imag.any():
        yield f"The target never moved in {'y' if moves.real.any() else 'x'}, so that axis is not tested."
    sides = fit.settings.get("limits")
    if sides and (unseen := [each for each in Bounds._fields if each not in sides]):
        yield f"The log shows no limit at the {' or '.join(unseen)}. If your room has one, add it to limits."


def _likely_causes(log: Log) -> Iterator[str]:
    """Name the faults of a log that would explain a poor fit."""
    pulls = log.inputs[1:] if log.steered else np.diff(log.inputs)
    moves = np.diff(log.positions)
    against = [
        axis
        for axis, part in (("x", np.real), ("y", np.imag))
        if np.sign(part(moves)) @ part(pulls) < -0.3 * np.abs(part(pulls)).sum()
    ]
    given = "stick" if log.steered else "target"
    for axis in against:
        yield f"Its {axis} moves against {given}_{axis}. Log both with the same sign, and fit it again."
    if log.steered and not against:
        yield "If he met a wall or took a knock in this log, log him again on open ground."
