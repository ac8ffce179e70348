"""Keeps a scene's references to other files right, and relative, wherever the scene is saved."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sandbox.scene.overrides import Data
from sandbox.scene.rates import capture_named, parse_rate

_ACTORS = ("walker", "pet", "camera", "door", "preset")
"""These tables name no files, though a model's `params` may have a key such as `fps`."""


def relative_path(file: Path, folder: Path) -> str:
    """Return the path from a folder to a file, with forward slashes so that it works on every system."""
    real_file = file.parent.resolve() / file.name
    try:
        path = Path(os.path.relpath(file, folder))
        if (folder / path).resolve() != file.resolve():  # `..` doesn't lead back out of a symbolic link
            path = Path(os.path.relpath(real_file, folder.resolve()))
    except ValueError:  # on Windows, no path leads from one drive to another
        path = real_file
    return path.as_posix()


def moved_to(folder: Path, data: Data, home: Path, written: str = "") -> Data:
    """Return the data of a scene from the folder `home`, with paths that are relative to `folder`.

    An absolute path stays if the scene's text, `written`, has it, since that is its author's choice.
    """
    stays_home = folder.resolve() == home.resolve()

    def new_path(old: str) -> str:
        is_absolute = Path(old).is_absolute()
        if stays_home and not is_absolute:
            return old
        escaped = old.replace("\\", "\\\\")  # TOML doubles a backslash
        if is_absolute and (old in written or escaped in written):
            return old
        return relative_path(home / old, folder)

    moved: Data = _with_paths("", data, home, new_path)
    return moved


def _with_paths(key: str, value: Any, home: Path, new_path: Callable[[str], str]) -> Any:
    """Return a key's value with every path in it replaced. The key may be dotted, as in a lane's `set`."""
    parts = key.split(".")
    if parts[0] in _ACTORS:
        return value
    if isinstance(value, list):
        return [_with_paths(key, each, home, new_path) for each in value]
    if isinstance(value, dict):
        if parts[-1] == "controls":  # a control's values are those of the setting that it names
            return value | {"values": _with_paths(value["set"], value["values"], home, new_path)}
        return {inner: _with_paths(inner, each, home, new_path) for inner, each in value.items()}
    if isinstance(value, str) and parts[-1] == "file":
        return new_path(value)
    if isinstance(value, str) and parts[-1] in ("fps", "reference"):
        return _rate_with_path(value, home, new_path)
    return value


def _rate_with_path(rate: str, home: Path, new_path: Callable[[str], str]) -> str:
    capture = capture_named(rate.strip(), home)
    if capture is None or parse_rate(rate, home).path is None:  # "jitter" is no path, even beside such a file
        return rate
    name, choices = capture
    return "#".join([new_path(name), *choices])
