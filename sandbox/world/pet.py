"""A pet's body."""

import math
from typing import NamedTuple

from sandbox.motion.geometry import Point
from sandbox.motion.moves import Turn
from sandbox.motion.pieces import Piece
from sandbox.motion.tracks import Track
from sandbox.scene.actors import PetSettings
from sandbox.world.actor import Actor
from sandbox.world.declarations import Model
from sandbox.world.failures import Failure
from sandbox.world.walker import Walker

HOVERING_SPEED = 0.05


class WingBeat(NamedTuple):
    start: float
    duration: float


class Pet(Actor[Piece]):
    def __init__(
        self, name: str, settings: PetSettings, model: Model, walker: Walker, failures: list[Failure]
    ) -> None:
        self.settings, self.walker, self.spring = settings, walker, settings.spring
        start = complex(*settings.start or self.target_at(0.0))
        super().__init__(name, model, Piece(0.0, math.inf, (start,)), walker.clock, failures)
        self.turns = Track(Turn(0.0, walker.facing_at(0.0), walker.facing_at(0.0)))
        self.beats = Track(WingBeat(0.0, 1.0))
        self.histories += [self.turns, self.beats]

    def facing_at(self, time: float) -> float:
        return self.turns.at(time).at(time)

    def state_at(self, time: float) -> str:
        return "following" if self.speed_at(time) > HOVERING_SPEED else "hovering"

    def wing_phase_at(self, time: float) -> float:
        beat = self.beats.at(time)
        return (time - beat.start) / beat.duration % 1.0

    def target_at(self, time: float) -> Point:
        (x, y), (dx, dy) = self.walker.position_at(time), self.settings.offset
        return x + dx, y + dy
