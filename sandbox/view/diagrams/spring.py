"""The endless spring's diagrams: equal shares in equal times, short frames against a long one, and its rate."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from sandbox.coroutines import SAME_INSTANT
from sandbox.lanes.lane import Lane
from sandbox.lessons.quantities import Moment, share_left
from sandbox.motion.geometry import Point
from sandbox.scene.words import Words
from sandbox.view.cast import Cast
from sandbox.view.diagrams.graph import (
    Area,
    Axis,
    Callout,
    Dot,
    Graph,
    Note,
    Part,
    Polyline,
    Tick,
    axis_end,
    number_tick,
    time_tick,
)
from sandbox.view.instants import time_shown
from sandbox.world.pet import Pet

_ONE_FRAME = "1 frame: {left}"
_FRAMES = "{count} frames: {left}"
_CURVE_POINTS = 48
_HALVINGS = 3
_BAR_WIDTH = 0.16
"""The width of a bar, as a share of the time between two."""
_MOST_SPELT_OUT = 3
"""The shares of up to this many frames are written one by one, and those of more only as their product."""
_MOST_DOTS = 30
_LEAST_EXPONENT = 5
"""The axis of rate × time reaches at least this far, so that it stays still for any share up to 99%."""
_SHARE_TICKS = number_tick(1), number_tick(0)
_HEADROOM = 1.22
"""The axis of the bars reaches this far, to leave room for a label above the first."""


class Approach:
    """A follower's way to its target, since the start or its walker's last teleport. Times count from then."""

    def __init__(self, lane: Lane, pet: Pet, now: float) -> None:
        self._lane = lane
        self._pet = pet
        self._start = pet.walker.teleports.began(now)
        self.name = pet.name
        self.spring = pet.settings.spring
        self.elapsed = now - self._start
        first_gap = math.dist(pet.position_at(self._start), pet.target_at(self._start))
        self.is_known = lane.frames[0] <= self._start and first_gap > 0
        """Whether there was a gap to close, and the lane still remembers it."""

    def left_after(self, seconds: float) -> float:
        return share_left(Moment(self._lane, self._pet, self._start + seconds))

    def first_frame(self) -> float:
        """Return when the first frame ends, even if that is still to come."""
        frames = [*self._lane.frames, self._lane.upcoming]
        first = min(bisect_right(frames, self._start + SAME_INSTANT), len(frames) - 1)
        return frames[first] - self._start

    def frames_until(self, seconds: float) -> list[Point]:
        """Return the time and the share left, at the start and at each frame that has been shown by then."""
        if not self.is_known:
            return []
        last = min(seconds, self.elapsed) + SAME_INSTANT
        times = [frame - self._start for frame in self._lane.frames]
        return [(0, 1), *((time, self.left_after(time)) for time in times if SAME_INSTANT < time <= last)]


def equal_shares(cast: Cast, casts: Sequence[Cast]) -> list[Graph]:
    """A bar for the share that is left after each half-life, and the factor from each bar to the next."""
    approach = _approach_in(cast, casts)
    if not approach:
        return []
    half_life = math.log(2) / approach.spring.rate
    end = (_HALVINGS + 0.4) * half_life
    times = [n * half_life for n in range(_HALVINGS + 1)]
    parts: list[Part] = [Polyline(_decay(approach.spring.rate, end), "faint", 1)]
    if approach.is_known:
        reached = [time for time in times if time <= approach.elapsed + SAME_INSTANT]
        parts += _bars([(time, approach.left_after(time)) for time in reached], half_life, approach.name)
        so_far = np.linspace(0, min(approach.elapsed, end), _CURVE_POINTS).tolist()
        curve = [(time, approach.left_after(time)) for time in so_far]
        parts += [Polyline(curve, approach.name), Dot(curve[-1], "text")]
    time_axis = Axis(end, [time_tick(cast.words, time) for time in times])
    return [Graph(cast.words("Share of the gap left"), time_axis, Axis(_HEADROOM, _SHARE_TICKS), parts)]


def _bars(tops: list[Point], spacing: float, colour: str) -> Iterator[Part]:
    half_width = spacing * _BAR_WIDTH / 2
    for time, share in tops:
        left = time - half_width
        right = time + half_width
        yield Area([(left, 0), (left, share), (right, share), (right, 0)], colour, 0.55)
    for (earlier, before), (time, share) in pairwise(tops):
        yield Callout(f"{share:.3g}", (time, share), colour, "bottomleft")
        if before > 0:
            yield Polyline(
                [(earlier + half_width, before), (time, before), (time, share)], "faint", 1, dashed=True
            )
            yield Callout(f"× {share / before:.2g}", (time, before), "text", "bottomright")


def two_frames(cast: Cast, casts: Sequence[Cast]) -> list[Graph]:
    """The first frame of the slowest lane, and what each lane's frames leave of the gap in that time."""
    approaches = {each: _approach_in(each, casts) for each in casts}
    followed = {each: approach for each, approach in approaches.items() if approach}
    if cast not in followed:
        return []
    long_frame = max(approach.first_frame() for approach in followed.values())
    end = long_frame * 1.04  # so that the last dots are clear of the edge
    rate = followed[cast].spring.rate
    parts: list[Part] = [Polyline(_decay(rate, end), "faint", 1)]
    cast.words.expect(_ONE_FRAME, _FRAMES)
    notes = []
    share_ticks = []
    for order, (each, approach) in enumerate(followed.items()):
        colour = f"lane{each.index + 1}"
        points = approach.frames_until(long_frame)
        # Each lane is drawn thinner than the one before, so that both show where they coincide.
        thinning = 0.6 ** min(order, 2)
        parts.append(Polyline(points, colour, 3.5 * thinning))
        if len(points) <= _MOST_DOTS:
            parts += [Dot(point, colour, 6.5 * thinning) for point in points]
        if len(points) > 1:
            time, left = points[-1]
            parts.insert(0, Polyline([(0, left), (time, left)], colour, 0.7, dashed=True))
            share_ticks.append(Tick(left, f"{left:.2f}", colour))
            notes.append(Note(_product([share for _, share in points], cast.words), colour))
    time_axis = Axis(end, [time_tick(cast.words, long_frame * share) for share in (1, 0, 0.5)])
    due = math.exp(-rate * long_frame)
    parts.insert(0, Polyline([(0, due), (long_frame, due)], "faint", 0.7, dashed=True))
    share_axis = Axis(1, [*share_ticks, Tick(due, f"{due:.2f}"), *_SHARE_TICKS])
    title = cast.words("Share of the gap left")
    return [Graph(title, time_axis, share_axis, parts, notes, note_rows=len(followed))]


