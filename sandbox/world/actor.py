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
        self.script: Task | None = None
        self._failures = failures

    def position_at(self, time: float) -> Point:
        raise NotImplementedError

    def speed_at(self, time: float) -> float:
        raise NotImplementedError

    def facing_at(self, time: float) -> float:
        raise NotImplementedError

    def state_at(self, time: float) -> str:
        raise NotImplementedError

    @property
    def last_resumed(self) -> float:
        """When any of its tasks last ran."""
        return max((each.ran_at for task in self.tasks for each in task.children_first()), default=0.0)

    def start(self, behaviour: Behaviour, late: bool = False) -> Task:
        """Run a behaviour of this actor. An error in it is reported, and touches no other actor."""
        task = self.scheduler.launch(behaviour, late, self._task_ended)
        self.tasks = [each for each in (*self.tasks, task) if not each.done]
        return task

    def forget_before(self, time: float) -> None:
        for history in self.histories:
            history.forget_before(time)

    def _task_ended(self, task: Task, error: BaseException | None) -> None:
        if error is not None:
            self._failures.append(f"{self.name} stopped at {self.scheduler.now:.3f} s: {describe(error)}")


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
