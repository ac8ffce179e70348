"""Presenting a lesson, step by step."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from sandbox.coroutines import Behaviour, Scheduler, Signal
from sandbox.scene.model import LessonStep
from sandbox.world.length import natural_length

if TYPE_CHECKING:
    from sandbox.app.session import Session

PAUSE_BEFORE_REPEAT = 1.0


class Lesson:
    def __init__(self, session: Session, index: int = 0) -> None:
        self.index = index
        self.page = Signal("page")
        """Fire it with the number of steps to go on by."""
        self._session = session

    @property
    def steps(self) -> list[LessonStep]:
        return self._session.document.source.scene.step

    @property
    def caption(self) -> str:
        return self.steps[self.index].caption if self.index < len(self.steps) else ""

    def begin(self) -> None:
        Scheduler().start(self._present())

    def repeat(self, start: float, end: float) -> None:
        self._session.repeats_from = start
        self._session.playback.loop = start, max(start, end) + PAUSE_BEFORE_REPEAT

    def _present(self) -> Behaviour:
        while True:
            self._play_step()
            pages = yield self.page
            self.index = max(min(self.index + pages, len(self.steps) - 1), 0)

    def _play_step(self) -> None:
        """Up to its `until`, and wait. One with no end is for trying things, so it repeats."""
        session, playback, step = self._session, self._session.playback, self.steps[self.index]
        start = 0.0
        for earlier in self.steps[: self.index + 1]:
            start = start if earlier.start is None else earlier.start
            start = start if earlier is step else max(start, earlier.until or 0.0)
        session.begin_step()
        playback.seek(start)
        playback.playing, playback.stop_at, playback.loop = (
            True,
            math.inf if step.until is None else step.until,
            None,
        )
        endless = any(walker.loop or walker.behaviour for walker in playback.specs[0].scene.walker.values())
        if step.until is None and not (endless and session.source.scene.seconds is None):
            self.repeat(start, max(map(natural_length, playback.specs)))
        playback.tick(0.0, budget=0.2)
