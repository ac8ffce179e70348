"""How a number is shown as a slider."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from sandbox.motion.geometry import clamp, lerp


@dataclass(frozen=True)
class Slider:
    """A slider's label, unit and range. The range is a suggestion: a typed value may lie outside it."""

    label: str
    unit: str
    low: float
    high: float
    nearly_all: bool = False
    """Whether the value is a fraction near 1, so that the slider should spread out 0.9, 0.99 and 0.999."""
    even: bool = False
    """Whether the slider's scale stays linear even over a wide range, as it should for a coordinate."""

    @property
    def is_length(self) -> bool:
        """Whether the unit contains a length, as m, m/s and m/s² do."""
        return self.unit.partition("/")[0] == "m"

    def in_pixels(self, pixels_per_metre: float | None) -> Slider:
        """Return this slider as a scene in pixels shows it."""
        if not (pixels_per_metre and self.is_length):
            return self
        low, high = self.low * pixels_per_metre, self.high * pixels_per_metre
        return replace(self, unit="px" + self.unit[1:], low=low, high=high)

    def share_of(self, value: float) -> float:
        place, _ = self._scale()
        low, high = place(self.low), place(self.high)
        return (place(clamp(value, self.low, self.high)) - low) / (high - low)

    def value_at(self, share: float) -> float:
        """Return the value at a position of the slider, rounded to what a small drag can tell apart."""
        place, value = self._scale()
        here, further = (value(lerp(place(self.low), place(self.high), at)) for at in (share, share + 0.04))
        return round(here, -math.floor(math.log10(further - here)))

    def _scale(self) -> tuple[Callable[[float], float], Callable[[float], float]]:
        """Return the functions that map a value to and from the scale that is linear along the slider."""
        if self.nearly_all:
            return (lambda value: -math.log1p(-value)), (lambda place: -math.expm1(-place))
        return (
            (math.log, math.exp)
            if self.low > 0 and self.high > 15 * self.low and not self.even
            else (float, float)
        )
