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

    @property
    def walker_settings(self) -> dict[str, float | None]:
        return {key: value for key, value in self._asdict().items() if key != "pet_time"} | {
            "emergency_brake": None
        }


PRESETS = {
    "Default": Preset(4, 8, 4, 360, 20, 120, 1),
    "Heavy": Preset(3.2, 2.2, 1.8, 140, 10, 85, 1.8),
    "Snappy": Preset(5, 30, 25, 900, 45, 160, 0.45),
    "Floaty": Preset(4.5, 3, 1.6, 240, 50, 175, 2.8),
    "Stroll": Preset(1.2, 2, 1.5, 220, 40, 130, 2.2),
    "Sprint": Preset(7, 7, 8, 480, 15, 110, 0.8),
}
