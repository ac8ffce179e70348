"""Quick surrogates for `spring` and `damped`, and the options that the search may add to them.

A follower's step depends on the step before, so NumPy can't run all the frames at once. The run is cut into short
windows instead, which advance side by side. The arrays are indexed by frame, axis, settings and window.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from sandbox.extras.fit.candidates import Option, Surrogate
from sandbox.extras.fit.samples import (
    Numbers,
    SampledStretch,
    Settings,
    as_axes,
    excerpt,
    joined,
    velocities_of,
)
from sandbox.motion.bounds import Bounds
from sandbox.motion.geometry import as_pair

Step: TypeAlias = Callable[[int, Numbers, Numbers], tuple[Numbers, Numbers]]
"""A function from a frame's number and the position and velocity before it, to those after it."""

_WINDOW = 24
_MOST_PASSES = 50


class Opening(NamedTuple):
    """A guess at the follower's hidden state in a log's first row, since a log may begin in the middle of a game."""

    velocity: complex
    centred: bool
    """Whether the dead zone starts centred on the aim. Otherwise it starts as near to the follower as it can."""

    @classmethod
    def of(cls, stretch: SampledStretch) -> "Opening":
        times, leader, path, _ = stretch.rows(0, 7)
        if len(times) < 7 or path[0] == path[1] == path[2]:
            return cls(0j, False)
        waits = bool(abs(leader[1] - leader[0]) < 0.1 * stretch.allowed[-1])
        if waits and abs(path[1] - path[0]) < 0.67 * abs(path[2] - path[1]):
            return cls(0j, True)
        # A rush bends sharply and drowns any rounding, so it can take a closer curve.
        degree = 4 if stretch.allowed[0] > 2 * stretch.allowed[-1] else 2
        return cls(complex(np.polyfit(times - times[0], path, degree)[-2]), waits)


