"""Runs Python generators as coroutines, which are resumed at exact times on one thread.

A behaviour is a generator. It yields an awaitable, such as `wait(0.5)`, to say when it should go on.
Read the files in this order:

- `scheduler.py` is what a game calls: start a behaviour, and advance by a frame.
- `task.py` runs one behaviour from each `yield` to the next, and cancels it.
- `clock.py` keeps the time, and resumes each task when it is due.
- `awaitables.py` has what a behaviour can wait for: `wait`, `until`, `Signal`, `race` and `all_of`.
- `errors.py` has the messages for mistakes in a behaviour, and `forgotten.py` finds a missing `yield`.
"""

from sandbox.coroutines.awaitables import Signal, all_of, race, until, wait, wait_till
from sandbox.coroutines.clock import SAME_INSTANT, Clock
from sandbox.coroutines.errors import CoroutineError
from sandbox.coroutines.task import Behaviour, Task

__all__ = [
    "SAME_INSTANT",
    "Behaviour",
    "Clock",
    "CoroutineError",
    "Signal",
    "Task",
    "all_of",
    "race",
    "until",
    "wait",
    "wait_till",
]
