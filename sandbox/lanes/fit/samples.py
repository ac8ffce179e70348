"""What a fit is made from: a target's path and a follower's, in a log or in a run of a scene."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Generator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sandbox.coroutines import Behaviour, Task, race
from sandbox.lanes.lane import Lane
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.pieces import Piece
from sandbox.motion.targets import Targeter
from sandbox.world.drivers import run_exact
from sandbox.world.following import subscribe

Path: TypeAlias = NDArray[np.complex128]

LONGEST_RUN = 120.0
_JUMP = 1.0
_CURVE_RATE = 480
"""Rows a second for a target that doesn't move steadily: enough for a few micrometres."""


class Samples(NamedTuple):
    times: NDArray[np.float64]
    """Two rows at one time are a jump."""
    target: Path
    """It moves steadily between rows."""
    seen: NDArray[np.intp]
    """The rows at which the follower was seen."""
    follower: Path
    from_rest: bool = False
    """It is known to start at rest, and to have no offset."""


def of_log(times: NDArray[np.float64], target: Path, follower: Path) -> Samples:
    return Samples(times, target, np.arange(len(times)), follower)


def before_a_jump(samples: Samples) -> Samples:
    """Up to the first teleport after the target has moved. A stepped follower is a frame early after one."""
    moves, lasts = np.abs(np.diff(samples.target)), np.diff(samples.times) > 0
    jumps = np.flatnonzero((moves > _JUMP) & ~lasts & (np.cumsum(moves * lasts) > _JUMP))
    if not len(jumps):
        return samples
    rows, seen = slice(jumps[0] + 1), samples.seen < jumps[0]
    return samples._replace(
        times=samples.times[rows],
        target=samples.target[rows],
        seen=samples.seen[seen],
        follower=samples.follower[seen],
    )


def curved(log: Samples) -> Samples:
    """With a row between each two, placed so that the target's mean position is that of a smooth path."""
    dt, rows = np.diff(log.times), np.arange(2 * len(log.times) - 1) / 2
    accel = np.gradient(np.diff(log.target) / dt, log.times[1:] - dt / 2)
    times, target = np.interp(rows, log.seen, log.times), np.interp(rows, log.seen, log.target)
    target[1::2] -= accel * dt**2 / 6
    return Samples(times, target, 2 * log.seen, log.follower)


def of_run(spec: LaneSpec, actor: str, seconds: float) -> Generator[None, None, Samples]:
    """At the lane's own rate throughout. It yields often, so that the window can run it in slices."""
    lane = Lane(spec, animated=False, measured=False)
    lane.fix_rate(spec.rate)
    pet, follower = lane.world.pets[actor], []
    pieces: list[Piece] = []
    frames: list[float] = []

    def listen() -> Behaviour:
        inbox, targeter = subscribe(pet.leader), Targeter(pet.settings)
        while True:
            yield from inbox.news()
            yield race(run_exact(targeter.targets(*inbox.take()), pieces.append), inbox.news())

    Task.start(pet.clock, listen())
    for time in lane.run(seconds):
        if (
            time < seconds
            or not frames
            or math.isclose(lane.upcoming - time, time - frames[-1], rel_tol=1e-6)
        ):
            frames.append(time)  # a last short frame would wrong a model that ignores dt
            follower.append(complex(*pet.position_at(time)))
        yield

    rows = []
    for piece, following in zip(pieces, [*(each.start for each in pieces[1:]), math.inf], strict=True):
        start, end = piece.start, min(following, frames[-1])
        if start <= end:
            between = frames[bisect_right(frames, start) : bisect_left(frames, end)]
            fine = np.linspace(
                start, end, 2 + int((end - start) * _CURVE_RATE) * (len(piece.terms) > 2)
            ).tolist()
            rows += [(time, piece.position(time)) for time in sorted(between + fine)]
    times, target = map(np.array, zip(*rows, strict=True))
    seen = np.searchsorted(times, frames).clip(max=len(times) - 1)
    return Samples(times, target, seen, np.array(follower), from_rest=True)
