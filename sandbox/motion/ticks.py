"""The fixed step: an actor is shown where its last tick left it, or between its last two ticks."""

import math
from collections.abc import Callable
from typing import NamedTuple


class Ticks(NamedTuple):
    rate: float
    interpolate: bool

    def count(self, time: float) -> int:
        return math.floor((time + 1e-9) * self.rate)

    def moment(self, time: float) -> float:
        """Return the instant of the actor's own motion that is on screen at `time`."""
        return max(time - 1 / self.rate, 0.0) if self.interpolate else self.count(time) / self.rate

    def shown_by(self, time: float) -> float:
        """Return the first time at which the screen shows all of the motion up to `time`."""
        return (math.ceil((time - 1e-9) * self.rate) + self.interpolate) / self.rate

    def seen(self, position_at: Callable[[float], complex], time: float) -> complex:
        count = self.count(time)
        last = position_at(count / self.rate)
        if not self.interpolate:
            return last
        before = position_at(max(count - 1, 0) / self.rate)
        return before + (last - before) * (time * self.rate - count)
