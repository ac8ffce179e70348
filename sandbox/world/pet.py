"""A follower: a pet, or the camera."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from sandbox.coroutines import SAME_INSTANT
from sandbox.motion.geometry import Point, as_point
from sandbox.motion.moves import Turn
from sandbox.motion.pieces import Motion, Piece
from sandbox.motion.targets import Targeter
from sandbox.motion.tracks import Track
from sandbox.scene.actors import PetSettings
from sandbox.world.actor import Actor, Surroundings
from sandbox.world.declarations import Model
from sandbox.world.feeds import Sighting
from sandbox.world.walker import WalkerActor

HOVERING_SPEED = 0.05


class WingBeat(NamedTuple):
    start: float
    duration: float


class Pet(Actor[Motion]):
    settings: PetSettings

    def __init__(
        self,
        name: str,
        settings: PetSettings,
        model: Model,
        leader: "WalkerActor | Pet",
        surroundings: Surroundings,
    ) -> None:
        self.leader, self.depth = leader, leader.depth + 1
        self.walker: WalkerActor = leader if isinstance(leader, WalkerActor) else leader.walker
        """The walker that this pet follows, directly or through other pets."""
        self._targeter, self._limits = Targeter(settings), settings.limits
        first_target = next(self._targeter.targets(*leader.feed.latest))
        self.targets = None if self._targeter.only_offsets else Track(first_target)
        """The track of the pet's target, unless that is just its leader's position plus the offset."""
        start = complex(*settings.start) if settings.start else first_target.terms[0]
        self.solved: Motion = Piece(
            0.0, math.inf, (settings.limits.clamp(start) if settings.limits else start,)
        )
        """The pet's latest motion as the model solved it. The track may hold a straight line in its place."""
        super().__init__(name, settings, model, self.solved, surroundings)
        self.depends_on_frames |= leader.depends_on_frames
        self.turns = Track(Turn(0.0, leader.facing_at(0.0), leader.facing_at(0.0)))
        self.beats = Track(WingBeat(0.0, 1.0))
        self.histories += [self.turns, self.beats, *filter(None, [self.targets])]

    def position_at(self, time: float) -> Point:
        position, limits = Actor.position_at(self, time), self._limits
        return as_point(limits.clamp(complex(*position))) if limits else position  # the solver has some slack

    def facing_at(self, time: float) -> float:
        return self.turns.at(time).at(time)

    def state_at(self, time: float) -> str:
        return "following" if self.speed_at(time) > HOVERING_SPEED * self.metre else "hovering"

    def wing_phase_at(self, time: float) -> float:
        beat = self.beats.at(time)
        return (time - beat.start) / beat.duration % 1.0

    def target_at(self, time: float) -> Point:
        if self.targets:
            return as_point(self.targets.at(time).position(time))
        (x, y), (dx, dy) = self.leader.position_at(time), self.settings.offset
        return x + dx, y + dy

    def targets_behind(self, sighting: Sighting) -> Iterator[Piece]:
        """Yield the pieces of the pet's target for that motion of its leader, and record each as it is taken."""
        for target in self._targeter.targets(*sighting):
            if self.targets:
                self.targets.add_since(target.start, target, self.clock.now)
            yield target

    def append(self, motion: Motion) -> None:
        """Add motion to the pet's track. A piece that began before now is stored as a straight line."""
        super().append(motion)
        self.solved, start = motion, motion.start
        if self.model.exact and start < self.clock.now - SAME_INSTANT:
            line = Piece.steady(start, motion.position(start), motion.end, motion.destination)
            self.track.add_since(start, line, self.clock.now)
