"""The result of a fit: each answer with its measured error, and what the user should know about it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sandbox.extras.fit.exact_models import Answer
from sandbox.extras.fit.samples import Points, Settings
from sandbox.extras.fit.unseen.comparison import Comparison
from sandbox.lanes.units import length_text, unit_text

NARROW = 0.8
"""A fit whose worst error is over this share of the allowed error has no room to spare for other input."""


class Unit(NamedTuple):
    """The unit of a fit's lengths."""

    pixels_per_metre: float | None = None
    is_known: bool = True
    """A log may name no unit. Its answer is then in the log's own, whatever that is."""

    @property
    def name(self) -> str:
        if not self.is_known:
            return "units"
        return unit_text("m", self.pixels_per_metre)

    def text(self, length: float) -> str:
        if not self.is_known:
            return f"{float(f'{length:.3g}'):g} {self.name}"
        return length_text(length, self.pixels_per_metre)


class Fit(NamedTuple):
    """A fitted model's settings, and the error that the real model has with exactly those settings."""

    model: str
    settings: Settings
    rms: float
    worst: float
    good: bool
    worst_when_calm: float
    """The worst error, leaving out the catching up after a start, a teleport or a long frame."""
    difference: str = ""
    """For a poor fit of a model, the first move that differs, in a player's words."""
    doubt: str = ""
    """What a log leaves open, if the fit is near enough to it but may not hold on other input. It is then not good."""

    @classmethod
    def measured(cls, answer: Answer, comparison: Comparison, usually_allowed: float) -> "Fit":
        errors, allowed, difference = comparison
        settings = {
            key: list(each) if isinstance(each, tuple) else each for key, each in answer.settings.items()
        }
        return cls(
            answer.model,
            settings,
            rms=float(np.sqrt(np.mean(errors**2))),
            worst=float(errors.max()),
            good=comparison.agrees,
            worst_when_calm=float(errors[allowed <= usually_allowed].max(initial=0)),
            difference=difference,
        )

    @property
    def near(self) -> bool:
        """Whether the fit keeps within the allowed error on the motion that it was made from."""
        return self.good or bool(self.doubt)

    @property
    def grade(self) -> str:
        return "good" if self.good else "unsure" if self.doubt else "poor"

    @property
    def text(self) -> str:
        return ", ".join(f"{key} = {_as_toml(value)}" for key, value in self.settings.items())


class Verdict(NamedTuple):
    fits: list[Fit]
    """The fit of each model that was tried, the recommended one first. If that one is not good, none is."""
    notes: list[str]
    allowed: float
    """The typical error that a good fit may have."""
    tick: float
    """The rate of the fixed step on which the user's own code moves as it does now."""
    unit: Unit

    @property
    def good(self) -> bool:
        return self.fits[0].good

    @property
    def fixed_step(self) -> Settings:
        return fixed_step(self.tick)

    def length(self, length: float) -> str:
        return self.unit.text(length)

    @property
    def advice(self) -> str:
        best = self.fits[0]
        allowed = self.length(self.allowed)
        if best.good:
            return f"Take {best.model}. {self._how_near} A frame's travel is {allowed}."
        fixed_step = (
            f"your own code, and run it on a fixed step ({_as_toml(self.fixed_step)[2:-2]}). "
            "It then moves as it does now at any frame rate, one tick late."
        )
        if best.doubt:
            return f"The fit is unsure. {best.doubt} Until then, keep {fixed_step}"
        cause = f" The first move that differs: {best.difference}." * bool(best.difference)
        return (
            f"The fit is poor: {best.model} is {self.length(best.worst)} off at worst, "
            f"and a frame's travel is {allowed}.{cause} Keep {fixed_step}"
        )

    @property
    def text(self) -> str:
        """The best fit and the advice, as the text of a notice in the window."""
        best = self.fits[0]
        return f"{best.model}: {best.text}. {self._how_near}" if best.good else self.advice

    @property
    def _how_near(self) -> str:
        worst = self.fits[0].worst
        calm = self.fits[0].worst_when_calm
        narrow = " It is only just good, and other play may take it further off." * (
            calm > NARROW * self.allowed
        )
        if worst < 1.5 * calm or worst < self.allowed / 4:
            return f"It is {self.length(worst)} off at worst.{narrow}"
        return (
            f"It is {self.length(worst)} off at worst, at a moment when a frame's travel is longer, as in a jump or "
            f"the rush after a teleport. Otherwise it keeps within {self.length(calm)}.{narrow}"
        )


def fixed_step(tick: float) -> Settings:
    return {"tick": tick, "interpolate": True}


def extent_text(points: Points, speed: float, unit: Unit, has_y: bool = True) -> str:
    """Describe the area and the speed that a fit was tested at."""
    x, y = (f"{round(each.min())} to {round(each.max())}" for each in (points.real, points.imag))
    return f"over x from {x}{f' and y from {y}' * has_y} {unit.name}, at up to {float(f'{speed:.3g}'):g} {unit.name}/s"


def good_first(fits: Iterable[Fit]) -> list[Fit]:
    """Return the good fits in their order, followed by the poor ones in order of error."""
    return sorted(fits, key=lambda each: 0 if each.good else each.worst)


def _as_toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_as_toml(each)}' for key, each in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_toml, value))}]"
    return str(value).lower() if isinstance(value, bool) else f"{value:.12g}"
