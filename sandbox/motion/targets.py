"""A follower's target, worked out from its leader's motion."""

from collections.abc import Iterator
from typing import Protocol

from sandbox.motion.aims import kept_inside, looking_ahead, through_dead_zone
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import Axes, Point, as_pair
from sandbox.motion.pieces import Motion, Piece
from sandbox.motion.polynomials import Terms, derivative


class Aiming(Protocol):
    """The settings that decide a follower's target."""

    @property
    def offset(self) -> Point: ...
    @property
    def look_ahead(self) -> Axes: ...
    @property
    def dead_zone(self) -> Point | None: ...
    @property
    def limits(self) -> Bounds | None: ...
    @property
    def ease_at_limits(self) -> bool: ...


class Targeter:
    """Applies the offset, the look-ahead, the dead zone and easing at limits, in that order."""

    def __init__(self, settings: Aiming) -> None:
        self._offset, self._look_ahead = complex(*settings.offset), as_pair(settings.look_ahead)
        self._dead_zone = settings.dead_zone
        self._limits = settings.limits if settings.ease_at_limits else None
        self._centre: Piece | None = None
        """The latest motion of the dead zone's centre."""

    @property
    def only_offsets(self) -> bool:
        return not (any(self._look_ahead) or self._dead_zone or self._limits)

    def targets(self, leader: Motion, velocity: Terms = ()) -> Iterator[Piece]:
        """Yield the target's pieces. Give `velocity` if the leader's motion doesn't show it, as between ticks.

        Take each piece only once the one before has ended, since the dead zone moves on with them.
        """
        for piece in leader.pieces():
            aim = piece.moved_by(self._offset) if self._offset else piece
            if any(self._look_ahead):
                aim = looking_ahead(aim, velocity or derivative(aim.terms), self._look_ahead)
            centre = self._centre.position(aim.start) if self._centre else aim.terms[0]
            for target in through_dead_zone(aim, centre, self._dead_zone) if self._dead_zone else [aim]:
                self._centre = target
                yield from kept_inside(target, self._limits) if self._limits else [target]
