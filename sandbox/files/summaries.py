"""Writes counts, lists and numbers for a message."""

from collections.abc import Iterable


def count(number: int, thing: str) -> str:
    plural = "" if number == 1 else "s"
    return f"{number:,} {thing}{plural}"


def listed(things: Iterable[str], most: int = 5, between: str = ", ") -> str:
    distinct = list(dict.fromkeys(things))
    text = between.join(distinct[:most])
    if len(distinct) > most:
        text += f" and {len(distinct) - most:,} more"
    return text


def rounded(number: float) -> str:
    """Format a number to about three significant figures, with no exponent for a large one."""
    if 100 <= abs(number) < 1e9:
        return f"{number:,.0f}"
    return f"{number:.3g}"
