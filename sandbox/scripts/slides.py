"""Finds the source code that a lesson shows. A bundled per-frame model's source runs if pasted into a script."""

import ast
import inspect
import math
import re
import textwrap
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import NamedTuple, TypeAlias

import sandbox
from sandbox.files.errors import unknown
from sandbox.motion import springs
from sandbox.scene.migrations import SHOWN_NAMES
from sandbox.scripts import behaviours, moves, timers
from sandbox.scripts.flag_moves import Flags
from sandbox.scripts.guards import callbacks, coroutine, impatient, legs, machine
from sandbox.scripts.script import Script, catalogue_of
from sandbox.scripts.signatures import parse_signature, untyped
from sandbox.world import feet, flying, jumping, orders, walking
from sandbox.world.declarations import Model

Shown: TypeAlias = CodeType | Model

SPRING_DIAGRAMS = ("equal-shares", "two-frames", "spring-rate")
PANELS = ("coroutines", "code", "triangle", "quadratic", "braking-area", "frame-error", *SPRING_DIAGRAMS)
"""The built-in names in a scene's `show`. One with a hyphen can't hide a function of a user's script."""
CHANGE = " -> "
"""The separator between two names in a scene's `show`, which asks for a diff of their sources."""
_OURS = str(Path(sandbox.__file__).parent)
_SIGNATURE_END = re.compile(r":(  #.*)?$")


class SourceLine(NamedTuple):
    text: str
    place: tuple[str, int] = "", 0
    """The line's file and number."""


@lru_cache(maxsize=16)
def listing_named(name: str, script: Script | None) -> list[Shown]:
    """Return the functions that `show = ["name"]` puts beside the stage."""
    found: dict[str, list[Shown]] = {
        function.__name__: [function.__code__]
        for module in (walking, orders, feet, flying, jumping, behaviours, moves, coroutine, legs)
        for function in vars(module).values()
        if inspect.isgeneratorfunction(function)
    }
    for title, (owner, parts) in _COMPOSED.items():
        found[title] = [getattr(owner, part).__code__ for part in parts]
    if script:
        found |= {code.co_name: [code] for code in script.code.co_consts if isinstance(code, CodeType)}
    for models in catalogue_of(script).models.values():
        found |= {each: [model] for each, model in models.items()}
    found["trail_behind"] = [springs.trail_behind.__code__]
    if name not in found:
        name = SHOWN_NAMES.get(name, name)
    if name not in found:
        raise unknown("panel, model or behaviour", name, [*PANELS, *found])
    return found[name]


_STORY = "check", "search"
_STATES = "on_noise", "update", "give_up"
_CALLBACKS = "on_noise", "walk", "look", "give_up"
_COMPOSED = {
    "guard": (coroutine, _STORY),
    "guard_machine": (machine.Machine, _STATES),
    "guard_callbacks": (callbacks.Callbacks, _CALLBACKS),
    "impatient_guard": (impatient, _STORY),
    "impatient_machine": (impatient.ImpatientMachine, _STATES),
    "impatient_callbacks": (impatient.ImpatientCallbacks, _CALLBACKS),
    "dropping_timer": (timers.Dropping, ("update",)),
    "carrying_timer": (timers.Carrying, ("update",)),
    "double_jump_with_flags": (Flags, ("update_jump",)),
    "dash_with_flags": (Flags, ("update_dash",)),
    "air_moves_with_flags": (Flags, ("update_jump", "update_dash")),
}
"""The listings that are no single coroutine: a module or a class, and the names of its functions to show."""


def source_of(thing: Shown) -> list[SourceLine]:
    """Return a function's source lines. The app's own functions are shown without their type annotations."""
    code = thing.function.__code__ if isinstance(thing, Model) else thing
    rows, first = inspect.getsourcelines(code)
    file = inspect.getfile(code)
    lines = [
        SourceLine(row, (file, first + n))
        for n, row in enumerate(textwrap.dedent("".join(rows)).splitlines())
    ]
    if not file.startswith(_OURS):
        return lines
    lines = list(_with_plain_signatures(lines, keeps_sliders=isinstance(thing, Model)))
    return [*_imports(lines), *lines] if isinstance(thing, Model) and not thing.exact else lines


def _with_plain_signatures(lines: list[SourceLine], keeps_sliders: bool) -> Iterator[SourceLine]:
    """Put each signature on one line, without its types. Unless `keeps_sliders`, a slider is just its default."""
    rest = iter(lines)
    for line in rest:
        indent, found, _ = line.text.partition("def ")
        if not found or indent.strip():
            yield line
            continue
        signature = line.text.lstrip()
        while not _SIGNATURE_END.search(signature):
            signature += "\n" + next(rest).text
        function = parse_signature(signature)
        if not keeps_sliders:
            function.args.defaults = [_default_of(each) for each in function.args.defaults]
        yield line._replace(text=indent + untyped(function))


def _default_of(default: ast.expr) -> ast.expr:
    match default:
        case ast.Call(ast.Name("slider"), [value, *_]):
            return value
    return default


def _imports(lines: list[SourceLine]) -> list[SourceLine]:
    """Return the import lines that a model's source needs, if it is pasted into a script."""
    names = set(re.findall(r"(?<![\w.])\w+(?=\()|(?<=^@)\w+", "\n".join(line.text for line in lines), re.M))
    wanted = (("math", names & set(dir(math))), ("sandbox", names & set(sandbox.__all__)))
    return [
        *(SourceLine(f"from {module} import {', '.join(sorted(used))}") for module, used in wanted if used),
        SourceLine(""),
    ]
