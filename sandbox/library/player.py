"""A player for a game's own loop."""

from collections.abc import Mapping
from typing import Any

from sandbox.library.located import Located
from sandbox.library.tunings import PlayerTuning, point
from sandbox.motion.geometry import Point, as_point, dot, short_way
from sandbox.motion.springs import check_dt
from sandbox.motion.steering import Kinetics, steer


class Player(Located):
    """His velocity moves in a straight line toward stick × top_speed, the same at any frame rate."""

    def __init__(self, tuning: Mapping[str, Any]) -> None:
        self._tuning = settings = PlayerTuning(**tuning)
        self._state = Kinetics(0.0, complex(*settings.start), 0j, settings.heading)
        self._wanted, self._rate = 0j, settings.brake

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
        """A frame in which the stick was held there. A stick longer than 1 counts as 1."""
        check_dt(dt)
        stick = complex(*point("the stick", (stick_x, stick_y)))
        wanted = stick / max(abs(stick), 1.0) * self._tuning.top_speed
        if wanted != self._wanted:  # the rate is chosen at the push, or a reversal would ease off halfway
            self._wanted, self._rate = wanted, self._rate_toward(wanted)
        moves = steer(self._state, wanted, self._rate, doors_near=lambda *_: ())
        move = next(each for each in moves if each.end > dt)
        self._state = Kinetics(0.0, move.position(dt), move.velocity(dt), move.facing(dt))

    def teleport(self, x: float, y: float, velocity: Point = (0, 0)) -> None:
        """Put him there, as after a collision."""
        self._state = self._state._replace(
            position=complex(*point("x, y", (x, y))), velocity=complex(*point("velocity", velocity))
        )

    def _rate_toward(self, wanted: complex) -> float:
        tuning = self._tuning
        if not wanted:
            return tuning.brake
        return (tuning.turn_accel or tuning.accel) if dot(wanted, self._state.velocity) < 0 else tuning.accel
