"""Doors, and what a walker knows of them."""

import math
from collections.abc import Iterable

from sandbox.motion.doors import Crossing, Doorway
from sandbox.motion.plans import Place
from sandbox.motion.tracks import Track
from sandbox.scene.actors import DoorSettings

REACHED = 1e-6


class Door:
    def __init__(self, name: str, settings: DoorSettings) -> None:
        self.name = name
        self.way = Doorway(settings.from_, settings.to)
        self.history = Track(settings.closed, -math.inf)

    @property
    def closed(self) -> bool:
        return self.history.last


class DoorWatch:
    """The closed doors on one walker's way. It looks only when a door or his course changes."""

    def __init__(self, doors: Iterable[Door]) -> None:
        self.next_closed = math.inf
        """What the odometer will read at the first closed door."""
        self._doors = doors
        self._ahead: dict[Door, Crossing] = {}
        self._held_on: dict[Door, int] = {}
        """For a door that stopped him right on it, his side: rounding could not tell it."""

    def door_changed(self, door: Door, place: Place, within: float) -> None:
        self._held_on.pop(door, None)
        self._look_at([door], place, within)

    def course_changed(self, place: Place, within: float, teleported: bool = False) -> None:
        for door, crossing in self._ahead.items():
            if place.odometer >= crossing.odometer - REACHED:
                self._held_on[door] = crossing.side
        self._held_on = {
            door: side
            for door, side in self._held_on.items()
            if not teleported and door.way.distance_to(place.position) <= REACHED
        }
        self._look_at(self._doors, place, within)

    def _look_at(self, doors: Iterable[Door], place: Place, within: float) -> None:
        for door in doors:
            self._ahead.pop(door, None)
            if door.closed:
                crossing = next(door.way.crossings(place, self._held_on.get(door, 0), within), None)
                if crossing:
                    self._ahead[door] = crossing
        self.next_closed = min((crossing.odometer for crossing in self._ahead.values()), default=math.inf)
