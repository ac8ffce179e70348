"""A frame rate, as a user names it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from sandbox.scene.errors import BadInput, unknown

SLOWEST, FASTEST = 1, 1000
UNEVEN = ("jitter", "hitch")


@dataclass(frozen=True)
class Rate:
    value: float | str
    """As it is written in a scene: frames a second, "jitter", "hitch" or a capture's path."""

    @property
    def name(self) -> str:
        return self.value if isinstance(self.value, str) else f"{self.value:g}"

    @property
    def label(self) -> str:
        return self.name if isinstance(self.value, str) else f"{self.name} FPS"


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
            raise unknown("frame rate", text, [*UNEVEN, "a number such as 60"]) from None
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise BadInput("a frame rate is a number, 'jitter' or 'hitch'")
    if not SLOWEST <= value <= FASTEST:
        raise BadInput(f"a frame rate must be from {SLOWEST} to {FASTEST:,} FPS, not {value}")
    return Rate(int(value) if value == int(value) else value)
