"""Python's garbage collector, set for a program that holds many objects and makes few cycles."""

import gc


def collect_less_often() -> None:
    """By default its full passes grow with the square of a crowd, and stall the window during a long save."""
    gc.set_threshold(20_000, 10, 100)
