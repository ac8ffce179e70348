"""Each actor's tuning as plain data, which `languages` then writes as code."""

import math
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from sandbox.export.code.ports import Port
from sandbox.files.errors import BadInput
from sandbox.motion.geometry import as_pair
from sandbox.motion.routes import Waypoint, link_route, merge_neighbours
from sandbox.motion.velocities import Intent
from sandbox.scene.actors import PetSettings, WalkerSettings
from sandbox.scene.model import Scene


class Coordinates(NamedTuple):
    x: float
    y: float


class Size(NamedTuple):
    width: float
    height: float


class Bearing(NamedTuple):
    degrees: float


class ExportedWaypoint(NamedTuple):
    at: Coordinates
    extras: dict[str, float]


Value: TypeAlias = bool | float | Port | Coordinates | Size | Bearing
Row: TypeAlias = dict[str, Value]


class Tuning(NamedTuple):
    actor: str
    port: Port
    rows: list[Row]
    """Each row holds the settings that are written on one line."""
    route: tuple[ExportedWaypoint, ...] = ()


@dataclass(frozen=True)
class Scale:
    """Turns metres into the game's units."""

    pixels_per_metre: float | None = None
    """None stands for what is usual in the language: metres, or 32 pixels to the metre in Godot."""
    is_scenes_own: bool = False
    """Whether the scene is in these units already, so that its numbers stay as they are."""

    def __post_init__(self) -> None:
        if not 0.01 <= self.factor <= 10_000:
            raise BadInput(f"the pixels to a metre must be from 0.01 to 10,000, not {self.factor:g}")

    @property
    def factor(self) -> float:
        return 1 if self.pixels_per_metre is None else self.pixels_per_metre

    def for_scene(self, scene: Scene, usual: float) -> "Scale":
        """Return the scale at which a scene is exported. One in pixels has its own."""
        if scene.pixels_per_metre:
            return Scale(scene.pixels_per_metre, is_scenes_own=True)
        return Scale(self.pixels_per_metre or usual)

    def __str__(self) -> str:
        if self.is_scenes_own:
            return f"pixels, at {self.factor:.15g} to a metre, as in the scene"
        return "metres" if self.factor == 1 else f"pixels, at {self.factor:.15g} to a metre"

    def __call__(self, length: float) -> float:
        return length if self.is_scenes_own or self.factor == 1 else float(f"{length * self.factor:.15g}")

    def vector(self, point: tuple[float, float]) -> Coordinates:
        return Coordinates(*map(self, point))


def tuning_of(scene: Scene, actor: str, port: Port, scale: Scale) -> Tuning:
    if port is Port.WALKER:
        walker = scene.walker[actor]
        points = merge_neighbours(walker.waypoints(), walker.loop)
        route = tuple(_route_point(each, walker, scale) for each in points)
        return Tuning(actor, port, _walker_rows(walker, scale), route)
    if port is Port.PLAYER:
        return Tuning(actor, port, _player_rows(scene.walker[actor], scale))
    return Tuning(actor, port, _follower_rows(scene.followers[actor], port, scale))


def _walker_rows(walker: WalkerSettings, scale: Scale) -> list[Row]:
    handling = walker.handling
    return [
        {name: scale(getattr(handling, name)) for name in ("top_speed", "accel", "brake")},
        {"emergency_brake": scale(handling.emergency_brake), "door_gap": scale(handling.door_gap)},
        {"corner_distance": scale(walker.corner_distance), "grip": scale(handling.grip)},
        {name: getattr(handling, name) for name in ("full_speed_angle", "stop_angle", "turn_rate")},
        {"loop": walker.loop},
    ]


def _route_point(point: Waypoint, walker: WalkerSettings, scale: Scale) -> ExportedWaypoint:
    extras = {}
    if point.speed < math.inf:
        extras["speed"] = scale(point.speed)
    if point.wait:
        extras["wait"] = point.wait
    if point.corner_distance != walker.corner_distance:
        extras["corner_distance"] = scale(point.corner_distance)
    return ExportedWaypoint(scale.vector(point.at), extras)


def _player_rows(player: WalkerSettings, scale: Scale) -> list[Row]:
    handling = player.handling
    standing = link_route(player.waypoints()[:2], handling)
    return [
        {
            **{name: scale(getattr(handling, name)) for name in ("top_speed", "accel", "brake")},
            "turn_accel": scale(player.acceleration_for(Intent.REVERSE)),
        },
        {"start": scale.vector(standing.start), "heading": Bearing(standing.heading)},
    ]


def _follower_rows(pet: PetSettings, port: Port, scale: Scale) -> list[Row]:
    numbers = ("time", "threshold") if port is Port.SPRING else ("frequency", "damping", "response")
    rows: list[Row] = [
        {"model": port, **{name: getattr(pet, name) for name in numbers}},
        {
            "offset": scale.vector(pet.offset),
            "look_ahead": as_pair(pet.look_ahead)[0],
            "dead_zone": Size(*scale.vector(pet.dead_zone or (0, 0))),
        },
    ]
    return [*rows, {"start": scale.vector(pet.start)}] if pet.start else rows
