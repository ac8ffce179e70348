"""The corners, stops and cues of a run, found ahead of the playhead for the timeline."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from sandbox.scene.model import Cue
from sandbox.world.lane import LaneSpec
from sandbox.world.length import probe
from sandbox.world.preview import LOOK_RATE
from sandbox.world.readings import in_focus

REACH = 180.0
"""How many seconds of marks are kept."""


class Mark(NamedTuple):
    time: float
    kind: Literal["corner", "stop", "cue"]
    cue: Cue | None = None


class Survey:
    def __init__(self, spec: LaneSpec, focus: str | None) -> None:
        self._lane = probe(spec, LOOK_RATE, memory=REACH)
        self._walker, _ = in_focus(self._lane.world, focus)
        self.marks: list[Mark] = []
        self.reached = 0.0

    def extend(self, until: float) -> Iterator[None]:
        while self._lane.time < until:
            self._lane.step(math.inf)
            yield
        marks = [Mark(time, "cue", cue) for time, cue in self._lane.world.happenings]
        laid = [stretch for _, stretch in self._walker.track.history() if stretch.duration]
        for before, stretch in pairwise(laid):
            if stretch.standing and not before.standing:
                marks.append(Mark(stretch.start, "stop"))
            elif not before.standing and stretch.place.leg.end.number != before.place.leg.end.number:
                marks.append(Mark(stretch.start, "corner"))
        self.marks, self.reached = marks, until
