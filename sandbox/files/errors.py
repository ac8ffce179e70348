"""The errors that are shown to users as a message, with no traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

_LONGEST_NAME = 100
"""An unknown name is cut to this many characters, so that it is quick to compare and fits in a message."""
_ALIKE = 0.55
"""How near a known name must be, from 0 to 1, to be suggested."""
_MOST_LISTED = 20
"""An error lists at most this many known names, so that it stays readable."""


class BadInput(ValueError):
    """An error in the user's input. Its message gives the place, the cause, and the fix if one is known."""


@contextmanager
def within(where: object) -> Iterator[None]:
    """Put a file, key or option in front of any `BadInput` raised inside."""
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{where}: {error}") from None


def unknown(kind: str, name: object, known: Iterable[str]) -> BadInput:
    """Return an error for an unknown name, which suggests the nearest known one."""
    by_lower = {each.lower(): each for each in known}
    nearest = get_close_matches(str(name).lower()[:_LONGEST_NAME], by_lower, n=1, cutoff=_ALIKE)
    if nearest:
        hint = f"did you mean '{by_lower[nearest[0]]}'?"
    elif by_lower:
        hint = "choose from " + ", ".join(list(by_lower.values())[:_MOST_LISTED])
    else:
        hint = "there is none"
    return BadInput(f"unknown {kind} '{str(name)[:_LONGEST_NAME]}'; {hint}")
