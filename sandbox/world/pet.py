"""A follower: a pet, or the camera."""

import math
from typing import NamedTuple

from sandbox.coroutines import SAME_INSTANT
from sandbox.motion.geometry import Point, clamp
from sandbox.motion.moves import Turn
from sandbox.motion.pieces import Motion, Piece
from sandbox.motion.tracks import Track
from sandbox.scene.actors import PetSettings
from sandbox.world.actor import Actor, FrameOrder, Surroundings
from sandbox.world.declarations import Model
from sandbox.world.targets import Target
from sandbox.world.walker import WalkerActor

HOVERING_SPEED = 0.05
"""A pet that is slower than this many metres a second counts as hovering, since a spring never quite stops."""


class WingBeat(NamedTuple):
    start: float
    duration: float


class Pet(Actor[Motion]):
    """An actor whose model follows a target, which moves with a leader."""

    settings: PetSettings
    model_order = FrameOrder.FOLLOWING

    def __init__(
        self,
        name: str,
        settings: PetSettings,
        model: Model,
        leader: "WalkerActor | Pet",
        surroundings: Surroundings,
    ) -> None:
        self.leader = leader
        self.depth = leader.depth + 1
        self.walker: WalkerActor
        """The walker that this pet follows, directly or through other pets."""
        if isinstance(leader, WalkerActor):
            self.walker = leader
        else:
            self.walker = leader.walker
        self.target = Target(leader, settings)
        self._limits = settings.limits

        if settings.start:
            start = complex(*settings.start)
        else:
            start = self.target.piece.terms[0]  # where the target begins
        if self._limits:
            start = self._limits.clamp(start)
        self.solved: Motion = Piece(0.0, math.inf, (start,))
        """The pet's latest motion as the model solved it. The track may hold a straight line in its place."""
        super().__init__(name, settings, model, self.solved, surroundings)
        self.depends_on_frames |= leader.depends_on_frames

        facing = leader.facing_at(0.0)
        self.turns = Track(Turn(0.0, facing, facing))
        self.beats = Track(WingBeat(start=0.0, duration=1.0))
        self.histories += [self.turns, self.beats]

    def retune(self, settings: PetSettings, model: Model) -> None:
        super().retune(settings, model)
        self.depends_on_frames |= self.leader.depends_on_frames
        self.target.retune(settings)
        self._limits = settings.limits
        if not model.exact:  # it moves on from the end of the track
            now = self.clock.now
            self.append(Piece(now, now, (self.track.last.position(now),)))

    def forget_before(self, time: float) -> None:
        super().forget_before(time)
        if self.target.track:
            self.target.track.forget_before(time)

    def position_at(self, time: float) -> Point:
        limits = self._limits
        if not limits:
            return Actor.position_at(self, time)
        x, y = Actor.position_at(self, time)  # the solver may overstep the limits by its tolerance
        return clamp(x, limits.left, limits.right), clamp(y, limits.top, limits.bottom)

    def facing_at(self, time: float) -> float:
        return self.turns.at(time).at(time)

    def state_at(self, time: float) -> str:
        return self.state_at_speed(self.speed_at(time))

    def state_at_speed(self, speed: float) -> str:
        if speed > HOVERING_SPEED * self.metre:
            return "following"
        return "hovering"

    def wing_phase_at(self, time: float) -> float:
        """Return how far the wings are through their beat, from 0 to 1."""
        beat = self.beats.at(time)
        return (time - beat.start) / beat.duration % 1.0

    def target_at(self, time: float) -> Point:
        return self.target.position_at(time)

    def come_to_rest(self) -> None:
        """Stay put for good, since the model has ended or failed."""
        now = self.clock.now
        self.append(Piece(now, math.inf, (self.track.last.position(now),)))

    def append(self, motion: Motion) -> None:
        """Add motion to the pet's track.

        Behind a per-frame leader, a piece is solved only once its frame is over. It is stored as a straight line,
        as the leader's own motion is.
        """
        super().append(motion)
        self.solved = motion
        start = motion.start
        if self.model.exact and start < self.clock.now - SAME_INSTANT:
            line = Piece.steady(start, motion.position(start), motion.end, motion.destination)
            self.track.add_since(start, line, self.clock.now)
