"""Stand-ins for the parts of a game engine that code without coroutines needs: orders, timers and `update(dt)`."""

import math
import operator
from collections.abc import Callable
from typing import Protocol, TypeAlias

from sandbox.coroutines import Behaviour, Signal, all_of, race, wait
from sandbox.coroutines.task import Awaitable
from sandbox.scripts.running_lines import RunningLines
from sandbox.scripts.verbs import Me

Callback: TypeAlias = Callable[[], object] | None


class Orders:
    """Carries out one order at a time, in the background. A new order replaces the one before, and its callback."""

    def __init__(self) -> None:
        self.finished = Signal("finished")
        self._ordered = Signal("an order")
        self._order: Behaviour | Awaitable | None = None
        self._then: Callback = None

    @property
    def idle(self) -> bool:
        return self._order is None

    def give(self, order: Behaviour | Awaitable | None, then: Callback = None) -> None:
        self._order = order
        self._then = then
        self._ordered.fire()

    def pause(self, seconds: float, then: Callback) -> None:
        self.give(wait(seconds), then)

    def stop(self) -> None:
        self.give(None)

    def run(self, call: Callable[[Callable[[], object]], object] = operator.call) -> Behaviour:
        """Carry out the orders for ever. Each callback is handed to `call`."""
        while True:
            order = self._order
            if order is None:
                yield self._ordered
                continue
            yield race(order, self._ordered)
            if order is self._order:
                self._order = None
                self.finished.fire()
                if self._then:
                    call(self._then)


class Updated(Protocol):
    def update(self, dt: float) -> None: ...


class UpdateLoop:
    """Calls an object's `update(dt)` in each frame. Those of its fields that are floats above 0 are its timers.

    It also calls it at each event, and when a timer runs out. So the object is never a frame later than a
    coroutine, and a lesson can compare the code alone.
    """

    def __init__(
        self, me: Me, owner: Updated, lines: RunningLines, listen: Callable[[], Behaviour] | None = None
    ) -> None:
        """`listen` runs for ever, but afresh when a timer ends, so it drops an event that came just too early."""
        self._me = me
        self._owner = owner
        self._lines = lines
        self._alarm = Orders()
        self._updated_at = me.now
        self._listen = listen
        self._set_alarm()

    def run(self) -> Behaviour:
        yield all_of(self._alarm.run(), self.update_each_frame())

    def update(self) -> None:
        # Only the alarm may end a timer, or rounding would decide whether a press at that instant comes first.
        most = math.nextafter(self._soonest_timer(), 0)
        self._update(min(self._me.now - self._updated_at, most))

    def send(self, handler: Callable[..., object], *arguments: object) -> None:
        """Bring the object up to this instant, and call the method that handles an event."""
        self.update()
        self._lines.call(handler, *arguments)
        self._set_alarm()

    def update_at(self, event: Signal) -> Behaviour:
        while True:
            yield event
            self.update()

    def update_each_frame(self) -> Behaviour:
        while True:
            yield
            self.update()

    def _ring(self) -> None:
        self._update(self._soonest_timer())

    def _update(self, dt: float) -> None:
        left = self._soonest_timer() - dt
        self._updated_at = self._me.now
        self._lines.call(self._owner.update, dt)
        if self._soonest_timer() != left:
            self._set_alarm()

    def _set_alarm(self) -> None:
        alarm = wait(self._soonest_timer())
        if self._listen:
            alarm = race(alarm, self._listen())
        self._alarm.give(alarm, self._ring)

    def _soonest_timer(self) -> float:
        timers = [each for each in vars(self._owner).values() if isinstance(each, float) and each > 0]
        return min(timers, default=math.inf)
