"""A running behaviour: its stack of generators, its children, and how it ends."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from types import GeneratorType
from typing import TYPE_CHECKING, Any, TypeAlias

from sandbox.coroutines import errors

if TYPE_CHECKING:
    from sandbox.coroutines.scheduler import Scheduler

Behaviour: TypeAlias = Generator[Any, Any, Any]
Outcome: TypeAlias = tuple[Any, BaseException | None]
"""What a behaviour goes on with: a value, or an exception to raise at its `yield`."""
OnEnd: TypeAlias = Callable[["Task", BaseException | None], None]

RUNAWAY_RESUMES = 100_000
RUNAWAY_SECONDS = 1e-3
_ENDED = object()


class Word:
    """Something that a behaviour can yield."""

    __slots__ = ()

    def suspend(self, task: Task) -> Outcome | None:
        """Arrange for `task` to be resumed later, or return an outcome for it to go on with now."""
        raise NotImplementedError

    def abandon(self, task: Task) -> None:
        """Forget `task`, which was cancelled while it waited."""

    def __iter__(self) -> Behaviour:
        """`yield from word` means the same as `yield word`."""
        return (yield self)


class Task:
    """A started behaviour. Its public members are `done`, `result` and `cancel()`."""

    def __init__(
        self,
        scheduler: Scheduler,
        behaviour: Behaviour,
        on_end: OnEnd,
        parent: Task | None = None,
        late: bool = False,
    ) -> None:
        self.done = False
        self.result: Any = None
        self.scheduler = scheduler
        self.parent = parent
        self.children: list[Task] = []
        self.late = late
        self.waiting_for: Word | None = None
        """None while it waits for the next frame."""
        self.ran_at = scheduler.now
        self.ticket: int | None = None
        """Its booked wake-up. Any other that bears its name is void."""
        self._stack = [behaviour]
        self._on_end = on_end
        self._burst_end = scheduler.now + RUNAWAY_SECONDS
        self._burst_resumes = 0

    def cancel(self) -> None:
        """Stop it and its children, running their `finally` blocks, children first.

        A task that cancels itself stops at its next `yield`. Cancelling a finished task does nothing.
        """
        with self.scheduler.turn():
            self.scheduler.report(self, self.stop())

    def resume(self, value: Any = None, error: BaseException | None = None) -> None:
        """Run until it has to wait again."""
        self.ticket = None
        self.ran_at = now = self.scheduler.now
        if now > self._burst_end:
            self._burst_end, self._burst_resumes = now + RUNAWAY_SECONDS, 0
        stack = self._stack
        while stack:
            self._burst_resumes += 1
            if self._burst_resumes >= RUNAWAY_RESUMES:
                error = errors.runaway(RUNAWAY_RESUMES)
                if self._burst_resumes >= 2 * RUNAWAY_RESUMES:  # it keeps catching the error
                    self.stop()
                    break
            try:
                word = stack[-1].send(value) if error is None else stack[-1].throw(error)
            except StopIteration as returned:
                word, value, error = _ENDED, returned.value, None
            except self.scheduler.task_errors as raised:
                word, value, error = _ENDED, None, raised

            if self.done:  # it was cancelled while it ran
                self.scheduler.report(self, error if word is _ENDED else None)
                self.scheduler.report(self, self._cancelled_root().stop())
                return
            if isinstance(word, Word):
                self.waiting_for = word
                if (outcome := word.suspend(self)) is None:
                    return
                value, error = outcome
            elif word is None:
                self.waiting_for, self._burst_resumes = None, 0
                self.scheduler.book_frame(self)
                return
            elif word is _ENDED:
                stack.pop()
            elif isinstance(word, GeneratorType):
                stack.append(word)
                value, error = None, None
            else:
                value, error = None, errors.wrong_yield(word)
        self.done, self.result = True, value
        self._on_end(self, error)

    def stop(self) -> BaseException | None:
        """Cancel it, and return the first error that its cleaning up raised."""
        family = list(self.children_first())
        for task in family:
            task.done = True
            task.ticket = None
        if any(generator.gi_running for task in family for generator in task.generators()):
            return None  # Python can't close a running generator; `resume` comes back when it yields.
        self.scheduler.tidy()
        failures = [failure for task in family for failure in task._clean_up()]
        return failures[0] if failures else None

    def generators(self) -> Iterator[GeneratorType[Any, Any, Any]]:
        """Its suspended generators, outermost first, through every `yield from`."""
        for behaviour in self._stack:
            generator: object = behaviour
            while isinstance(generator, GeneratorType):
                yield generator
                generator = generator.gi_yieldfrom

    def _clean_up(self) -> Iterator[BaseException]:
        if self.waiting_for is not None:
            self.waiting_for.abandon(self)
        generators = list(self.generators())
        self.waiting_for, self.children = None, []
        self._stack.clear()
        for generator in reversed(generators):
            try:
                generator.close()
            except self.scheduler.task_errors as error:
                frame = generator.gi_frame  # it keeps its frame only if it yielded
                if frame is None:
                    yield error
                else:
                    yield errors.yield_in_cleanup(f"{frame.f_code.co_filename}, line {frame.f_lineno}")

    def children_first(self) -> Iterator[Task]:
        for child in self.children:
            yield from child.children_first()
        yield self

    def _cancelled_root(self) -> Task:
        return self.parent._cancelled_root() if self.parent and self.parent.done else self
