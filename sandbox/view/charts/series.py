"""What a plot shows of each lane: its readings over a span of time, and their title."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple, TypeAlias

import numpy as np

from sandbox.lanes.readings import Column, Rows
from sandbox.view.cast import Cast
from sandbox.view.charts.kinds import DIRECTIONS, PlotKind

Span: TypeAlias = tuple[float, float]


class Series(NamedTuple):
    cast: Cast
    curve: Rows
    frames: Rows

    @property
    def settled(self) -> float:
        return min(rows[-1, Column.TIME] if len(rows) else 0.0 for rows in (self.curve, self.frames))


def series_of(cast: Cast, quantity: PlotKind, times: Span) -> Series:
    frames = cast.readings.frames(*times)
    if quantity.column is Column.DRIFT:  # drift is measured only at frames
        return Series(cast, frames, frames)
    curve = cast.readings.curve(*times)
    is_close = times[1] - times[0] < 1
    pet = cast.readings.pet
    # Add the frames, since the curve's samples are too far apart to pass through them.
    if is_close or cast.walker.ticks or (pet and pet.ticks):
        both = np.concatenate([curve, frames])
        curve = both[both[:, Column.TIME].argsort(kind="stable")]
    return Series(cast, curve, frames)


def title_of(quantity: PlotKind, series: Sequence[Series]) -> str:
    """Return a plot's title. Its unit is part of the phrase, as in "Speed, m/s"."""
    first = series[0].cast
    words = first.words
    words.expect(quantity.unit)  # the values under the pointer have it
    if quantity.column is Column.DRIFT:
        references = dict.fromkeys(each.cast.lane.spec.scene.reference.label_in(words) for each in series)
        rates = reduce(lambda one, other: words("{one} and {other}", one=one, other=other), references)
        return words(f"{quantity.title} from {{rate}}, {quantity.unit}", rate=rates)
    pet = first.readings.pet
    if quantity.column is not Column.GAP or not pet:
        return words(f"{quantity.title}, {quantity.unit}")
    title = quantity.title
    if pet is first.lane.world.camera:
        title = "Camera's distance"
    phrases = {way: f"{title} {way} {{leader}}, {quantity.unit}" for way in DIRECTIONS}
    words.expect(*phrases.values())
    return words(phrases[quantity.direction], leader=pet.leader.name)


def is_by_state(quantity: PlotKind, series: Sequence[Series]) -> bool:
    return len(series) == 1 and quantity.column in (Column.SPEED, Column.ACCEL, Column.HEIGHT)
