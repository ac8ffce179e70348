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
"""How many items one marker stands for. A shorter list is quick enough to parse."""
_KEY_ITEMS = 3
"""A run is looked up by this many of its first items, so that few places in a list need a full comparison."""
_ITEM = r"(?:\[[-+\w., ]*+\]|\{[-+\w.,= \[\]]*+\})"
"""A point or an inline table, with no strings in it."""
_RUN = re.compile(rf"{_ITEM}(?:,(?:\s|#[^\n]*+)*+{_ITEM}){{1,{_ITEMS - 1}}}")
"""Up to `_ITEMS` items in a row, with the comments between them."""
_MARKER = re.compile(r'"[0-9a-f]{32}"')


def edit_folded(edit: Callable[[str, Data, Data], str], text: str, old: Data, new: Data) -> str:
    """Return `edit(text, old, new)`, but let it see each long unchanged run of list items as one short marker."""
    runs = _runs_still_in(new, _full_runs(text))
    if not runs:
        return edit(text, old, new)

    markers = {run: uuid.uuid4().hex for run in runs}
    quoted_markers = {run: f'"{marker}"' for run, marker in markers.items()}
    starts = _by_start(runs)
    short_text = _RUN.sub(lambda found: quoted_markers.get(found[0], found[0]), text)
    short_old = _folded(old, starts, markers.get)
    short_new = _folded(new, starts, markers.get)
    if tomllib.loads(short_text) != short_old:  # a run was inside a string
        return edit(text, old, new)

    edited = edit(short_text, short_old, short_new)
    comments = "\n".join(comments_of(edited).values())
    if _MARKER.search(comments):  # a run of several lines would break out of the comment
        return edit(text, old, new)
    run_of = {marker: run for run, marker in quoted_markers.items()}
    return _MARKER.sub(lambda found: run_of.get(found[0], found[0]), edited)


def _full_runs(text: str) -> dict[str, list[Any]]:
    """Return the items of each run of `_ITEMS` in the text, by the run's own text."""
    runs = {}
    for run in _RUN.findall(text):
        with suppress(tomllib.TOMLDecodeError):
            items = tomllib.loads(f"run = [{run}]")["run"]
            if len(items) == _ITEMS:
                runs[run] = items
    return runs


def _runs_still_in(data: Data, runs: dict[str, list[Any]]) -> dict[str, list[Any]]:
    found: set[str] = set()
    _folded(data, _by_start(runs), found.add)  # folding asks for the marker of each run that it meets
    return {run: runs[run] for run in found}


def _by_start(runs: dict[str, list[Any]]) -> dict[str, tuple[str, list[Any]]]:
    return {repr(items[:_KEY_ITEMS]): (run, items) for run, items in runs.items()}


def _folded(value: Any, starts: dict[str, tuple[str, list[Any]]], marker: Callable[[str], Any]) -> Any:
    """Return the data with a marker in place of each long unchanged run of list items."""
    if isinstance(value, dict):
        return {key: _folded(each, starts, marker) for key, each in value.items()}
    if not isinstance(value, list) or len(value) < _ITEMS:
        return value
    folded = []
    index = 0
    while index < len(value):
        start = repr(value[index : index + _KEY_ITEMS])
        run, items = starts.get(start, ("", []))
        if run and value[index : index + _ITEMS] == items:
            folded.append(marker(run))
            index += _ITEMS
        else:
            folded.append(value[index])
            index += 1
    return folded
