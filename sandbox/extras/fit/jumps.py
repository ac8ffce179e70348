"""A quick surrogate for the exact jump. It gives only the player's height, which running doesn't affect."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sandbox.extras.fit.candidates import Option, Surrogate
from sandbox.extras.fit.samples import Numbers, Settings
from sandbox.tuning.walkers import JumpTuning


class Leap(NamedTuple):
    """One jump, from the press of the button on."""

    times: Numbers
    heights: Numbers
    allowed: Numbers
    held: float
    """For how many seconds the button stays down."""
    lands: bool
    """Whether the floor is still there when the player comes down."""


class JumpSurrogate(Surrogate):
    model = "jump"
    cost = 0

    def __init__(self, leaps: list[Leap]) -> None:
        """The first leap must be a full jump."""
        self._leaps = leaps
        self.length = float(leaps[0].allowed[0])

    def guesses(self) -> list[Settings]:
        full = self._leaps[0]
        top = int(full.heights.argmax())
        return [{"jump_height": max(full.heights[top], 1e-3), "jump_time": max(full.times[top], 1e-3)}]

    def options(self, settings: Settings) -> Iterator[Option]:
        height = settings["jump_height"]
        speed = 2 * settings["jump_height"] / settings["jump_time"]
        plain = self.guesses()[0]
        for key, values in (
            ("min_jump_height", (0.02 * height, 0.2 * height, 0.6 * height)),
            ("fall_gravity", (0.6, 1.5, 2.5)),
            ("max_fall_speed", (0.4 * speed, speed, 2 * speed)),
        ):
            yield Option(key, [plain | {key: each} for each in values])

    def errors(self, batch: Sequence[Settings], whole: bool) -> Numbers:
        def of(settings: Settings) -> Numbers:
            tuning = JumpTuning(**settings)
            return np.concatenate(
                [(_heights(tuning, each) - each.heights) / each.allowed for each in self._leaps]
            )

        return np.array([[of(each)] for each in batch])


def _heights(tuning: JumpTuning, leap: Leap) -> Numbers:
    rising, falling, fastest, *_ = tuning.gravity
    launch = tuning.jump_speed(True)
    held = min(leap.held, tuning.jump_time)
    released = min(launch - rising * held, tuning.jump_speed(False))
    top = held + released / rising
    pressed = np.minimum(leap.times, held)
    coasting = np.clip(leap.times - held, 0, top - held)
    dropping = np.maximum(leap.times - top, 0)
    gaining = np.minimum(dropping, fastest / falling)
    heights: Numbers = (
        pressed * (launch - rising * pressed / 2)
        + coasting * (released - rising * coasting / 2)
        - falling * gaining * (dropping - gaining / 2)
    )
    return np.maximum(heights, 0) if leap.lands else heights
