"""Stand-ins for an engine's movement and timers, which take an order and carry it out in the background."""

from collections.abc import Callable
from typing import TypeAlias

from sandbox.coroutines import Behaviour, Signal, race, wait
from sandbox.coroutines.task import Awaitable
from sandbox.motion.geometry import Point
from sandbox.scripts.verbs import Me

Callback: TypeAlias = Callable[[], object] | None


class Timer:
    """Carries out one order at a time. A new order replaces the one before, and its callback too."""

    def __init__(self) -> None:
        self.busy: Behaviour | Awaitable | None = None
        self.finished, self._ordered = Signal("finished"), Signal("an order")
        self._then: Callback = None

    def pause(self, seconds: float, then: Callback) -> None:
        self._order(wait(seconds), then)

    def stop(self) -> None:
        self._order(None, None)

    def run(self) -> Behaviour:
        while True:
            order = self.busy
            yield race(order, self._ordered) if order else self._ordered
            if order and order is self.busy:
                self.busy = None
                self.finished.fire()
                if self._then:
                    self._then()

    def _order(self, order: Behaviour | Awaitable | None, then: Callback) -> None:
        self.busy, self._then = order, then
        self._ordered.fire()


class Legs(Timer):
    def __init__(self, me: Me) -> None:
        super().__init__()
        self._me = me
        self.patrol()

    def patrol(self) -> None:
        self._order(self._me.follow_route(loop=True), None)

    def walk_to(self, spot: Point, then: Callback = None) -> None:
        self._order(self._me.walk_to(spot), then)

    def turn_to(self, heading: float, then: Callback = None) -> None:
        self._order(self._me.turn_to(heading), then)
