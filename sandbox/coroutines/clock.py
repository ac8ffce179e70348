"""The clock, which resumes the tasks that are due in order of time, and then those that wait for a frame."""

import itertools
import math
import traceback
from collections.abc import Callable
from heapq import heapify, heappop, heappush
from pathlib import Path
from typing import Any, Protocol

from sandbox.coroutines import errors

SAME_INSTANT = 1e-9
"""A task due this many seconds after a frame runs in that frame, so rounding never delays it by a frame."""


class Sleeper(Protocol):
    ran_at: float
    ticket: int | None
    """The id of the task's scheduled wake-up. A wake-up with any other ticket is stale."""

    def resume(self, value: Any) -> None: ...


def add_exactly(time: float, residue: float, seconds: float) -> tuple[float, float]:
    """Return `time + residue + seconds` as the nearest float and its rounding error, so that sums never drift."""
    total = time + seconds
    added = total - time
    residue += (time - (total - added)) + (seconds - added)
    nearest = total + residue
    return nearest, residue - (nearest - total)


class Clock:
    """Keeps scene time and the queue of wake-ups. Only `frame` and `run_until` make time pass."""

    def __init__(self, task_errors: tuple[type[BaseException], ...] = (Exception,)) -> None:
        """An exception in `task_errors` ends only its own task. Any other, such as Ctrl-C, propagates at once."""
        self.now = 0.0
        self.task_errors = task_errors
        self._residue = 0.0
        self._frame_time = self._frame_residue = 0.0
        self._agenda: list[tuple[float, int, float, Sleeper, Any]] = []
        self._tickets = itertools.count()  # tickets also order the wake-ups that share a time
        self._tidy_at = 64
        self._early: list[tuple[Sleeper, int]] = []  # tasks that wait for the next frame, with their tickets
        self._late: list[tuple[Sleeper, int]] = []
        self._failures: list[BaseException] = []
        self._busy = False

    def after_last_frame(self, dt: float) -> tuple[float, float]:
        return add_exactly(self._frame_time, self._frame_residue, dt)

    def frame(self, time: float, residue: float = 0.0) -> None:
        """Resume the tasks that are due up to `time`, and then those that wait for a frame."""
        if self._busy:
            raise errors.CoroutineError("A behaviour can't advance its scheduler. Write `yield wait(dt)`.")
        agenda = self._agenda
        if not (self._early or self._late or (agenda and agenda[0][0] <= time + SAME_INSTANT)):
            self.now = self._frame_time = time  # most frames of exact motion: there is nothing to do
            self._residue = self._frame_residue = residue
            return
        previous_frame, self._frame_time, self._frame_residue = self._frame_time, time, residue
        self._busy = True
        try:
            self._run_due(time + SAME_INSTANT)
            for waiters in (self._early, self._late):
                if waiters:
                    self._run_frame(waiters, previous_frame)
            self.now, self._residue = time, residue
        finally:
            self._busy = False
        if self._failures:
            self._raise_failure()

    def run_until(self, time: float) -> None:
        """Resume the tasks that are due up to `time`, with no frame. From inside a task, they wait until it yields."""
        if not self._busy:
            self.turn(self._run_due, time)

    def next_due(self) -> float:
        agenda = self._agenda
        while agenda and agenda[0][3].ticket != agenda[0][1]:
            heappop(agenda)
        return agenda[0][0] if agenda else math.inf

    def wants_frames(self) -> bool:
        return bool(self._early or self._late)

    def book(self, task: Sleeper, seconds: float, value: Any) -> None:
        due, residue = add_exactly(self.now, self._residue, seconds)
        task.ticket = ticket = next(self._tickets)
        heappush(self._agenda, (due, ticket, residue, task, value))

    def book_at(self, task: Sleeper, due: float, value: Any) -> None:
        task.ticket = ticket = next(self._tickets)
        heappush(self._agenda, (due, ticket, 0.0, task, value))

    def tidy(self) -> None:
        """Drop the stale wake-ups of cancelled tasks, once the queue has doubled in size."""
        agenda = self._agenda
        if len(agenda) > self._tidy_at:
            agenda[:] = [entry for entry in agenda if entry[3].ticket == entry[1]]
            heapify(agenda)
            self._tidy_at = 2 * len(agenda) + 64

    def book_frame(self, task: Sleeper, late: bool) -> None:
        task.ticket = ticket = next(self._tickets)
        (self._late if late else self._early).append((task, ticket))

    def report(self, error: BaseException | None) -> None:
        """Keep an error that no parent task can catch, to raise it when the outermost `turn` ends."""
        if error is not None:
            self._failures.append(error)

    def turn(self, action: Callable[..., object], *arguments: Any) -> None:
        """Call `action`, which runs tasks. The outermost call then resumes what became due, and raises any failures."""
        if self._busy:
            action(*arguments)
            return
        self._busy = True
        try:
            action(*arguments)
            self._run_due(self.now)
        finally:
            self._busy = False
        if self._failures:
            self._raise_failure()

    def _run_due(self, limit: float) -> None:
        agenda = self._agenda
        while agenda and agenda[0][0] <= limit:
            due, ticket, residue, task, value = heappop(agenda)
            if task.ticket == ticket:
                self.now, self._residue = due, residue
                task.resume(value)

    def _run_frame(self, waiters: list[tuple[Sleeper, int]], previous_frame: float) -> None:
        time, residue = self._frame_time, self._frame_residue
        batch = waiters.copy()
        waiters.clear()
        for task, ticket in batch:
            if task.ticket != ticket:
                continue
            if task.ran_at > previous_frame and task.ran_at >= time - SAME_INSTANT:
                waiters.append((task, ticket))  # it has run in this frame already
                continue
            self.now, self._residue = time, residue
            task.resume(max(0.0, time - task.ran_at))
            self._run_due(time + SAME_INSTANT)

    def _raise_failure(self) -> None:
        first, *others = failures = self._failures
        self._failures = []
        for failure in failures:
            frames = traceback.extract_tb(failure.__traceback__)
            theirs = [frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent]
            if theirs:
                failure.add_note(f"in {theirs[-1].name}() at {theirs[-1].filename}, line {theirs[-1].lineno}")
        for other in others:
            first.add_note("Another task failed too: " + "".join(traceback.format_exception_only(other)))
        raise first
