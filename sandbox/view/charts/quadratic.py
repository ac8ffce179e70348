"""One run's speed triangle, beside the quadratic that gives its peak."""

import numpy as np
from pygame import Rect, Surface

from sandbox.motion.routes import Leg, Limits
from sandbox.motion.runs import peak_quadratic, solve_run
from sandbox.view import shapes
from sandbox.view.charts.chart import Chart, round_up
from sandbox.view.style import Style, mix


def draw_quadratic(surface: Surface, style: Style, rect: Rect, leg: Leg, limits: Limits, time: float) -> None:
    """The run is along `leg`, from rest."""
    theme = style.theme
    run = solve_run(leg.length, 0.0, leg.end_speed, limits.top_speed, limits.accel, limits.brake)
    quadratic = peak_quadratic(leg.length, 0.0, leg.end_speed, limits.accel, limits.brake)
    a, b, c = quadratic.a, quadratic.b, quadratic.c
    peak = leg.end_speed + limits.accel * quadratic.root
    if c > 0:
        ending = "too short: he speeds up all the way"
    elif peak > limits.top_speed:
        ending = f"over top speed: he cruises at {limits.top_speed:.3g}"
    else:
        ending = f"he arrives after {run.duration:.3f} s"
    lines = [
        (f"s = {leg.length:.2f} m, a = {limits.accel:.3g}, b = {limits.brake:.3g}", theme.faint),
        ("(a/2)(1 + a/b) t² + … − s = 0" if leg.end_speed else "(a/2)(1 + a/b) t² − s = 0", theme.faint),
        (
            f"{a:.4g} t² + {b:.3g} t − {abs(c):.2f} = 0"
            if c <= 0
            else f"{a:.4g} t² + {b:.3g} t + {c:.2f} = 0",
            theme.text,
        ),
        (f"D = {b:.3g}² + 4×{a:.4g}×{-c:.2f} = {quadratic.discriminant:.4g}", theme.text),
        (f"t = (√D − {b:.3g}) / {2 * a:.4g} = {quadratic.root:.3f} s", theme.accelerating),
        (f"peak = {peak:.3f} m/s", theme.braking),
        (ending, theme.faint),
    ]
    size = min(17, rect.width / style.scale / 23, rect.height / style.scale / 24)
    leading = style.px(size * 1.6)
    for n, (text, colour) in enumerate(lines):
        style.text(
            surface,
            text,
            (rect.x, rect.bottom - (len(lines) - n - 0.5) * leading),
            colour,
            size,
            "code",
            room=rect.width,
        )

    area = Rect(rect.x - style.px(9), rect.y, rect.width + style.px(9), rect.height - len(lines) * leading)
    span = 0.0, round_up(min(max(run.duration, 1.0), 1e9))
    chart = Chart(
        surface, style, area, "Speed, m/s: the area is the distance", span, (0.0, round_up(limits.top_speed))
    )
    start = 0.0
    for phase in run.phases:
        times = np.minimum([start, start + phase.duration], span[1])
        (x0, y0), (x1, y1) = points = chart.points(times, np.array([phase.speed, phase.end_speed]))
        colour, floor = theme.of_state(phase.state), chart.area.bottom
        shapes.polygon(
            surface, mix(theme.panel, colour, 0.25), [(x0, floor), (x0, y0), (x1, y1), (x1, floor)]
        )
        chart.curve(colour, points)
        start += phase.duration
    now = min(time, run.duration, span[1])
    shapes.oval(surface, theme.text, (chart.x_of(now), chart.y_of(run.at(now)[1])), style.px(4.5))
