"""Tunings to start from."""

from typing import NamedTuple


class Preset(NamedTuple):
    top_speed: float
    accel: float
    brake: float
    turn_rate: float
    full_speed_angle: float
    stop_angle: float
    pet_time: float
    corner_distance: float
    grip: float

    @property
    def walker_settings(self) -> dict[str, float | None]:
        return {key: value for key, value in self._asdict().items() if key != "pet_time"} | {
            "emergency_brake": None
        }


PRESETS = {
    "Default": Preset(4, 8, 4, 360, 20, 120, 1, 1, 8),
    "Heavy": Preset(3.2, 2.2, 1.8, 140, 10, 110, 1.8, 1.5, 2.5),
    "Snappy": Preset(5, 30, 25, 900, 45, 160, 0.45, 0.6, 28),
    "Floaty": Preset(4.5, 3, 1.6, 240, 50, 175, 2.8, 2.2, 4),
    "Stroll": Preset(1.2, 2, 1.5, 220, 40, 130, 2.2, 0.8, 3),
    "Sprint": Preset(7, 7, 8, 480, 15, 120, 0.8, 1.8, 13),
}
PLAYER_PRESETS = {
    name: dict(zip(("top_speed", "accel", "brake", "turn_accel"), numbers, strict=True))
    for name, numbers in {
        "Default": (4, 8, 4, 8),
        "Snappy": (5, 40, 50, 70),
        "Heavy": (3.6, 3.5, 5, 6),
        "On ice": (5.5, 3, 0.8, 2),
    }.items()
}
SPRING_PRESETS = {
    name: dict(zip(("frequency", "damping", "response"), numbers, strict=True))
    for name, numbers in {
        "Smooth": (1.2, 1, 0),
        "Bouncy": (1.6, 0.3, 0),
        "Lazy": (0.45, 0.8, 0),
        "Eager": (1.5, 0.6, 2),
        "Winds up": (1.2, 0.7, -1.5),
    }.items()
}
