"""Stops a submission's process when it has used up its time or its memory."""

import time
from contextlib import suppress

import psutil

from sandbox.files.text import MEGABYTE

MEMORY_LIMIT = 1024 * MEGABYTE
_POLL = 0.1
_ASLEEP = 0.5
"""A process that uses no CPU for this many seconds is asleep. One that only waits for its turn gets some by then."""


def supervise(child: psutil.Popen, seconds: float) -> str | None:
    """Wait for a process to end, and return None, or stop it and return why.

    Its time is its own work and its own sleep, so that a busy machine doesn't use it up.
    """
    worked = _usage(child)[0]
    slept = 0.0
    last_work = time.monotonic()
    allowed = worked + seconds  # under Wine, the count doesn't start from 0
    try:
        while True:
            with suppress(psutil.TimeoutExpired):
                child.wait(_POLL)
                return None
            cpu, memory = _usage(child)
            if memory > MEMORY_LIMIT:
                return (
                    f"It used over {MEMORY_LIMIT // MEGABYTE:,} MB of memory. Does a list grow without end?"
                )
            now = time.monotonic()
            if cpu > worked:
                worked = cpu
                last_work = now
            elif now - last_work >= _ASLEEP:
                slept = slept + now - last_work
                last_work = now
            if worked + slept > allowed:
                return f"It did not finish in {seconds:g} s. Does it sleep, or loop without a yield?"
    finally:
        for each in _family(child):
            with suppress(psutil.Error):
                each.kill()
        child.wait()


def _family(child: psutil.Process) -> list[psutil.Process]:
    """Return a process and those that it started. On Windows, a virtual environment's Python only starts another."""
    with suppress(psutil.Error):
        return [child, *child.children(recursive=True)]
    return []


def _usage(child: psutil.Process) -> tuple[float, int]:
    """Return the seconds of CPU and the bytes of memory that a process and its family have used."""
    cpu = 0.0
    memory = 0
    for each in _family(child):
        with suppress(psutil.Error):
            cpu = cpu + sum(each.cpu_times()[:2])
            memory = memory + each.memory_info().rss
    return cpu, memory
