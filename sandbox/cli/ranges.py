"""Checks that the numbers given to options are in range, and says when a run is cut at the limit."""

from sandbox.cli.output import say
from sandbox.files.errors import BadInput
from sandbox.files.limits import MAX_SECONDS


def check_time(option: str, seconds: float | None) -> None:
    if seconds is not None and not 0 <= seconds <= MAX_SECONDS:
        raise BadInput(f"{option} must be from 0 to the limit of {MAX_SECONDS:,} s, not {seconds:g}")


def check_range(option: str, value: float | None, low: float, high: float) -> None:
    if value is not None and not low <= value <= high:
        raise BadInput(f"{option} must be from {low:g} to {high:g}, not {value:g}")


def note_if_cut(length: float, *asked: float | None) -> None:
    """Tell the user if a run reached the time limit, unless one of the `asked` lengths was given."""
    if length >= MAX_SECONDS and all(each is None for each in asked):
        say(f"Note: the scene has not come to rest by the limit of {MAX_SECONDS:,} s, so it is cut there.")
