"""The motion that a fit is made from, and how far from it a good fit may be."""

from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sandbox.files.errors import BadInput
from sandbox.scene.rates import FASTEST, SLOWEST

Points: TypeAlias = NDArray[np.complex128]
Numbers: TypeAlias = NDArray[np.float64]
Settings: TypeAlias = dict[str, Any]
"""An actor's settings, with the keys and values that a scene has."""

FEWEST_FRAMES = 8
CATCH_UP = 2.0
"""For this many seconds after a start or a respawn, a follower may catch up at a speed that is not typical."""
_PAUSE = 0.3
_HITCH_FRAMES = 30
_EXCERPTS = 6
_EXCERPT_ROWS = 600


class SampledStretch(NamedTuple):
    """Frames of unbroken motion. A respawn or a pause starts a new stretch."""

    times: Numbers
    inputs: Points
    """A follower's leader at each frame, or the stick that moved a player to that frame."""
    positions: Points
    allowed: Numbers
    """The error that a good fit may have at each frame."""

    def rows(self, start: int, end: int | None = None) -> "SampledStretch":
        return SampledStretch._make(column[start:end] for column in self)


def stretches_of(
    times: Numbers, inputs: Points, positions: Points, steered: bool, rounding: float | None = None
) -> list[SampledStretch]:
    """Cut a run at its respawns. `rounding` is the step of a log's positions, such as a pixel, and None for a model."""
    if len(times) < FEWEST_FRAMES:
        raise BadInput(f"{len(times)} frames are too few to fit")
    dt = np.diff(times)
    grain = rounding or 0.0
    own_leaps = leaps_in(times, positions, grain)
    leaps = own_leaps if steered else leaps_in(times, inputs, grain)
    snaps_late = own_leaps & np.append(False, leaps[:-1])
    cuts = leaps | snaps_late | (dt > max(_PAUSE, 10 * np.median(dt)))
    bounds = [0, *(np.flatnonzero(cuts) + 1), len(times)]

    frame = dt[~cuts].mean()
    travel = frame * _speeds(times, positions, cuts | own_leaps, grain)
    catching_up = times - np.repeat(times[bounds[:-1]], np.diff(bounds)) < (0 if steered else CATCH_UP)
    leader = 0.0 if steered else frame * _speeds(times, inputs, cuts, grain).max()
    usual = max(leader, travel[~catching_up].max(initial=0)) or travel.max() or 1e-9
    # Per-frame code runs about half a frame ahead, so a long frame leaves a larger error for a moment.
    longest = sliding_window_view(np.pad(dt * ~cuts, (_HITCH_FRAMES, 0)), _HITCH_FRAMES).max(axis=1)
    allowed = usual * np.maximum(longest / frame / 2, 1) + grain
    for start, end in pairwise(bounds):
        rush = travel[start:end][catching_up[start:end]].max(initial=0)
        if start and rounding is None:
            # A teleport falls between two frames, and a per-frame model answers as if it came at the first.
            # That frame adds to the half frame by which it always runs ahead.
            rush = 1.5 * max(rush, abs(positions[start] - positions[start - 1])) + usual
        allowed[start:end] = np.maximum(allowed[start:end], (rush + grain) * catching_up[start:end])
    return [SampledStretch(times, inputs, positions, allowed).rows(*each) for each in pairwise(bounds)]


def usual_frame(times: Numbers) -> float:
    """Return the typical length of a frame, leaving out hitches."""
    dt = np.diff(times)
    return float(dt[dt < 1.5 * np.median(dt)].mean())


def top_speed(times: Numbers, path: Points) -> float:
    """Return the greatest speed on a path. It is taken over four frames, as positions may be rounded."""
    return float((np.abs(path[4:] - path[:-4]) / (times[4:] - times[:-4])).max(initial=0))


def tick_for(frame: float) -> int:
    """Return the whole rate of the fixed step that stands in for frames of this length."""
    return min(max(round(1 / frame), SLOWEST), FASTEST)


def leaps_in(times: Numbers, path: Points, grain: float = 0.0) -> NDArray[np.bool_]:
    """Mark each step that is far faster than the steps beside it, and than nearly all the others."""
    steps = np.abs(np.diff(path))
    speeds = steps / np.diff(times)
    if not steps.any():
        return steps > 0
    padded = np.pad(speeds, 1)
    moving = speeds[steps > 0]
    usual = np.quantile(moving, 0.9, method="lower") if len(moving) >= FEWEST_FRAMES else 0.0
    leaps: NDArray[np.bool_] = speeds > 4 * np.maximum(np.maximum(padded[:-2], padded[2:]), usual)
    return leaps & (steps > 4 * grain)


def _speeds(times: Numbers, path: Points, skipped: NDArray[np.bool_], grain: float) -> Numbers:
    """Return the speed at each frame. Rounded positions are averaged over a few frames, or they would seem faster."""
    span = 4 if grain else 1
    unbroken = np.append(0, np.cumsum(np.diff(path) * ~skipped))
    speeds = np.abs(unbroken[span:] - unbroken[:-span]) / (times[span:] - times[:-span])
    return np.pad(speeds, (span, 0))


def joined(stretches: list[SampledStretch]) -> SampledStretch:
    return SampledStretch(*map(np.concatenate, zip(*stretches, strict=True)))


def excerpt(stretches: list[SampledStretch]) -> list[SampledStretch]:
    """Return the most informative parts of a follower's long run: its busiest, and those with its extremes."""
    if sum(len(each.times) for each in stretches) <= 2 * _EXCERPTS * _EXCERPT_ROWS:
        return stretches
    parts = []
    for stretch in stretches:
        speeds = np.abs(np.diff(stretch.positions))
        # Each part starts where the follower is slowest, since the least is then unknown about its state.
        marks = range(_EXCERPT_ROWS, len(speeds) - _EXCERPT_ROWS // 2, _EXCERPT_ROWS)
        cuts = [mark + int(speeds[mark : mark + _EXCERPT_ROWS // 2].argmin()) for mark in marks]
        parts += [stretch.rows(*each) for each in pairwise([0, *cuts, len(stretch.times)])]
    parts = [each for each in parts if len(each.times) >= FEWEST_FRAMES]
    gaps = [each.inputs - each.positions for each in parts]
    chosen = {*np.argsort([np.abs(np.diff(each.positions)).sum() for each in parts])[-_EXCERPTS:]}
    for paths in (gaps, [each.positions for each in parts]):
        chosen |= {np.argmax([(each * way).real.max() for each in paths]) for way in (1, -1, 1j, -1j)}
    return [parts[index] for index in sorted(chosen)]


def as_axes(points: Points) -> Numbers:
    """Return the points as an array whose first index chooses x or y."""
    return np.stack([points.real, points.imag])


def velocities_of(stretches: list[SampledStretch]) -> Points:
    """Return the actor's velocity at each frame, averaged over the frames round it."""
    found = []
    for times, _, positions, _ in stretches:
        rows = np.arange(len(times))
        before = np.maximum(rows - 2, 0)
        after = np.minimum(rows + 2, rows[-1])
        found.append((positions[after] - positions[before]) / np.maximum(times[after] - times[before], 1e-9))
    return np.concatenate(found)
