"""The clock: it runs what is due in the order of time, and then the frame."""

from __future__ import annotations

import itertools
import math
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from heapq import heapify, heappop, heappush
from pathlib import Path
from types import GeneratorType
from typing import Any

from sandbox.coroutines import errors
from sandbox.coroutines.task import Behaviour, OnEnd, Task

SAME_INSTANT = 1e-9
"""What is due this soon after a frame runs in it, so that rounding never moves an event by a frame."""


def add_exactly(time: float, residue: float, seconds: float) -> tuple[float, float]:
    """`time + residue + seconds` as the nearest float and what that rounded away, so sums never drift."""
    total = time + seconds
    added = total - time
    residue += (time - (total - added)) + (seconds - added)
    nearest = total + residue
    return nearest, residue - (nearest - total)


class Scheduler:
    """Runs behaviours. Its public members are `start`, `advance` and `now`.

    An exception that no behaviour catches ends its own task only. It is raised, with its traceback, by
    the call that ran it, once the other tasks have had their turn.
    """

    task_errors: tuple[type[BaseException], ...] = (Exception,)
    """What ends one task. Anything else, such as Ctrl-C, passes straight out of the scheduler."""

    def __init__(self) -> None:
        self.now = 0.0
        self._residue = 0.0
        self._frame_time = self._frame_residue = 0.0
        self._agenda: list[tuple[float, int, float, Task, Any]] = []
        self._tickets = itertools.count()  # they also keep what is due at one instant in order
        self._tidy_at = 64
        self._early: list[tuple[Task, int]] = []  # those who wait for the next frame, with their tickets
        self._late: list[tuple[Task, int]] = []
        self._failures: list[BaseException] = []
        self._busy = False

    def start(self, behaviour: Behaviour) -> Task:
        """Run `behaviour` now, up to its first `yield`. The task has no parent, wherever it is started."""
        return self.launch(behaviour, late=False)

    def advance(self, dt: float) -> None:
        """Make one frame, `dt` seconds after the last."""
        if not 0 <= dt < math.inf:
            raise ValueError(f"dt must be a finite number of seconds, 0 or more, not {dt}")
        self.advance_to(*add_exactly(self._frame_time, self._frame_residue, float(dt)))

    def launch(self, behaviour: Behaviour, late: bool, on_end: OnEnd | None = None) -> Task:
        """`start`, with choices: late tasks run last in each frame, and `on_end` takes an uncaught error."""
        if not isinstance(behaviour, GeneratorType):
            raise errors.not_a_behaviour(behaviour)
        task = Task(self, behaviour, on_end or self.report, late=late)
        with self.turn():
            task.resume()
        return task

    def advance_to(self, time: float, residue: float = 0.0) -> None:
        """Make one frame at an absolute time."""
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
        """Run what is due up to `time`, with no frame."""
        with self.turn():
            self._run_due(time)

    def settle(self) -> None:
        """Run what is due now, unless a task is running: then it runs when that one yields."""
        if not self._busy:
            self.run_until(self.now)

    def next_due(self) -> float:
        agenda = self._agenda
        while agenda and agenda[0][3].ticket != agenda[0][1]:
            heappop(agenda)
        return agenda[0][0] if agenda else math.inf

    def wants_frames(self) -> bool:
        return bool(self._early or self._late)

    def split_frame(self, task: Task) -> None:
        """If `task` waits for the next frame, give it the part of that frame that has passed."""
        if task.waiting_for is None and not task.done and task.ran_at < self.now:
            with self.turn():
                task.resume(self.now - task.ran_at)

    def book(self, task: Task, seconds: float, value: Any) -> None:
        # add_exactly, written out: this is the path of every wait.
        now = self.now
        total = now + seconds
        added = total - now
        residue = self._residue + ((now - (total - added)) + (seconds - added))
        due = total + residue
        task.ticket = ticket = next(self._tickets)
        heappush(self._agenda, (due, ticket, residue - (due - total), task, value))

    def book_at(self, task: Task, due: float, value: Any) -> None:
        task.ticket = ticket = next(self._tickets)
        heappush(self._agenda, (due, ticket, 0.0, task, value))

    def tidy(self) -> None:
        """Now and then, drop the void wake-ups that cancelled tasks leave, perhaps far ahead."""
        agenda = self._agenda
        if len(agenda) > self._tidy_at:
            agenda[:] = [entry for entry in agenda if entry[3].ticket == entry[1]]
            heapify(agenda)
            self._tidy_at = 2 * len(agenda) + 64

    def book_frame(self, task: Task) -> None:
        task.ticket = ticket = next(self._tickets)
        (self._late if task.late else self._early).append((task, ticket))

    def report(self, task: Task, error: BaseException | None) -> None:
        """Keep an error that has no parent to reach, for the end of this turn."""
        if error is not None:
            self._failures.append(error)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Work on tasks. The outermost turn ends by running what that made due, and raising failures."""
        if self._busy:
            yield
            return
        self._busy = True
        try:
            yield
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

    def _run_frame(self, waiters: list[tuple[Task, int]], previous_frame: float) -> None:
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
