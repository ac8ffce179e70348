"""Notes which lines of an object's methods have just run, so that a listing can light them.

A coroutine needs none of this, since it is paused on a line. An `update()` or a callback has returned by the
time that a frame is drawn.
"""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeAlias

from sandbox.scripts.verbs import Me

SourcePlace: TypeAlias = tuple[str, int]
"""A file, and the number of a line in it."""

AFTERGLOW = 0.1
"""A line stays lit for this many seconds, since one that runs in a single frame would hardly be seen."""


class RunningLines:
    def __init__(self, me: Me, owner: object) -> None:
        self.owner = owner
        self._me = me
        self._ran_at: dict[SourcePlace, float] = {}
        self._called_at = 0.0

    @property
    def lit(self) -> set[SourcePlace]:
        """The lines of the latest call, and any others that ran a moment ago."""
        since = min(self._called_at, self._me.now - AFTERGLOW)
        return {place for place, time in self._ran_at.items() if time >= since}

    def call(self, method: Callable[..., object], *arguments: object) -> None:
        """Call one of the owner's methods, and note the lines that run."""
        self._called_at = self._me.now
        debugger = sys.gettrace()
        sys.settrace(self._trace)
        try:
            method(*arguments)
        finally:
            sys.settrace(debugger)

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "call" and frame.f_locals.get("self") is not self.owner:
            return None
        if event == "line":
            self._ran_at[frame.f_code.co_filename, frame.f_lineno] = self._called_at
        return self._trace
