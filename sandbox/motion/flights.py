"""A pet's motion, piece by piece."""

from __future__ import annotations

import math
from typing import NamedTuple

from sandbox.motion.geometry import Point, clamp, lerp_point
from sandbox.motion.springs import chase_weights


class Chase(NamedTuple):
    """The endless spring, solved exactly behind a target whose acceleration is constant."""

    start: float
    source: Point
    rate: float
    target: Point
    target_velocity: Point
    target_accel: Point

    def position(self, time: float) -> Point:
        start, (x, y), rate, (tx, ty), (vx, vy), (ax, ay) = self
        of_gap, of_velocity, of_accel = chase_weights(rate, time - start if time > start else 0.0)
        return (
            x + (tx - x) * of_gap + vx * of_velocity + ax * of_accel,
            y + (ty - y) * of_gap + vy * of_velocity + ay * of_accel,
        )

    def velocity(self, time: float) -> Point:
        start, (x, y), rate, (tx, ty), (vx, vy), (ax, ay) = self
        elapsed = max(time - start, 0.0)
        of_velocity, of_accel, _ = chase_weights(rate, elapsed)
        of_gap = rate * math.exp(-rate * elapsed)
        return (
            (tx - x) * of_gap + vx * of_velocity + ax * of_accel,
            (ty - y) * of_gap + vy * of_velocity + ay * of_accel,
        )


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

    def velocity(self, time: float) -> Point:
        dt = self.end - self.start or math.inf
        return (self.destination[0] - self.source[0]) / dt, (self.destination[1] - self.source[1]) / dt