class FollowerSurrogate(Surrogate):
    def __init__(self, stretches: list[SampledStretch]) -> None:
        stretches = [each for each in excerpt(stretches) if len(each.times) > 2]
        run = joined(stretches)
        ends = np.cumsum([len(each.times) for each in stretches])
        self._begins = np.append(0, ends[:-1])
        self.length = float(np.median(run.allowed))
        self._leader = as_axes(run.inputs)
        self._seen = as_axes(run.positions)
        self._leader_velocity = as_axes(np.concatenate([np.gradient(x, t) for t, x, _, _ in stretches]))
        velocity = velocities_of(stretches)
        velocity[self._begins], self._centred = zip(*map(Opening.of, stretches), strict=True)
        self._velocity = as_axes(velocity)

        spans = zip(self._begins, ends - 1, strict=True)
        first, last = np.array([(row, end) for begin, end in spans for row in range(begin, end, _WINDOW)]).T
        rows = first + np.arange(_WINDOW + 1)[:, None]
        self._rows = np.minimum(rows, last)
        self._follows_on = np.flatnonzero(~np.isin(first, self._begins))
        self._weights = ((rows <= last) / run.allowed[self._rows])[1:, None, None]
        dt = np.diff(run.times[self._rows], axis=0)
        dt[dt == 0] = usual = np.median(dt[dt > 0])  # these frames only pad a stretch's last window
        self._dt = (np.array([[usual]]) if np.ptp(dt) < 1e-4 * usual else dt)[:, None, None]

    def errors(self, batch: Sequence[Settings], whole: bool) -> Numbers:
        """Return each frame's error.

        With `whole`, each window starts where the last ended, repeated until it settles.
        """
        limits = None
        if "limits" in batch[0]:
            sides = np.array([Bounds(**each["limits"]) for each in batch]).T[:, :, None]
            limits = sides[0::2], sides[1::2]
        aim = self._aim(batch)
        if limits and batch[0].get("ease_at_limits"):
            aim = np.clip(aim, *limits)
        step = self._stepper(batch, np.ascontiguousarray(np.moveaxis(aim[:, :, self._rows], 2, 0)))
        seen = np.moveaxis(self._seen[:, None, self._rows], 2, 0)
        starts = np.stack([seen[0], self._velocity[:, None, self._rows[0]]]).repeat(len(batch), axis=2)
        if limits:
            starts[0] = np.clip(starts[0], *limits)
        path = np.empty((_WINDOW, *starts[0].shape))
        for _ in range(_MOST_PASSES if whole else 1):
            position, velocity = starts
            for frame in range(_WINDOW):
                position, velocity = step(frame, position, velocity)
                if limits:
                    position, free = np.minimum(np.maximum(position, limits[0]), limits[1]), position
                    velocity = velocity * (position == free)
                path[frame] = position
            ends = np.stack([position, velocity])[..., self._follows_on - 1]
            change = np.abs(ends[0] - starts[0][..., self._follows_on]).max(initial=0)
            starts[..., self._follows_on] = ends
            if change < 0.003 * self.length:
                break
        errors: Numbers = ((path - seen[1:]) * self._weights).transpose(2, 1, 0, 3)
        return errors.reshape(len(batch), 2, -1)

    def residuals(self, batch: Sequence[Settings], whole: bool) -> Numbers:
        """Return the errors to minimise.

        Catching up after a start or a respawn gets less weight, or it would bias the fit.
        """
        weights: Numbers = np.minimum(self._weights * self.length, 1).ravel() ** 2
        return self.errors(batch, whole) * weights

    def _stepper(self, batch: Sequence[Settings], aim: Numbers) -> Step:
        raise NotImplementedError

    def _aim(self, batch: Sequence[Settings]) -> Numbers:
        """Return the target after the offset, the look-ahead and the dead zone, by axis, settings and row."""
        aim = self._leader[:, None]
        if "look_ahead" in batch[0]:
            aim = aim + _column(batch, "look_ahead") * self._leader_velocity[:, None]
        offset = _column(batch, "offset") if "offset" in batch[0] else np.zeros((2, 1, 1))
        if "dead_zone" not in batch[0]:
            return aim + offset
        half = _column(batch, "dead_zone") / 2
        at = self._begins
        low, high = aim + offset - half, aim + offset + half
        nearest = np.clip(self._seen[:, None, at], low[..., at], high[..., at])
        low[..., at] = high[..., at] = np.where(self._centred, low[..., at] + half, nearest)
        # The box's centre is clamped at each row. Two clamps combine into one, so the rows covered can double.
        span = 1
        while span < low.shape[-1] and (low != high).any():
            later = low[..., span:], high[..., span:]
            low[..., span:], high[..., span:] = (
                np.minimum(np.maximum(each[..., :-span], later[0]), later[1]) for each in (low, high)
            )
            span *= 2
        return low

    def _gaps(self, settings: Settings) -> Numbers:
        gaps: Numbers = self._leader + np.reshape(settings.get("offset", (0, 0)), (2, 1)) - self._seen
        return gaps

    def _aim_options(self, settings: Settings, paces: list[Settings]) -> Iterator[Option]:
        """Offer the aim's options.

        `paces` are other speeds of the model to try, as a new option may explain some lag.
        """
        low, high = (end(np.delete(self._seen, self._begins, axis=1), axis=1) for end in (np.min, np.max))
        # A limit hides the offset, so one guess at it leaves out the rows in which the follower may be at a limit.
        free = np.minimum(self._seen - low[:, None], high[:, None] - self._seen) > self.length
        gaps = self._gaps({})
        offsets = [-np.median(gaps, axis=1), -(gaps * free).sum(axis=1) / np.maximum(free.sum(axis=1), 1)]
        yield Option("offset", [pace | {"offset": _pair(each)} for each in offsets for pace in paces])
        left, top = _pair(low)
        right, bottom = _pair(high)
        limits = {"left": left, "right": right, "top": top, "bottom": bottom}
        for eased in ({}, {"ease_at_limits": True}):
            yield Option("limits", [pace | {"limits": limits} | eased for pace in paces])
        sizes = np.quantile(np.abs(self._gaps(settings)), [0.2, 0.5, 0.8], axis=1)
        yield Option("dead_zone", [pace | {"dead_zone": _pair(2 * each)} for each in sizes for pace in paces])


