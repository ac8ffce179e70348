"""A frame rate, as a user names it."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sandbox.scene.captures import load_capture
from sandbox.scene.errors import BadInput, unknown

SLOWEST, FASTEST = 1, 1000
UNEVEN = ("jitter", "hitch")


@dataclass(frozen=True)
class Rate:
    value: float | str
    """As it is written in a scene: frames a second, "jitter", "hitch" or a capture's path."""
    lengths: tuple[float, ...] = field(default=(), repr=False, compare=False)
    """Of a capture's frames."""
    note: str = field(default="", repr=False, compare=False)

    @property
    def name(self) -> str:
        return Path(self.value).name if isinstance(self.value, str) else f"{self.value:g}"

    @property
    def label(self) -> str:
        return self.name if isinstance(self.value, str) else f"{self.name} FPS"


PRESET_RATES = (*map(Rate, (5, 10, 15, 30, 60, 144, 240)), *map(Rate, UNEVEN))


def parse_rate(value: object, folder: Path = Path()) -> Rate:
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
        raise BadInput(f"a frame rate must be from {SLOWEST} to {FASTEST:,} FPS, not {value:g}")
    return Rate(int(value) if value == int(value) else value)


def _captured(text: str, folder: Path) -> Rate:
    """`capture.csv`, or `capture.csv#game.exe` for one of the programs in it."""
    for name, choice in ((text, ""), text.rpartition("#")[::2]):
        if name and os.path.isfile(folder / name):  # noqa: PTH113  (it never raises, whatever the name)
            capture = load_capture(folder / name, choice)
            return Rate(f"{(folder / name).absolute()}{'#' if choice else ''}{choice}", *capture)
    if Path(text).suffix:
        raise BadInput(f"{text}: there is no such file of frame times")
    raise unknown("frame rate", text, [*UNEVEN, "a number such as 60", "a file of frame times"])


def with_absolute_captures(data: Any, folder: Path) -> Any:
    """A scene's data, fit to be saved in another folder than the one that its captures are named from."""
    if isinstance(data, list):
        return [with_absolute_captures(each, folder) for each in data]
    if not isinstance(data, dict):
        return data
    return {
        key: parse_rate(value, folder).value
        if key in ("fps", "reference") and isinstance(value, str)
        else with_absolute_captures(value, folder)
        for key, value in data.items()
    }
