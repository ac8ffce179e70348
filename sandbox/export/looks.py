"""Default choices for a recording: large enough to read, and with no plot that shows nothing."""

import math
from dataclasses import replace

import numpy as np

from sandbox.export.shots import Shot
from sandbox.lanes.lane import VISIBLE_DRIFT, Lane
from sandbox.lanes.length import probe
from sandbox.lanes.preview import LOOK_RATE
from sandbox.lanes.readings import Column, Readings, reading
from sandbox.lanes.specs import LaneSpec
from sandbox.motion.geometry import Point
from sandbox.scene.rates import Rate
from sandbox.view.charts.plots import PLOTS

LEAST_SCALE, WORTH_FOLLOWING = 21, 1.5
"""Below LEAST_SCALE pixels to a metre, a gait can't be read.

The view then follows the walker, if that makes him at least WORTH_FOLLOWING times larger.
"""
_LOOK_EVERY, _LONGEST_LOOK = 0.1, 60.0


def at_video_rate(specs: list[LaneSpec], rate: float) -> list[LaneSpec]:
    """Step the lanes once for each video frame, if nobody chose their rate and no motion depends on it.

    All the lanes change or none does, so that a comparison of models stays at one frame rate.
    """
    is_free = 1 <= rate <= 1000 and all(
        not (spec.rate_is_chosen or spec.scene.step) and spec.world(animated=False).ignores_frames
        for spec in specs
    )
    return [replace(spec, rate=Rate(rate)) for spec in specs] if is_free else specs


def telling_plots(shot: Shot) -> tuple[str, ...]:
    """Return the default plots that have something to show.

    Where only the followers differ between lanes, their distance replaces the walker's speed.
    """
    lanes = [Lane(spec, animated=False) for spec in shot.specs]
    readings, rows = [Readings.shared(lane, shot.source.scene.focus) for lane in lanes], []
    for time in _looks(shot):
        for lane in lanes:
            lane.advance_to(time)
        seen = min(lane.time for lane in lanes)
        rows.append([reading(each.walker, each.pet, seen, each.drift(each.lane.time)) for each in readings])
    table = np.array(rows) / shot.source.scene.metre  # only the columns of lengths and speeds are read
    varies, differs = (np.ptp(table, axis).max(axis=0) > VISIBLE_DRIFT for axis in (0, 1))
    varies[Column.DRIFT] = table[..., Column.DRIFT].max() > VISIBLE_DRIFT and len(lanes) > 1
    first = "distance" if not varies[Column.SPEED] or differs[Column.GAP] > differs[Column.SPEED] else "speed"
    return tuple(kind for kind in (first, "drift") if varies[PLOTS[kind].column])


def visited(shot: Shot) -> list[Point]:
    """Return the points that clicks and scripts take the walkers to, so that a fixed view can include them."""
    points = [cue.to for cue in shot.specs[0].played if cue.to]
    for spec in shot.specs:
        if any(walker.behaviour for walker in spec.scene.walker.values()):
            lane = probe(spec, LOOK_RATE)
            for time in _looks(shot):
                lane.advance_to(time)
                points += [
                    walker.position_at(lane.time) for walker in lane.world.walkers.values() if walker.script
                ]
    return points


def _looks(shot: Shot) -> list[float]:
    """Return the times at which to sample a shot. A still covers the 8 s before it, which its plots show."""
    start = shot.start if shot.end > shot.start else max(shot.start - 8, 0)
    length = min(shot.end - start, _LONGEST_LOOK)
    return [start + n * _LOOK_EVERY for n in range(math.floor(length / _LOOK_EVERY) + 1)]
