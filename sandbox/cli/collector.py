"""Settings for Python's garbage collector, which suit a program with many objects and few cycles."""

import gc


def collect_less_often() -> None:
    """Make full collections rare. By default they stall the window in a crowded scene or during a long save."""
    gc.set_threshold(20_000, 10, 100)
