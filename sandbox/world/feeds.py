"""Passes an actor's motion on to its followers."""

from collections import deque
from typing import NamedTuple

from sandbox.coroutines import Behaviour, Signal
from sandbox.motion.pieces import Motion
from sandbox.motion.polynomials import Terms


class Sighting(NamedTuple):
    motion: Motion
    velocity: Terms = ()
    """The leader's true velocity, if `motion` holds him still between two ticks."""


class Inbox:
    """The motion that one follower has not read yet. A frame may bring several pieces at once."""

    def __init__(self, first: Sighting) -> None:
        self._unread = deque([first])
        self._arrived = Signal("moved")

    def put(self, sighting: Sighting) -> None:
        if self._unread and self._unread[-1].motion.start >= sighting.motion.start:
            self._unread.pop()  # it was replaced at the instant that it began
        self._unread.append(sighting)
        self._arrived.fire()

    def take(self) -> Sighting:
        return self._unread.popleft()

    def news(self) -> Behaviour:
        """Wait until the inbox has unread motion."""
        while not self._unread:
            yield self._arrived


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
