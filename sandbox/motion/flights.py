"""A pet's motion, piece by piece."""

from __future__ import annotations

from math import dist, exp, expm1, inf
from typing import NamedTuple

from sandbox.motion.geometry import Point, clamp, lerp_point
from sandbox.motion.springs import SERIES_BELOW, chase_weights


class Chase:
    """The endless spring, solved exactly behind a target whose acceleration is constant.

    Points are complex numbers here, so that a formula serves both axes.
    """

    __slots__ = ("_trail", "_young_until", "accel", "gap", "rate", "source", "start", "velocity")

    def __init__(
        self, start: float, rate: float, source: complex, gap: complex, velocity: complex, accel: complex
    ) -> None:
        """`gap` leads from the source to the target; `velocity` and `accel` are the target's."""
        self.start, self.rate, self.source = start, rate, source
        self.gap, self.velocity, self.accel = gap, velocity, accel
        # The pet settles on a trail behind the target, and what it lacks of that trail fades away.
        trail_velocity = velocity - accel / rate
        lack = gap - trail_velocity / rate
        self._trail = (
            *(source.real, lack.real, trail_velocity.real, accel.real / 2),
            *(source.imag, lack.imag, trail_velocity.imag, accel.imag / 2),
        )
        self._young_until = start + SERIES_BELOW / rate

    def position(self, time: float) -> Point:
        t = time - self.start
        if time <= self._young_until:  # the trail's terms would cancel
            of_gap, of_velocity, of_accel = chase_weights(self.rate, max(t, 0.0))
            point = self.source + self.gap * of_gap + self.velocity * of_velocity + self.accel * of_accel
            return point.real, point.imag
        x, lack_x, vx, half_ax, y, lack_y, vy, half_ay = self._trail
        k = -expm1(-self.rate * t)
        return x + (lack_x * k + (vx + half_ax * t) * t), y + (lack_y * k + (vy + half_ay * t) * t)

    def speed(self, time: float) -> float:
        elapsed = max(time - self.start, 0.0)
        of_velocity, of_accel, _ = chase_weights(self.rate, elapsed)
        of_gap = self.rate * exp(-self.rate * elapsed)
        return abs(self.gap * of_gap + self.velocity * of_velocity + self.accel * of_accel)


class Hop(NamedTuple):
    """One frame's move, taken as steady."""

    start: float
    source: Point
    end: float
    destination: Point

    def position(self, time: float) -> Point:
        if time >= self.end:
            return self.destination
        share = (time - self.start) / (self.end - self.start or 1.0)
        return lerp_point(self.source, self.destination, clamp(share, 0.0, 1.0))

    def speed(self, time: float) -> float:
        return dist(self.source, self.destination) / (self.end - self.start or inf)
