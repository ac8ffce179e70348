"""Errors for mistakes in a behaviour. Each message shows the right way to write it."""

import inspect
import reprlib


class CoroutineError(RuntimeError):
    """A behaviour broke one of the scheduler's rules."""


def wrong_yield(thing: object) -> CoroutineError:
    """Return the error for yielding something that can't be waited for, with a guess at what was meant."""
    shown = reprlib.repr(thing)
    if isinstance(thing, int | float) and not isinstance(thing, bool):
        cure = f"To pause, write `yield wait({shown})`."
    elif callable(thing):
        shown = getattr(thing, "__name__", shown)
        if inspect.ismethod(thing):
            shown = f"me.{shown}"
        cure = f"Call it: `yield {shown}(...)`."
    elif isinstance(thing, list | tuple):
        cure = "To wait for several things, write `yield all_of(a, b)` or `yield race(a, b)`."
    else:
        cure = (
            "Write `dt = yield` for the next frame, `yield wait(seconds)`, `yield signal`, "
            "`yield from child()`, `yield race(a, b)`, `yield all_of(a, b)` or `yield until(test)`."
        )
    return CoroutineError(f"A behaviour can't yield {shown}. {cure}")


def not_a_behaviour(thing: object) -> TypeError:
    """Return the error for starting something that is not a generator."""
    if inspect.isgeneratorfunction(thing):
        return TypeError(f"Call the behaviour to start it: `{thing.__name__}()`, not `{thing.__name__}`.")
    return TypeError(
        f"A behaviour is a generator, such as the call of a function with a `yield` in it, "
        f"not {reprlib.repr(thing)}."
    )


def runaway(resumes: int) -> CoroutineError:
    """Return the error for a loop that yields, but lets no time pass."""
    return CoroutineError(
        f"This behaviour was resumed {resumes:,} times within 1 ms of scene time. "
        "Let time pass in its loop, with `dt = yield` or `yield wait(0.1)`. "
        "A generator that has ended, or lost a race, takes no time: make a new one for each `yield`."
    )


def yield_in_cleanup(where: str) -> CoroutineError:
    """Return the error for a `yield` in the `finally` block of a cancelled behaviour."""
    return CoroutineError(
        f"{where}: a cancelled behaviour can't yield. Keep its `finally` block free of `yield`, "
        "and do what takes time in the parent, after the `race`."
    )
