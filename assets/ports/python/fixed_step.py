import math
from typing import Any


class FixedStep:
    """Runs your own code at a fixed rate, so that it moves the same at any frame rate. Read position."""

    def __init__(self, tuning: dict[str, Any], x: float, y: float) -> None:
        self._tuning, self._ticks = tuning, 0.0
        self._before = self._now = self._input = self.position = self.x, self.y = x, y

    def tick(self, x: float, y: float, input_x: float, input_y: float, dt: float) -> tuple[float, float]:
        # YOUR CODE GOES HERE. The input is the target's position, or the stick: x += (input_x - x) * 0.1
        return x, y

    def step(self, input_x: float, input_y: float, dt: float) -> None:
        if not 0 < dt < math.inf:
            return
        frame = min(dt, 1) * self._tuning["tick"]  # a long pause is dropped
        self._ticks, (last_x, last_y), self._input = self._ticks + frame, self._input, (input_x, input_y)
        while self._ticks > 1 - 1e-9:
            self._ticks -= 1
            ago = self._ticks / frame * self._tuning["follows"]  # a target is seen as it was at the tick
            seen = input_x + (last_x - input_x) * ago, input_y + (last_y - input_y) * ago
            self._before, self._now = self._now, self.tick(*self._now, *seen, 1 / self._tuning["tick"])
        (x0, y0), (x1, y1), share = self._before, self._now, self._ticks if self._tuning["interpolate"] else 1
        self.position = self.x, self.y = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
