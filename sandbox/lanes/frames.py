"""Frame schedules: the times of the frames at a steady, jittering, hitching or captured frame rate."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence

from sandbox.coroutines import SAME_INSTANT
from sandbox.scene.rates import Rate

JITTER_SLOWEST, JITTER_FASTEST = 15, 120
HITCH_FPS, HITCH_FRAMES = 60, 15
"""The `hitch` rate runs at 60 FPS and stalls for 15 frames at a time, which is 250 ms."""


def frame_times(rate: Rate, start: float, last_frame: float, seed: int) -> Iterator[float]:
    """Return the frame times from `start` on that are later than `last_frame`.

    At a steady rate, frame n is always at n / rate, whenever the schedule starts.
    """
    after = max(start - SAME_INSTANT, last_frame + SAME_INSTANT)
    if not isinstance(rate.value, str):
        fps = rate.value
        return (n / fps for n in itertools.count(math.floor(after * fps) + 1))
    if rate.lengths:
        return _repeating(rate.lengths, start)
    chance = random.Random(f"{seed} {start:.6f}")
    if rate.value == "hitch":
        return _hitching(math.floor(after * HITCH_FPS) + 1, chance)
    lengths = (1 / chance.uniform(JITTER_SLOWEST, JITTER_FASTEST) for _ in itertools.count())
    return itertools.islice(itertools.accumulate(lengths, initial=start), 1, None)


def _repeating(lengths: Sequence[float], start: float) -> Iterator[float]:
    end = 0.0
    for repeat in itertools.count():
        lap_start = start + repeat * end
        for end in itertools.accumulate(lengths):
            yield lap_start + end


def _hitching(frame: int, chance: random.Random) -> Iterator[float]:
    while True:
        smooth = chance.randint(HITCH_FPS * 3 // 4, HITCH_FPS * 2)
        yield from (n / HITCH_FPS for n in range(frame, frame + smooth))
        frame += smooth - 1 + HITCH_FRAMES
