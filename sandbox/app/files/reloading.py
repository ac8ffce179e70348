"""Following the scene's file and the script's as they are changed elsewhere."""

from functools import partial
from pathlib import Path

from sandbox.app.state.notices import Notices
from sandbox.app.state.open_scene import OpenScene
from sandbox.app.widgets.popups import Question
from sandbox.app.widgets.ui import Action, Ui
from sandbox.lanes.check import check_runs
from sandbox.scene.errors import BadInput
from sandbox.scene.load import Source, load_scene
from sandbox.scripts.script import Script, load_script

POLL_SECONDS = 0.3


def _stamp(path: Path) -> tuple[Path, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return path, status.st_mtime_ns, status.st_size


class Reloader:
    def __init__(self, ui: Ui, scene: OpenScene, notices: Notices) -> None:
        self._ui, self._scene, self._notices = ui, scene, notices
        self._stamps: dict[str, object] = {}
        self._polled = 0.0
        self._changed("script", *(scene.script.files if scene.script else ()))

    def watch(self) -> bool:
        """Look at the files now and then, and say whether one has changed."""
        if self._notices.age - self._polled < POLL_SECONDS:
            return False
        self._polled = self._notices.age
        changed = (
            self._changed("scene", self._scene.document.source.path) and self._scene.document.has_own_file
        )
        if changed:
            self.reload_scene()
        if (script := self._scene.script) and self._changed("script", *script.files):
            self._reload_script(script)
            return True
        return changed

    def _changed(self, kind: str, *paths: Path) -> bool:
        before, self._stamps[kind] = self._stamps.get(kind), list(map(_stamp, paths))
        return before != self._stamps[kind]

    def reload_scene(self) -> None:
        document = self._scene.document
        self._changed("scene", document.source.path)
        try:
            source = load_scene(document.source.path)
            self._notices.problems.pop("scene", None)
            if source.text == document.source.text:
                return None
            if any(source.path == each.path for each in self._scene.launch.sources):
                source = self._scene.launch.adjust(source)
            check_runs(source, self._scene.script)
        except BadInput as error:
            self._notices.problems["scene"] = f"{error}\nThe last good scene runs on."
            return None
        if not document.unsaved:
            return self._take(source)
        text = (
            f"{source.path} was changed elsewhere. Reload takes it as it is, and Undo brings your edits back. "
            "Keep my edits takes its changes too, except where you have changed the same thing."
        )
        answers: dict[str, Action] = {
            "Reload": partial(self._take, source),
            "Keep my edits": partial(self._scene.change, lambda document: document.merge(source)),
        }
        self._ui.open(Question("The file has changed", text, answers), alone=True)
        return None

    def _take(self, source: Source) -> None:
        if bool(source.steps) != bool(self._scene.document.source.steps):
            self._scene.open(source)
        else:
            self._scene.change(lambda document: document.reload(source))
        self._notices.tell(f"Reloaded {source.path.name}")

    def _reload_script(self, old: Script) -> None:
        scene = self._scene
        try:
            script = load_script(old.path)
            fitted = scene.fitted(scene.document.source, script)
        except BadInput as error:
            self._notices.problems["script"] = f"{error}\nThe last good script runs on."
            return
        self._notices.problems.pop("script", None)
        self._changed("script", *script.files)
        scene.script, dropped = script, fitted is not scene.document.source
        scene.document.edit(fitted.data)
        scene.refresh()
        self._notices.tell(
            f"Reloaded {old.path.name}{'. Settings that it no longer has are dropped.' * dropped}"
        )
        if "scene" in self._notices.problems:  # it may have named a behaviour that is only now written
            self.reload_scene()
