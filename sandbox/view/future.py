"""The whole run, drawn while it is tuned, with the tuning before as a ghost."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from pygame import Rect, Surface

from sandbox.view import shapes
from sandbox.view.camera import Camera
from sandbox.view.chart import Chart, turning_points
from sandbox.view.labels import Labels
from sandbox.view.plots import PLOTS, STATE_NAMES, draw_by_state, plot_rects, value_range
from sandbox.view.route_marks import BRAKING, MOST_STRETCHES, draw_marks, marks_of
from sandbox.view.style import RGB, Style, mix
from sandbox.view.traces import project
from sandbox.world.preview import Preview
from sandbox.world.readings import STATES, Column, Rows


def outcome_text(preview: Preview, ghost: Preview | None = None) -> str:
    if not preview.outcome:
        return ""
    words = {"lap": "One lap takes", "arrives": "Arrives at", "blocked": "Stopped by a door at"}[
        preview.outcome
    ]
    changed = ghost and ghost.outcome == preview.outcome and abs(ghost.arrival - preview.arrival) >= 0.005
    return f"{words} {preview.arrival:.2f} s" + (f" (was {ghost.arrival:.2f} s)" if ghost and changed else "")


def draw_future(
    surface: Surface,
    style: Style,
    camera: Camera,
    preview: Preview,
    ghost: Preview | None,
    labels: Labels,
    pet: RGB | None,
) -> None:
    theme = style.theme
    if ghost:
        _draw_pet_path(surface, camera, mix(theme.ground, theme.faint, 0.8), ghost, 1)
        for before, stretch in pairwise(ghost.stretches[: 10 * MOST_STRETCHES]):
            if stretch.state in BRAKING and before.state not in BRAKING:
                shapes.oval(
                    surface,
                    theme.faint,
                    camera.to_screen(stretch.place.position),
                    style.px(5),
                    ring=style.px(1.4),
                )
    if pet:
        _draw_pet_path(surface, camera, pet, preview, style.px(2))
    shown = preview.stretches[:: len(preview.stretches) // 3000 + 1]
    draw_marks(surface, style, camera, marks_of(style, camera, shown, under_way=False), labels)


def _draw_pet_path(surface: Surface, camera: Camera, colour: RGB, preview: Preview, width: int) -> None:
    points = project(camera, preview.rows[:, Column.PET_X : Column.PET_X + 2]).clip(
        -2000, max(camera.size) + 2000
    )
    shapes.curve(surface, colour, points[turning_points(points)].tolist(), width)


def draw_future_plots(
    surface: Surface,
    style: Style,
    area: Rect,
    kinds: Sequence[str],
    preview: Preview,
    ghost: Preview | None,
    now: float,
) -> None:
    theme = style.theme
    kinds = [kind for kind in kinds if kind != "drift"] or ["speed"]  # a preview has no frames to drift in
    span = 0.0, max(preview.length, ghost.length if ghost else 0.0)
    for kind, rect in zip(kinds, plot_rects(area, len(kinds), style.px(5)), strict=True):
        quantity = PLOTS[kind]
        rows, old = _rows(preview, quantity.column), _rows(ghost or preview, quantity.column)
        values = value_range(quantity, [rows[:, 1], old[:, 1]], 1.0)
        chart = Chart(surface, style, rect, f"{quantity.title}, {quantity.unit}: the whole run", span, values)
        if ghost:
            chart.curve(mix(theme.panel, theme.faint, 0.6), chart.points(old[:, 0], old[:, 1]))
        if quantity.column is Column.GAP:
            chart.curve(theme.accent, chart.points(rows[:, 0], rows[:, 1]))
            legend = [("now", theme.accent)]
        else:
            draw_by_state(chart, chart.points(rows[:, 0], rows[:, 1]), rows[:, 2])
            legend = [(name, theme.of_state(state)) for state, name in STATE_NAMES.items()][:3]
        chart.legend(legend + ([("before", theme.faint)] if ghost else []))
        if now <= span[1]:
            surface.fill(theme.text, (chart.x_of(now), chart.area.y, 1, chart.area.height))


def _rows(preview: Preview, column: Column) -> Rows:
    """Time, value and state. Speed and acceleration come from the stretches, so their corners are exact."""
    if column is Column.GAP or not 0 < len(preview.stretches) <= 1000:
        return preview.rows[:, (Column.TIME, column, Column.STATE)]
    return np.array(
        [
            (time, speed if column is Column.SPEED else each.accel, STATES.index(each.state))
            for each in preview.stretches
            for time, speed in ((each.start, each.place.speed), (each.end, each.end_speed))
        ]
    )
