"""Saving, and never dropping an edit without asking."""

import os
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from sandbox.app.files.reloading import Reloader
from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.state.transport import Transport
from sandbox.app.widgets.popups import Question, Typed
from sandbox.app.widgets.ui import Action, Ui, nothing
from sandbox.scene.errors import BadInput
from sandbox.scene.files import free_name, writing


class Saver:
    def __init__(
        self, ui: Ui, scene: OpenScene, transport: Transport, notices: Notices, reloader: Reloader
    ) -> None:
        self._ui, self._scene, self._transport, self._notices, self._reloader = (
            ui,
            scene,
            transport,
            notices,
            reloader,
        )

    def unless_unsaved(self, go_on: Action) -> None:
        if not self._scene.document.unsaved:
            go_on()
            return
        text = f"{self._scene.title} has changes that are not saved."
        answers: dict[str, Action] = {"Save": partial(self.save, go_on), "Discard": go_on, "Cancel": nothing}
        question = Question("Save your changes?", text, answers)
        if (
            self._scene.document.source.steps and self._scene.source.bundled
        ):  # a presenter may have only a remote
            question = Question("Save your changes?", f"{text} PageDown discards them.", answers)
            question.keys[pygame.K_PAGEDOWN] = go_on
        self._ui.open(question, alone=True)

    def save(self, then: Action = nothing) -> None:
        document = self._scene.document
        if not document.has_own_file:
            return self.save_as(then)
        self._reloader.reload_scene()
        if "scene" in self._notices.problems and document.source.path.exists():
            text = f"{document.source.path} was changed elsewhere, and has an error now. Saving replaces those changes."
            answers: dict[str, Action] = {
                "Save as…": partial(self.save_as, then),
                "Replace": partial(self._write, document.source.path, then),
                "Cancel": nothing,
            }
            return self._ui.open(Question("Replace the file?", text, answers))
        if isinstance(self._ui.popup, Question):
            return None  # the file has just changed, and that question comes first
        return self._write(document.source.path, then)

    def save_as(self, then: Action = nothing, name: str = "", problem: str = "") -> None:
        source = self._scene.document.source
        folder = (Path() if source.bundled else source.path.parent).absolute()
        path = free_name(folder, f"my-{source.path.stem}" if source.bundled else source.path.stem, ".toml")
        typed = Typed(name or path.name, (0, len((name or path.name).removesuffix(".toml"))))
        text = problem or f"A name for your own copy, in {folder}, or a whole path."
        answers: dict[str, Action] = {
            "Save": lambda: self._save_to(folder, typed.value.strip(), then),
            "Cancel": nothing,
        }
        self._ui.open(Question("Save the scene as", text, answers, typed))

    def rescue(self) -> Path | None:
        """After an unexpected error: put unsaved edits wherever they can be written."""
        document = self._scene.document
        source = document.source
        folders = [*([] if source.bundled else [source.path.parent]), Path(), Path(tempfile.gettempdir())]
        for folder in folders if document.unsaved else ():
            path = free_name(folder, f"{source.path.stem}-rescue", ".toml")
            with suppress(BadInput), writing(path, overwrite=False) as temporary:
                temporary.write_bytes(document.contents(path).encode())
            if path.exists():
                return path.absolute()
        return None

    def _save_to(self, folder: Path, name: str, then: Action) -> None:
        if not name or "\0" in name:
            return self.save_as(then, problem="The file needs a name.")
        path = folder / os.path.expanduser(name if name.lower().endswith(".toml") else f"{name}.toml")  # noqa: PTH111
        if not os.path.lexists(path):
            try:
                return self._write(path, then)
            except BadInput as error:
                return self.save_as(then, name, str(error))
        answers: dict[str, Action] = {
            "Choose another name": partial(self.save_as, then),
            "Replace": partial(self._write, path, then),
            "Cancel": nothing,
        }
        return self._ui.open(Question("Replace the file?", f"{path} exists already.", answers))

    def _write(self, path: Path, then: Action) -> None:
        self._scene.document.save(path)
        self._notices.problems.pop("scene", None)
        self._scene.refresh()
        unkept = " Played cues are not in it: see File." if self._transport.playback.played else ""
        self._notices.tell(f"Saved {path.absolute()}.{unkept}")
        then()
