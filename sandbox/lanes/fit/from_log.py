"""Fits the follower or the player in a game's log."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import cast

import numpy as np

from sandbox.files.errors import BadInput
from sandbox.lanes.fit.exact_models import EXACT_MODELS, Answer, answer_from, checked, models_to_try
from sandbox.lanes.fit.followers import Opening
from sandbox.lanes.fit.players import SteeredStandIn, pushes_of
from sandbox.lanes.fit.samples import (
    FEWEST_FRAMES,
    Numbers,
    Points,
    SampledStretch,
    Settings,
    joined,
    stretches_of,
    tick_for,
    usual_frame,
)
from sandbox.lanes.fit.search import Progress, Search
from sandbox.lanes.fit.verdict import Fit, Verdict, good_first
from sandbox.motion.bounds import Bounds
from sandbox.motion.pieces import Piece
from sandbox.motion.solver import Pursuit
from sandbox.motion.steering import Kinetics
from sandbox.motion.targets import Targeter
from sandbox.motion.velocities import Command
from sandbox.readers.logs import Log
from sandbox.readers.summaries import count
from sandbox.tuning.followers import FollowerTuning
from sandbox.tuning.walkers import FrictionTuning, PlayerTuning
from sandbox.world.inputs import Steering

PIXELS_PER_METRE = 32
"""A log in pixels doesn't say how large its characters are, so its scene gets this scale."""


def fit_log(
    log: Log, fixed: Settings | None = None, only: str | None = None, progress: Progress = lambda doing: None
) -> tuple[Verdict, list[SampledStretch]]:
    """Fit a log, and return the verdict and the log as it was fitted. `only` names the one model to try."""
    fixed = checked(fixed or {}, log.steered)
    models, notes = models_to_try(log.steered, only, fixed), []
    _check(log)
    positions, frame = log.positions, usual_frame(log.times)
    if log.steered and not log.inputs.imag.any() and np.ptp(positions.imag):
        positions = positions.real + 1j * positions[0].imag
        notes.append(
            "Only x is fitted, since the stick never moves y. A jump is fitted from a model in side view."
        )

    tried = []
    for (times, of_times), (inputs, of_inputs) in product(_clocks(log, frame), _inputs(log)):
        stretches = stretches_of(times, inputs, positions, log.steered, log.rounding)
        tried.append((fits := _fits(stretches, models, fixed, progress), stretches))
        if fits[0].good:
            notes += of_times + of_inputs
            break
    else:
        fits, stretches = tried[0]

    if respawns := sum(len(each.times) > 1 for each in stretches[1:]):
        cuts = count(respawns, "respawn")
        notes.append(
            f"The log has {cuts}, counting pauses. The fit starts again from the logged position after each."
        )
    notes += _untested(log, stretches, fits[0]) if fits[0].good else _likely_causes(log)
    allowed = float(np.median(joined(stretches).allowed))
    tick = tick_for(frame)
    return Verdict(fits, notes, allowed, tick, PIXELS_PER_METRE if log.in_pixels else None), stretches


def _check(log: Log) -> None:
    if (step := np.median(np.diff(log.times))) > 0.75:
        raise BadInput(
            f"its rows are {step:.3g} s apart, which looks like a count of frames; log the time in seconds"
        )
    if log.steered and not log.inputs[1:].any():
        raise BadInput("the stick was never pushed, so there is nothing to fit")
    if (log.positions == log.positions[0]).all():
        still = "player" if log.steered else "follower" if (log.inputs != log.inputs[0]).any() else "target"
        raise BadInput(f"the {still} never moved, so there is nothing to fit")


def _clocks(log: Log, frame: float) -> list[tuple[Numbers, list[str]]]:
    """Return the times that the code may have run by, with their notes. Wrong times make the motion rough."""
    dt, moves = np.diff(log.times), np.diff(log.positions)
    if np.ptp(dt) <= 0.01 * frame:
        return [(log.times, [])]
    note = f"Your code takes no notice of dt, so each row counts as a frame at {1 / frame:.3g} FPS."
    clocks = [(log.times, []), (np.arange(len(log.times), dtype=float) * frame, [note])]
    by_row, by_time = (np.abs(np.diff(each, 2)).sum() for each in (moves, moves * frame / dt))
    return [
        each
        for each, rough in zip(clocks, (by_time, by_row), strict=True)
        if rough <= 2 * min(by_time, by_row)
    ]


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
    steered = EXACT_MODELS[models[0]].real.kind == "walker"
    found = Search({}, fixed, progress).answers([EXACT_MODELS[name].stand_in(stretches) for name in models])
    fits, run = [], joined(stretches)
    for candidate in found:
        answer = answer_from(candidate.stand_in.model, candidate.settings)
        progress(f"measuring {answer.model}")
        try:
            path = [at for each in stretches for at in (_steered if steered else _following)(answer, each)]
        except ValueError as error:  # the user has fixed settings that the model can't run with
            raise BadInput(str(error)) from None
        fits.append(Fit.measured(answer, np.array(path), run, float(np.median(run.allowed))))
    return good_first(fits)


