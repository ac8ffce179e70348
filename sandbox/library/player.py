"""A player for a game's own loop."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sandbox.library.located import Located, point
from sandbox.models.players import friction, player
from sandbox.motion.geometry import Point, as_point, short_way
from sandbox.motion.springs import check_dt
from sandbox.motion.steering import Kinetics
from sandbox.motion.velocities import Command, clamp_stick
from sandbox.tuning.walkers import FrictionTuning, PlayerTuning
from sandbox.world.inputs import Steering

_MODELS = {"player": player, "friction": friction}


@dataclass(kw_only=True, eq=False)
class _Tuning(PlayerTuning, FrictionTuning):
    model: str = "player"
    start: Point = 0, 0
    heading: float = 0

    def check_together(self) -> None:
        if self.model not in _MODELS:
            raise ValueError(f'model must be "player" or "friction", not {self.model!r}')
        if not math.isfinite(self.heading):
            raise ValueError(f"heading must be a finite number, not {self.heading}")


class Player(Located):
    """A player whose velocity changes toward stick × top_speed, the same at any frame rate."""

    def __init__(self, tuning: Mapping[str, Any]) -> None:
        self._tuning = settings = _Tuning.from_dict(tuning)
        self._state = Kinetics(0.0, point("start", settings.start), 0j, settings.heading)
        self._command = Command()

    @property
    def position(self) -> Point:
        return as_point(self._state.position)

    @property
    def velocity(self) -> Point:
        return as_point(self._state.velocity)

    @property
    def speed(self) -> float:
        return abs(self._state.velocity)

    @property
    def heading(self) -> float:
        """The way that he faces, in degrees from +x toward +y."""
        return short_way(0.0, self._state.facing)

    def step(self, stick_x: float, stick_y: float, dt: float) -> None:
        """Move him through a frame in which the stick was held there. A stick longer than 1 counts as 1."""
        check_dt(dt)
        wanted = clamp_stick(point("the stick", (stick_x, stick_y))) * self._tuning.top_speed
        if wanted != self._command.wanted:
            self._command = self._command.changed_to(wanted, self._state.velocity)
        moves = _MODELS[self._tuning.model](Steering(self._state, self._command), self._tuning)
        move = next(each for each in moves if each.end > dt)
        self._state = Kinetics(0.0, move.position(dt), move.velocity(dt), move.facing(dt))

    def teleport(self, x: float, y: float, velocity: Point = (0, 0)) -> None:
        """Put him there, as after a collision."""
        self._state = self._state._replace(
            position=point("x, y", (x, y)), velocity=point("velocity", velocity)
        )
