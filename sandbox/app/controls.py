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
_JUMP_KEYS = {pygame.KSCAN_SPACE, pygame.KSCAN_W, pygame.KSCAN_UP}


class Controls:
    def __init__(self, scene: OpenScene, selection: Selection, transport: Transport, tuner: Tuner) -> None:
        self._scene, self._selection, self._transport, self._tuner = scene, selection, transport, tuner
        self.mouse: tuple[Cell, Point] | None = None
        """The stage and the pixel at which the mouse button is held, if it is."""
        self._keys: set[int] = set()
        self._pads = Gamepads()
        self._sent: tuple[str | None, complex] = None, 0j
        self._jumping = self._free = False
        self._since_sent = 0.0
        self._models_before: dict[str, str | None] = {}

    @property
    def player(self) -> str | None:
        """The name of the walker in focus, if he is a player in any lane."""
        name, catalogue = self._selection.actors[0], catalogue_of(self._scene.script)
        walkers = filter(None, (spec.scene.walker.get(name) for spec in self._scene.specs))
        inputs = (catalogue.model("walker", each.model).input for each in walkers)
        return name if Input.STICK in inputs else None

    @property
    def can_jump(self) -> bool:
        return self._selection.scene.view == "side" and self.player is not None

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

    def steers(self, event: Event, repeated: bool) -> bool:
        """Return whether a key press steers the player. With Shift or Ctrl, or while paused, it is a shortcut."""
        plain = not event.mod & (pygame.KMOD_SHIFT | pygame.KMOD_CTRL | pygame.KMOD_GUI)
        plain = plain and self._transport.playback.playing
        key = event.scancode
        known = (key in _KEYS and self.player is not None) or (key in _JUMP_KEYS and self.can_jump)
        if plain and known and not repeated:  # or holding the Space that played would record over the take
            self._keys.add(key)
        return plain and known

    def handle(self, event: Event) -> None:
        self._pads.handle(event)
        if event.type == pygame.KEYUP:
            self._keys.discard(event.scancode)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._keys, self.mouse = set(), None
            self._pads.release()
        if self.can_jump and self._jump_held != self._jumping:
            self.tick(0.0, self._free)  # at once, since the button may change again within this frame

    @property
    def _jump_held(self) -> bool:
        return bool(self._keys & _JUMP_KEYS) or self._pads.jump

    def tick(self, dt: float, free: bool) -> None:
        """Record the stick and the jump button if they have changed.

        Unless `free`, as in edit mode or under a menu, both count as released.
        """
        player, (steered, before) = self.player, self._sent
        if player:
            self._pads.listen()
        if steered and steered != player:
            self._send(steered, 0j, False)
            self._sent = steered, before = None, 0j
        self._free, live = free, free and self._transport.playback.playing
        stick = self._stick(player) if player and live else 0j
        jump = live and self.can_jump and self._jump_held
        self._since_sent += dt
        sudden = not stick or not before or abs(stick - before) > 0.5
        due = sudden or (abs(stick - before) >= _LEAST_CHANGE and self._since_sent >= _LEAST_PAUSE)
        if player and ((stick != before and due) or jump != self._jumping):
            self._send(player, stick, jump)

    def _send(self, player: str, stick: complex, jump: bool) -> None:
        self._sent, self._jumping, self._since_sent = (player, stick), jump, 0.0
        self._transport.steer(player, stick, jump)

    def _stick(self, player: str) -> complex:
        sideways = self.can_jump  # in side view, holding Up must not shorten the stick's x
        if pressed := sum({_KEYS.get(key, 0j) for key in self._keys}) or self._pads.dpad:
            return complex(pressed.real) if sideways else pressed
        if self.mouse:
            (cell, pixel), lane = self.mouse, self.mouse[0].casts[0].lane
            walker = lane.world.walkers.get(player)
            way = complex(*cell.to_ground(pixel)) - complex(*walker.position_at(lane.time)) if walker else 0j
            tilt = way / (_FULL_PUSH * lane.spec.scene.metre)
        else:
            tilt = self._pads.tilt
        tilt = complex(tilt.real) if sideways else tilt
        if abs(tilt) <= DEAD_ZONE:
            return 0j
        stick = tilt / abs(tilt) * min((abs(tilt) - DEAD_ZONE) / (1 - DEAD_ZONE), 1)
        return complex(round(stick.real, 2), round(stick.imag, 2))
