"""A user's own models and behaviours. Only --script loads one; a scene file can just name what is in it."""

from __future__ import annotations

import ast
import inspect
import linecache
import sys
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType

from sandbox.files.errors import BadInput, within
from sandbox.files.text import SCENE_LIMIT, read_text
from sandbox.models.bundled import MODELS, models_in
from sandbox.scripts import watchdog
from sandbox.scripts.catalogue import BUNDLED, Catalogue
from sandbox.scripts.checks import check_slips
from sandbox.scripts.neighbours import NEIGHBOURS
from sandbox.world.failures import describe

SCRIPT_ERRORS = (Exception, SystemExit, watchdog.NeverYields)
_MODULE = "sandbox_script"


class Script:
    def __init__(self, path: Path, text: str, replaces_bundled: bool = True) -> None:
        """Without `replaces_bundled`, a model of the script is ignored if a bundled model has its name."""
        self.path, self.text, self._replaces_bundled = path, text, replaces_bundled
        self.code = _compile(path, text)
        self.catalogue = self.run()
        self.files = [path, *NEIGHBOURS.files]
        """The script's own file, and the files beside it that it imports."""

    def run(self) -> Catalogue:
        """Run the file, and return its catalogue. Each world calls this, so lanes share none of its variables."""
        NEIGHBOURS.start_afresh(self.path.absolute().parent)
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        # The script prints to standard error, because standard output may be carrying a trace.
        vars(module).update(__file__=str(self.path), print=partial(print, file=sys.stderr))
        try:
            exec(self.code, vars(module))
        except SCRIPT_ERRORS as error:
            raise BadInput(describe(error)) from None
        functions = {
            name: value
            for name, value in vars(module).items()
            if inspect.isfunction(value)
            and value.__module__.partition(".")[0] in (_MODULE, *NEIGHBOURS.names)
        }
        models = models_in(vars(module)) | ({} if self._replaces_bundled else MODELS)
        return BUNDLED.extended(models, functions)

    def __reduce__(self) -> tuple[type[Script], tuple[Path, str, bool]]:
        return Script, (self.path, self.text, self._replaces_bundled)


def load_script(path: Path) -> Script:
    with within(path):
        text = read_text(path, SCENE_LIMIT).content
    return Script(path, text)


def catalogue_of(script: Script | None) -> Catalogue:
    return script.catalogue if script else BUNDLED


def _compile(path: Path, text: str) -> CodeType:
    try:
        tree = ast.parse(text, str(path))
        code = compile(tree, str(path), "exec", dont_inherit=True)
        check_slips(path, tree)
    except SyntaxError as error:
        raise BadInput(f"{path}, line {error.lineno}: {type(error).__name__}: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise BadInput(f"{path}: it is nested too deeply to compile") from None
    # The inspector must show the text that is running, whatever has happened to the file since.
    linecache.cache[str(path)] = len(text), None, text.splitlines(keepends=True), str(path)
    watchdog.watch(str(path))
    return code
