"""The bundled tunings of the Presets menu. Their lengths are in metres."""

from typing import Any, NamedTuple

from sandbox.files.numbers import tidy
from sandbox.scene.actors import PetSettings, WalkerSettings
from sandbox.tuning.settings import settings_of


class Presets(NamedTuple):
    title: str
    tunings: dict[str, dict[str, float | None]]


def _presets(title: str, settings: str, rows: dict[str, tuple[float | None, ...]]) -> Presets:
    """Return a group of presets from a table. `settings` names its columns, with spaces between them."""
    keys = settings.split()
    tunings = {name: dict(zip(keys, row, strict=True)) for name, row in rows.items()}
    return Presets(title, tunings)


PRESETS = {
    "grip": _presets(
        "walk",
        "top_speed accel brake turn_rate full_speed_angle stop_angle corner_distance grip emergency_brake",
        {
            "Default": (4, 8, 4, 360, 20, 120, 1, 8, None),
            "Heavy": (3.2, 2.2, 1.8, 140, 10, 110, 1.5, 2.5, None),
            "Snappy": (5, 30, 25, 900, 45, 160, 0.6, 28, None),
            "Floaty": (4.5, 3, 1.6, 240, 50, 175, 2.2, 4, None),
            "Stroll": (1.2, 2, 1.5, 220, 40, 130, 0.8, 3, None),
            "Sprint": (7, 7, 8, 480, 15, 120, 1.8, 13, None),
        },
    ),
    "turn_accel": _presets(
        "run",
        "top_speed accel brake turn_accel",
        {
            "Default": (4, 8, 4, 8),
            "Snappy": (5, 40, 50, 70),
            "Heavy": (3.6, 3.5, 5, 6),
            "On ice": (5.5, 3, 0.8, 2),
        },
    ),
    "accel_time": _presets(
        "run",
        "top_speed accel_time brake_time",
        {
            "Default": (4, 0.5, None),
            "Snappy": (5, 0.15, 0.1),
            "Heavy": (3.6, 1.4, 0.8),
            "On ice": (5.5, 2, 3),
        },
    ),
    "jump_height": _presets(
        "jump",
        "jump_height jump_time min_jump_height fall_gravity max_fall_speed air_control",
        {
            "Plain jump": (1.5, 0.4, None, 1, None, 1),
            "Precise": (2.2, 0.32, 0.6, 1.6, 16, 1),
            "High and bouncy": (3.5, 0.45, 1, 2.2, 20, 0.7),
            "Committed": (1.4, 0.33, None, 1.2, None, 0),
            "On the moon": (3, 0.95, 1, 0.8, 5, 0.4),
        },
    ),
    "time": _presets(
        "follow",
        "time max_speed stop_distance",
        {"Plain spring": (1, None, None), "Tight": (0.4, None, None), "Loose": (2.5, None, None)},
    ),
    "max_speed": _presets(
        "follow", "time max_speed stop_distance", {"Companion": (0.8, 6, 1.2), "move_towards": (0.01, 3.5, 1)}
    ),
    "damping": _presets(
        "follow",
        "frequency damping response",
        {
            "Smooth": (1.2, 1, 0),
            "Bouncy": (1.6, 0.3, 0),
            "Lazy": (0.45, 0.8, 0),
            "Eager": (1.5, 0.6, 2),
            "Winds up": (1.2, 0.7, -1.5),
        },
    ),
}
"""The groups of presets, keyed by a setting. A group is offered for the models that use that setting."""

PET_TIMES = {"Default": 1, "Heavy": 1.8, "Snappy": 0.45, "Floaty": 2.8, "Stroll": 2.2, "Sprint": 0.8}
"""The pet's catch-up time that suits each walker preset."""


def in_unit(tuning: dict[str, float | None], metre: float) -> dict[str, Any]:
    """Return a tuning with its lengths in a scene's unit."""
    declared = settings_of(WalkerSettings) | settings_of(PetSettings)
    scaled = dict(tuning)
    for name, value in tuning.items():
        if value and declared[name].slider.is_length:
            scaled[name] = tidy(value * metre)
    return scaled
