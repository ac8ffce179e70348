"""Joins the library's modules into the one file of a Python export."""

import inspect
import re

from sandbox.coroutines import awaitables, clock, errors, forgotten, scheduler, task
from sandbox.library import scheduled, verbs
from sandbox.motion.springs import check_dt
from sandbox.scripts.signatures import parse_signature, untyped

_IMPORT = re.compile(r"^(?:from (\S+) )?import (.*)", re.M)
_MODULE_DOCSTRING = re.compile(r'\A""".*?"""', re.S)
_SIGNATURE = re.compile(r"def \w+\(.*?:(?=\n|  #| \.\.\.\n)", re.S)
_DOCSTRING_EXAMPLE = re.compile(r'\n\n +Example:\n.*?(?=\n +""")', re.S)
_FOR_THE_STAGE = ("starting_at", "NextTick", "with_frames", "_UseFrames")
"""The functions and classes among the coroutines that only the stage uses."""


def with_coroutines(modules: list[str], has_walker: bool) -> list[str]:
    """Add the scheduler and the awaitables to the sources of an export, and a walker's verbs if it has a walker."""
    added = []
    for part in (errors, clock, task, awaitables, forgotten, check_dt, scheduler):
        source = _DOCSTRING_EXAMPLE.sub("", inspect.getsource(part))
        source = re.sub(r"\berrors\.(?=\w)", "", source)  # in one file, that module's names need no prefix
        for name in _FOR_THE_STAGE:
            source = re.sub(rf"^(?:def|class) {name}\b.*?(?=^\S|\Z)", "", source, flags=re.M | re.S)
        added.append(source)
    if not has_walker:
        return modules + added

    # As in the library, the name `Walker` goes to the class that takes a scheduler.
    modules = [each.replace("class Walker:", "class SteppedWalker:") for each in modules]
    added.append(inspect.getsource(verbs))
    added.append(inspect.getsource(scheduled).replace("class ScheduledWalker(", "class Walker("))
    return modules + added


def one_module(modules: list[str]) -> str:
    """Join modules under one set of imports, without their module docstrings and their signatures' types."""
    modules = [_MODULE_DOCSTRING.sub("", each) for each in modules]
    bodies = [_IMPORT.sub("", each).strip() for each in modules]
    code = "\n\n\n".join(filter(None, bodies))
    code = _SIGNATURE.sub(lambda found: untyped(parse_signature(found[0])), code)
    gap = "\n\n"
    if re.match("class|def|@", code):
        gap = "\n\n\n"
    return "\n".join(_imports(modules, code)) + gap + code


def _imports(modules: list[str], code: str) -> list[str]:
    """Return the lines that import what `code` uses from the standard library."""
    used: dict[str, set[str]] = {}
    """The names to import from each module. Those of whole modules are under the empty name."""
    for origin, names in _IMPORT.findall("\n".join(modules)):
        if origin.startswith(("sandbox", "__future__")):
            continue
        for name in names.split(", "):
            if re.search(rf"\b{name}\b", code):
                used.setdefault(origin, set()).add(name)

    lines = [f"import {name}" for name in sorted(used.pop("", ()))]
    for origin in sorted(used):
        lines.append(f"from {origin} import {', '.join(sorted(used[origin]))}")
    return lines
