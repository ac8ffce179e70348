"""Numbers as they are written into a scene file."""

from sandbox.motion.geometry import Point


def tidy(number: float) -> float:
    """Round a number to what a person would type: 3, not 3.0 or 2.9999999999."""
    number = round(float(number), 9)
    return int(number) if number == int(number) and abs(number) < 1e15 else number


def as_list(point: Point) -> list[float]:
    return [tidy(point[0]), tidy(point[1])]
