"""Parses a frame rate as a user gives it: a number, an uneven schedule, or a file of captured frame times."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sandbox.extras_table import load_extra
from sandbox.files.errors import BadInput, unknown
from sandbox.scene.words import ENGLISH, Words

SLOWEST = 1
FASTEST = 1000
"""The range of a steady frame rate, in frames a second."""
UNEVEN = ("jitter", "hitch")
"""The names of the made-up uneven rates. `sandbox.lanes.frames` has their schedules."""
_MOST_COMMAS = 8
"""The most commas that a capture's path may have. Each way to split a list of rates costs a look at the disk."""
_MOST_CHOICES = 4
"""The most `#` choices that may follow a capture's path."""


@dataclass(frozen=True)
class Rate:
    """A frame rate: steady, uneven, or played from a capture, which is a file of a real game's frame times."""

    value: float | str
    """The rate as a scene writes it: frames a second, "jitter", "hitch" or a capture's path."""
    lengths: Sequence[float] = field(default=(), repr=False, compare=False)
    """The length of each frame of a capture, in seconds."""
    note: str = field(default="", repr=False, compare=False)
    """What was read from a capture, and what was ignored."""
    path: Path | None = field(default=None, repr=False, compare=False)
    """A capture's file."""

    @property
    def name(self) -> str:
        """The rate with no unit or folder, as in "60", "jitter" or "capture.csv"."""
        if isinstance(self.value, str):
            return Path(self.value).name
        return f"{self.value:g}"

    @property
    def label(self) -> str:
        """The rate as a lane's heading shows it, as in "60 FPS" or "jitter"."""
        return self.label_in(ENGLISH)

    def name_in(self, words: Words) -> str:
        if self.value in UNEVEN:
            return words(self.name)
        return self.name

    def label_in(self, words: Words) -> str:
        if isinstance(self.value, str):
            return self.name_in(words)
        return f"{self.name} {words('FPS')}"


PRESET_RATES = (*map(Rate, (5, 10, 15, 30, 60, 144, 240)), *map(Rate, UNEVEN))
"""The rates that the window offers."""


def parse_rate(value: object, folder: Path = Path()) -> Rate:
    """Read a rate such as 60, "60fps", "jitter" or "capture.csv". A capture is looked for in `folder`."""
    if isinstance(value, Rate):
        return value
    if isinstance(value, str):
        text = value.strip()
        if text.lower() in UNEVEN:
            return Rate(text.lower())
        try:
            value = float(text.lower().removesuffix("fps"))
        except ValueError:
            return _captured(text, folder)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise BadInput("a frame rate is a number, 'jitter', 'hitch' or a file of frame times")
    if not SLOWEST <= value <= FASTEST:
        shown = f"{value!s:.20}".removesuffix(".0")  # as text, since a whole number may not fit in a float
        raise BadInput(f"a frame rate must be from {SLOWEST} to {FASTEST:,} FPS, not {shown}")
    if value == int(value):
        return Rate(int(value))  # so that 60.0 is saved as 60
    return Rate(value)


def split_rates(text: str) -> list[str]:
    """Split a list of frame rates at its commas, but not at those inside a capture's path."""
    parts = text.split(",")
    rates = []
    while parts:
        # Take the longest run of parts that names a file, or else one part.
        size = min(len(parts), _MOST_COMMAS + 1)
        while size > 1 and not _is_one_capture(",".join(parts[:size]).strip()):
            size -= 1
        rates.append(",".join(parts[:size]))
        del parts[:size]
    return rates


def _is_one_capture(text: str) -> bool:
    named = capture_named(text, Path())
    if named is None:
        return False
    _, choices = named
    return not any("," in choice for choice in choices)  # a comma after a `#` starts the next rate


def capture_named(text: str, folder: Path) -> tuple[str, list[str]] | None:
    """Split `capture.csv#game.exe` into the name of a file in `folder`, and its choices. A name may hold a `#` too."""
    for number in range(_MOST_CHOICES + 1):
        name, *choices = text.rsplit("#", number)
        if name and os.path.isfile(folder / name):  # noqa: PTH113  (it never raises, whatever the name)
            return name, [choice for choice in choices if choice]
    return None


def _captured(text: str, folder: Path) -> Rate:
    """Load the capture that the text names, or raise `BadInput` if it names none."""
    named = capture_named(text, folder)
    if named:
        load_capture = load_extra("reader", "frame times")
        name, choices = named
        path = folder / name
        capture = load_capture(path, tuple(choices))
        value = "#".join([str(path.absolute()), *choices])
        return Rate(value, capture.lengths, capture.summary, path.absolute())
    if Path(text).suffix:
        raise BadInput(f"{text}: there is no such file of frame times")
    raise unknown("frame rate", text, [*UNEVEN, "a number such as 60", "a file of frame times"])
