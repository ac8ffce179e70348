"""Lets a script import the files beside it. Like the script, they are run afresh for each world."""

import sys
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

from sandbox.scripts import watchdog


class _FromSource(SourceFileLoader):
    """A loader that uses no .pyc, which could hide an edit made in the same second and would litter the folder."""

    def exec_module(self, module: ModuleType) -> None:
        watchdog.watch(self.path)
        vars(module)["print"] = partial(print, file=sys.stderr)
        exec(self.source_to_code(self.get_data(self.path), self.path), vars(module))


class _Neighbours:
    """An import finder for the script's folder. It is asked last, so it never hides a module that the app needs."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.files: list[Path] = []
        self._folder = ""

    def start_afresh(self, folder: Path) -> None:
        """Forget the modules that the last run imported, and find the next run's in that folder."""
        if self.names:
            for name in [each for each in sys.modules if each.partition(".")[0] in self.names]:
                del sys.modules[name]
        self.names = []
        self.files = []
        self._folder = str(folder)
        # `python -m sandbox` puts the current folder on the path. Files found that way would not be run afresh.
        sys.path[:] = [each for each in sys.path if Path(each) != Path.cwd() or (folder / "sandbox").is_dir()]
        sys.path_importer_cache.pop(self._folder, None)
        if self not in sys.meta_path:
            sys.meta_path.append(self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = None if path else PathFinder.find_spec(name, [self._folder])
        if spec:
            self.names.append(name)
            if spec.origin and isinstance(spec.loader, SourceFileLoader):
                self.files.append(Path(spec.origin))
                spec.loader = _FromSource(name, spec.origin)
        return spec


NEIGHBOURS = _Neighbours()
