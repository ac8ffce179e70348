"""The endless spring: it covers the same share of the remaining distance in the same time."""

import math
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sandbox.motion.geometry import clamp, short_way
from sandbox.motion.values import as_numbers, like

Lerpable = TypeVar("Lerpable", bound=Any)
"""What a spring can move: a float, an array, a vector, a tuple or a colour."""


def check_threshold(threshold: float) -> float:
    if not 0 < threshold < 1:
        hint = f"; for {threshold:g}%, write {threshold / 100:g}" if 1 < threshold < 100 else ""
        raise ValueError(f"threshold must be above 0 and below 1, not {threshold:g}{hint}")
    return threshold


def check_dt(dt: float) -> None:
    if not 0 <= dt < math.inf:
        raise ValueError(f"dt must be a finite number of seconds, 0 or more, not {dt}")


def decay_rate(time: float, threshold: float) -> float:
    return clamp(-math.log1p(-threshold) / time, 1e-300, 1e300)


@dataclass(frozen=True, slots=True)
class EndlessSpring:
    """Covers `threshold` of any distance in `time` seconds, and never quite arrives. It has no state."""

    time: float = 1.0
    threshold: float = 0.98
    rate: float = field(init=False, repr=False)
    """The decay rate, per second: the distance left shrinks as exp(-rate × t)."""

    def __post_init__(self) -> None:
        if not 0 < self.time < math.inf:
            raise ValueError(f"time must be a finite number of seconds above 0, not {self.time}")
        object.__setattr__(self, "rate", decay_rate(self.time, check_threshold(self.threshold)))

    def lerp_k(self, dt: float) -> float:
        """Return the lerp factor for a frame of `dt` seconds. It is exact while the target stands still."""
        check_dt(dt)
        return -math.expm1(-self.rate * dt)

    def follow(self, value: Lerpable, target_before: Lerpable, target_now: Lerpable, dt: float) -> Lerpable:
        """Return `value` after a frame in which its target moved at a constant velocity. This is exact."""
        k, x = self.lerp_k(dt), self.rate * dt
        of_move = 1 - k / x if x > 1e-4 else x / 2 - x * x / 6  # the series avoids cancellation
        value_now, before, now = map(as_numbers, (value, target_before, target_now))
        moved: Lerpable = like(value, value_now + (before - value_now) * k + (now - before) * of_move)
        return moved

    def follow_angle(self, angle: float, target_before: float, target_now: float, dt: float) -> float:
        """Follow an angle in degrees, the short way round. The result may pass 360 or 0."""
        check_dt(dt)
        lag, turned = short_way(angle, target_before), short_way(target_before, target_now)
        trail = abs(turned) / dt / self.rate if dt else 0.0
        if trail > 180:  # once it is half a turn behind, the short way is back, and the target laps it
            first = math.log1p((180 - lag * math.copysign(1, turned)) / (trail - 180)) / self.rate
            if dt > first:
                laps, rest = divmod(dt - first, math.log1p(360 / (trail - 180)) / self.rate)
                behind = (trail + 180) * self.lerp_k(rest) - 180
                return angle + lag + turned - math.copysign(1, turned) * (behind + 360 * (laps + 1))
        return self.follow(angle, angle + lag, angle + lag + turned, dt)


def smooth_time_for(time: float, threshold: float) -> float:
    """Return the smooth time with which a critically damped spring covers `threshold` in `time`, from rest."""
    # What is left after x = 2 t / smooth_time is (1 + x) exp(-x), which falls steadily: bisect it.
    low, high = 0.0, 50.0
    for _ in range(64):
        x = (low + high) / 2
        low, high = (x, high) if (1 + x) * math.exp(-x) > 1 - threshold else (low, x)
    return 2 * time / high
