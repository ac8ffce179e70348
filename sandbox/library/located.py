"""Points, as a game hands them to the library and reads them back."""

import math
from contextlib import suppress
from typing import Any

from sandbox.motion.geometry import Point


class Located:
    """Gives `x` and `y` to a class that has a `position`."""

    @property
    def position(self) -> Point:
        raise NotImplementedError

    @property
    def x(self) -> float:
        return self.position[0]

    @property
    def y(self) -> float:
        return self.position[1]


def point(name: str, given: Any) -> complex:
    """Check a point that the game has handed over."""
    with suppress(TypeError, ValueError):
        x, y = given
        if math.isfinite(x) and math.isfinite(y):
            return complex(x, y)
    raise ValueError(f"{name} must be two finite numbers, not {given!r}")
