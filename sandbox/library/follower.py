"""An exact follower for a game's own loop, where it sees its target only once a frame."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sandbox.library.located import Located, point
from sandbox.models.springs import damped, spring
from sandbox.motion.geometry import Point, as_pair, as_point, clamp, per_axis
from sandbox.motion.pieces import Piece
from sandbox.motion.solver import Pursuit
from sandbox.motion.springs import check_dt
from sandbox.motion.targets import Targeter
from sandbox.tuning.followers import FollowerTuning

_MODELS = {"spring": spring, "damped": damped}
_SUDDEN = 4
"""A velocity that changes this many times more than it did just before has met a sharp corner."""


@dataclass(kw_only=True, eq=False)
class _Tuning(FollowerTuning):
    model: str = "spring"

    def check_together(self) -> None:
        super().check_together()
        if self.model not in _MODELS:
            raise ValueError(f'model must be "spring" or "damped", not {self.model!r}')
        self.check_exclusive(self.model, _MODELS[self.model].settings)


class Follower(Located):
    """Trails a target on a spring. It takes the target to move at a constant velocity through each frame."""

    def __init__(self, tuning: Mapping[str, Any], target_x: float, target_y: float) -> None:
        self._tuning = settings = _Tuning.from_dict(tuning)
        self._targeter = Targeter(settings)
        self._leader = point("the target", (target_x, target_y))
        self._target = self._drag(self._leader)
        self._position, self._velocity = complex(*settings.start) if settings.start else self._target, 0j
        self._leader_velocities, self._last_dt = deque([0j] * 3, maxlen=3), 0.0

    @property
    def position(self) -> Point:
        limits = self._tuning.limits
        return as_point(limits.clamp(self._position) if limits else self._position)

    def step(self, target_x: float, target_y: float, dt: float) -> None:
        check_dt(dt)
        if not dt:
            return
        tuning, leader = self._tuning, point("the target", (target_x, target_y))
        velocity = (leader - self._leader) / dt
        if tuning.dead_zone and not any(as_pair(tuning.look_ahead)):
            self._drag_to_missed_corner(velocity)
        for target in self._targeter.targets(Piece(0.0, dt, (self._leader, velocity))):
            if tuning.model == "damped":  # `response` acts on what the target gains between frames too
                x, y = (r * z * w for w, z, r in (each.wzr for each in tuning.damped_springs))
                self._velocity += per_axis(target.terms[0] - self._target, (x, y))
            *_, motion = _MODELS[tuning.model](Pursuit(self._position, self._velocity, target), tuning)
            self._position, self._velocity = motion.destination, motion.velocity(motion.end)
            self._target = target.destination
        self._targeter.restart_clock()
        self._leader, self._last_dt = leader, dt
        self._leader_velocities.append(velocity)

    def target_teleported(self, target_x: float, target_y: float) -> None:
        """Call this after a teleport, so that the jump isn't read as velocity."""
        self._leader = point("the target", (target_x, target_y))
        self._leader_velocities.extend([0j] * 3)
        self._target = self._drag(self._leader)

    def _drag(self, leader: complex) -> complex:
        """Push the dead zone as a leader at that point does, and return the target."""
        return next(self._targeter.targets(Piece(0.0, 0.0, (leader,)))).destination

    def _drag_to_missed_corner(self, after: complex) -> None:
        """Push the dead zone to a sharp corner that fell inside the last frame, where no frame saw it."""
        earlier, before, during = self._leader_velocities
        if abs(after - before) > _SUDDEN * abs(before - earlier):
            share = clamp(((during - before) / (after - before)).real, 0.0, 1.0)
            self._drag(self._leader - after * share * self._last_dt)
