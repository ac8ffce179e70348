"""What walkers and pets have in common."""

from __future__ import annotations

import os
import traceback
from pathlib import Path
from types import FrameType
from typing import Any

from sandbox.coroutines import Behaviour, Scheduler, Task
from sandbox.motion.geometry import Point
from sandbox.motion.tracks import Track

_NOT_THE_USERS = (
    f"{Path(__file__).parent.parent}{os.sep}",
    f"{Path(traceback.__file__).parent}{os.sep}",
    "<",
)


class Actor:
    def __init__(self, name: str, scheduler: Scheduler, failures: list[str]) -> None:
        self.name = name
        self.scheduler = scheduler
        self.tasks: list[Task] = []
        self.speech: Track[str] = Track("")
        self.histories: list[Track[Any]] = [self.speech]
        self.script: Task | None = None
        self.failed_in: FrameType | None = None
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
    def own_tasks(self) -> list[Task]:
        """Those worth showing: its behaviour if it has one, and else all that move it."""
        return [self.script] if self.script else self.tasks

    @property
    def last_resumed(self) -> float:
        return max((each.ran_at for task in self.own_tasks for each in task.children_first()), default=0.0)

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
            self.failed_in = _users_frame(error)[0]
            self._failures.append(f"{self.name} stopped at {self.scheduler.now:.3f} s: {describe(error)}")


def _users_frame(error: BaseException) -> tuple[FrameType | None, int]:
    """The last frame of the user's own code that the error passed through, and its line."""
    theirs = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith(_NOT_THE_USERS)
    ]
    return theirs[-1] if theirs else (None, 0)


def describe(error: BaseException) -> str:
    frame, line = _users_frame(error)
    where = f"{frame.f_code.co_filename}, line {line}: " if frame else ""
    return f"{where}{type(error).__name__}: {error}"
