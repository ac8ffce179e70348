"""Runs generators as coroutines, which are resumed at exact times on one thread."""

from sandbox.coroutines.clock import SAME_INSTANT, Clock
from sandbox.coroutines.errors import CoroutineError
from sandbox.coroutines.groups import all_of, race
from sandbox.coroutines.signals import Signal
from sandbox.coroutines.task import Behaviour, Task
from sandbox.coroutines.timers import until, wait, wait_till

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
