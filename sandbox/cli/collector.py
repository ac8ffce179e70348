"""Settings for Python's garbage collector, which suit a program with many objects and few cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_less_often() -> None:
    """Make full collections rare. By default they stall the window in a crowded scene or during a long save."""
    gc.set_threshold(20_000, 10, 100)


@contextmanager
def importing_for_good() -> Iterator[None]:
    """Exempt the modules that are imported in this block from garbage collection, since they are never freed."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
