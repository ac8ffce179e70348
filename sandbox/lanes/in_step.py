"""Keeps a run under another tuning in step with a lane, so that one plot can show both.

On a looped route the two take different times for a lap, and would soon be at unrelated places. So each lap of
the other run is shown from the instant at which the lane begins that lap.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sandbox.lanes.lane import Lane
from sandbox.lanes.lap_place import PATIENCE
from sandbox.lanes.readings import SPAN, Column, Readings, Rows


class Lap(NamedTuple):
    """A lap of the lane on show, in that lane's time. A run that has no laps is one long lap."""

    number: int
    start: float
    end: float

    @property
    def seconds(self) -> float:
        return self.end - self.start


class RunInStep:
    def __init__(self, readings: Readings) -> None:
        self.readings = readings
        self._lane = readings.lane
        spec = self._lane.spec
        self._navigator = None
        # Clicks, cues and steering reach both runs at the same times, so those must share a clock.
        if not spec.has_timed_input and not any(map(spec.is_player, spec.scene.walker)):
            self._navigator = self._lane.world.navigators.get(readings.walker.name)
        self._laps = [Lap(0, 0.0, 0.0)]
        """The laps that the plots can show. The last one ends at the playhead."""
        self._finished: dict[int, Rows] = {}
        """The rows of the earlier ones, which the readings may forget on the way to the next lap."""

    def follow(self, shown: Lane, time: float) -> bool:
        """Aim at the playhead's `time` in the lane on show. Return False if that has gone back, as a run can't."""
        laps = self._laps_of(shown, time)
        wanted = laps[-1]
        reached = self._laps[-1]
        self._laps = laps
        return (wanted.number, wanted.seconds) >= (reached.number, reached.seconds)

    def catch_up(self) -> Iterator[None]:
        """Run up to the playhead. This may be dropped at any `yield`, and called again."""
        *earlier, present = self._laps
        numbers = {lap.number for lap in earlier}
        self._finished = {number: rows for number, rows in self._finished.items() if number in numbers}
        for lap in earlier:
            if lap.number not in self._finished:
                yield from self._run_through(lap)
                self._finished[lap.number] = self._rows_of(lap)
        yield from self._run_through(present)

    @property
    def seconds_behind(self) -> float:
        present = self._laps[-1]
        if self._lap_number > present.number:
            return 0.0
        if self._lap_number < present.number:
            return present.seconds
        return self._starts()[present.number] + present.seconds - self._lane.upcoming

    def curves(self, start: float, end: float) -> list[Rows]:
        """Return the rows between two times of the lane on show, with an array for each lap."""
        curves = []
        for lap in self._laps:
            rows = self._finished.get(lap.number)
            if rows is None:
                rows = self._rows_of(lap)
            times = rows[:, Column.TIME] + lap.start
            in_view = (times >= start) & (times <= min(end, lap.end))
            curve = rows[in_view]
            curve[:, Column.TIME] = times[in_view]
            curves.append(curve)
        return [curve for curve in curves if len(curve) > 1]

    def _laps_of(self, shown: Lane, time: float) -> list[Lap]:
        navigator = shown.world.navigators.get(self.readings.walker.name)
        if not (navigator and self._navigator):
            return [Lap(0, shown.origin, shown.origin + time)]
        laps = []
        for start, number in navigator.laps.history():
            end = navigator.laps.ended(start, latest=time)
            if start <= time and end > time - SPAN:
                laps.append(Lap(number, start, end))
        return laps or self._laps  # there are none while the lane is far ahead, until its replay has ended

    @property
    def _lap_number(self) -> int:
        if not self._navigator:
            return 0
        return self._navigator.laps.last

    def _starts(self) -> dict[int, float]:
        """Return when this run began each of its recent laps."""
        if not self._navigator:
            return {0: 0.0}
        return {number: start for start, number in self._navigator.laps.history()}

    def _run_through(self, lap: Lap) -> Iterator[None]:
        """Run as far into a lap as the lane on show has. A quicker run waits at the lap's end."""
        lane = self._lane
        give_up_at = PATIENCE * lap.end + PATIENCE
        while self._lap_number < lap.number and lane.time < give_up_at:
            lane.next_frame()
            yield
        if self._lap_number != lap.number:
            return
        end = self._starts()[lap.number] + lap.seconds
        while self._lap_number == lap.number and lane.step(end):
            if lane.time > end - SPAN:
                self.readings.curve(0, 0)  # read the rows now, or drawing would read them all in one frame
            else:
                self.readings.keep_last_motion()
            yield

    def _rows_of(self, lap: Lap) -> Rows:
        """Return a copy of this run's rows for a lap, with their times counted from its start."""
        starts = self._starts()
        if lap.number not in starts:
            return np.empty((0, len(Column)))
        start = starts[lap.number]
        rows = self.readings.curve(start, starts.get(lap.number + 1, math.inf)).copy()
        rows[:, Column.TIME] -= start
        return rows