def _following(answer: Answer, stretch: SampledStretch) -> Iterator[complex]:
    """Run the real model from the logged start, behind a target that moves steadily from row to row."""
    tuning, model = FollowerTuning.from_dict(answer.settings), EXACT_MODELS[answer.model].real
    targeter, position, (velocity, centred) = (
        Targeter(tuning),
        complex(stretch.positions[0]),
        Opening.of(stretch),
    )
    rows = list(zip(stretch.times.tolist(), stretch.inputs.tolist(), strict=True))
    if not centred:
        next(targeter.targets(Piece(rows[0][0], rows[0][0], (position - complex(*tuning.offset),))))
    yield position
    for before, after in pairwise(rows):
        for target in targeter.targets(Piece.steady(*before, *after)):
            *_, motion = model(Pursuit(position, velocity, target), tuning)
            position, velocity = motion.destination, motion.velocity(motion.end)
        yield position


def _steered(answer: Answer, stretch: SampledStretch) -> Iterator[complex]:
    """Run the real model from the logged start, with each row's stick pushed from the row before."""
    tuning = (PlayerTuning if answer.model == "player" else FrictionTuning).from_dict(answer.settings)
    times, position, command = stretch.times.tolist(), complex(stretch.positions[0]), Command()
    yield position
    if len(times) < 2:
        return
    model, stand_in = EXACT_MODELS[answer.model]
    velocity = (
        cast(SteeredStandIn, stand_in([stretch])).first_velocity(answer.settings, stretch)
        if times[2:]
        else 0j
    )
    for first, last in pairwise([*pushes_of(stretch.inputs), len(times) - 1]):
        command = command.changed_to(complex(stretch.inputs[first + 1]) * tuning.top_speed, velocity)
        steering = Steering(Kinetics(times[first], position, velocity, 0.0), command)
        move = next(moves := model(steering, tuning))
        for time in times[first + 1 : last + 1]:
            while move.end < time:
                move = next(moves)
            position, velocity = move.position(time), move.velocity(time)
            yield position


def _untested(log: Log, stretches: list[SampledStretch], fit: Fit) -> Iterator[str]:
    """Return notes on what a good fit has not been tested on, because the log doesn't contain it."""
    paces: Points = log.inputs
    if not log.steered:
        paces = np.concatenate([(x[4:] - x[:-4]) / (t[4:] - t[:-4]) for t, x, _, _ in stretches])
    if not paces.any():
        yield "The target never moved, so this tells only how it settles, and not how it trails."
    elif np.ptp(log.times) < 3 or np.abs(paces - paces.mean()).max() < 0.3 * abs(paces.mean()):
        yield "The motion is too short or too dull to settle these numbers. Use a run with starts, stops and turns."
    elif not (log.steered or (paces.real.any() and paces.imag.any())):
        yield f"The target never moved in {'y' if paces.real.any() else 'x'}, so that axis is not tested."
    if "max_speed" in fit.settings and not any(map(_comes_to_rest, stretches)):
        yield "It never came to rest, so where it stops is not tested. Log a run in which you wait for it."
    sides = fit.settings.get("limits")
    if sides and (unseen := [each for each in Bounds._fields if each not in sides]):
        yield f"The log shows no limit at the {' or '.join(unseen)}. If your room has one, add it to limits."


def _comes_to_rest(stretch: SampledStretch) -> bool:
    """Return whether the actor stands almost still for a quarter of a second, after it has set off."""
    span = round(0.25 / usual_frame(stretch.times)) + 1 if len(stretch.times) > 1 else 1
    moved = np.abs(stretch.positions[span:] - stretch.positions[:-span]) > stretch.allowed.min() / 2
    return bool((moved[:-1] & ~moved[1:]).any())


def _likely_causes(log: Log) -> Iterator[str]:
    """Name the faults of a log that would explain a poor fit."""
    pulls, moves = log.inputs[1:] if log.steered else np.diff(log.inputs), np.diff(log.positions)
    against = [
        axis
        for axis, part in (("x", np.real), ("y", np.imag))
        if np.sign(part(moves)) @ part(pulls) < -0.3 * np.abs(part(pulls)).sum()
    ]
    given = "stick" if log.steered else "target"
    for axis in against:
        yield f"Its {axis} moves against {given}_{axis}. Log both with the same sign, and fit it again."
    if log.steered and not against:
        yield "A wall or a knock spoils a player's log, so log him on open ground."
