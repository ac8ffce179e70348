"""Slow work that touches none of the window's state, done on a thread so that the window keeps running."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple, TypeVar

from sandbox.files.errors import BadInput

Result = TypeVar("Result")

_QUICK = 0.05
"""A job that ends within this many seconds is finished at once, with no progress message."""


class Job(NamedTuple):
    label: str
    future: Future[Any]
    then: Callable[[Any], object]
    failed: Callable[[BadInput], object] | None


class Jobs:
    """Runs jobs one at a time, in order."""

    def __init__(self) -> None:
        self.pending: list[Job] = []
        self._thread = ThreadPoolExecutor(1)
        sys.setswitchinterval(0.0005)  # by default, each SDL call would wait 5 ms to get the GIL back

    def run(
        self,
        label: str,
        work: Callable[[], Result],
        then: Callable[[Result], object],
        failed: Callable[[BadInput], object] | None = None,
    ) -> None:
        """Queue `work`. Its result goes to `then`, or its BadInput to `failed`, on the window's thread."""
        self.pending.append(job := Job(label, self._thread.submit(work), then, failed))
        wait([job.future], _QUICK)
        self.finish()

    def finish(self) -> bool:
        """Deliver the results of finished jobs, and return whether there were any."""
        before = list(self.pending)
        while self.pending and self.pending[0].future.done():
            job = self.pending.pop(0)
            if job.failed and isinstance(error := job.future.exception(), BadInput):
                job.failed(error)
            else:
                job.then(job.future.result())
        return self.pending != before
