"""A player who is seen from above, for a game's own loop."""

import math
from typing import Any

from sandbox.library.maths import FACING_RATE, bearing, dot, short_way

# A push brakes if more than this share of its change is lost speed. Less is only the wobble of a stick.
BRAKING_SHARE = 0.05  #: player
# A reversal goes on through a new push that is within this many degrees of the last.
SAME_WAY = 30  #: player


class Player:
    """A top-down player, steered by a stick, the same at any frame rate. Read x, y, vx and vy."""

    def __init__(self, tuning: dict[str, Any]) -> None:
        self._tuning = tuning
        self.vx, self.vy = 0.0, 0.0
        self.position = self.x, self.y = tuning["start"]
        self.heading: float = short_way(0, tuning.get("heading", 0))  # degrees from +x toward +y  #: player
        self._wanted = 0j  # the velocity that the stick last asked for  #: player
        self._wall = 0j  # the normal of a wall that he has just touched  #: player
        self._rate = 0.0  # his acceleration, which is 0 until his first step  #: player
        self._reversing = False  #: player

    @property
    def velocity(self) -> tuple[float, float]:  #: player
        return self.vx, self.vy

    @property
    def speed(self) -> float:  #: player
        return math.hypot(self.vx, self.vy)

    def step(self, stick_x: float, stick_y: float, dt: float) -> tuple[float, float]:
        """Move the player, and return that move. His velocity heads for stick × top_speed."""
        if not 0 < dt < math.inf:
            return 0.0, 0.0
        stick, velocity = complex(stick_x, stick_y), complex(self.vx, self.vy)
        wanted = stick * self._tuning["top_speed"] / max(abs(stick), 1)
        if self._tuning.get("model") == "friction":  #: friction ~ player
            rate = -math.log(0.02) / self._tuning["accel_time" if stick else "brake_time"]
            gain = (wanted - velocity) * (1 - math.exp(-rate * dt))
            move = wanted * dt - gain / rate
        else:  #: player ~ friction
            if wanted != self._wanted or not self._rate:
                self._choose_rate(wanted, velocity)
            into_wall = min(dot(wanted, self._wall), 0)  # along a wall, all his effort goes into sliding
            gap = wanted - self._wall * into_wall - velocity
            gain = gap
            if abs(gap) > self._rate * dt:
                gain = gap * self._rate * dt / abs(gap)
            push = self._wall * max(into_wall, -self._rate * dt)
            move = (velocity + gain + push / 2) * dt - gain * abs(gain) / (2 * self._rate)
            if gain == gap and wanted:  # his turn or braking is over, so he regains lost speed with accel
                self._rate = self._tuning["accel"]
                self._reversing = False
            gain += push
            self._wall = 0j
        if stick:  #: player
            lag = short_way(self.heading, bearing(stick)) * math.exp(-FACING_RATE * dt)
            self.heading = short_way(0, bearing(stick) - lag)
        self.teleport(self.x + move.real, self.y + move.imag, (self.vx + gain.real, self.vy + gain.imag))
        return move.real, move.imag

    def touched(self, x: float, y: float, normal_x: float, normal_y: float) -> None:
        """Report that a wall with that unit normal stopped the player at x, y. He slides along it."""
        into = min(self.vx * normal_x + self.vy * normal_y, 0)
        self.teleport(x, y, (self.vx - normal_x * into, self.vy - normal_y * into))
        self._wall = complex(normal_x, normal_y)  #: player

    def teleport(self, x: float, y: float, velocity: tuple[float, float] = (0, 0)) -> None:
        self.position = self.x, self.y = x, y
        self.vx, self.vy = velocity

    def _choose_rate(self, wanted: complex, velocity: complex) -> None:  #: player
        """Choose accel, brake or turn_accel once for each push, or a reversal would ease off halfway."""
        rounding = 1e-9 * abs(velocity)
        lost_speed = abs(velocity) - abs(wanted)
        slower = not wanted or lost_speed > BRAKING_SHARE * abs(wanted - velocity) + rounding
        unfinished = self._reversing and abs(self._wanted - velocity) > rounding
        same_way = abs(short_way(bearing(self._wanted), bearing(wanted))) <= SAME_WAY
        self._reversing = dot(wanted, velocity) < 0 or (unfinished and same_way and not slower)
        if self._reversing:
            self._rate = self._tuning["turn_accel"]
        elif slower:
            self._rate = self._tuning["brake"]
        else:
            self._rate = self._tuning["accel"]
        self._wanted = wanted
