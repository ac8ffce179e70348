"""Finds the setting with which an engine's own follower comes nearest to one on the stage."""

from itertools import pairwise
from types import SimpleNamespace
from typing import NamedTuple

from sandbox.extras.code.follower_traces import FollowerTrace
from sandbox.world.declarations import Model

_LOST = 1e6
"""A follower whose error is this large has blown up."""


class Nearest(NamedTuple):
    value: float
    worst: float


def nearest(model: Model, trace: FollowerTrace) -> Nearest:
    """Return the value of a model's only setting, to three digits, at which its worst error is least."""
    from numpy import geomspace
    from scipy.optimize import minimize_scalar  # SciPy is slow to import

    [(setting, param)] = model.params.items()

    def worst(value: float) -> float:
        return _worst_error(model, {setting: float(value)}, trace)

    # The error has flat stretches and cliffs, so a coarse look comes first.
    values = geomspace(param.default / 300, param.default * 300, 21).tolist()
    best = min(range(1, len(values) - 1), key=lambda index: worst(values[index]))
    low, high = values[best - 1], values[best + 1]
    found = minimize_scalar(worst, bounds=(low, high), method="bounded", options={"xatol": low / 1000})
    value = min((float(f"{each:.3g}") for each in (found.x, values[best])), key=worst)
    return Nearest(value, worst(value))


def _worst_error(model: Model, params: dict[str, float], trace: FollowerTrace) -> float:
    """Run the model's own code with the same start, target and frames, and return its greatest error."""
    from sandbox.world.vectors import Vector  # pygame is slow to import

    body = SimpleNamespace(position=Vector(trace.positions[0]), target=None)
    worst = 0.0
    frames = model.start(body, params)
    next(frames)
    for (before, now), target, position in zip(
        pairwise(trace.times), trace.targets[1:], trace.positions[1:], strict=True
    ):
        body.target = Vector(target)
        frames.send(now - before)
        worst = max(worst, body.position.distance_to(position))
        if worst > _LOST:
            return _LOST
    return worst
