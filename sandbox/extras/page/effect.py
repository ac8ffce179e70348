"""Finds when and in which plot a step's controls make a difference, so that a reader sees it without playing."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.extras.page.plans import StepPlan
from sandbox.lanes.lane import VISIBLE_DRIFT, Lane
from sandbox.record.looks import DryRun
from sandbox.record.shots import Shot

_LOOK_EVERY = 0.1
_MOST_ACTORS = 24
_NEARLY_BEST = 0.9
"""Of the moments that show this share of the best one's effect, the latest is taken: more has happened by then."""


class Effect(NamedTuple):
    time: float = math.inf
    """The scene time at which the step rests. Infinity is the end of each clip."""
    plots: tuple[str, ...] = ()
    """The plot to show, if the step has none."""


def effect_of(plan: StepPlan, runs: Sequence[DryRun]) -> Effect:
    """Return where the controls' effect shows, given each combination's run.

    A step that has an `until` rests there, as its author chose.
    """
    if not (plan.is_open_ended and plan.controls):
        return Effect()
    own = plan.shots[plan.own]
    times = np.linspace(own.start, own.end, math.ceil((own.end - own.start) / _LOOK_EVERY) + 1)

    # Each lane is compared with the same lane under the step's own values, and with the lane beside it.
    names = _shared_actors([lane for run in runs for lane in run.lanes])
    paths = np.array([_paths(run, names, times) for run in runs])
    differences = abs(np.concatenate([paths - paths[plan.own], paths - paths[:, :1]]))
    gaps = differences.max(axis=2).reshape(-1, len(times))
    gaps = gaps[gaps.max(axis=1) > VISIBLE_DRIFT * own.source.scene.metre]
    if not len(gaps):
        return Effect()

    # Each gap counts as a share of its own widest, so that the most extreme choice doesn't decide alone.
    scores = (gaps / gaps.max(axis=1, keepdims=True)).sum(axis=0)
    best = np.flatnonzero(scores >= _NEARLY_BEST * scores.max())[-1]
    time = math.inf
    if best < len(times) - 1:
        time = float(times[best])
    plots: tuple[str, ...] = ()
    if may_add_a_plot(own):
        most_affected = names[differences.max(axis=(0, 1, 3)).argmax()]
        plots = runs[plan.own].plots(own.source.scene.focus or most_affected)
    return Effect(time, plots)


def _shared_actors(lanes: Sequence[Lane]) -> list[str]:
    names = [name for name in lanes[0].spec.scene.actors if all(name in lane.world.actors for lane in lanes)]
    return names[:_MOST_ACTORS]


def _paths(run: DryRun, names: Sequence[str], times: NDArray[np.float64]) -> list[list[list[complex]]]:
    """Return the positions by lane, actor and time. After its end, a clip holds its last frame."""
    held = np.minimum(times, run.shot.end).tolist()
    paths = []
    for lane in run.lanes:
        actors = [lane.world.actors[name] for name in names]
        paths.append([[complex(*actor.position_at(time)) for time in held] for actor in actors])
    return paths


def may_add_a_plot(shot: Shot) -> bool:
    """Whether the step shows no panel, and has not itself asked for no plots."""
    return not shot.source.scene.show and not (shot.step and "plots" in shot.step.set)
