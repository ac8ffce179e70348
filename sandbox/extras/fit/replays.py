"""Runs a real exact model on the input in a log."""

from collections.abc import Iterator
from itertools import pairwise
from typing import cast

import numpy as np

from sandbox.extras.fit.exact_models import EXACT_MODELS, Answer
from sandbox.extras.fit.followers import Opening
from sandbox.extras.fit.players import SteeredSurrogate, pushes_of
from sandbox.extras.fit.samples import Points, SampledStretch
from sandbox.files.errors import BadInput
from sandbox.motion.aims import Aim
from sandbox.motion.barriers import Barriers
from sandbox.motion.equations import damped_motions, spring_motions
from sandbox.motion.pieces import Piece
from sandbox.motion.solver import FollowerStart
from sandbox.motion.steering import Kinetics, steer
from sandbox.motion.velocities import Command, Evenly, OnSpring, VelocityLaw
from sandbox.tuning.followers import FollowerTuning
from sandbox.tuning.walkers import FrictionTuning, PlayerTuning


def replayed(answer: Answer, stretches: list[SampledStretch]) -> Points:
    """Return where the real model is at each row. It starts each stretch from the logged position."""
    run = _steered if EXACT_MODELS[answer.model].steered else _following
    try:
        return np.array([at for each in stretches for at in run(answer, each)])
    except ValueError as error:  # the user has fixed settings that the model can't run with
        raise BadInput(str(error)) from None


def _following(answer: Answer, stretch: SampledStretch) -> Iterator[complex]:
    """Run the real model from the logged start, behind a target that moves steadily from row to row."""
    tuning = FollowerTuning.from_dict(answer.settings)
    targeter = Aim(tuning)
    position = complex(stretch.positions[0])
    velocity, centred = Opening.of(stretch)
    rows = list(zip(stretch.times.tolist(), stretch.inputs.tolist(), strict=True))
    if not centred:
        next(targeter.targets(Piece(rows[0][0], rows[0][0], (position - complex(*tuning.offset),))))
    yield position
    for before, after in pairwise(rows):
        for target in targeter.targets(Piece.steady(*before, *after)):
            start = FollowerStart(position, velocity, target)
            if answer.model == "spring":
                *_, motion = spring_motions(start, tuning.rates, tuning)
            else:
                *_, motion = damped_motions(start, tuning.damped_springs, tuning.limits)
            position = motion.destination
            velocity = motion.velocity(motion.end)
        yield position


def _steered(answer: Answer, stretch: SampledStretch) -> Iterator[complex]:
    """Run the real model from the logged start, with each row's stick pushed from the row before."""
    tuning: PlayerTuning | FrictionTuning
    tuning = (PlayerTuning if answer.model == "player" else FrictionTuning).from_dict(answer.settings)
    times = stretch.times.tolist()
    position = complex(stretch.positions[0])
    command = Command()
    yield position
    if len(times) < 2:
        return
    surrogate = EXACT_MODELS[answer.model].surrogate
    velocity = (
        cast(SteeredSurrogate, surrogate([stretch])).first_velocity(answer.settings, stretch)
        if times[2:]
        else 0j
    )
    for first, last in pairwise([*pushes_of(stretch.inputs), len(times) - 1]):
        command = command.changed_to(complex(stretch.inputs[first + 1]) * tuning.top_speed, velocity)
        start = Kinetics(times[first], position, velocity, 0.0)
        moves = steer(start, command.wanted, _law_of(tuning, command), Barriers())
        move = next(moves)
        for time in times[first + 1 : last + 1]:
            while move.end < time:
                move = next(moves)
            position = move.position(time)
            velocity = move.velocity(time)
            yield position


def _law_of(tuning: PlayerTuning | FrictionTuning, command: Command) -> VelocityLaw:
    if isinstance(tuning, PlayerTuning):
        return Evenly(tuning.acceleration_for(command.intent))
    return OnSpring(tuning.spring_for(command.wanted).rate, metre=1.0)
