"""A pet's motion, piece by piece."""

from __future__ import annotations

import math
from typing import NamedTuple

from sandbox.motion.geometry import Point, clamp, lerp_point
from sandbox.motion.springs import chase_weights


class Chase(NamedTuple):
    """The endless spring, solved exactly behind a target whose acceleration is constant."""

    start: float
    rate: float
    source: complex
    gap: complex
    """From the source to the target. Points are complex numbers here, so that a formula serves both axes."""
    target_velocity: complex
    target_accel: complex

    def position(self, time: float) -> Point:
        start, rate, source, gap, velocity, accel = self
        of_gap, of_velocity, of_accel = chase_weights(rate, time - start if time > start else 0.0)
        point = source + gap * of_gap + velocity * of_velocity + accel * of_accel
        return point.real, point.imag

    def speed(self, time: float) -> float:
        elapsed = max(time - self.start, 0.0)
        of_velocity, of_accel, _ = chase_weights(self.rate, elapsed)
        of_gap = self.rate * math.exp(-self.rate * elapsed)
        return abs(self.gap * of_gap + self.target_velocity * of_velocity + self.target_accel * of_accel)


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
        return math.dist(self.source, self.destination) / (self.end - self.start or math.inf)
