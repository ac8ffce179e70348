"""A whole run worked out ahead, for drawing the future while a setting is changed."""

from __future__ import annotations

import math
from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from sandbox.motion.plans import Stretch
from sandbox.motion.runs import State
from sandbox.scene.rates import Rate
from sandbox.world.lane import LaneSpec
from sandbox.world.length import probe, run_to_rest
from sandbox.world.readings import Rows, in_focus, reading

SAMPLES = 400
LOOK_RATE = Rate(2)


@dataclass(frozen=True)
class Preview:
    length: float
    outcome: str
    """What `arrival` is the time of: "arrives", "lap", "blocked", or "" if he is still on his way."""
    arrival: float
    stretches: list[Stretch]
    """The walker's, each cut where the next took over."""
    rows: Rows
    """Readings at even times."""


def work_out(spec: LaneSpec, focus: str | None) -> Generator[None, None, Preview]:
    """It yields often, so that a long run can be worked out in slices."""
    lane = probe(spec, LOOK_RATE, memory=math.inf)
    length = 0.0
    for length in run_to_rest(lane):  # noqa: B007
        yield
    length = max(length if spec.scene.seconds is None else spec.scene.seconds, 0.5)
    while lane.time < length:
        lane.step(math.inf)
        yield

    walker, pet = in_focus(lane.world, focus)
    laid = [stretch for time, stretch in walker.track.history() if time <= length]
    ends = [*(stretch.start for stretch in laid[1:]), length]
    stretches = [stretch.cut_at(end) for stretch, end in zip(laid, ends, strict=True) if end > stretch.start]
    rows = np.array([reading(walker, pet, length * n / SAMPLES) for n in range(SAMPLES + 1)])

    if walker.laps.last and walker.settings.loop:
        outcome, arrival = "lap", walker.laps.history()[-walker.laps.last][0]
    else:
        last = walker.track.last
        outcome, arrival = (
            {State.RESTING: "arrives", State.BLOCKED: "blocked"}.get(last.state, ""),
            last.start,
        )
    return Preview(length, outcome, arrival, stretches, rows)
