"""The readouts that the panel works out from a tuning, such as a stopping distance."""

import math
from collections.abc import Collection
from functools import lru_cache

from sandbox.app.widgets.rows import Rows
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


def _amount(scene: Scene, value: float, unit: str) -> str:
    return amount_text(value, ".3g", unit, scene.pixels_per_metre)


def draw_run_readouts(rows: Rows, scene: Scene, walker: WalkerSettings, used: Collection[str]) -> None:
    """Draw how an exact player starts, stops and turns. A friction player's times are those for 98% of the change."""
    top, handling = walker.handling.top_speed, walker.handling
    if "accel_time" in used:
        start, stop, reverse = walker.accel_time, walker.spring_for(0).time, walker.accel_time
    elif "turn_accel" in used:
        start, stop = top / handling.accel, top / handling.brake
        reverse = 2 * top / walker.acceleration_for(Intent.REVERSE)
    else:
        return
    rows.readout("To top speed", f"{start:.3g} s")
    rows.readout("To stop", f"{_amount(scene, braking_distance(walker, used), 'm')}, {stop:.3g} s")
    rows.readout("To reverse", f"{reverse:.3g} s")


def draw_jump_readouts(rows: Rows, scene: Scene, walker: WalkerSettings) -> None:
    rows.readout("Gravity", _amount(scene, walker.gravity.rising, "m/s²"))
    rows.readout("Take-off speed", _amount(scene, walker.jump_speed(True), "m/s"))


@lru_cache(maxsize=4)
def _step_response(spring: DampedSpring) -> tuple[float, float, list[float]]:
    """Return a spring's settling time, the seconds to plot, and its positions after its target jumps by 1."""
    settling = spring.settling_time
    span = min(1.25 * settling, 6 / spring.frequency, 1e6)
    jump = swing(0j, 0j, Piece(0.0, math.inf, (1 + 0j,)), spring)
    return settling, span, [jump.position(span * n / _POINTS).real for n in range(_POINTS + 1)]


def draw_spring_card(rows: Rows, scene: Scene, spring: DampedSpring, trail: float, in_full: bool) -> None:
    """Draw a damped spring's step response, and the same tuning in other libraries' terms."""
    style, theme, surface, px = rows.ui.style, rows.ui.style.theme, rows.ui.surface, rows.ui.style.px
    strip = rows.next(62, 56)
    settling, span, response = _step_response(spring)
    plot = strip.left(146, 10)
    shapes.box(surface, theme.window, plot, px(6))
    plot.inflate_ip(-px(12), -px(10))
    top = max(1 + spring.overshoot, 1.1)
    surface.fill(
        mix(theme.window, theme.faint, 0.5), (plot.x, plot.bottom - plot.height / top, plot.width, 1)
    )
    heights = (position / top for position in response)
    points = [
        (plot.x + plot.width * n / _POINTS, plot.bottom - plot.height * each)
        for n, each in enumerate(heights)
    ]
    shapes.curve(surface, theme.accent, points, px(2))
    style.text(surface, f"a jump, {span:.2g} s", plot.bottomright, theme.faint, 10, anchor="bottomright")

    figures = (
        f"Overshoots by {spring.overshoot:.1%}" if spring.overshoot >= 0.0005 else "No overshoot",
        f"Settles in {settling:.3g} s" if settling < math.inf else "Never settles",
        f"{'Trails' if trail >= 0 else 'Leads'} {_amount(scene, abs(trail), 'm')} at top speed",
    )
    for row, text in enumerate(figures):
        rows.ui.write(text, strip.rest.move(0, px(18) * (row - 1)), size=12)
    for name, value in other_terms(spring) if in_full else ():
        rows.readout(name, value)
