"""An actor's settings as the dict that the library and every port read. An option that is not used has no key."""

from dataclasses import asdict
from typing import Any

from sandbox.motion.geometry import as_pair
from sandbox.motion.velocities import Intent
from sandbox.tuning.followers import FollowerTuning
from sandbox.tuning.walkers import RouteTuning


def route_tuning(walker: RouteTuning) -> dict[str, Any]:
    tuning = asdict(walker.handling) | {"corner_distance": walker.corner_distance}
    return {key: value for key, value in tuning.items() if (key, value) != ("stop_at_end", True)}


def player_tuning(player: Any, model: str, jumps: bool) -> dict[str, Any]:
    """Return a player's tuning. `player` has the settings of both `PlayerTuning` and `FrictionTuning`."""
    tuning: dict[str, Any] = {"top_speed": player.top_speed}
    if model == "friction":
        times = {"accel_time": player.accel_time, "brake_time": player.brake_time or player.accel_time}
        tuning = {"model": model} | tuning | times
    else:
        rates = {"accel": Intent.SPEED_UP, "brake": Intent.SLOW_DOWN, "turn_accel": Intent.REVERSE}
        tuning |= {key: player.acceleration_for(intent) for key, intent in rates.items()}
    if jumps:
        hop = player.jump_height if player.min_jump_height is None else player.min_jump_height
        tuning |= _taken(player, "jump_height", "jump_time") | {
            "min_jump_height": min(hop, player.jump_height)
        }
        tuning |= _taken(player, "fall_gravity", "coyote_time", "jump_buffer")
        tuning |= _taken(player, "max_fall_speed") if player.max_fall_speed else {}
        tuning |= _taken(player, "air_control") if player.air_control != 1 else {}
    return tuning


def follower_tuning(pet: FollowerTuning, model: str) -> dict[str, Any]:
    own = ("time", "threshold") if model == "spring" else ("frequency", "damping", "response")
    options = _taken(pet, "max_speed", "stop_distance", "offset", "look_ahead", "dead_zone")
    tuning = {"model": model} | _taken(pet, *own)
    tuning |= {key: value for key, value in options.items() if any(as_pair(value))}
    if pet.limits and pet.limits.sides:
        tuning |= {"limits": pet.limits.sides} | ({"ease_at_limits": True} if pet.ease_at_limits else {})
    return tuning | (_taken(pet, "start") if pet.start else {})


def _taken(settings: object, *keys: str) -> dict[str, Any]:
    return {key: getattr(settings, key) for key in keys}
