"""The endless spring: it covers the same share of the remaining distance in the same time."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sandbox.motion.geometry import short_way

Lerpable = TypeVar("Lerpable", bound=Any)
"""Anything that adds, subtracts and scales: a float, an array, a vector."""

SERIES_BELOW = 0.01
"""Below this rate × t, the closed form of a chase loses digits."""


def check_threshold(threshold: float) -> float:
    if not 0 < threshold < 1:
        hint = f"; for {threshold:g}%, write {threshold / 100:g}" if 1 < threshold < 100 else ""
        raise ValueError(f"threshold must be above 0 and below 1, not {threshold:g}{hint}")
    return threshold


def check_dt(dt: float) -> None:
    if not 0 <= dt < math.inf:
        raise ValueError(f"dt must be a finite number of seconds, 0 or more, not {dt}")


def chase_weights(rate: float, t: float) -> tuple[float, float, float]:
    """Solve p' = rate × (target - p) for a target that accelerates evenly.

    After `t` seconds, p has moved by these three weights times its first gap to the target, the target's
    first velocity, and the target's acceleration.
    """
    x = rate * t
    of_gap = -math.expm1(-x)
    if x > SERIES_BELOW:
        of_velocity = t - of_gap / rate
        return of_gap, of_velocity, t * t / 2 - of_velocity / rate
    # Those subtractions cancel when x is small, and their series do not.
    third_order = x / 6 * (1 - x / 4 * (1 - x / 5 * (1 - x / 6 * (1 - x / 7 * (1 - x / 8)))))
    return of_gap, t * x * (0.5 - third_order), t * t * third_order


@dataclass(frozen=True, slots=True)
class EndlessSpring:
    """Covers `threshold` of any distance in `time` seconds, and never quite arrives. It has no state."""

    time: float = 1.0
    threshold: float = 0.98
    rate: float = field(init=False, repr=False)
    """Per second: what is left shrinks as exp(-rate × t)."""

    def __post_init__(self) -> None:
        if not 0 < self.time < math.inf:
            raise ValueError(f"time must be a finite number of seconds above 0, not {self.time}")
        rate = -math.log1p(-check_threshold(self.threshold)) / self.time
        object.__setattr__(self, "rate", min(max(rate, 1e-300), 1e300))

    def lerp_k(self, dt: float) -> float:
        """The share of the way to lerp in a frame of `dt` seconds. Exact while the target stands still."""
        check_dt(dt)
        return -math.expm1(-self.rate * dt)

    def follow(self, value: Lerpable, target_before: Lerpable, target_now: Lerpable, dt: float) -> Lerpable:
        """`value` after a frame in which its target moved steadily from one place to another. Exact."""
        check_dt(dt)
        of_gap, of_velocity, _ = chase_weights(self.rate, dt)
        of_move = of_velocity / dt if dt else 0.0
        moved: Lerpable = value + (target_before - value) * of_gap + (target_now - target_before) * of_move
        return moved

    def follow_angle(self, angle: float, target_before: float, target_now: float, dt: float) -> float:
        """`follow` for degrees: it goes the short way round, so the result may pass 360 or 0."""
        before = angle + short_way(angle, target_before)
        return self.follow(angle, before, before + short_way(target_before, target_now), dt)


def smooth_time_for(time: float, threshold: float) -> float:
    """The smooth time with which a critically damped spring covers `threshold` in `time`, from rest."""
    # What is left after x = 2 t / smooth_time is (1 + x) exp(-x), which falls steadily: bisect it.
    low, high = 0.0, 50.0
    for _ in range(64):
        x = (low + high) / 2
        low, high = (x, high) if (1 + x) * math.exp(-x) > 1 - threshold else (low, x)
    return 2 * time / high


def damp(value: float, velocity: float, target: float, smooth_time: float, dt: float) -> tuple[float, float]:
    """One frame of a critically damped spring toward a still target: the new value and velocity."""
    omega = 2 / max(smooth_time, 1e-100)
    gap = value - target
    push = (velocity + omega * gap) * dt
    decay = math.exp(-omega * dt)
    return target + (gap + push) * decay, (velocity - omega * push) * decay
