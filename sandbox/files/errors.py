"""The one kind of error that users are meant to see."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class BadInput(ValueError):
    """Its message is short and complete: where, the cause, and the cure if one is known."""


class WrongKind(BadInput):
    """The file is not of the kind that was asked for at all, so another reader may know better."""


@contextmanager
def within(where: object) -> Iterator[None]:
    """Put a file, key or option in front of any `BadInput` raised inside."""
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{where}: {error}") from None


def unknown(kind: str, name: object, known: Iterable[str]) -> BadInput:
    """An error for a wrong name, with the nearest right one."""
    by_lower = {each.lower(): each for each in known}
    nearest = get_close_matches(str(name).lower()[:100], by_lower, n=1, cutoff=0.55)
    if nearest:
        hint = f"did you mean '{by_lower[nearest[0]]}'?"
    elif by_lower:
        hint = "choose from " + ", ".join(list(by_lower.values())[:20])
    else:
        hint = "there is none"
    return BadInput(f"unknown {kind} '{str(name)[:100]}'; {hint}")
