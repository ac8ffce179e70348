"""Awaitables that run several things at once, as children of the task that yields them."""

from types import GeneratorType

from sandbox.coroutines import errors
from sandbox.coroutines.task import Awaitable, Behaviour, Outcome, Task


def _just(awaitable: Awaitable) -> Behaviour:
    return (yield awaitable)


class Group(Awaitable):
    __slots__ = ("members",)

    def __init__(self, members: tuple[Behaviour | Awaitable, ...]) -> None:
        for member in members:
            if not isinstance(member, Awaitable | GeneratorType):
                raise errors.wrong_yield(member)
        self.members = members

    def verdict(self, children: list[Task], ended: Task, running: int) -> Outcome | None:
        """Return the group's outcome now that another child has ended, or None if the group goes on."""
        raise NotImplementedError

    def suspend(self, task: Task) -> Outcome | None:
        outcome: Outcome | None = None
        starting, running = True, len(self.members)

        def child_ended(child: Task) -> None:
            nonlocal outcome, running
            running, error = running - 1, child.error
            outcome = (None, error) if error else self.verdict(children, child, running)
            if outcome is None:
                return
            failures = [failure for other in children if not other.done and (failure := other.stop())]
            if failures and not error:
                outcome = None, failures[0]
            children.clear()  # they refer to this function, and cycles would set off the garbage collector
            if not starting and not task.done:
                task.resume(*outcome)

        behaviours = [_just(member) if isinstance(member, Awaitable) else member for member in self.members]
        children = [Task(task.clock, each, task.frames, child_ended, task) for each in behaviours]
        task.children = children
        for child in children:
            if not child.done:
                child.resume()
        starting = False
        if task.done:
            return None
        return outcome if self.members else ([], None)


class Race(Group):
    __slots__ = ()

    def verdict(self, children: list[Task], ended: Task, running: int) -> Outcome:
        return (children.index(ended), ended.result), None

    def __repr__(self) -> str:
        return "race"


class AllOf(Group):
    __slots__ = ()

    def verdict(self, children: list[Task], ended: Task, running: int) -> Outcome | None:
        return None if running else ([child.result for child in children], None)

    def __repr__(self) -> str:
        return "all_of"


def race(*entrants: Behaviour | Awaitable) -> Race:
    """`index, result = yield race(a, b)`: the earliest to finish wins.

    The losers are cancelled, and their `finally` blocks have run, before the parent goes on.
    """
    if not entrants:
        raise ValueError("race() needs something to wait for, as in `yield race(wait(1), signal)`.")
    return Race(entrants)


def all_of(*members: Behaviour | Awaitable) -> AllOf:
    """`results = yield all_of(a, b)` waits for all, and gives their results as a list."""
    return AllOf(members)
