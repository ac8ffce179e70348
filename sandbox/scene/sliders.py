"""How a number is shown as a slider."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from sandbox.motion.geometry import clamp, lerp


@dataclass(frozen=True)
class Slider:
    """Its range is a suggestion: a typed value may lie outside it."""

    label: str
    unit: str
    low: float
    high: float
    nearly_all: bool = False
    """It is a share, and what matters is how little is left."""

    def share_of(self, value: float) -> float:
        place, _ = self._scale()
        low, high = place(self.low), place(self.high)
        return (place(clamp(value, self.low, self.high)) - low) / (high - low)

    def value_at(self, share: float) -> float:
        """Rounded to what one step of the hand can tell apart."""
        place, value = self._scale()
        here, further = (value(lerp(place(self.low), place(self.high), at)) for at in (share, share + 0.04))
        return round(here, -math.floor(math.log10(further - here)))

    def _scale(self) -> tuple[Callable[[float], float], Callable[[float], float]]:
        """To and from the scale on which it slides evenly."""
        if self.nearly_all:
            return (lambda value: -math.log1p(-value)), (lambda place: -math.expm1(-place))
        return (math.log, math.exp) if self.low > 0 and self.high / self.low > 15 else (float, float)
