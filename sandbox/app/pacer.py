"""The window's own frame rate. pygame's Clock rounds to milliseconds, which turns 144 FPS into 164."""

import time
from collections.abc import Callable

LONGEST_STEP = 0.1
"""A longer gap is a dragged window or a sleeping laptop: the scene pauses, and does not catch up."""


class Pacer:
    def __init__(
        self,
        rate: float,
        clock: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._period, self._clock, self._sleep = 1 / rate, clock, sleep
        self._last = self._deadline = clock()

    def forget_pause(self) -> None:
        """The time since the last frame was spent waiting for input, and is no part of the next."""
        self._last = self._clock()

    def wait(self) -> float:
        """Sleep until the next frame is due, and give the time that it should advance by."""
        self._deadline += self._period
        if (early := self._deadline - self._clock()) > 0:
            self._sleep(early)
        now = self._clock()
        if now > self._deadline + self._period:  # too late to make up
            self._deadline = now
        dt, self._last = now - self._last, now
        return min(dt, LONGEST_STEP)
