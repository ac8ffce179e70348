"""Errors that stop an actor, described with the user's own file and line."""

import os
import sysconfig
import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from sandbox.files.errors import BadInput

_NOT_THE_USERS = (
    *(
        f"{folder}{os.sep}"
        for folder in (Path(__file__).parent.parent, *map(sysconfig.get_path, ("stdlib", "purelib")))
    ),
    "<",
)
_HINTS = {
    "must be in range [0, 1]": "pygame's lerp takes a share from 0 to 1. Clamp it with min(k, 1), as Unity does, "
    "or write a + (b - a) * k, as Godot does.",
    "'NoneType' object is not iterable": "If this follows `yield from`, that call takes no time: just call it.",
}


class BlewUp(ArithmeticError):
    """A model's position has become NaN or absurdly large."""


class Failure(NamedTuple):
    actor: str
    time: float
    error: BaseException
    where: str
    """The file and line to name if the traceback has none of the user's code."""

    @property
    def blew_up(self) -> bool:
        return isinstance(self.error, BlewUp | OverflowError)

    def text(self, rate: str) -> str:
        cause = describe(self.error, self.where)
        if self.blew_up:
            cause = f"{place_of(self.error) or self.where}the model blew up at {rate}: {self.error}"
        return f"{self.actor} stopped at {self.time:.3f} s: {cause}"


def users_frame(error: BaseException) -> tuple[FrameType | None, int]:
    """Return the last frame of the user's own code that the error passed through, and its line."""
    theirs = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith(_NOT_THE_USERS)
    ]
    return theirs[-1] if theirs else (None, 0)


def place_of(error: BaseException) -> str:
    frame, line = users_frame(error)
    return f"{frame.f_code.co_filename}, line {line}: " if frame else ""


def describe(error: BaseException, where: str = "") -> str:
    hints = "".join(f". {hint}" for sign, hint in _HINTS.items() if sign in str(error))
    kind = "" if isinstance(error, BadInput) else f"{type(error).__name__}: "
    return f"{place_of(error) or where}{kind}{error}{hints}"


def no_such_member(owner: str, name: str, members: Iterable[str]) -> AttributeError:
    public = sorted(each for each in members if not each.startswith("_"))
    nearest = get_close_matches(name.lower(), public, n=1) or [
        each for each in public if each.startswith(name)
    ]
    cure = f"Did you mean `{owner}.{nearest[0]}`?" if nearest else f"It has {', '.join(public)}."
    return AttributeError(f"there is no `{owner}.{name}`. {cure}")
