"""A player's stick and jump button."""

from enum import IntEnum

from sandbox.motion.tracks import Track


class Author(IntEnum):
    """Who works a pad. Once a higher one has touched it, a lower one's input no longer counts."""

    SCENE = 0
    TAKE = 1
    HAND = 2


class Pad:
    """The history of the input, which a per-frame model reads as it was at the start of its frame."""

    def __init__(self) -> None:
        self.sticks, self.button = Track(0j), Track(False)
        self.presses = Track(0)
        """How many times the button has gone down, so that a tap within one frame is not missed."""
        self.author = Author.SCENE

    @property
    def last_touched(self) -> float:
        return max(self.sticks.last_began, self.button.last_began)
