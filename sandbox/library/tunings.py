"""The settings that a game hands over, checked. Their names and defaults are those of a scene."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from sandbox.motion.damped import DampedSpring
from sandbox.motion.geometry import Point
from sandbox.motion.routes import Limits, Waypoint
from sandbox.motion.springs import EndlessSpring

Route: TypeAlias = Iterable[Sequence[float] | Mapping[str, Any]]


@dataclass(frozen=True)
class WalkerTuning:
    route: Route
    loop: bool = False
    top_speed: float = 4
    accel: float = 8
    brake: float = 4
    emergency_brake: float | None = None
    door_gap: float = 0.5
    corner_distance: float = 0
    grip: float = 8
    full_speed_angle: float = 20
    stop_angle: float = 120
    turn_rate: float = 360

    def __post_init__(self) -> None:
        _check_positive(self, "top_speed", "accel", "brake", "emergency_brake", "grip", "turn_rate")
        _check_not_negative(door_gap=self.door_gap, corner_distance=self.corner_distance)
        if not 0 <= self.full_speed_angle < self.stop_angle <= 180:
            raise ValueError("full_speed_angle must be below stop_angle, and both from 0 to 180")

    @property
    def limits(self) -> Limits:
        return Limits(
            top_speed=self.top_speed,
            accel=self.accel,
            brake=self.brake,
            emergency_brake=self.emergency_brake or 4 * self.brake,
            full_speed_angle=self.full_speed_angle,
            stop_angle=self.stop_angle,
            turn_rate=self.turn_rate,
            door_gap=self.door_gap,
            accept_radius=0.0,
            turn_accel=self.accel,
            grip=self.grip,
        )

    def waypoints(self, route: Route) -> list[Waypoint]:
        def waypoint(
            at: Point, speed: float = math.inf, wait: float = 0, corner_distance: float = self.corner_distance
        ) -> Waypoint:
            _check_not_negative(speed=speed, wait=wait, corner_distance=corner_distance)
            return Waypoint(point("a waypoint", at), speed, wait, corner_distance=corner_distance)

        return [waypoint(**each if isinstance(each, Mapping) else {"at": each}) for each in route]


@dataclass(frozen=True)
class PlayerTuning:
    start: Point = 0, 0
    heading: float = 0
    top_speed: float = 4
    accel: float = 8
    brake: float = 4
    turn_accel: float | None = None

    def __post_init__(self) -> None:
        _check_positive(self, "top_speed", "accel", "brake", "turn_accel")
        _check_finite(self, "heading")
        point("start", self.start)


@dataclass(frozen=True)
class FollowerTuning:
    model: str = "spring"
    time: float = 1
    threshold: float = 0.98
    frequency: float = 1
    damping: float = 0.7
    response: float = 0
    offset: Point = 0, 0
    look_ahead: float = 0
    dead_zone: Point = 0, 0
    start: Point | None = None

    def __post_init__(self) -> None:
        if self.model not in ("spring", "damped"):
            raise ValueError(f'model must be "spring" or "damped", not {self.model!r}')
        _check_finite(self, "look_ahead")
        _check_not_negative(dead_zone=min(point("dead_zone", self.dead_zone)))
        point("offset", self.offset)

    @property
    def spring(self) -> EndlessSpring | DampedSpring:
        if self.model == "spring":
            return EndlessSpring(self.time, self.threshold)
        return DampedSpring(self.frequency, self.damping, self.response)


def point(name: str, given: Any) -> Point:
    try:
        x, y = given
        if math.isfinite(x) and math.isfinite(y):
            return float(x), float(y)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{name} must be two finite numbers, not {given!r}")


def _check_positive(tuning: object, *names: str) -> None:
    for name in names:
        if (value := getattr(tuning, name)) is not None and not 0 < value < math.inf:
            raise ValueError(f"{name} must be a finite number above 0, not {value}")


def _check_finite(tuning: object, name: str) -> None:
    if not math.isfinite(value := getattr(tuning, name)):
        raise ValueError(f"{name} must be a finite number, not {value}")


def _check_not_negative(**values: float) -> None:
    for name, value in values.items():
        if not value >= 0:
            raise ValueError(f"{name} must be 0 or more, not {value}")
