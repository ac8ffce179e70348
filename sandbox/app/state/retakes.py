"""Undoing a new take. Takes are no part of the scene until they are saved, so its own undo doesn't have them."""

from typing import NamedTuple

from sandbox.app.state.open_scene import OpenScene
from sandbox.lanes.playback import Playback
from sandbox.scene.overrides import Data
from sandbox.scene.takes import Push


class _Earlier(NamedTuple):
    data: Data
    """The scene then: its later edits are undone first."""
    takes: dict[str, list[Push]]


class Retakes:
    def __init__(self, scene: OpenScene, playback: Playback) -> None:
        self._scene, self._playback = scene, playback
        self._undo: list[_Earlier] = []
        self._redo: list[_Earlier] = []

    @property
    def can_undo(self) -> bool:
        return self._is_next(self._undo) or self._scene.document.can_undo

    @property
    def can_redo(self) -> bool:
        return self._is_next(self._redo) or self._scene.document.can_redo

    def remember(self) -> None:
        self._undo, self._redo = [*self._undo[-20:], self._now()], []

    def undo(self) -> None:
        self._travel(self._undo, self._redo) if self._is_next(self._undo) else self._scene.undo()

    def redo(self) -> None:
        self._travel(self._redo, self._undo) if self._is_next(self._redo) else self._scene.redo()

    def _now(self) -> _Earlier:
        takes = {player: list(take) for player, take in self._playback.takes.items()}
        return _Earlier(self._scene.document.source.data, takes)

    def _is_next(self, stack: list[_Earlier]) -> bool:
        return bool(stack) and stack[-1].data is self._scene.document.source.data

    def _travel(self, back: list[_Earlier], forth: list[_Earlier]) -> None:
        self._playback.seek(self._playback.clock)  # it lets go of the stick
        forth.append(self._now())
        self._playback.takes = back.pop().takes
        self._playback.set_played(self._playback.played)
