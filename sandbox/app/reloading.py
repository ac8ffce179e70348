"""Following the scene's file and the script's as they are changed elsewhere."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from sandbox.app.popups import Question
from sandbox.app.session import Session
from sandbox.app.ui import Action
from sandbox.scene.errors import BadInput
from sandbox.scene.load import Source, load_scene
from sandbox.world.check import check_runs
from sandbox.world.scripts import load_script

POLL_SECONDS = 0.3


def _stamp(path: Path) -> tuple[Path, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return path, status.st_mtime_ns, status.st_size


class Reloader:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._stamps: dict[str, object] = {}
        self._polled = 0.0

    def watch(self) -> bool:
        """Look at the files now and then, and say whether one has changed."""
        session = self._session
        if session.age - self._polled < POLL_SECONDS:
            return False
        self._polled = session.age
        changed = self._changed("scene", session.document.source.path) and session.document.has_own_file
        if changed:
            self.reload_scene()
        if session.script and self._changed("script", session.script.path):
            self._reload_script(session.script.path)
            return True
        return changed

    def _changed(self, kind: str, path: Path) -> bool:
        before, self._stamps[kind] = self._stamps.get(kind), _stamp(path)
        return before != self._stamps[kind]

    def reload_scene(self) -> None:
        session, document = self._session, self._session.document
        self._stamps["scene"] = _stamp(document.source.path)
        try:
            source = load_scene(document.source.path)
            session.problems.pop("scene", None)
            if source.text == document.source.text:
                return None
            if any(source.path == each.path for each in session.launch.sources):
                source = session.launch.adjust(source)
            check_runs(source, session.script)
        except BadInput as error:
            session.problems["scene"] = f"{error}\nThe last good scene runs on."
            return None
        if not document.unsaved:
            return self._take(source)
        text = (
            f"{source.path} was changed elsewhere. Reload takes it as it is, and Undo brings your edits back. "
            "Keep my edits takes its changes too, except where you have changed the same thing."
        )
        answers: dict[str, Action] = {
            "Reload": partial(self._take, source),
            "Keep my edits": partial(session.merge_reloaded, source),
        }
        session.popups[:] = [Question("The file has changed", text, answers)]
        return None

    def _take(self, source: Source) -> None:
        self._session.take_reloaded(source)
        self._session.tell(f"Reloaded {source.path.name}")

    def _reload_script(self, path: Path) -> None:
        session = self._session
        try:
            script = load_script(path)
            check_runs(session.document.source, script)
        except BadInput as error:
            session.problems["script"] = f"{error}\nThe last good script runs on."
            return
        session.problems.pop("script", None)
        if session.script and script.text != session.script.text:
            session.script = script
            session.refresh(keep_place=False)
            session.tell(f"Reloaded {path.name}")
        if "scene" in session.problems:  # it may have named a behaviour that is only now written
            self.reload_scene()
