"""Plans the test runs for a follower's model, so that they show any limits and any speed cap that it has."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sandbox.extras.fit.trials import LIVELY, Moves, Sliced, Trial, behind_a_leader
from sandbox.motion.geometry import as_point

_FAR = 20_000
"""A probe puts the leader this many metres away."""
_MARGIN = 8
"""A test run goes this many metres further than a limit needs."""
_NEAR = 250
"""A corner of the limits that is further than this many metres gets a run of its own."""
_RUN_UP = 60
"""Such a run starts this many metres from its corner."""
_PROBE_SECONDS = 20
_CHASE: Moves = (1.5, 1), (1.5, 0), (2.5, -1 - 1j), (1.5, 1j), (2.5, 0)


class RunPlan(NamedTuple):
    runs: list[tuple[complex, float, Moves]]
    """The start, the top speed and the moves of the leader in each run."""
    middle: complex
    """A place for the leader at which the follower is clear of its limits."""


def plan_runs(trial: Trial, home: complex, speed: float) -> Sliced[RunPlan]:
    """Plan the runs for a follower whose leader starts at `home` in the scene."""
    metre = trial.spec.scene.metre
    cap = 0.0
    limits: tuple[list[float], list[float]] = [], []
    for way in (1 + 1j, -1 - 1j):
        probe = behind_a_leader(trial, home + way * _FAR * metre, metre, [(_PROBE_SECONDS, 0)])
        times, _, path = yield from probe.changed(start=as_point(home)).at_each_step().watched()
        late = path[-1] - path[len(path) * 9 // 10]
        gone = path[-1] - home
        for axis, still, far in zip(limits, as_point(late), as_point(gone), strict=True):
            if abs(still) < 0.1 * metre and abs(far) < _FAR / 4 * metre:
                axis.append(far)
        fastest = np.sort(np.abs(np.diff(path)) / np.diff(times))[-8:]
        if fastest[0] > 0.9 * fastest[-1]:
            cap = max(cap, float(fastest[-1]))

    lagging = 1 / cap - 1 / speed if speed / 10 < cap < speed else 0

    def through(*points: complex) -> Iterator[tuple[float, complex]]:
        for start, end in pairwise(points):
            length = abs(end - start)
            if length:
                yield from ((length / speed, (end - start) / length), (1.5 + length * lagging, 0))

    near: list[complex] = []
    runs: list[tuple[complex, float, Moves]] = []
    for sign in (1, -1) if any(limits) else ():
        corner = yield from _past_corner(trial, home, limits, sign)
        if abs(corner) < _NEAR * metre:
            near.append(corner)
        else:
            start = corner * (1 - _RUN_UP * metre / abs(corner))
            runs.append((home + start, speed, [(2, 0), *through(start, corner, start)]))
    runs.append((home, speed, [*through(0, *near, sum(near) / 2), *LIVELY]))
    if 0 < cap < 10 * speed and not 0.5 * speed < cap < 0.8 * speed:
        # A leader who is a little faster than the follower shows both its speed cap and how it arrives.
        runs.append((home, float(f"{1.3 * cap:.2g}"), _CHASE))
    return RunPlan(runs, home + sum(near) / 2)


def _past_corner(trial: Trial, home: complex, limits: tuple[list[float], ...], sign: int) -> Sliced[complex]:
    """Return where the leader must go, from `home`, to press the follower into a corner whatever its offset."""
    metre = trial.spec.scene.metre
    end = max if sign > 0 else min
    corner = complex(*(end(axis, default=0) for axis in limits))
    outward = sign * metre * np.array([bool(axis) for axis in limits])
    margins = np.full(2, _MARGIN)
    while margins.max() < _NEAR:
        probe = behind_a_leader(trial, home + corner + complex(*outward * margins), metre, [(0.5, 0)])
        *_, path = yield from probe.changed(start=as_point(home + corner)).at_each_step().watched()
        comes_back = outward * as_point(path[-1] - home - corner) < -0.1 * metre**2
        if not comes_back.any():
            break
        margins = margins * (1 + comes_back)
    return corner + complex(*outward * (margins + _MARGIN))
