"""What a behaviour can do with an exact player: wait for his buttons and his landings, and set his velocity."""

from __future__ import annotations

import cmath
import math
import reprlib
from typing import TYPE_CHECKING, Any

from sandbox.coroutines import Behaviour, race, wait
from sandbox.files.limits import MAX_COORDINATE
from sandbox.motion.geometry import as_point
from sandbox.world.actor import AnyActor
from sandbox.world.controller import Controller
from sandbox.world.pad import Button
from sandbox.world.world import World

if TYPE_CHECKING:
    from sandbox.world.vectors import Vector

_FASTEST = MAX_COORDINATE
"""Metres a second. Any faster, and a player would leave the world within a second."""


class PlayerVerbs:
    """The part of `me` that only an exact player has."""

    _actor: AnyActor
    _world: World

    @property
    def velocity(self) -> Vector:
        """His velocity at this instant. Assign it, or change it in place, and his model goes on from there."""
        from sandbox.world.vectors import Vector  # pygame is slow to import, and most scenes do without it

        return Vector.watched(self._controller("velocity").kinetics().velocity, self._set_velocity)

    @velocity.setter
    def velocity(self, velocity: Any) -> None:
        self._set_velocity(velocity)

    @property
    def stick(self) -> Vector:
        from sandbox.world.vectors import Vector

        return Vector(as_point(self._controller("stick").pad.sticks.last))

    @property
    def forward(self) -> Vector:
        """The way that he is pushed, or else faces, with a length of 1. In side view it is level."""
        from sandbox.world.vectors import Vector

        controller = self._controller("forward")
        way = controller.pad.sticks.last
        if not way:
            _, facing = controller.walker.pose_now()
            way = cmath.rect(1, math.radians(facing))
        if controller.walker.side_view:
            way = complex(math.copysign(1, way.real))
        return Vector(as_point(way / abs(way)))

    @property
    def on_floor(self) -> bool:
        return self._controller("on_floor").on_floor

    @property
    def on_wall(self) -> bool:
        return self._controller("on_wall").on_wall

    def pressed(self, button: str) -> Behaviour:
        """Wait for a press of "action", or for one of "jump" that his own jump can't use."""
        pad = self._controller("pressed()").pad
        if button == "jump":
            return pressed(pad.jump)
        if button == "action":
            return pressed(pad.action)
        raise ValueError(f'there is no button {reprlib.repr(button)}. A player has "jump" and "action".')

    def landed(self) -> Behaviour:
        """Wait until he is on a floor. It takes no time if he is already."""
        controller = self._controller("landed()")
        if not self._actor.side_view:
            raise ValueError('me.landed() needs a floor, and only a scene with view = "side" has one')
        return landed(controller)

    def dash(self, velocity: Any, seconds: float) -> Behaviour:
        """Hold a velocity, with no gravity and no steering. The result is False if something cut that short."""
        controller = self._controller("dash()")
        if not (isinstance(seconds, int | float) and seconds >= 0):
            raise ValueError(f"me.dash() takes a number of seconds, 0 or more, not {reprlib.repr(seconds)}")
        return hold_velocity(controller, self._checked(velocity), seconds)

    def _set_velocity(self, velocity: Any) -> None:
        self._controller("velocity").launch(self._checked(velocity))

    def _controller(self, member: str) -> Controller:
        actor = self._actor
        controller = self._world.controllers.get(actor.name)
        if not controller or not actor.model.exact:
            raise TypeError(
                f"me.{member} is for an exact player, and {actor.name}'s model is {actor.settings.model}. "
                'It needs a walker with model = "player" or "friction".'
            )
        return controller

    def _checked(self, velocity: Any) -> complex:
        try:
            x, y = velocity
            checked = complex(x + 0.0, y + 0.0)
        except (TypeError, ValueError, OverflowError):
            raise TypeError(f"a velocity is a pair such as (3, -6), not {reprlib.repr(velocity)}") from None
        if not math.hypot(checked.real, checked.imag) <= _FASTEST * self._actor.metre:
            raise ValueError(
                f"a velocity must be finite, and under {_FASTEST // 1000} km/s, not ({x:g}, {y:g})"
            )
        return checked


def pressed(button: Button) -> Behaviour:
    while True:
        yield button.offered
        if not button.used_up:  # by a behaviour that was offered it first
            return


def landed(controller: Controller) -> Behaviour:
    walker = controller.walker
    # Landings are counted, because a buffered jump takes him off the floor at the instant that he meets it.
    landings = walker.landings
    while walker.landings == landings and not controller.on_floor:
        yield walker.moved


def hold_velocity(controller: Controller, velocity: complex, seconds: float) -> Behaviour:
    dash = controller.start_dash(velocity)
    try:
        yield race(wait(seconds), dash.cut_short)
        return controller.dash is dash
    finally:
        if controller.dash is dash:
            controller.end_dash()
