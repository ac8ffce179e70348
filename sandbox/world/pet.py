"""A pet's body."""

import math
from typing import NamedTuple

from sandbox.motion.geometry import Point, as_point
from sandbox.motion.moves import Turn
from sandbox.motion.pieces import Piece
from sandbox.motion.tracks import Track
from sandbox.scene.actors import PetSettings
from sandbox.world.actor import Actor
from sandbox.world.declarations import Model
from sandbox.world.failures import Failure
from sandbox.world.feeds import Feed, aim
from sandbox.world.walker import Walker

HOVERING_SPEED = 0.05


class WingBeat(NamedTuple):
    start: float
    duration: float


class Pet(Actor[Piece]):
    def __init__(
        self, name: str, settings: PetSettings, model: Model, walker: Walker, failures: list[Failure]
    ) -> None:
        self.settings, self.walker = settings, walker
        self.spring, self.damped_spring = settings.spring, settings.damped_spring
        super().__init__(name, model, settings.ticks, walker.feed.piece, walker.clock, failures)
        self.feed = walker.feed
        """Of its target, but for the offset."""
        self.anchors: Track[Piece] | None = None
        if settings.look_ahead or settings.dead_zone:
            self.feed, self.anchors = Feed(walker.feed.piece), Track(walker.feed.piece)
            self.histories.append(self.anchors)
            self.start(
                aim(walker.feed, self.feed, self.anchors, self, settings.look_ahead, settings.dead_zone)
            )
        self.lay(Piece(0.0, math.inf, (complex(*settings.start or self.target_at(0.0)),)))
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
        x, y = (
            as_point(self.anchors.at(time).position(time)) if self.anchors else self.walker.position_at(time)
        )
        dx, dy = self.settings.offset
        return x + dx, y + dy
