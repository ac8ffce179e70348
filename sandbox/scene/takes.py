"""A take is recorded steering: timed pushes of the stick, saved as text that keeps ten minutes of it small."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sandbox.files.errors import BadInput

_JUMP = 1
_ACTION = 2
"""A push's fourth number is the sum of these, for the buttons that are down."""
_PUSHES_REMEMBERED = 20_000
"""An edit in mid-take writes and reads the whole take again, which must not stall the player. This is about an hour."""


class Push(NamedTuple):
    """The state of a player's controls, which holds until the next push."""

    time: float
    """Seconds from the start of the take."""
    stick: complex
    """The stick's deflection, with x as the real part and y as the imaginary part."""
    jump: bool = False
    """Whether the jump button is down."""
    action: bool = False
    """Whether the action button is down."""

    @property
    def is_held(self) -> bool:
        """Whether anything is pushed or pressed."""
        return self.stick != 0 or self.jump or self.action


@dataclass(frozen=True)
class Take:
    pushes: tuple[Push, ...]

    @property
    def text(self) -> str:
        """The take as a scene file holds it, such as "0 1 0; 1.5 0 0"."""
        return "; ".join(map(_push_text, self.pushes))


@lru_cache(maxsize=_PUSHES_REMEMBERED)
def _push_text(push: Push) -> str:
    entry = f"{push.time:z.12g} {push.stick.real:z.12g} {push.stick.imag:z.12g}"
    buttons = 0
    if push.jump:
        buttons += _JUMP
    if push.action:
        buttons += _ACTION
    if buttons:
        entry += f" {buttons}"
    return entry


def as_take(value: object) -> Take:
    """Return the take that the value of a cue's `take` key stands for."""
    if isinstance(value, Take):
        return value
    if isinstance(value, str):
        return _parse_take(value)
    raise BadInput('a take is text, with a time, x and y for each push: "0 1 0; 1.5 0 0"')


@lru_cache(maxsize=8)  # a scene is checked again on every move of a slider
def _parse_take(text: str) -> Take:
    entries = [entry for entry in text.replace("\n", ";").split(";") if entry.strip()]
    pushes = []
    previous_time = 0.0
    for number, entry in enumerate(entries, 1):
        push = _parse_push(entry)
        if push is None:
            raise BadInput(
                f"push {number} must be three numbers, a time, x and y, and then any buttons that are down: "
                f"1 for jump, 2 for action or 3 for both, not '{entry.strip()[:40]}'"
            )
        if push.time < previous_time:
            raise BadInput(f"push {number}, at {push.time:g} s, goes back in time")
        pushes.append(push)
        previous_time = push.time
    return Take(tuple(pushes))


@lru_cache(maxsize=_PUSHES_REMEMBERED)
def _parse_push(entry: str) -> Push | None:
    """Read "time x y" or "time x y buttons". Return None if the entry is neither."""
    try:
        time, x, y, *button = map(float, entry.split())
    except ValueError:
        return None
    if not math.isfinite(time + x + y):
        return None
    if button not in ([], [0], [1], [2], [3]):
        return None
    buttons = int(button[0]) if button else 0
    return Push(time, complex(x, y), jump=bool(buttons & _JUMP), action=bool(buttons & _ACTION))
