"""Quick surrogates for `player` and `friction`. They step from one push of the stick to the next."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from sandbox.extras.fit.candidates import Option, Surrogate
from sandbox.extras.fit.samples import (
    Numbers,
    Points,
    SampledStretch,
    Settings,
    as_axes,
    joined,
    velocities_of,
)
from sandbox.motion.springs import EndlessSpring
from sandbox.motion.velocities import Command, Intent

Pushes: TypeAlias = Iterable[tuple[complex, float, float]]
"""For each push of the stick: the wanted velocity, the share of his grip that the player has, and its seconds."""
Changes: TypeAlias = Iterator[tuple[complex, float]]
"""For each push of the stick: the velocity minus the wanted velocity, and the rate at which that gap shrinks."""


def pushes_of(sticks: Points, in_air: Numbers | None = None) -> list[int]:
    """Return the rows at which the stick changes, or at which the player leaves or reaches the floor."""
    changes = np.diff(sticks[1:]) != 0
    return [0, *(np.flatnonzero(changes if in_air is None else changes | (np.diff(in_air[1:]) != 0)) + 1)]


class SteeredSurrogate(Surrogate):
    cost = 0

    def __init__(self, stretches: list[SampledStretch], in_air: list[Numbers] | None = None) -> None:
        """In side view, `in_air` has 1 for each frame of each stretch that the player spends off the floor."""
        air = in_air or [np.zeros(len(each.times)) for each in stretches]
        self._parts = [part for part in zip(stretches, air, strict=True) if len(part[0].times) > 2]
        self._jumps = any(each.any() for each in air)
        self.length = float(np.median(joined(stretches).allowed))
        self._speed = max(float(np.abs(velocities_of(stretches)).max()), 1e-3)

        self._half_frames = as_axes(
            np.concatenate([np.gradient(each.positions) / each.allowed / 2 for each, _ in self._parts])
        )

    def errors(self, batch: Sequence[Settings], whole: bool) -> Numbers:
        def of(settings: Settings, stretch: SampledStretch, in_air: Numbers) -> Points:
            path = self._path(settings, stretch, in_air, self.first_velocity(settings, stretch))
            return (path - stretch.positions) / stretch.allowed

        return np.array(
            [as_axes(np.concatenate([of(each, *part) for part in self._parts])) for each in batch]
        )

    def residuals(self, batch: Sequence[Settings], whole: bool) -> Numbers:
        """Return the errors without the half frame by which per-frame code leads, as it moves at its new velocity.

        Settings that were tuned to hide that lead would gain a little error at each turn of any other run.
        """
        errors = self.errors(batch, whole)
        if batch[0].keys() <= {"top_speed", "accel_time"}:  # this one is linear, so its errors never add up
            return errors
        lead = -(errors * self._half_frames).sum(axis=(1, 2)) / (np.square(self._half_frames).sum() + 1e-30)
        forgiven: Numbers = errors + lead.clip(0, 1)[:, None, None] * self._half_frames
        return forgiven

    def first_velocity(self, settings: Settings, stretch: SampledStretch) -> complex:
        """Return the velocity that best explains the first frames, since a log may begin in mid-run."""
        start = stretch.rows(0, 40)
        waits = int(np.argmax(np.append(start.inputs, 1) != 0))
        if len(start.times) < 3 or (waits and (start.positions[:waits] == start.positions[0]).all()):
            return 0j
        velocity = 0j
        nudge = 0.01 * self._speed
        on_floor = np.zeros(len(start.times))
        for _ in range(3):
            path, nudged = (self._path(settings, start, on_floor, velocity + each) for each in (0, nudge))
            effect = np.abs(nudged - path) / nudge
            velocity += complex(effect @ (start.positions - path) / (effect @ effect + 1e-12))
            velocity /= max(abs(velocity) / self._speed, 1)
        return velocity

    def _path(
        self, settings: Settings, stretch: SampledStretch, in_air: Numbers, velocity: complex
    ) -> Points:
        times = stretch.times
        pushes = np.array(pushes_of(stretch.inputs, in_air))
        frames = np.diff(pushes, append=len(times) - 1)
        goals = stretch.inputs[pushes + 1] * settings["top_speed"]
        grips = np.where(in_air[pushes + 1], max(settings.get("air_control", 1), 1e-6), 1)
        spans = times[pushes + frames] - times[pushes]
        changes = self._changes(
            settings, velocity, zip(goals.tolist(), grips.tolist(), spans.tolist(), strict=True)
        )
        excess, rates = map(np.array, zip(*changes, strict=True))
        before = np.append(0, np.cumsum(goals * spans + self._gain(excess, rates, spans)))
        push = np.repeat(np.arange(len(pushes)), frames)
        since = times[1:] - times[pushes][push]
        moved = before[push] + goals[push] * since + self._gain(excess[push], rates[push], since)
        path: Points = stretch.positions[0] + np.append(0, moved)
        return path

    def _changes(self, settings: Settings, velocity: complex, pushes: Pushes) -> Changes:
        raise NotImplementedError

    def _gain(self, excess: Points, rates: Numbers, seconds: Numbers) -> Points:
        """Return the extra distance that the player covers in that time because of his excess velocity."""
        raise NotImplementedError

    def _options(self, settings: Settings, own: str, *others: str) -> Iterator[Option]:
        for key in others:
            values = [settings[own], *(each[own] for each in self.guesses())]
            yield Option(key, [{own: one, key: other} for one in values for other in values])
        if self._jumps:
            yield Option("air_control", [{"air_control": each} for each in (0.0, 0.3, 0.7)])


class PlayerSurrogate(SteeredSurrogate):
    """The surrogate for `player`. Without `brake` it brakes at `accel`, so its plain form has two numbers."""

    model = "player"

    def guesses(self) -> list[Settings]:
        return [
            {"top_speed": self._speed, "accel": self._speed / time} for time in (0.001, 0.05, 0.2, 0.6, 2)
        ]

    def options(self, settings: Settings) -> Iterator[Option]:
        return self._options(settings, "accel", "brake", "turn_accel")

    def _changes(self, settings: Settings, velocity: complex, pushes: Pushes) -> Changes:
        command = Command()
        keys = {Intent.SLOW_DOWN: "brake", Intent.REVERSE: "turn_accel"}
        for goal, grip, span in pushes:
            if goal != command.wanted:
                command = command.changed_to(goal, velocity)
            excess = velocity - goal
            rate = grip * settings[key if (key := keys.get(command.intent, "")) in settings else "accel"]
            yield excess, rate
            velocity = goal + excess * max(1 - rate * span / (abs(excess) or 1), 0)

    def _gain(self, excess: Points, rates: Numbers, seconds: Numbers) -> Points:
        lasts = np.abs(excess) / rates + 1e-30
        spent = np.minimum(seconds, lasts)
        gain: Points = excess * spent * (1 - spent / lasts / 2)
        return gain


class FrictionSurrogate(SteeredSurrogate):
    model = "friction"

    def guesses(self) -> list[Settings]:
        return [{"top_speed": self._speed, "accel_time": time} for time in (0.02, 0.15, 0.5, 1.5, 5.0)]

    def options(self, settings: Settings) -> Iterator[Option]:
        return self._options(settings, "accel_time", "brake_time")

    def _changes(self, settings: Settings, velocity: complex, pushes: Pushes) -> Changes:
        pushed = EndlessSpring(settings["accel_time"]).rate
        centred = EndlessSpring(settings.get("brake_time") or settings["accel_time"]).rate
        for goal, grip, span in pushes:
            excess = velocity - goal
            rate = grip * (pushed if goal else centred)
            yield excess, rate
            velocity = goal + excess * math.exp(-rate * span)

    def _gain(self, excess: Points, rates: Numbers, seconds: Numbers) -> Points:
        gain: Points = excess * -np.expm1(-rates * seconds) / rates
        return gain
