"""The readouts that the panel works out from a tuning, such as a stopping distance."""

import math
from collections.abc import Collection
from functools import lru_cache

from pygame import Rect

from sandbox.app.widgets.rows import Rows
from sandbox.app.widgets.ui import Ui
from sandbox.lanes.units import amount_text
from sandbox.lessons.quantities import braking_distance
from sandbox.motion.damped import DampedSpring, swing
from sandbox.motion.pieces import Piece
from sandbox.motion.velocities import Intent
from sandbox.scene.actors import WalkerSettings
from sandbox.scene.model import Scene
from sandbox.tuning.terms import other_terms
from sandbox.view import shapes
from sandbox.view.style import mix

_POINTS = 80
_LONGEST_PLOT = 1e6
"""The step response covers at most this many seconds, however slow the spring is."""
_LEAST_OVERSHOOT = 0.0005
"""A smaller overshoot would be written as 0.0%."""


def _amount(scene: Scene, value: float, unit: str) -> str:
    return amount_text(value, ".3g", unit, scene.pixels_per_metre)


def draw_run_readouts(rows: Rows, scene: Scene, walker: WalkerSettings, used: Collection[str]) -> None:
    """Draw how an exact player starts, stops and turns. A friction player's times are those for 98% of the change."""
    handling = walker.handling
    if "accel_time" in used:
        start_time = walker.accel_time
        stop_time = walker.spring_for(0).time
        reverse_time = walker.accel_time
    elif "turn_accel" in used:
        start_time = handling.top_speed / handling.accel
        stop_time = handling.top_speed / handling.brake
        reverse_time = 2 * handling.top_speed / walker.acceleration_for(Intent.REVERSE)
    else:
        return
    stopping_distance = _amount(scene, braking_distance(walker, used), "m")
    rows.readout("To top speed", f"{start_time:.3g} s")
    rows.readout("To stop", f"{stopping_distance}, {stop_time:.3g} s")
    rows.readout("To reverse", f"{reverse_time:.3g} s")


def draw_jump_readouts(rows: Rows, scene: Scene, walker: WalkerSettings) -> None:
    rows.readout("Gravity", _amount(scene, walker.gravity.rising, "m/s²"))
    rows.readout("Take-off speed", _amount(scene, walker.jump_speed(True), "m/s"))


@lru_cache(maxsize=4)
def _step_response(spring: DampedSpring) -> tuple[float, float, list[float]]:
    """Return a spring's settling time, the seconds to plot, and its positions after its target jumps by 1."""
    settling = spring.settling_time
    span = min(1.25 * settling, 6 / spring.frequency, _LONGEST_PLOT)
    target = Piece(0.0, math.inf, (1 + 0j,))
    motion = swing(0j, 0j, target, spring)
    positions = [motion.position(span * n / _POINTS).real for n in range(_POINTS + 1)]
    return settling, span, positions


def draw_spring_card(rows: Rows, scene: Scene, spring: DampedSpring, trail: float, in_full: bool) -> None:
    """Draw a damped spring's step response and its figures. `in_full` adds the tuning in other libraries' terms."""
    ui = rows.ui
    strip = rows.next(62, 56)
    settling, span, response = _step_response(spring)
    _draw_response(ui, strip.left(146, 10), response, span, spring.overshoot)

    overshoots = "No overshoot"
    if spring.overshoot >= _LEAST_OVERSHOOT:
        overshoots = f"Overshoots by {spring.overshoot:.1%}"
    settles = "Never settles"
    if settling < math.inf:
        settles = f"Settles in {settling:.3g} s"
    verb = "Trails" if trail >= 0 else "Leads"
    trails = f"{verb} {_amount(scene, abs(trail), 'm')} at top speed"
    for row, text in enumerate((overshoots, settles, trails), -1):
        ui.write(text, strip.rest.move(0, ui.style.px(18) * row), size=12)

    if in_full:
        for name, value in other_terms(spring):
            rows.readout(name, value)


def _draw_response(ui: Ui, rect: Rect, response: list[float], span: float, overshoot: float) -> None:
    """Plot a step response over `span` seconds, with a line at the level of its target."""
    theme = ui.style.theme
    px = ui.style.px
    shapes.box(ui.surface, theme.window, rect, px(6))
    plot = rect.inflate(-px(12), -px(10))
    top = max(1 + overshoot, 1.1)
    target_y = plot.bottom - plot.height / top
    ui.surface.fill(mix(theme.window, theme.faint, 0.5), (plot.x, target_y, plot.width, 1))
    points = []
    for n, position in enumerate(response):
        x = plot.x + plot.width * n / _POINTS
        y = plot.bottom - plot.height * (position / top)
        points.append((x, y))
    shapes.curve(ui.surface, theme.accent, points, px(2))
    label = f"a jump, {span:.2g} s"
    ui.style.text(ui.surface, label, plot.bottomright, theme.faint, 10, anchor="bottomright")
