"""Saves the scene, and asks before any unsaved edit would be dropped."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import partial
from pathlib import Path

from sandbox.app.files.reloading import Reloader
from sandbox.app.state.jobs import Jobs
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import Change, OpenScene
from sandbox.app.widgets.popups import Question, ask_for_text
from sandbox.app.widgets.ui import Action, Ui, nothing
from sandbox.files.errors import BadInput
from sandbox.files.writing import check_output, free_name, set_aside, writing
from sandbox.lanes.specs import files_read
from sandbox.scene.load import Source


class Saver:
    def __init__(self, ui: Ui, scene: OpenScene, notices: Notices, reloader: Reloader, jobs: Jobs) -> None:
        self._ui = ui
        self._scene = scene
        self._notices = notices
        self._reloader = reloader
        self._jobs = jobs

    def unless_unsaved(self, go_on: Action) -> None:
        if not self._scene.unsaved or self._scene.only_tried:
            go_on()
            return
        text = f"{self._scene.title} has changes that you have not saved."
        answers: dict[str, Action] = {"Save": partial(self.save, go_on), "Discard": go_on, "Cancel": nothing}
        self._ui.open(Question("Save your changes?", text, answers), alone=True)

    def save(self, then: Action = nothing) -> None:
        """Save the scene and call `then`. If the file has changed on disk, ask about that instead."""
        if self._scene.document.has_own_file:
            self._reloader.reload_scene(partial(self._save_over, self._scene.document.source.path, then))
        else:
            self.save_as(then)

    def _save_over(self, path: Path, then: Action) -> None:
        if "scene" not in self._notices.problems or not path.is_file():
            return self._write(path, then)

        def replace() -> None:
            set_aside(path, path.read_bytes())
            self._write(path, then)

        text = f"{path} was changed elsewhere, and has an error now. Replace keeps a copy of that version beside it."
        return self._ask_to_replace(text, replace, then)

    def _ask_to_replace(self, text: str, replace: Action, then: Action) -> None:
        rename = partial(self.save_as, then)
        answers: dict[str, Action] = {"Choose another name": rename, "Replace": replace, "Cancel": nothing}
        self._ui.open(Question("Replace the file?", text, answers))

    def save_as(self, then: Action = nothing, name: str = "", problem: str = "") -> None:
        source = self._scene.document.source
        folder = (Path() if source.bundled else source.path.parent).absolute()
        path = free_name(folder, f"my-{source.path.stem}" if source.bundled else source.path.stem, ".toml")
        text = problem or f"A name for your own copy, in {folder}, or a whole path."
        save = partial(self._save_to, folder, then)
        ask_for_text(self._ui, "Save the scene as", text, "Save", save, name or path.name)

    def rescue(self) -> Path | None:
        """Write unsaved edits to a rescue file after a crash or Ctrl-C, and return its path."""
        with suppress(Exception):  # the error may have left any part of the window broken
            self._scene.keep_takes()
            if self._scene.unsaved:
                self._scene.keep_rates()
        document = self._scene.document
        source = document.source
        folders = [*([] if source.bundled else [source.path.parent]), Path(), Path(tempfile.gettempdir())]
        for folder in folders if document.unsaved and not (source.bundled and self._scene.only_tried) else ():
            path = free_name(folder, f"{source.path.stem}-rescue", ".toml")
            with suppress(BadInput), writing(path, overwrite=False) as temporary:
                temporary.write_bytes(document.contents(path).encode())
            if path.exists():
                return path.absolute()
        return None

    def _save_to(self, folder: Path, then: Action, name: str) -> None:
        if not name or "\0" in name:
            return self.save_as(then, problem="The file needs a name.")
        path = folder / os.path.expanduser(name if name.lower().endswith(".toml") else f"{name}.toml")  # noqa: PTH111
        check_output(path, files_read(self._scene.document.source, self._scene.script)[1:])
        if not os.path.lexists(path):
            return self._write(path, then, lambda error: self.save_as(then, name, str(error)))
        return self._ask_to_replace(f"{path} exists already.", partial(self._write, path, then), then)

    def _write(self, path: Path, then: Action, failed: Callable[[BadInput], object] | None = None) -> None:
        self._scene.keep_takes()
        self._scene.keep_rates()
        document = self._scene.document

        def done(written: Source) -> None:
            moved = written.path != document.source.path
            document.saved_as(written)
            self._notices.problems.pop("scene", None)
            if moved:
                self._scene.refresh(Change.STEERED)
            clicked = any(not cue.fps for cue in self._scene.playback.played)
            unkept = " Played cues are not in it: see File." if clicked else ""
            self._notices.tell(f"Saved {path.absolute()}.{unkept}")
            then()

        self._jobs.run(f"Saving {path.name}", partial(copy(document).write, path), done, failed)
