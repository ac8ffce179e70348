"""An actor's settings as the dict that the library and every port read. An option that is not used has no key."""

from dataclasses import asdict
from typing import Any

from sandbox.motion.geometry import as_pair
from sandbox.motion.velocities import Intent
from sandbox.tuning.followers import FollowerTuning
from sandbox.tuning.walkers import RouteTuning


def route_tuning(walker: RouteTuning) -> dict[str, Any]:
    tuning = asdict(walker.handling)
    tuning["corner_distance"] = walker.corner_distance
    return {key: value for key, value in tuning.items() if (key, value) != ("stop_at_end", True)}


def player_tuning(player: Any, model: str, jumps: bool) -> dict[str, Any]:
    """Return a player's tuning. `player` has the settings of both `PlayerTuning` and `FrictionTuning`."""
    if model == "friction":
        tuning = {
            "model": model,
            "top_speed": player.top_speed,
            "accel_time": player.accel_time,
            "brake_time": player.brake_time or player.accel_time,
        }
    else:
        tuning = {
            "top_speed": player.top_speed,
            "accel": player.acceleration_for(Intent.SPEED_UP),
            "brake": player.acceleration_for(Intent.SLOW_DOWN),
            "turn_accel": player.acceleration_for(Intent.REVERSE),
        }
    if jumps:
        tuning |= _jump_tuning(player)
    return tuning


def _jump_tuning(player: Any) -> dict[str, Any]:
    lowest_jump = player.jump_height
    if player.min_jump_height is not None:
        lowest_jump = min(player.min_jump_height, player.jump_height)
    tuning = {
        "jump_height": player.jump_height,
        "jump_time": player.jump_time,
        "min_jump_height": lowest_jump,
        "fall_gravity": player.fall_gravity,
        "coyote_time": player.coyote_time,
        "jump_buffer": player.jump_buffer,
    }
    if player.max_fall_speed:
        tuning["max_fall_speed"] = player.max_fall_speed
    if player.air_control != 1:
        tuning["air_control"] = player.air_control
    return tuning


def follower_tuning(pet: FollowerTuning, model: str) -> dict[str, Any]:
    tuning: dict[str, Any] = {"model": model}
    if model == "spring":
        tuning |= _taken(pet, "time", "threshold")
    else:
        tuning |= _taken(pet, "frequency", "damping", "response")
    options = _taken(pet, "max_speed", "stop_distance", "offset", "look_ahead", "dead_zone")
    for key, value in options.items():
        if any(as_pair(value)):
            tuning[key] = value
    if pet.limits and pet.limits.sides:
        tuning["limits"] = pet.limits.sides
        if pet.ease_at_limits:
            tuning["ease_at_limits"] = True
    if pet.start:
        tuning["start"] = pet.start
    return tuning


def _taken(settings: object, *keys: str) -> dict[str, Any]:
    return {key: getattr(settings, key) for key in keys}
