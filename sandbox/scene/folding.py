"""Hides the unchanged stretches of long lists from tomlkit, which takes half a minute to parse 50,000 waypoints."""

import re
import tomllib
import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sandbox.scene.comments import comments_of
from sandbox.scene.overrides import Data

_ITEMS = 100
_ITEM = r"(?:\[[-+\w., ]*+\]|\{[-+\w.,= \[\]]*+\})"
_RUN = re.compile(rf"{_ITEM}(?:,(?:\s|#[^\n]*+)*+{_ITEM}){{1,{_ITEMS - 1}}}")
_MARKER = re.compile(r'"[0-9a-f]{32}"')


def edit_folded(edit: Callable[[str, Data, Data], str], text: str, old: Data, new: Data) -> str:
    """Return `edit(text, old, new)`, but let it see each long unchanged run of list items as one short marker."""
    runs: dict[str, list[Any]] = {}
    for run in _RUN.findall(text):
        with suppress(tomllib.TOMLDecodeError):
            if len(items := tomllib.loads(f"run = [{run}]")["run"]) == _ITEMS:
                runs[run] = items
    in_new: set[str] = set()
    _folded(new, _by_start(runs), in_new.add)
    markers, starts = {run: uuid.uuid4().hex for run in in_new}, _by_start({run: runs[run] for run in in_new})
    short = _RUN.sub(lambda run: f'"{markers[run[0]]}"' if run[0] in markers else run[0], text)
    short_old, short_new = (_folded(data, starts, markers.get) for data in (old, new))
    if markers and tomllib.loads(short) == short_old:  # it differs if a run was inside a string
        edited = edit(short, short_old, short_new)
        if not _MARKER.search("\n".join(comments_of(edited).values())):  # a run would break out of a comment
            texts = {f'"{marker}"': run for run, marker in markers.items()}
            return _MARKER.sub(lambda each: texts.get(each[0], each[0]), edited)
    return edit(text, old, new)


def _by_start(runs: dict[str, list[Any]]) -> dict[str, tuple[str, list[Any]]]:
    return {repr(items[:3]): (run, items) for run, items in runs.items()}


def _folded(value: Any, starts: dict[str, tuple[str, list[Any]]], marker: Callable[[str], Any]) -> Any:
    """Return the data with a marker in place of each long unchanged run of list items."""
    if isinstance(value, dict):
        return {key: _folded(each, starts, marker) for key, each in value.items()}
    if not isinstance(value, list) or len(value) < _ITEMS:
        return value
    folded, index = [], 0
    while index < len(value):
        run, items = starts.get(repr(value[index : index + 3]), ("", []))
        found = bool(run) and value[index : index + _ITEMS] == items
        folded.append(marker(run) if found else value[index])
        index += _ITEMS if found else 1
    return folded
