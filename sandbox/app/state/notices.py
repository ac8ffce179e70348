"""The messages that the window shows to the user."""

from collections.abc import Sequence
from typing import NamedTuple


def first_few(names: Sequence[str], most: int) -> str:
    """List some names for a notice, and count the rest."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


class Notice(NamedTuple):
    text: str
    bad: bool
    until: float
    folded: bool
    """Whether only the notice's first two lines are shown, until the user points at them."""


class Notices:
    def __init__(self) -> None:
        self.age = 0.0
        """Seconds since the window opened."""
        self.latest: Notice | None = None
        self.waiting = ""
        """A warning that is held back until no other notice is showing."""
        self.problems: dict[str, str] = {}
        """Errors in the scene's file or the script, shown while the last good version keeps running."""

    def tell(self, text: str, bad: bool = False, folded: bool = False) -> None:
        self.latest = Notice(text, bad, self.age + 3 + len(text) / 20, folded)

    def tick(self, dt: float) -> None:
        self.age += dt
        if self.latest and self.latest.until < self.age:
            self.latest = None
        if self.waiting and not self.latest:
            self.tell(self.waiting, bad=True)
            self.waiting = ""
