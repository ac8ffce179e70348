"""The kinds of plot: what each one reads, its unit, and the range of its axis."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sandbox.lanes.readings import Column, Rows, lowest_shown
from sandbox.lanes.units import unit_text
from sandbox.scene.model import Scene
from sandbox.view.charts.chart import round_up

DIRECTIONS = "behind", "right of", "above"


class PlotKind(NamedTuple):
    title: str
    unit: str
    column: Column
    least_top: float
    factor: float = 1.0
    direction: str = "behind"
    """For a follower's distance, the way from its leader that counts as positive. It is one of `DIRECTIONS`."""
    lowest_y: float = math.inf
    """For a height, the y at which the walker falls out of the level, and out of the plot."""

    def for_scene(self, scene: Scene) -> "PlotKind":
        """Return the plot in the scene's unit, and with the bottom of its level."""
        kind = self
        if kind.column is Column.HEIGHT:
            kind = kind._replace(lowest_y=lowest_shown(scene))
        if not scene.pixels_per_metre:
            return kind
        least_top = kind.least_top / kind.factor * scene.metre
        return kind._replace(unit=unit_text(kind.unit, scene.metre), least_top=least_top, factor=1.0)

    def in_level(self, rows: Rows) -> Rows:
        """Return the rows in which he is not falling out of the level."""
        if self.lowest_y == math.inf:
            return rows
        return rows[rows[:, Column.Y] <= self.lowest_y]

    def stretches(self, rows: Rows) -> list[Rows]:
        """Cut the rows into the curves to draw. A curve ends where he falls out of the level, and begins at his return.

        A line along the plot's edge would look like a floor, and one back to his start like a jump.
        """
        if self.lowest_y == math.inf:
            return [rows]
        is_out = rows[:, Column.Y] > self.lowest_y
        returns = np.flatnonzero(is_out[:-1] & ~is_out[1:]) + 1
        curves = []
        for part in np.split(rows, returns):
            inside = len(self.in_level(part))
            if inside:
                curves.append(part[: inside + 1])  # one row more takes the curve to the edge
        return curves


PLOTS = {
    "speed": PlotKind("Speed", "m/s", Column.SPEED, 1),
    "acceleration": PlotKind("Acceleration", "m/s²", Column.ACCEL, 5),
    "sideways": PlotKind("Sideways acceleration", "m/s²", Column.SIDEWAYS, 5),
    "animation": PlotKind("Animation speed", "m/s", Column.ANIMATION, 1),
    "distance": PlotKind("Follower's distance", "m", Column.GAP, 0.5),
    "height": PlotKind("Height", "m", Column.HEIGHT, 1),
    "drift": PlotKind("Drift", "cm", Column.DRIFT, 1, 100),
}


def toggled(plots: Sequence[str], kind: str) -> tuple[str, ...]:
    return tuple(each for each in PLOTS if (each in plots) != (each == kind))


def value_range(quantity: PlotKind, curves: Sequence[Rows], top_speed: float = 0) -> tuple[float, float]:
    columns = [quantity.in_level(rows)[:, quantity.column] for rows in curves]
    values = np.concatenate([*columns, [0.0]]) * quantity.factor
    least_top = top_speed if top_speed and quantity.unit.endswith("/s") else quantity.least_top
    high = round_up(min(max(values.max(), least_top), 1e12))
    if quantity.column in (Column.ACCEL, Column.SIDEWAYS):
        return -round_up(min(max(-values.min(), least_top), 1e12)), high
    lowest = min(-values.min(), 1e12)
    return -round_up(max(lowest, high / 4)) if lowest > high / 100 else 0.0, high
