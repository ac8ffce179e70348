"""Passes an actor's motion on to its followers."""

from collections import deque
from typing import NamedTuple

from sandbox.coroutines.task import Outcome, Task
from sandbox.coroutines.timers import WaitTill
from sandbox.motion.pieces import Motion
from sandbox.motion.polynomials import Terms

INTERRUPTED = object()


class Sighting(NamedTuple):
    motion: Motion
    velocity: Terms = ()
    """The leader's true velocity, if `motion` holds him still between two ticks."""


class Inbox:
    """The motion that one follower has not read yet. A frame may bring several pieces at once."""

    def __init__(self, first: Sighting) -> None:
        self.unread = deque([first])
        self.reader: Task | None = None

    def put(self, sighting: Sighting) -> None:
        if self.unread and self.unread[-1].motion.start >= sighting.motion.start:
            self.unread.pop()  # it was replaced at the instant that it began
        self.unread.append(sighting)
        if (task := self.reader) and isinstance(task.waiting_for, _TillNews):
            self.reader = None  # booking it again would put it behind tasks that read its target
            task.clock.book(task, 0.0, INTERRUPTED)
            task.clock.tidy()
            task.clock.run_until(task.clock.now)

    def take(self) -> Sighting:
        return self.unread.popleft()

    def wait_till(self, time: float) -> WaitTill:
        """Wait until a time, or give `INTERRUPTED` as soon as there is unread motion."""
        return _TillNews(time, self)


class _TillNews(WaitTill):
    """A race between a time and an inbox. It starts no tasks, because a follower runs one for every piece."""

    __slots__ = ("_inbox",)

    def __init__(self, time: float, inbox: Inbox) -> None:
        self.time, self._inbox = time, inbox

    def suspend(self, task: Task) -> Outcome | None:
        self._inbox.reader = task
        if self._inbox.unread and self.time > task.clock.now:
            return INTERRUPTED, None
        return super().suspend(task)


class Feed:
    """One actor's outgoing motion, which goes to the inbox of each of its followers."""

    def __init__(self, first: Motion) -> None:
        self.latest = Sighting(first)
        self.inboxes: list[Inbox] = []

    def subscribe(self) -> Inbox:
        self.inboxes.append(inbox := Inbox(self.latest))
        return inbox

    def publish(self, motion: Motion, velocity: Terms = ()) -> None:
        self.latest = Sighting(motion, velocity)
        for inbox in self.inboxes:
            inbox.put(self.latest)
