"""A pet's body: where it is, and the motion that its behaviours lay down."""

from __future__ import annotations

from typing import NamedTuple

from sandbox.coroutines import Scheduler
from sandbox.motion.flights import Chase, Hop
from sandbox.motion.geometry import Point, lerp_point, short_way
from sandbox.motion.plans import Stretch
from sandbox.motion.springs import EndlessSpring
from sandbox.motion.tracks import Track
from sandbox.scene.actors import PetSettings
from sandbox.world.actor import Actor
from sandbox.world.walker import Walker

TURNING_SPRING = EndlessSpring(time=0.45)
HOVERING_SPEED = 0.05


class Turn(NamedTuple):
    start: float
    facing: float
    toward: float


class WingBeat(NamedTuple):
    start: float
    duration: float


class Pet(Actor):
    def __init__(
        self, name: str, settings: PetSettings, walker: Walker, scheduler: Scheduler, failures: list[str]
    ) -> None:
        super().__init__(name, scheduler, failures)
        self.settings = settings
        self.walker = walker
        self.spring = settings.spring
        start = self.target if settings.start is None else settings.start
        self.track: Track[Chase | Hop] = Track(Hop(0.0, start, 0.0, start))
        self.turns = Track(Turn(0.0, walker.facing_at(0.0), walker.facing_at(0.0)))
        self.beats = Track(WingBeat(0.0, 1.0))
        self.histories += [self.track, self.turns, self.beats]

    def position_at(self, time: float) -> Point:
        track = self.track  # every frame asks this, nearly always of the last piece
        return (track.last if time >= track.last_began else track.at(time)).position(time)

    def speed_at(self, time: float) -> float:
        return self.track.at(time).speed(time)

    def facing_at(self, time: float) -> float:
        start, facing, toward = self.turns.at(time)
        return facing + short_way(facing, toward) * TURNING_SPRING.lerp_k(max(time - start, 0.0))

    def state_at(self, time: float) -> str:
        return "following" if self.speed_at(time) > HOVERING_SPEED else "hovering"

    def wing_phase_at(self, time: float) -> float:
        beat = self.beats.at(time)
        return (time - beat.start) / beat.duration % 1.0

    def target_at(self, time: float) -> Point:
        (x, y), (dx, dy) = self.walker.position_at(time), self.settings.offset
        return x + dx, y + dy

    @property
    def target(self) -> Point:
        return self.target_at(self.scheduler.now)

    @property
    def position(self) -> Point:
        return self.track.last.position(self.scheduler.now)

    def chase(self, stretch: Stretch) -> None:
        """From now on, follow a walker who is on this stretch."""
        now = self.scheduler.now
        here, along = complex(*self.position), complex(*stretch.place.leg.direction)
        gap = complex(*stretch.position(now)) + complex(*self.settings.offset) - here
        velocity, accel = along * stretch.progress(now)[1], along * stretch.accel
        self.track.add(now, Chase(now, self.spring.rate, here, gap, velocity, accel))

    def lerp_to_target(self, k: float, dt: float) -> None:
        self.hop_to(lerp_point(self.position, self.target, k), dt)

    def hop_to(self, point: Point, dt: float) -> None:
        """Where a frame of length `dt` has brought it."""
        if dt:
            now = self.scheduler.now
            self.track.add_elapsed(now - dt, Hop(now - dt, self.position, now, point))
