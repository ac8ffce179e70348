"""The `body` of a walker who follows no route: a player, or a replayed log."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import ClassVar

from sandbox.coroutines import Behaviour, Signal, race, wait_till
from sandbox.motion.doors import Doorway
from sandbox.motion.forecasts import Forecast
from sandbox.motion.geometry import Point
from sandbox.motion.moves import Move, Turn
from sandbox.motion.runs import State
from sandbox.motion.steering import Kinetics, steer
from sandbox.world.bodies import Body
from sandbox.world.doors import Doors
from sandbox.world.walk_bodies import WalkBody
from sandbox.world.walker import Walker


class FreeBody(Body):
    _ASSIGNABLE = ("stick", "velocity")
    _SETTINGS: ClassVar = WalkBody._SETTINGS | {"turn_accel": ("turn_accel",)}

    def __init__(self, walker: Walker, doors: Doors) -> None:
        self._walker, self._doors = walker, doors
        self.stick = self.velocity = 0j
        self._rank, self._unread = 0, False
        self._pushed, self._door_changed = Signal("stick"), Signal("door")

    @property
    def top_speed(self) -> float:
        return self._walker.limits.top_speed

    @property
    def accel(self) -> float:
        return self._walker.limits.accel

    @property
    def brake(self) -> float:
        return self._walker.limits.brake

    @property
    def turn_accel(self) -> float:
        return self._walker.limits.turn_accel

    @property
    def log(self) -> list[tuple[float, complex]]:
        return [(point.t or 0.0, complex(*point.at)) for point in self._walker.settings.route]

    def steer_toward(self, wanted: complex, rate: float) -> Behaviour:
        """Until the stick is pushed anew."""
        walker, pushed = self._walker, False

        def closed_near(*points: Point) -> Iterator[Doorway]:
            return (door for door in self._doors.ways.near(*points) if door in closed)

        while not pushed:
            move, now, closed = walker.track.last, walker.clock.now, frozenset(self._doors.closed)
            moves = steer(
                Kinetics(now, move.position(now), self.velocity, move.facing(now)), wanted, rate, closed_near
            )
            yield race(self.carry_out(moves), self._door_changed, self._pushed)
            self.velocity, pushed = walker.track.last.velocity(walker.clock.now), self._unread
        self._unread = False

    def carry_out(self, moves: Iterator[Move]) -> Behaviour:
        """They are his forecast too."""
        walker, forecast = self._walker, Forecast(moves)
        walker.foresee(forecast)
        while True:
            walker.lay(move := next(forecast.after(walker.clock.now)).move)
            yield wait_till(move.end)


def push(body: FreeBody, stick: complex, rank: int) -> None:
    if rank >= body._rank:
        body.stick, body._rank = stick / max(math.hypot(stick.real, stick.imag), 1.0), rank
        _wake(body)


def notice_door(body: FreeBody) -> None:
    body._door_changed.fire()


def put_at(body: FreeBody, point: Point) -> None:
    walker, now, here = body._walker, body._walker.clock.now, complex(*point)
    facing = walker.track.last.facing(now)
    walker.lay(Move((now, now), (here,), here, State.RESTING, Turn(now, facing, facing)))
    walker.has_teleported()
    _wake(body)


def _wake(body: FreeBody) -> None:
    body._unread = True  # a door may have woken him at this same instant
    body._pushed.fire()
