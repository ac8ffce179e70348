"""Steering a player with the keyboard, a gamepad or the held mouse button. Keys are read by scancode."""

import pygame
from pygame import Event

from sandbox.app.gamepads import Gamepads
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.state.selection import Selection
from sandbox.app.state.transport import Transport
from sandbox.app.state.tuner import Tuner
from sandbox.motion.geometry import Point
from sandbox.scripts.script import catalogue_of
from sandbox.view.lanes_view import Cell
from sandbox.world.declarations import Input

DEAD_ZONE = 0.18
_FULL_PUSH = 2.0
"""The distance from the player, in metres, at which the held mouse pushes the stick all the way."""
_LEAST_CHANGE, _LEAST_PAUSE = 0.03, 0.03
"""An analogue push is recorded only if it differs this much from the last and comes this many seconds after it.

Recording a thumb's tremor would only make the take longer.
"""
_KEYS = {
    **dict.fromkeys((pygame.KSCAN_W, pygame.KSCAN_UP), -1j),
    **dict.fromkeys((pygame.KSCAN_A, pygame.KSCAN_LEFT), -1 + 0j),
    **dict.fromkeys((pygame.KSCAN_S, pygame.KSCAN_DOWN), 1j),
    **dict.fromkeys((pygame.KSCAN_D, pygame.KSCAN_RIGHT), 1 + 0j),
}


class Controls:
    def __init__(self, scene: OpenScene, selection: Selection, transport: Transport, tuner: Tuner) -> None:
        self._scene, self._selection, self._transport, self._tuner = scene, selection, transport, tuner
        self.mouse: tuple[Cell, Point] | None = None
        """The stage and the pixel at which the mouse button is held, if it is."""
        self._keys: set[int] = set()
        self._pads = Gamepads()
        self._sent: tuple[str | None, complex] = None, 0j
        self._since_sent = 0.0
        self._models_before: dict[str, str | None] = {}

    @property
    def player(self) -> str | None:
        """The name of the walker in focus, if he is a player in any lane."""
        name, catalogue = self._selection.actors[0], catalogue_of(self._scene.script)
        walkers = (spec.scene.walker.get(name) for spec in self._scene.specs)
        return (
            name
            if any(each and catalogue.model("walker", each.model).input is Input.STICK for each in walkers)
            else None
        )

    def toggle(self) -> None:
        """Make the walker in focus a player, or give him back his previous model."""
        name = self._selection.actors[0]
        if self.player:
            model = self._models_before.pop(name, None)
        else:
            model, self._models_before[name] = "player", self._scene.data["walker"][name].get("model")
        self._tuner.set(None, name, {"model": model})
        self._transport.previewer.forget_ghost()
        self._transport.playback.restart()
        self._transport.playback.playing = True

    def steers(self, event: Event) -> bool:
        """Return whether a key press steers the player.

        With Shift or Ctrl, or while paused, it is a shortcut.
        """
        plain = not getattr(event, "mod", 0) & (pygame.KMOD_SHIFT | pygame.KMOD_CTRL | pygame.KMOD_GUI)
        plain = plain and self._transport.playback.playing
        if steering := plain and getattr(event, "scancode", 0) in _KEYS and self.player is not None:
            self._keys.add(event.scancode)
        return steering

    def notice(self, event: Event) -> None:
        self._pads.handle(event)
        if event.type == pygame.KEYUP:
            self._keys.discard(getattr(event, "scancode", 0))
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._keys, self.mouse = set(), None
            self._pads.release()

    def tick(self, dt: float, free: bool) -> None:
        """Record the stick if it has moved.

        Unless `free`, as in edit mode or under a menu, it counts as centred.
        """
        player, (steered, before) = self.player, self._sent
        if player:
            self._pads.listen()
        if steered and steered != player:
            self._send(steered, 0j)
            self._sent = steered, before = None, 0j
        stick = self._stick(player) if player and free and self._transport.playback.playing else 0j
        self._since_sent += dt
        sudden = not stick or not before or abs(stick - before) > 0.5
        if (
            player
            and stick != before
            and (sudden or (abs(stick - before) >= _LEAST_CHANGE and self._since_sent >= _LEAST_PAUSE))
        ):
            self._send(player, stick)

    def _send(self, player: str, stick: complex) -> None:
        self._sent, self._since_sent = (player, stick), 0.0
        self._transport.steer(player, stick)

    def _stick(self, player: str) -> complex:
        if pressed := sum({_KEYS[key] for key in self._keys}) or self._pads.dpad:
            return pressed
        if self.mouse:
            (cell, pixel), lane = self.mouse, self.mouse[0].casts[0].lane
            walker = lane.world.walkers.get(player)
            way = complex(*cell.to_ground(pixel)) - complex(*walker.position_at(lane.time)) if walker else 0j
            tilt = way / _FULL_PUSH
        else:
            tilt = self._pads.tilt
        stick = (
            tilt / abs(tilt) * min((abs(tilt) - DEAD_ZONE) / (1 - DEAD_ZONE), 1)
            if abs(tilt) > DEAD_ZONE
            else 0j
        )
        return complex(round(stick.real, 2), round(stick.imag, 2))
