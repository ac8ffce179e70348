"""What walkers and pets have in common."""

from __future__ import annotations

import traceback
from pathlib import Path
from typing import Any

from sandbox.coroutines import Behaviour, Scheduler, Task
from sandbox.motion.geometry import Point
from sandbox.motion.tracks import Track

_PACKAGE = Path(__file__).resolve().parent.parent


class Actor:
    def __init__(self, name: str, scheduler: Scheduler, failures: list[str]) -> None:
        self.name = name
        self.scheduler = scheduler
        self.tasks: list[Task] = []
        self.speech: Track[str] = Track("")
        self.histories: list[Track[Any]] = [self.speech]
        self.failed = False
        self._failures = failures

    def position_at(self, time: float) -> Point:
        raise NotImplementedError

    def speed_at(self, time: float) -> float:
        raise NotImplementedError

    def facing_at(self, time: float) -> float:
        raise NotImplementedError

    def state_at(self, time: float) -> str:
        raise NotImplementedError

    def start(self, behaviour: Behaviour, late: bool = False) -> Task:
        """Run a behaviour of this actor. An error in it is reported, and stops this actor only."""
        task = self.scheduler.launch(behaviour, late, self._task_ended)
        self.tasks = [each for each in (*self.tasks, task) if not each.done]
        return task

    def forget_before(self, time: float) -> None:
        for history in self.histories:
            history.forget_before(time)

    def stop(self) -> None:
        """Come to rest after a failure."""

    def _task_ended(self, task: Task, error: Exception | None) -> None:
        if error is not None:
            self._failures.append(f"{self.name} stopped at {self.scheduler.now:.3f} s: {describe(error)}")
            if not self.failed:
                self.failed = True
                self.stop()


def describe(error: BaseException) -> str:
    """The error, after the last line of the user's own code that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [
        frame
        for frame in frames
        if _PACKAGE not in Path(frame.filename).parents and not frame.filename.startswith(_LIBRARIES)
    ]
    where = f"{theirs[-1].filename}, line {theirs[-1].lineno}: " if theirs else ""
    return f"{where}{type(error).__name__}: {error}"


_LIBRARIES = (str(Path(traceback.__file__).parent), "<")
