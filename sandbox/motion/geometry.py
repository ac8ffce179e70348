"""Points and angles. x runs right, y runs down, and angles are degrees from +x toward +y.

Formulas take a point as the complex number x + iy, so that one line serves both axes.
"""

import math
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Axes: TypeAlias = float | Point
"""A setting that is one number for the whole vector, or a pair that acts on each axis alone."""


def as_pair(value: Axes) -> Point:
    return value if isinstance(value, tuple) else (value, value)


def per_axis(vector: complex, factors: Point) -> complex:
    """Multiply x and y each by its own factor."""
    return complex(vector.real * factors[0], vector.imag * factors[1])


def capped(vector: complex, size: Axes) -> complex:
    """Shorten a vector to `size`. A pair limits each axis alone."""
    if isinstance(size, tuple):
        return complex(clamp(vector.real, -size[0], size[0]), clamp(vector.imag, -size[1], size[1]))
    return vector * (size / abs(vector)) if abs(vector) > size else vector


def as_point(z: complex) -> Point:
    return z.real, z.imag


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def lerp(a: float, b: float, share: float) -> float:
    return a + (b - a) * share


def lerp_point(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def tamed(value: float) -> float:
    """Clamp a speed or a rate so that its square fits in a float. No motion could show the difference."""
    return clamp(value, 1e-30, 1e30)


def smoothstep(share: float) -> float:
    share = clamp(share, 0.0, 1.0)
    return share * share * (3 - 2 * share)


def short_way(from_angle: float, to_angle: float) -> float:
    """Return the shortest turn from one angle to another, from -180 to 180."""
    return math.remainder(to_angle - from_angle, 360.0)


def bearing(a: Point, b: Point) -> float:
    return math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))


def offset_from(origin: Point, facing: float, forward: float, right: float = 0.0) -> Point:
    """Return the point that is so far ahead and to the right of someone at `origin`."""
    cos, sin = math.cos(math.radians(facing)), math.sin(math.radians(facing))
    return origin[0] + cos * forward - sin * right, origin[1] + sin * forward + cos * right


def nearest_on_segment(point: Point, a: Point, b: Point) -> Point:
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1.0)
    return lerp_point(a, b, clamp(share, 0.0, 1.0))
