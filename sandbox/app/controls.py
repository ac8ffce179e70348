"""Steering a player with the keyboard, a gamepad or the held mouse button. Keys are read by scancode."""

from collections import deque

import pygame
from pygame import Event

from sandbox.app.gamepads import GAMEPAD_EVENTS, Gamepads
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.state.selection import Selection
from sandbox.app.state.transport import Transport
from sandbox.motion.geometry import Point
from sandbox.scene.takes import Push
from sandbox.view.lanes_view import Cell

DEAD_ZONE = 0.18
_FULL_PUSH = 2.0
"""The distance from the player, in metres, at which the held mouse pushes the stick all the way."""
_LEAST_CHANGE = 0.03
_LEAST_PAUSE = 0.03
"""An analogue push is recorded only if it comes this many seconds after the last, and differs by `_LEAST_CHANGE`.

Recording a thumb's tremor would only make the take longer.
"""
_SUDDEN_CHANGE = 0.5
"""A change of the stick that is larger than this is no tremor, and is recorded at once."""
_STALL = 0.25
"""In a frame of more seconds than this, there is no telling when a key went down or came up."""
_KEYS = {
    **dict.fromkeys((pygame.KSCAN_W, pygame.KSCAN_UP), -1j),
    **dict.fromkeys((pygame.KSCAN_A, pygame.KSCAN_LEFT), -1 + 0j),
    **dict.fromkeys((pygame.KSCAN_S, pygame.KSCAN_DOWN), 1j),
    **dict.fromkeys((pygame.KSCAN_D, pygame.KSCAN_RIGHT), 1 + 0j),
}
_JUMP_KEYS = {pygame.KSCAN_SPACE, pygame.KSCAN_W, pygame.KSCAN_UP}
_ACTION_KEYS = {pygame.KSCAN_X, pygame.KSCAN_J}
"""One is for a right hand on the arrows, and the other for a left hand on WASD."""


class Controls:
    def __init__(self, scene: OpenScene, selection: Selection, transport: Transport) -> None:
        self._scene = scene
        self._selection = selection
        self._transport = transport
        self.mouse: tuple[Cell, Point] | None = None
        """The stage and the pixel at which the mouse button is held, if it is."""
        self._keys: set[int] = set()
        self._pads = Gamepads()
        self._unread: deque[Event] = deque()
        self._steered: str | None = None
        self._sent = Push(0.0, 0j)
        """What was last recorded for that player."""
        self._since_sent = 0.0

    @property
    def player(self) -> str | None:
        """The name of the walker in focus, if he is a player in any lane."""
        name = self._selection.actors[0]
        if self._scene.is_player(name):
            return name
        return None

    @property
    def can_jump(self) -> bool:
        return self._selection.scene.view == "side" and self.player is not None

    def steers(self, event: Event, repeated: bool) -> bool:
        """Return whether a key press steers the player. With Shift or Ctrl, or while paused, it is a shortcut."""
        plain = not event.mod & (pygame.KMOD_SHIFT | pygame.KMOD_CTRL | pygame.KMOD_GUI)
        plain = plain and self._transport.playback.playhead.playing
        key = event.scancode
        is_jump = key in _JUMP_KEYS and self.can_jump
        known = is_jump or ((key in _KEYS or key in _ACTION_KEYS) and self.player is not None)
        if plain and known and not repeated:  # or holding the Space that played would record over the take
            self._unread.append(event)
        return plain and known

    def handle(self, event: Event) -> None:
        if event.type in GAMEPAD_EVENTS or event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._unread.append(event)

    def tick(self, dt: float, overrun: float, free: bool) -> float:
        """Record the stick and the buttons if they have changed, and return the seconds that the frame lasts.

        Unless `free`, as in edit mode or under a menu, all count as released. While something is held, a slow
        frame counts in full, with its `overrun`, so that the push is as long in the take as it was under the hand.
        """
        stalled = dt + overrun > _STALL
        was_held = self._sent.is_held
        self._read_events(stalled)
        self._since_sent += dt
        self._record_changes(free and self._transport.playback.playhead.runs)
        if self._sent.is_held and (was_held or not stalled):
            return dt + overrun
        return dt

    def _read_events(self, stalled: bool) -> None:
        """Apply the events, but leave a button's second change for the next frame, so that a quick tap is seen.

        In a stall, a tap may have had any length, so it is left out.
        """
        changed = set()
        while self._unread:
            button = _button_of(self._unread[0])
            if button and button in changed and not stalled:
                return
            changed.add(button)
            self._apply(self._unread.popleft())

    def _apply(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._keys.add(event.scancode)
        elif event.type == pygame.KEYUP:
            self._keys.discard(event.scancode)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._keys.clear()
            self.mouse = None
            self._pads.release()
        else:
            self._pads.handle(event)

    def _record_changes(self, live: bool) -> None:
        player = self.player
        if self._steered and self._steered != player:
            self._send(self._steered, Push(0.0, 0j))
            self._steered = None
        if not player:
            return
        self._pads.listen()
        stick = self._stick(player) if live else 0j
        jump = live and self.can_jump and (bool(self._keys & _JUMP_KEYS) or self._pads.jump)
        action = live and (bool(self._keys & _ACTION_KEYS) or self._pads.action)
        if jump != self._sent.jump or action != self._sent.action or self._is_worth_recording(stick):
            self._send(player, Push(0.0, stick, jump, action))

    def _is_worth_recording(self, stick: complex) -> bool:
        change = abs(stick - self._sent.stick)
        if not stick or not self._sent.stick:
            return change > 0
        return change > _SUDDEN_CHANGE or (change >= _LEAST_CHANGE and self._since_sent >= _LEAST_PAUSE)

    def _send(self, player: str, push: Push) -> None:
        self._steered = player
        self._sent = push
        self._since_sent = 0.0
        self._transport.steer(player, push.stick, push.jump, push.action)

    def _stick(self, player: str) -> complex:
        sideways = self.can_jump  # in side view, holding Up must not shorten the stick's x
        pressed = sum({_KEYS.get(key, 0j) for key in self._keys}) or self._pads.dpad
        if pressed:
            return complex(pressed.real) if sideways else pressed
        if self.mouse:
            cell, pixel = self.mouse
            lane = self.mouse[0].casts[0].lane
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


def _button_of(event: Event) -> tuple[str, int] | None:
    """Return what tells apart the key, button or hat that an event changes, or None if it changes none."""
    if event.type in (pygame.KEYDOWN, pygame.KEYUP):
        return "key", event.scancode
    if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
        return "mapped button", event.button
    if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
        return "button", event.button
    if event.type == pygame.JOYHATMOTION:
        return "hat", 0
    return None
