"""Numbers as they are written into a scene file."""

from sandbox.motion.geometry import Point

_LARGEST_WHOLE = 1e15
"""A larger number stays a float, so that it isn't written with more digits than it really has."""


def tidy(number: float) -> float:
    """Round a number to what a person would type: 3, not 3.0 or 2.9999999999."""
    number = round(float(number), 9)
    if number == int(number) and abs(number) < _LARGEST_WHOLE:
        return int(number)
    return number


def as_list(point: Point) -> list[float]:
    return [tidy(point[0]), tidy(point[1])]