class SpringSurrogate(FollowerSurrogate):
    model = "spring"
    cost = 0
    usual: tuple[str, ...] = "limits", "offset", "max_speed", "stop_distance", "time", "dead_zone"
    usual += "max_speed", "stop_distance"  # the others may have hidden whether each is a pair

    def guesses(self) -> list[Settings]:
        return [{"time": time} for time in (0.03, 0.2, 0.6, 2.0, 8.0)]

    def options(self, settings: Settings) -> Iterator[Option]:
        time = settings["time"]
        paces = [{"time": _scaled(time, factor)} for factor in (1, 0.4, 0.1, 0.01, 0.6 / np.mean(time))]
        yield from self._aim_options(settings, paces)
        yield Option("time", [{"time": as_pair(time)}])
        yield Option("look_ahead", [{"time": _scaled(time, x), "look_ahead": 0.2} for x in (1, 3, 10)])
        gaps = np.abs(self._gaps(settings))
        speeds = np.abs(self._velocity) + 1e-6
        for key, sizes, shares in (
            ("stop_distance", gaps, [0.05, 0.3, 0.6]),
            ("max_speed", speeds, [0.8, 0.97, 0.999]),
        ):
            whole = np.quantile(np.hypot(*sizes), shares).tolist()
            for values in (whole, map(_pair, np.quantile(sizes, shares, axis=1))):
                yield Option(key, [pace | {key: each} for each in values for pace in paces])

    def _stepper(self, batch: Sequence[Settings], aim: Numbers) -> Step:
        x = -math.log1p(-batch[0].get("threshold", 0.98)) / _column(batch, "time") * self._dt
        share = -np.expm1(-x)
        # A lerp toward this point of the target's move is exact, as long as nothing caps it.
        goal = aim[:-1] + np.diff(aim, axis=0) * (1 / share - 1 / x)
        shares = _for_each_frame(share)
        stop, most = (
            _column(batch, key) if key in batch[0] else None for key in ("stop_distance", "max_speed")
        )
        strides = None if most is None else _for_each_frame(most * self._dt)
        cap_gap, cap_move = (
            _cap_each_axis if isinstance(batch[0].get(key), tuple) else _cap_length
            for key in ("stop_distance", "max_speed")
        )

        skewed = isinstance(batch[0]["time"], tuple) and cap_move is _cap_length
        skews = _for_each_frame(x / share)

        def step(frame: int, position: Numbers, velocity: Numbers) -> tuple[Numbers, Numbers]:
            gap = goal[frame] - position
            move = shares[frame] * (gap if stop is None else gap - cap_gap(gap, stop))
            if strides is None:
                return position + move, velocity
            # While the follower is capped, its direction comes from the two rates, and not from the two shares.
            if skewed:
                move = np.where(np.hypot(*move) > strides[frame][0], move * skews[frame], move)
            return position + cap_move(move, strides[frame]), velocity

        return step


class DampedSurrogate(FollowerSurrogate):
    model = "damped"
    cost = 1
    usual = "limits", "offset", "dead_zone"

    def guesses(self) -> list[Settings]:
        return [
            {"frequency": frequency, "damping": damping, "response": 0.0}
            for frequency in (0.3, 0.7, 1.5, 3.0, 7.0)
            for damping in (0.3, 1.0)
        ]

    def options(self, settings: Settings) -> Iterator[Option]:
        own = {key: settings[key] for key in self.guesses()[0]}
        paired = isinstance(settings["frequency"], tuple)
        fresh = [
            {key: as_pair(x) if paired else x for key, x in each.items()} for each in self.guesses()[1::2]
        ]
        yield from self._aim_options(settings, [own, *fresh])
        yield Option("frequency", [{key: as_pair(value) for key, value in own.items()}])

    def _stepper(self, batch: Sequence[Settings], aim: Numbers) -> Step:
        frequency, z, r = (_column(batch, key) for key in ("frequency", "damping", "response"))
        w = math.tau * frequency
        dt = self._dt
        spread = w * np.sqrt(z * z - 1 + 1e-12j)
        slow = np.exp((spread - z * w) * dt)
        fast = np.exp((-spread - z * w) * dt)
        even = ((slow + fast) / 2).real
        odd = ((slow - fast) / (2 * spread)).real
        a, b, c, d = map(_for_each_frame, (even + z * w * odd, odd, -w * w * odd, even - z * w * odd))
        # Behind a steady target it settles on a trail, and its distance from that trail swings freely.
        pace = np.diff(aim, axis=0) / dt
        lag = (2 - r) * z / w * pace
        before = aim[:-1] - lag
        after = aim[1:] - lag

        def step(n: int, position: Numbers, velocity: Numbers) -> tuple[Numbers, Numbers]:
            off = position - before[n]
            drift = velocity - pace[n]
            return after[n] + a[n] * off + b[n] * drift, pace[n] + c[n] * off + d[n] * drift

        return step


def _column(batch: Sequence[Settings], key: str) -> Numbers:
    return np.array([as_pair(each[key]) for each in batch], float).T[:, :, None]


def _for_each_frame(values: Numbers) -> Numbers:
    return np.broadcast_to(values, (_WINDOW, *values.shape[1:]))


def _cap_each_axis(vector: Numbers, size: Numbers) -> Numbers:
    return np.minimum(np.maximum(vector, -size), size)


def _cap_length(vector: Numbers, size: Numbers) -> Numbers:
    squares = vector * vector
    capped: Numbers = vector * np.minimum(size[0] / np.sqrt(squares[0] + squares[1] + 1e-30), 1)
    return capped


def _pair(values: Numbers) -> tuple[float, float]:
    return float(values[0]), float(values[1])


def _scaled(time: float | tuple[float, float], factor: float) -> float | tuple[float, float]:
    scaled = np.maximum(np.multiply(time, factor), 0.01)
    return _pair(scaled) if isinstance(time, tuple) else float(scaled)
