"""A player's stick and jump button."""

from enum import IntEnum

from sandbox.motion.tracks import Track


class Author(IntEnum):
    """The source of a player's input. Once a higher-ranking source has given input, a lower one's is ignored."""

    SCENE = 0
    TAKE = 1
    HAND = 2


class Pad:
    """The history of a player's input. A per-frame model reads the input as it was at the start of its frame."""

    def __init__(self) -> None:
        self.sticks, self.button = Track(0j), Track(False)
        self.presses = Track(0)
        """How many times the button has gone down, so that a tap within one frame is not missed."""
        self.author = Author.SCENE

    @property
    def last_touched(self) -> float:
        return max(self.sticks.last_began, self.button.last_began)
