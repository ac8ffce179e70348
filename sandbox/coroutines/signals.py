"""A word that waits for someone else."""

from typing import Any

from sandbox.coroutines.task import Awaitable, Task


class Signal(Awaitable):
    """`value = yield signal` goes on at the instant of `signal.fire(value)`. It remembers nothing."""

    __slots__ = ("_name", "_waiters")

    def __init__(self, name: str = "") -> None:
        self._name = name
        self._waiters: dict[Task, None] = {}  # a set that keeps its order

    def fire(self, value: Any = None) -> None:
        """Wake all who wait now, in the order in which they began to.

        Called from a behaviour, they go on when it yields; called from outside, before this returns.
        """
        if not self._waiters:
            return
        waiters, self._waiters = self._waiters, {}
        for task in waiters:
            task.clock.book(task, 0.0, value)
        for task in waiters:
            task.clock.run_until(task.clock.now)

    def suspend(self, task: Task) -> None:
        self._waiters[task] = None

    def abandon(self, task: Task) -> None:
        self._waiters.pop(task, None)

    def __repr__(self) -> str:
        return f"signal {self._name}".strip()
