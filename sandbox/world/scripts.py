"""A user's own behaviours. Only --script loads one; a scene file can just name what is in it."""

from __future__ import annotations

import ast
import inspect
import linecache
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import TypeAlias

from sandbox.coroutines import Behaviour
from sandbox.scene.errors import BadInput, within
from sandbox.scene.text import SCENE_LIMIT, read_text
from sandbox.world import behaviours, watchdog
from sandbox.world.actor import describe
from sandbox.world.script_checks import check_yields
from sandbox.world.verbs import Me

Routine: TypeAlias = Callable[[Me], Behaviour]

SCRIPT_ERRORS = (Exception, SystemExit, watchdog.NeverYields)
_MODULE = "sandbox_script"


@dataclass(frozen=True)
class Script:
    path: Path
    text: str
    code: CodeType
    names: tuple[str, ...] = ()
    """Of its functions."""

    def run(self) -> dict[str, Routine]:
        """Its generator functions. Each world runs the file afresh, so lanes share none of its variables."""
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        # Standard output may be carrying a trace.
        vars(module).update(__file__=str(self.path), print=partial(print, file=sys.stderr))
        try:
            exec(self.code, vars(module))
        except SCRIPT_ERRORS as error:
            raise BadInput(describe(error)) from None
        return {
            name: value
            for name, value in vars(module).items()
            if inspect.isfunction(value) and value.__module__ == _MODULE
        }


def load_script(path: Path) -> Script:
    with within(path):
        text = read_text(path, SCENE_LIMIT).content
    return compile_script(path, text)


def compile_script(path: Path, text: str) -> Script:
    try:
        tree = ast.parse(text, str(path))
        code = compile(tree, str(path), "exec", dont_inherit=True)
        check_yields(path, tree)
    except SyntaxError as error:
        raise BadInput(f"{path}, line {error.lineno}: {type(error).__name__}: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise BadInput(f"{path}: it is nested too deeply to compile") from None
    # The inspector must show the text that is running, whatever has happened to the file since.
    linecache.cache[str(path)] = len(text), None, text.splitlines(keepends=True), str(path)
    watchdog.watch(str(path))
    return Script(path, text, code, tuple(Script(path, text, code).run()))


def behaviour_names(script: Script | None, kind: str = "walker") -> list[str]:
    """Those that ship with the app are all for walkers."""
    return [*(script.names if script else ()), *(behaviours.BUNDLED if kind == "walker" else ())]


def behaviours_of(script: Script | None) -> dict[str, Routine]:
    return behaviours.BUNDLED | (script.run() if script else {})


def perform(routine: Routine, me: Me) -> Behaviour:
    code = routine.__code__
    where = f"{code.co_filename}, line {code.co_firstlineno}: {routine.__name__}()"
    if not inspect.isgeneratorfunction(routine):
        raise TypeError(f"{where} has no `yield`, so it is not a behaviour.")
    try:
        behaviour = routine(me)
    except TypeError:
        raise TypeError(f"{where} must take one argument, as in `def {routine.__name__}(me):`.") from None
    yield from behaviour
