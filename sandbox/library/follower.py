"""An exact follower for a game's own loop, where it sees its target only once a frame."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from sandbox.library.located import Located
from sandbox.library.tunings import FollowerTuning, point
from sandbox.motion.aims import looking_ahead, through_dead_zone
from sandbox.motion.chases import chase
from sandbox.motion.damped import DampedSpring, swing
from sandbox.motion.geometry import Point, as_point, clamp
from sandbox.motion.pieces import Piece
from sandbox.motion.springs import check_dt

_SUDDEN = 4
"""A velocity that changes this many times more than it did just before has met a sharp corner."""


class Follower(Located):
    """Trails a target on a spring. It takes the target to move steadily through each frame."""

    def __init__(self, tuning: Mapping[str, Any], target_x: float, target_y: float) -> None:
        self._tuning = settings = FollowerTuning(**tuning)
        self._spring, self._offset = settings.spring, complex(*settings.offset)
        self._target = self._anchor = self._aim_at(target_x, target_y)
        self._position = self._target if settings.start is None else complex(*point("start", settings.start))
        self._velocity = 0j
        self._target_velocities, self._last_dt = deque([0j] * 3, maxlen=3), 0.0

    @property
    def position(self) -> Point:
        return as_point(self._position)

    def step(self, target_x: float, target_y: float, dt: float) -> None:
        check_dt(dt)
        if not dt:
            return
        target, anchor = self._aim_at(target_x, target_y), self._anchor
        velocity = (target - self._target) / dt
        aim = looking_ahead(Piece(0.0, dt, (self._target, velocity)), (velocity,), self._tuning.look_ahead)
        path = [aim]
        if any(self._tuning.dead_zone):
            if not self._tuning.look_ahead:
                self._drag_to_missed_corner(velocity)
            path = through_dead_zone(aim, self._anchor, self._tuning.dead_zone)
        if isinstance(self._spring, DampedSpring):  # what the anchor gains between frames is motion too
            w, z, r = self._spring.wzr
            self._velocity += r * z * w * (path[0].terms[0] - anchor)
        for piece in path:
            self._follow(piece)
        self._target, self._anchor, self._last_dt = target, path[-1].destination, dt
        self._target_velocities.append(velocity)

    def target_teleported(self, target_x: float, target_y: float) -> None:
        """Or it would take the jump for one frame of great speed."""
        self._target = self._aim_at(target_x, target_y)
        self._target_velocities.extend([0j] * 3)
        self._drag(self._target)

    def _aim_at(self, x: float, y: float) -> complex:
        return complex(*point("the target", (x, y))) + self._offset

    def _follow(self, target: Piece) -> None:
        if isinstance(self._spring, DampedSpring):
            piece = swing(self._position, self._velocity, target, self._spring)
            self._velocity = piece.velocity(piece.end)
        else:
            piece = chase(self._position, target, self._spring.rate)
        self._position = piece.destination

    def _drag(self, aim: complex) -> None:
        [held] = through_dead_zone(Piece(0.0, 0.0, (aim,)), self._anchor, self._tuning.dead_zone)
        self._anchor = held.destination

    def _drag_to_missed_corner(self, after: complex) -> None:
        """A sharp corner in the last frame pushed the dead zone further than that frame's ends show."""
        earlier, before, during = self._target_velocities
        if abs(after - before) > _SUDDEN * abs(before - earlier):
            share = clamp(((during - before) / (after - before)).real, 0.0, 1.0)
            self._drag(self._target - after * share * self._last_dt)