def _product(shares: list[float], words: Words) -> str:
    """Return what some frames leave, given the share that is left at the start and after each of them."""
    count = len(shares) - 1
    left = f"{shares[-1]:.2f}"
    if count == 1:
        return words(_ONE_FRAME, left=left)
    if count <= _MOST_SPELT_OUT and all(shares[:-1]):
        factors = [f"{after / before:.3f}" for before, after in pairwise(shares)]
        left = f"{' × '.join(factors)} = {left}"
    return words(_FRAMES, count=count, left=left)


def spring_rate(cast: Cast, casts: Sequence[Cast]) -> list[Graph]:
    """The curve of every spring, read backwards: from the share to cover, to the rate × time that covers it."""
    approach = _approach_in(cast, casts)
    if not approach:
        return []
    spring = approach.spring
    share = spring.threshold
    exponent = -math.log1p(-share)
    end = axis_end(max(exponent, _LEAST_EXPONENT))
    curve = [(x, 1 - left) for x, left in _decay(1, end)]
    parts: list[Part] = [
        Polyline(curve, approach.name),
        Polyline([(0, share), (exponent, share)], "braking", 1.5, dashed=True),
        Polyline([(exponent, share), (exponent, 0)], "braking", 1.5, arrow=True),
        Dot((exponent, share), "braking"),
    ]
    if approach.is_known:
        covered = 1 - approach.left_after(approach.elapsed)
        parts.append(Dot((spring.rate * approach.elapsed, covered), "text"))

    # The words go on the wider side of the arrow, below the curve.
    reading = f"x = \N{EN DASH}ln {1 - share:.4g}"
    if exponent > end / 2:
        parts.append(Callout(reading, (exponent, 0.25), "braking", "midright"))
    else:
        parts.append(Callout(reading, (exponent, 0.25), "braking", "midleft"))
    found = Tick(exponent, f"{exponent:.2f}", "braking")
    x_axis = Axis(end, [found, *(number_tick(end * n / 5) for n in range(6))])
    y_axis = Axis(1, [Tick(share, f"{share:.4g}", "braking"), *_SHARE_TICKS])
    return [Graph(cast.words("Share covered, against x = rate × time"), x_axis, y_axis, parts)]


def _approach_in(cast: Cast, casts: Sequence[Cast]) -> Approach | None:
    if not cast.readings.pet:
        return None
    return Approach(cast.lane, cast.readings.pet, time_shown(cast, casts))


def _decay(rate: float, end: float) -> list[Point]:
    return [(time, math.exp(-rate * time)) for time in np.linspace(0, end, _CURVE_POINTS).tolist()]
