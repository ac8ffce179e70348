"""Keeps Python's memory management from slowing the start, and a program with many objects and few cycles."""

import gc
import importlib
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


def import_first(module: str) -> None:
    """Import a large module now, while the call stack is shallow.

    Python keeps its stack in blocks, and allocates one for each call that crosses a block's end. Imported from deep
    inside our own imports, NumPy makes thousands of such calls, and takes three times as long.
    """
    importlib.import_module(module)
