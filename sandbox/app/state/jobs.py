"""Slow work that goes on while the window keeps running."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from sandbox.app.state.transport import WORK_BUDGET
from sandbox.files.errors import BadInput
from sandbox.lanes.slices import deadline_in, work_on

Result = TypeVar("Result")

_QUICK = 0.05
"""A job that ends within this many seconds is finished at once, with no progress message."""


class Job(NamedTuple):
    label: str
    future: Future[Any]
    then: Callable[[Any], object]
    failed: Callable[[BadInput], object] | None


@dataclass
class SlicedJob:
    """A generator that is run for a few milliseconds in each frame. A user's code must not run on a thread."""

    label: str
    steps: Iterator[None]


class Jobs:
    def __init__(self) -> None:
        self.pending: list[Job] = []
        """The jobs for the thread, which runs them in order. They must touch none of the window's state."""
        self.sliced: dict[object, SlicedJob] = {}
        """The time-sliced jobs, by owner. A new one replaces its owner's last."""
        self._thread = ThreadPoolExecutor(1)
        sys.setswitchinterval(0.0005)  # by default, each SDL call would wait 5 ms to get the GIL back

    @property
    def doing(self) -> str:
        """The label of the work in progress, or "" if there is none."""
        labels = [job.label for job in self.pending] + [job.label for job in self.sliced.values()]
        return labels[0] if labels else ""

    def tick(self) -> None:
        for owner, job in list(self.sliced.items()):
            # A job is taken out while it runs, so that an error ends it.
            if self.sliced.pop(owner, None) and not work_on(job.steps, deadline_in(WORK_BUDGET)):
                self.sliced[owner] = job

    def run(
        self,
        label: str,
        work: Callable[[], Result],
        then: Callable[[Result], object],
        failed: Callable[[BadInput], object] | None = None,
    ) -> None:
        """Queue `work`. Its result goes to `then`, or its BadInput to `failed`, on the window's thread."""
        job = Job(label, self._thread.submit(work), then, failed)
        self.pending.append(job)
        wait([job.future], _QUICK)
        self.finish()

    def finish(self) -> bool:
        """Deliver the results of finished jobs, and return whether there were any."""
        before = list(self.pending)
        while self.pending and self.pending[0].future.done():
            job = self.pending.pop(0)
            error = job.future.exception()
            if job.failed and isinstance(error, BadInput):
                job.failed(error)
            else:
                job.then(job.future.result())
        return self.pending != before
