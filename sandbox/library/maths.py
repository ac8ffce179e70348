"""The maths that the library's classes share. A vector is the complex number x + iy."""

import math

FACING_RATE = -math.log(0.02) / 0.35  # he faces 98% of a new way after 0.35 s  #: walker | player


def clamp(value: float, low: float, high: float) -> float:  #: walker | jumper
    return min(max(value, low), high)


def dot(a: complex, b: complex) -> float:  #: walker | player
    return a.real * b.real + a.imag * b.imag


def bearing(way: complex) -> float:  #: walker | player
    return math.degrees(math.atan2(way.imag, way.real))


def short_way(start: float, end: float) -> float:  #: walker | player
    """Return the shortest turn from one angle to another, in degrees."""
    return math.remainder(end - start, 360)
