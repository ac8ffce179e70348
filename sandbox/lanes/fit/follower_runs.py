"""Plans the test runs for a follower's model, so that they show any limits and any speed cap that it has."""

from itertools import pairwise

import numpy as np

from sandbox.lanes.fit.courses import LIVELY, Course, Moves, Sliced, behind_a_leader
from sandbox.motion.geometry import as_point

_FAR, _MARGIN = 1000, 15
"""A probe puts the leader this many metres away, and a test run goes this far past each limit that it finds."""
_PROBE_SECONDS = 20
_CHASE: Moves = (1.5, 1), (1.5, 0), (2.5, -1 - 1j), (1.5, 1j), (2.5, 0)


def plan_runs(course: Course, home: complex, speed: float) -> Sliced[list[tuple[float, Moves]]]:
    """Return the top speed and the moves of the leader in each run. He starts at `home`."""
    metre, cap = course.spec.scene.metre, 0.0
    limits: tuple[list[float], list[float]] = [], []
    for way in (1 + 1j, -1 - 1j):
        probe = behind_a_leader(course, home + way * _FAR * metre, metre, [(_PROBE_SECONDS, 0)])
        times, _, path = yield from probe.changed(start=as_point(home)).at_each_step().watched()
        late, gone = path[-1] - path[len(path) * 9 // 10], path[-1] - home
        for axis, still, far in zip(limits, as_point(late), as_point(gone), strict=True):
            if abs(still) < 0.1 * metre and abs(far) < _FAR / 4 * metre:
                axis.append(far)
        fastest = np.sort(np.abs(np.diff(path)) / np.diff(times))[-8:]
        if fastest[0] > 0.9 * fastest[-1]:
            cap = max(cap, float(fastest[-1]))

    tour: list[tuple[float, complex]] = []
    if any(limits):
        high, low = (
            complex(*(end(axis) + margin * metre if axis else 0 for axis in limits))
            for end, margin in ((max, _MARGIN), (min, -_MARGIN))
        )
        lagging = 1 / cap - 1 / speed if speed / 10 < cap < speed else 0
        for start, end in pairwise([0, high, low, (high + low) / 2]):
            if length := abs(end - start):
                tour += [(length / speed, (end - start) / length), (1.5 + length * lagging, 0)]
    runs: list[tuple[float, Moves]] = [(speed, [*tour, *LIVELY])]
    if 0 < cap < 10 * speed and not 0.5 * speed < cap < 0.8 * speed:
        # A leader who is a little faster than the follower shows both its speed cap and how it arrives.
        runs.append((float(f"{1.3 * cap:.2g}"), _CHASE))
    return runs
