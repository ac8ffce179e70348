"""An awaitable with which one behaviour wakes others."""

from typing import Any

from sandbox.coroutines.task import Awaitable, Task


class Signal(Awaitable):
    """`value = yield signal` resumes at the next `signal.fire(value)`. Earlier fires are not remembered."""

    __slots__ = ("_name", "_waiters")

    def __init__(self, name: str = "") -> None:
        self._name = name
        self._waiters: dict[Task, None] = {}  # a set that keeps its order

    def fire(self, value: Any = None) -> None:
        """Wake the tasks that are waiting, in the order in which they began to wait.

        If a behaviour calls this, they resume when it yields. Otherwise they resume before this returns.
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
